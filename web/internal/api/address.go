package api

import (
	"net/netip"
	"slices"
	"strings"
)

// Address is the client's address, as limits count it: an IPv6 client is its /64.
// X-Forwarded-For is believed only as far as the proxies that the operator trusts.
func (c *Call) Address() netip.Addr {
	peer, _ := netip.ParseAddrPort(c.R.RemoteAddr)
	addr := peer.Addr().Unmap()
	trusted := func(p netip.Prefix) bool { return p.Contains(addr) }
	hops := strings.Split(strings.Join(c.R.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		before, ok := parseHop(strings.TrimSpace(hop))
		if !ok || !slices.ContainsFunc(c.router.TrustedProxies, trusted) {
			break
		}
		addr = before.Unmap()
	}
	if network, err := addr.Prefix(64); err == nil {
		return network.Addr()
	}
	return addr
}

func parseHop(hop string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), true
	}
	addr, err := netip.ParseAddr(hop)
	return addr, err == nil
}
