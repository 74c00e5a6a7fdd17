package web

import (
	"net/netip"
	"slices"

	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

// mayReadMetrics refuses a caller who is neither direct and nearby nor in one of the operator's ranges.
// A proxy is itself on a private network, so its address says nothing of whom it speaks for.
func mayReadMetrics(c *api.Call, allowed []netip.Prefix) error {
	client, known := c.Client()
	if !c.Proxied() && (client.IsLoopback() || client.IsPrivate() || client.IsLinkLocalUnicast()) {
		return nil
	}
	admits := func(p netip.Prefix) bool { return p.Bits() == 0 || known && p.Contains(client) }
	if slices.ContainsFunc(allowed, admits) {
		return nil
	}
	return problem.New(problem.Forbidden,
		"/metrics answers only direct callers on loopback or a private network; the operator can allow others with --metrics-from")
}
