package signin

import (
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"cardroom/internal/contract/problem"
)

// maxNext leaves room for the rest of a flow in a cookie of 4096 bytes.
const maxNext = 2800

// checkOrigin refuses a request that one of this site's own pages did not make.
// SameSite alone would trust a sibling domain, or another port on this machine.
func (s *routes) checkOrigin(r *http.Request) error {
	site := r.Header.Get("Sec-Fetch-Site")
	origin := r.Header.Get("Origin")
	if site == "same-origin" || site == "" && origin == s.router.Origin(r) {
		return nil
	}
	return problem.New(problem.Forbidden,
		"a browser's sign-in works only from the pages of %s; a program should send Authorization: Bearer TOKEN", s.router.Origin(r))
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
	next = onSite(next)
	if next == "/" {
		return address
	}
	return address + "?next=" + url.QueryEscape(next)
}
