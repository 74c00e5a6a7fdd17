// Package ratelimit owns the limits on how often one address may do a thing, in
// bounded memory on each node. It knows nothing of what is being limited.
package ratelimit

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"cardroom/internal/contract/problem"
)

// Allowance is a rate for each address. It is safe for concurrent use.
type Allowance struct {
	perMinute int
	what      string

	mu      sync.Mutex
	buckets Recent[netip.Addr, *rate.Limiter]
}

// New allows each address perMinute, which may all come at once. Its refusals begin with what.
func New(perMinute int, what string) *Allowance {
	return &Allowance{perMinute: perMinute, what: what}
}

// Take spends one of an address's allowance, or returns a rate_limited error.
func (a *Allowance) Take(address netip.Addr) error { return a.ask(address, true) }

// Check answers as Take would, and spends nothing.
func (a *Allowance) Check(address netip.Addr) error { return a.ask(address, false) }

func (a *Allowance) ask(address netip.Addr, spend bool) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	bucket := a.buckets.Get(address)
	if bucket == nil {
		if !spend {
			return nil // an address that has spent nothing takes no memory
		}
		bucket = rate.NewLimiter(rate.Limit(a.perMinute)/60, a.perMinute)
		a.buckets.Put(address, bucket)
	}
	now := time.Now()
	turn := bucket.ReserveN(now, 1)
	wait := turn.DelayFrom(now)
	if wait > 0 || !spend {
		turn.CancelAt(now)
	}
	if wait > 0 {
		return problem.Limited(wait, a.what)
	}
	return nil
}
