package wire

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// CommandLineClient is the OAuth client_id of `cardroom login`, which needs no registration.
const CommandLineClient = "cardroom-cli"

// IsLoopback reports whether a host name or address means this very machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// Origin turns an address as a person types it into the server's origin. With no
// scheme it means https, except on loopback.
func Origin(typed string) (string, error) {
	address := strings.TrimSpace(typed)
	schemeless := !strings.Contains(address, "://")
	if schemeless {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("%q is not a server's address, such as https://cards.example.com", typed)
	}
	if schemeless && IsLoopback(u.Hostname()) {
		u.Scheme = "http"
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort), nil
}
