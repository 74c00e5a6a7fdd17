// Package layout owns what every page shares: the frame, the stylesheet, the
// browser modules for drawing and for calling the API, the security headers and
// the error page. It knows nothing of Rooms or Sessions.
//
// A package brings its own pages as a [Kit]:
//
//	//go:embed templates static
//	var files embed.FS
//	var kit = layout.NewKit("reports", files)
package layout

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"

	"cardroom/web/internal/api"
)

//go:embed frame.html templates static
var files embed.FS

var (
	frame  = template.Must(template.ParseFS(files, "frame.html"))
	shared = NewKit("layout", files)
)

// Page says how to frame one page.
type Page struct {
	Title   string
	Data    any      // what the template is executed with
	Styles  []string // files of the Kit's static folder
	Modules []string // likewise
	Wide    bool     // for a page that needs more than a column of text

	// Unlisted keeps the page out of search engines, and its address from whatever it links to.
	Unlisted bool
	// FormTargets are addresses on other sites that a form may be redirected to.
	FormTargets []string
}

// Kit is one package's pages. Each templates/NAME.html is the inside of a page's
// main element, and may use what any templates/*.part.html defines. Each
// static/FILE is served at /static/KIT/FILE.
type Kit struct {
	name   string
	pages  map[string]*template.Template
	assets map[string]asset
}

// NewKit reads embedded files, and panics if a template does not parse.
func NewKit(name string, files fs.FS, funcs ...template.FuncMap) *Kit {
	k := &Kit{name: name, pages: map[string]*template.Template{}, assets: readAssets(files)}
	base := template.Must(frame.Clone())
	for _, f := range funcs {
		base.Funcs(f)
	}
	if parts, _ := fs.Glob(files, "templates/*.part.html"); len(parts) > 0 {
		template.Must(base.ParseFS(files, parts...))
	}
	names, _ := fs.Glob(files, "templates/*.html")
	for _, file := range names {
		if !strings.HasSuffix(file, ".part.html") {
			page := template.Must(base.Clone())
			template.Must(page.New("main").Parse(string(mustRead(files, file))))
			k.pages[path.Base(file)] = page
		}
	}
	return k
}

// frameData is what frame.html is executed with.
type frameData struct {
	Page
	Static, Path, Next string
	Owner, SignOut     string // Owner is empty for a stranger
}

// Render answers with the named template inside the frame, under the call's Status.
func (k *Kit) Render(c *api.Call, name string, p Page) error {
	page, ok := k.pages[name]
	if !ok {
		return fmt.Errorf("%s has no template %s", k.name, name)
	}
	var body bytes.Buffer
	data := frameData{
		Page: p, Static: k.prefix(), Path: c.R.URL.Path, Next: returnTo(c.R),
		Owner: pageOwner(c.Caller), SignOut: FormAction(c, "/signout"),
	}
	if err := page.Execute(&body, data); err != nil {
		return fmt.Errorf("render %s: %w", name, err)
	}
	h := c.W.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Cache-Control", "no-store")
	h.Set("Content-Security-Policy", policy(p.FormTargets))
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	if p.Unlisted {
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("X-Robots-Tag", "noindex, nofollow")
	}
	c.W.WriteHeader(c.Status)
	_, _ = c.W.Write(body.Bytes())
	return nil
}

// returnTo is where signing in from this page comes back to.
func returnTo(r *http.Request) string {
	if strings.HasPrefix(r.URL.Path, "/signin") {
		return cmp.Or(r.URL.Query().Get("next"), "/")
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return "/"
	}
	return r.URL.RequestURI()
}

func policy(formTargets []string) string {
	forms := "'self'"
	for _, target := range formTargets {
		forms += formSource(target)
	}
	return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; frame-ancestors 'none'; form-action " + forms
}

// formSource is the narrowest source that lets a form reach an address. A host
// that the policy's grammar cannot spell, such as [::1], widens to its scheme.
func formSource(target string) string {
	u, err := url.Parse(target)
	if err != nil || u.Scheme == "" {
		return ""
	}
	const spellable = "abcdefghijklmnopqrstuvwxyz0123456789.-:"
	host := strings.ToLower(u.Host)
	if !strings.HasPrefix(u.Scheme, "http") || host == "" || strings.Trim(host, spellable) != "" {
		return " " + u.Scheme + ":"
	}
	return " " + u.Scheme + "://" + host
}
