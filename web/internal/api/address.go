package api

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"cardroom/internal/contract/wire"
)

// proxyHeaders are those that proxies add, and that a direct caller has no reason to send.
var proxyHeaders = []string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"}

// Address is the client's address, as limits count it.
func (c *Call) Address() netip.Addr {
	client, _ := c.Client()
	return Counted(client)
}

// Counted is an address as limits count it: an IPv6 client is its /64.
func Counted(addr netip.Addr) netip.Addr {
	plain := addr.Unmap()
	if network, err := plain.Prefix(64); err == nil {
		return network.Addr()
	}
	return plain
}

// Client returns the client's own address. X-Forwarded-For is believed only as far as the
// proxies that the operator trusts, so if known is false the address may be a proxy's.
func (c *Call) Client() (addr netip.Addr, known bool) {
	peer, _ := netip.ParseAddrPort(c.R.RemoteAddr)
	addr = peer.Addr().Unmap()
	known = !c.Proxied()
	trusted := func(p netip.Prefix) bool { return p.Contains(addr) }
	hops := strings.Split(strings.Join(c.R.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		before, ok := parseHop(strings.TrimSpace(hop))
		if !ok || !slices.ContainsFunc(c.router.TrustedProxies, trusted) {
			break
		}
		addr = before.Unmap()
		known = true
	}
	return addr, known
}

// Proxied reports whether the request shows any sign of having come through a proxy,
// trusted or not: one of their headers, or the host of the site's public address.
func (c *Call) Proxied() bool {
	if slices.ContainsFunc(proxyHeaders, func(name string) bool { return c.R.Header[name] != nil }) {
		return true
	}
	_, publicHost, hasProxy := strings.Cut(c.router.PublicURL, "://")
	return hasProxy && strings.EqualFold(c.R.Host, publicHost) && !wire.IsLoopback((&url.URL{Host: publicHost}).Hostname())
}

func parseHop(hop string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), true
	}
	addr, err := netip.ParseAddr(hop)
	return addr, err == nil
}
