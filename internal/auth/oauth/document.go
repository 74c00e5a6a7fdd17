package oauth

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

const (
	documentLife    = 10 * time.Minute
	documentTimeout = 5 * time.Second
	maxDocument     = 16 << 10
)

// Network is how Client ID Metadata Documents are reached. The zero Network
// reaches nothing.
type Network struct {
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	Roots   *x509.CertPool // nil for the system's
}

// Internet is the real network.
func Internet() Network {
	return Network{Resolve: net.DefaultResolver.LookupNetIP, Dial: new(net.Dialer).DialContext}
}

// fetchClient reads the document that a client_id points at.
func (n Network) fetchClient(ctx context.Context, id string) (Client, error) {
	u, err := url.Parse(id)
	if err != nil || u.User != nil || strings.Contains(id, "#") ||
		len(u.Path) < 2 || path.Clean(u.Path) != strings.TrimSuffix(u.Path, "/") {
		return Client{}, refuse(InvalidClient, "a client_id URL needs a path, and no user name, fragment or dot segment")
	}
	body, err := n.get(ctx, id)
	if err != nil {
		return Client{}, refuse(InvalidClient, "the program's description at %s %s", id, err)
	}
	var doc struct {
		Metadata
		ID          string   `json:"client_id"`
		AuthMethods []string `json:"token_endpoint_auth_methods_supported"`
	}
	switch {
	case json.Unmarshal(body, &doc) != nil:
		return Client{}, refuse(InvalidClient, "the program's description at %s is not client metadata in JSON", id)
	case doc.ID != id:
		return Client{}, refuse(InvalidClient, "the program's description at %s names another client_id", id)
	case doc.AuthMethod != "" && doc.AuthMethod != "none" && !slices.Contains(doc.AuthMethods, "none"):
		return Client{}, refuse(InvalidClient, "the program's description at %s must allow the auth method none", id)
	}
	return doc.client(id)
}

// get uses no proxy and follows no redirect, either of which would get round the
// guard. Its errors say little, so that they cannot map the server's network.
func (n Network) get(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, documentTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("has a malformed address")
	}
	req.Header.Set("Accept", "application/json")
	transport := &http.Transport{
		DialContext:            n.dialPublic,
		TLSClientConfig:        &tls.Config{RootCAs: n.Roots, MinVersion: tls.VersionTLS12},
		TLSHandshakeTimeout:    documentTimeout,
		DisableKeepAlives:      true,
		MaxResponseHeaderBytes: maxDocument,
	}
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return nil, errors.New("cannot be reached at a public address")
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("answered %d instead of 200", resp.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxDocument+1))
	if err != nil || len(body) > maxDocument {
		return nil, fmt.Errorf("is cut short or larger than %d KiB", maxDocument>>10)
	}
	return body, nil
}

// dialPublic connects to the very address that it checked, so a name cannot
// resolve one way for the check and another for the connection.
func (n Network) dialPublic(ctx context.Context, network, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, documentTimeout)
	defer cancel()
	host, port, err := net.SplitHostPort(address)
	if err != nil || n.Resolve == nil {
		return nil, errors.Join(err, errors.ErrUnsupported)
	}
	addrs, err := n.Resolve(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	err = errors.New("not a public address")
	if slices.ContainsFunc(addrs, func(a netip.Addr) bool { return !isPublic(a) }) {
		return nil, err
	}
	for _, addr := range addrs {
		var conn net.Conn
		if conn, err = n.Dial(ctx, network, net.JoinHostPort(addr.Unmap().String(), port)); err == nil {
			return conn, nil
		}
	}
	return nil, err
}

var (
	globalV6 = netip.MustParsePrefix("2000::/3")

	// Ranges that netip counts as global, but that are reserved or lead inwards.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"),    // carriers' and clouds' shared space
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host agent
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("192.0.2.0/24"),
		netip.MustParsePrefix("192.88.99.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("198.51.100.0/24"),
		netip.MustParsePrefix("203.0.113.0/24"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/23"), // Teredo among others
		netip.MustParsePrefix("2001:db8::/32"),
		netip.MustParsePrefix("2002::/16"), // 6to4, which wraps any IPv4 address
		netip.MustParsePrefix("3fff::/20"),
	}
)

func isPublic(addr netip.Addr) bool {
	addr = addr.Unmap()
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && (addr.Is4() || globalV6.Contains(addr)) &&
		!slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(addr) })
}
