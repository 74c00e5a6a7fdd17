package signin

import (
	"net/netip"
	"sync"
	"time"

	"cardroom/internal/problem"
	"cardroom/web/internal/api"
)

const maxAddresses = 100_000

// allowance counts calls by address, and starts afresh each minute.
type allowance struct {
	perMinute int
	what      string

	mu    sync.Mutex
	until time.Time
	used  map[netip.Addr]int
}

func newAllowance(perMinute int, what string) *allowance {
	return &allowance{perMinute: perMinute, what: what}
}

func (a *allowance) take(c *api.Call) error {
	addr, now := c.Address(), time.Now()
	a.mu.Lock()
	defer a.mu.Unlock()
	if !now.Before(a.until) || len(a.used) >= maxAddresses {
		a.until, a.used = now.Add(time.Minute), map[netip.Addr]int{}
	}
	if a.used[addr]++; a.used[addr] > a.perMinute {
		return problem.Limited(a.until.Sub(now), a.what)
	}
	return nil
}
