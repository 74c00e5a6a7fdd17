// Package ratelimit owns the limits on how often one address may do a thing, in
// bounded memory on each node. It knows nothing of what is being limited.
package ratelimit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"cardroom/internal/contract/problem"
)

// maxAddresses bounds a limiter's memory. Past it, the least recently seen address is forgotten.
const maxAddresses = 100_000

// Limiter limits each address to a rate. It is safe for concurrent use.
type Limiter struct {
	perMinute int
	what      string

	mu      sync.Mutex
	buckets *simplelru.LRU[netip.Addr, *rate.Limiter]
}

// New allows each address perMinute, which may all come at once. Its refusals begin with what.
func New(perMinute int, what string) *Limiter {
	buckets, _ := simplelru.NewLRU[netip.Addr, *rate.Limiter](maxAddresses, nil) // fails only for a size below 1
	return &Limiter{perMinute: perMinute, what: what, buckets: buckets}
}

// Take counts one use by an address, or returns a rate_limited error.
func (l *Limiter) Take(address netip.Addr) error { return l.ask(address, true) }

// Check answers as Take would, but counts nothing.
func (l *Limiter) Check(address netip.Addr) error { return l.ask(address, false) }

func (l *Limiter) ask(address netip.Addr, spend bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	bucket, ok := l.buckets.Get(address)
	if !ok {
		if !spend {
			return nil // an address that has spent nothing takes no memory
		}
		bucket = rate.NewLimiter(rate.Limit(l.perMinute)/60, l.perMinute)
		l.buckets.Add(address, bucket)
	}
	now := time.Now()
	turn := bucket.ReserveN(now, 1)
	wait := turn.DelayFrom(now)
	if wait > 0 || !spend {
		turn.CancelAt(now)
	}
	if wait > 0 {
		return problem.Limited(wait, l.what)
	}
	return nil
}
