package signin

import (
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"cardroom/internal/oauth"
	"cardroom/internal/problem"
)

// maxNext leaves room for the rest of a flow in a cookie of 4096 bytes.
const maxNext = 2800

// address is where the site is. Without a public one, each request says.
type address struct{ public string }

// addressOf spells the public URL, if there is one, as browsers spell an Origin.
func addressOf(publicURL string) address {
	origin, _ := oauth.Origin(publicURL)
	return address{origin}
}

// origin is the address at which the request's sender reaches this site. A sender
// who lies about the host or the scheme misleads only themselves.
func (a address) origin(r *http.Request) string {
	if a.public != "" {
		return a.public
	}
	if r.TLS != nil || strings.HasPrefix(r.Header.Get("X-Forwarded-Proto"), "https") {
		return "https://" + strings.ToLower(r.Host)
	}
	return "http://" + strings.ToLower(r.Host)
}

// checkOrigin refuses a request that one of this site's own pages did not make.
// SameSite alone would trust a sibling domain, or another port on this machine.
func (a address) checkOrigin(r *http.Request) error {
	site, origin := r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Origin")
	if site == "same-origin" || site == "" && origin == a.origin(r) {
		return nil
	}
	return problem.New(problem.Forbidden,
		"a browser's sign-in works only from the pages of %s; a program should send Authorization: Bearer TOKEN", a.origin(r))
}

// onSite returns next if it is a path on this site, and otherwise the front page.
// Browsers read a backslash as a slash and skip tabs and line breaks, so none may
// be in it.
func onSite(next string) string {
	_, err := url.Parse(next)
	if err != nil || !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || len(next) > maxNext ||
		strings.ContainsFunc(next, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return "/"
	}
	return next
}

// withNext returns the address of a step of signing in that will end at next.
func withNext(address, next string) string {
	if next = onSite(next); next == "/" {
		return address
	}
	return address + "?next=" + url.QueryEscape(next)
}
