package wire

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// CommandLineClient is the OAuth client_id of `cardroom login`, which needs no registration.
const CommandLineClient = "cardroom-cli"

// IsLoopback reports whether a host name or address means this very machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// httpSchemes has the scheme of a server's origin for each one that its address may be given with.
var httpSchemes = map[string]string{"http": "http", "https": "https", "ws": "http", "wss": "https"}

// Origin turns an address as a person types it into the server's origin. With no
// scheme it means https, except on loopback. A part that cannot be used is an error.
func Origin(typed string) (string, error) {
	address := strings.TrimSpace(strings.TrimPrefix(typed, "\ufeff"))
	if strings.Contains(address, "@") {
		// The address is not shown, since it may hold a password.
		return "", errors.New("the server's address has a user name or a password; leave that out, and give a token")
	}
	shown, _, _ := strings.Cut(address, "?")
	schemeless := !strings.Contains(address, "://")
	if schemeless {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || httpSchemes[u.Scheme] == "" || !isPort(u.Port()) {
		return "", fmt.Errorf("%q is not a server's address, such as https://cards.example.com", shown)
	}
	scheme := httpSchemes[u.Scheme]
	if schemeless && IsLoopback(u.Hostname()) {
		scheme = "http"
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[scheme]
	host := strings.TrimSuffix(strings.ToLower(u.Host), ":")
	origin := scheme + "://" + strings.TrimSuffix(host, usualPort)
	if part := unusablePart(u); part != "" {
		return "", fmt.Errorf("the server's address has %s, which cannot be used; if the server is at %s, give only that", part, origin)
	}
	return origin, nil
}

func isPort(port string) bool {
	number, err := strconv.ParseUint(port, 10, 16)
	return port == "" || err == nil && number > 0
}

// unusablePart names what follows the host. A server is always at the root of its host, with its API under /v1.
func unusablePart(u *url.URL) string {
	path := strings.TrimRight(u.Path, "/")
	switch {
	case path != "" && path != "/v1":
		return "the path " + u.EscapedPath()
	case u.RawQuery != "":
		return "a query (after ?)"
	case u.Fragment != "":
		return "a fragment (after #)"
	}
	return ""
}

// SameServer reports whether two addresses are spellings of one origin.
func SameServer(a, b string) bool {
	normalize := func(address string) string {
		origin, _ := Origin(address)
		return strings.Replace(origin, "://localhost:", "://127.0.0.1:", 1)
	}
	return normalize(a) == normalize(b)
}
