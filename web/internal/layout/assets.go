package layout

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

// The system's own table of types may call a module text/plain, which no browser runs.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

type asset struct {
	contentType, etag string
	body              []byte
}

func readAssets(files fs.FS) map[string]asset {
	assets := map[string]asset{}
	names, _ := fs.Glob(files, "static/*")
	for _, name := range names {
		if contentType, served := contentTypes[path.Ext(name)]; served {
			body := mustRead(files, name)
			sum := sha256.Sum256(body)
			assets[path.Base(name)] = asset{contentType: contentType, etag: fmt.Sprintf(`"%x"`, sum[:12]), body: body}
		}
	}
	return assets
}

func mustRead(files fs.FS, name string) []byte {
	body, err := fs.ReadFile(files, name)
	if err != nil {
		panic(err) // embedded files are always readable
	}
	return body
}

func (k *Kit) prefix() string { return "/static/" + k.name + "/" }

// Mount serves the Kit's static folder. A Kit without one needs no mounting.
func (k *Kit) Mount(r *api.Router) {
	r.Handle(assetRoute(k.prefix()+"{file}"), func(c *api.Call) error { return k.serve(c, c.Path("file")) })
}

// Mount serves the shared files, and makes an unknown address and a busy node answer with a page.
func Mount(r *api.Router) {
	shared.Mount(r)
	r.Handle(assetRoute("/favicon.ico"), func(c *api.Call) error { return shared.serve(c, "icon.svg") })
	r.RefusePage = func(c *api.Call, err error) error {
		if errors.Is(err, errOtherOwner) {
			return askAgain(c, r)
		}
		return fail(c, err)
	}
	r.NotFound = func(c *api.Call) error {
		if r.LeadsToPage(c.R.URL.Path) && redirectToTrimmedPath(c) {
			return nil
		}
		return fail(c, problem.New(problem.NotFound, "there is no page at %.80q; check the address", c.R.URL.Path))
	}
}

func assetRoute(path string) api.Route {
	return api.Route{Method: http.MethodGet, Path: path, Access: api.Public, Unlisted: true, Immediate: true}
}

// serve has browsers ask every time, so that modules of two builds never mix.
func (k *Kit) serve(c *api.Call, file string) error {
	a, ok := k.assets[file]
	if !ok {
		return problem.New(problem.NotFound, "there is no file at %.80q", c.R.URL.Path)
	}
	h := c.W.Header()
	h.Set("Content-Type", a.contentType)
	h.Set("ETag", a.etag)
	h.Set("Cache-Control", "no-cache")
	h.Set("X-Content-Type-Options", "nosniff")
	http.ServeContent(c.W, c.R, file, time.Time{}, bytes.NewReader(a.body))
	return nil
}
