package locator

import (
	"sync"
	"time"
)

// cooldown is how long Redis is left alone after a failure.
const cooldown = 500 * time.Millisecond

// breaker spares callers from each waiting on a Redis that has just failed.
// After the cooldown it lets one call through, to find out whether Redis is back.
type breaker struct {
	timeout time.Duration       // the longest that a call can take
	changed func(failure error) // hears when Redis goes away, and with nil when it is back

	mu      sync.Mutex
	failure error
	retry   time.Time
}

// refusal gives the last failure, or nil if the call may go ahead.
func (b *breaker) refusal() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failure == nil {
		return nil
	}
	now := time.Now()
	if now.Before(b.retry) {
		return b.failure
	}
	b.retry = now.Add(b.timeout)
	return nil
}

// record takes the outcome of a call that went ahead.
func (b *breaker) record(failure error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if (failure == nil) != (b.failure == nil) && b.changed != nil {
		b.changed(failure)
	}
	b.failure = failure
	b.retry = time.Now().Add(cooldown)
}
