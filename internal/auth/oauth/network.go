package oauth

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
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

// get uses no proxy and follows no redirect, because either would bypass dialPublic.
// Its errors are vague, so that a caller cannot use them to map the server's network.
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
		conn, err = n.Dial(ctx, network, net.JoinHostPort(addr.Unmap().String(), port))
		if err == nil {
			return conn, nil
		}
	}
	return nil, err
}

var (
	globalV6 = netip.MustParsePrefix("2000::/3")

	// Ranges that netip counts as global, but that are reserved or can reach a private network.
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
