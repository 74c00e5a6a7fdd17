package oauth

import (
	"net/url"
	"slices"
	"strings"

	"cardroom/internal/contract/wire"
)

const maxAddress = 1000

// forbiddenSchemes are those that a browser handles itself, or that would send a code
// unencrypted. Any other may belong to a native app (RFC 8252).
var forbiddenSchemes = []string{
	"", "about", "blob", "data", "file", "filesystem", "ftp", "javascript", "vbscript", "view-source", "ws", "wss",
}

// isPlainASCII reports whether text is short printable ASCII, which browsers, Postgres
// and this package all read alike.
func isPlainASCII(text string) bool {
	return text != "" && len(text) <= maxAddress &&
		!strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || r == '\\' })
}

func checkRedirect(uri string) error {
	u, err := url.Parse(uri)
	switch {
	case err != nil || !isPlainASCII(uri):
		return refuse(invalidRedirect, "a redirect address must be an ASCII URL of at most %d characters", maxAddress)
	case u.User != nil || strings.Contains(uri, "#"):
		return refuse(invalidRedirect, "the redirect address %s must have no user name and no fragment", uri)
	case slices.Contains(forbiddenSchemes, u.Scheme),
		u.Scheme == "https" && !isPlainASCII(u.Hostname()),
		u.Scheme == "http" && !wire.IsLoopback(u.Hostname()):
		return refuse(invalidRedirect, "the redirect address %s must use https, http on loopback, or an app's own scheme", uri)
	}
	return nil
}

// redirectsTo reports whether the client registered this address. On loopback the
// port may differ, since a native app takes whichever is free.
func (c Client) redirectsTo(uri string) bool {
	return checkRedirect(uri) == nil && slices.ContainsFunc(c.RedirectURIs, func(registered string) bool {
		return withoutLoopbackPort(registered) == withoutLoopbackPort(uri)
	})
}

func withoutLoopbackPort(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Port() == "" || !wire.IsLoopback(u.Hostname()) {
		return uri
	}
	return strings.Replace(uri, u.Host, strings.TrimSuffix(u.Host, ":"+u.Port()), 1)
}
