package reports

import (
	"context"
	"sync"
	"time"

	"cardroom/internal/contract/problem"
)

const (
	anonymous        = 0 // the Owner of a caller who is not signed in
	anonymousTimeout = time.Minute
)

// limiter bounds the Reports that a node derives at once, since each reads a
// whole Record. One Owner may take at most half of the slots, rounded up.
// All anonymous callers together count as one Owner.
type limiter struct {
	slots   int
	timeout time.Duration // for anonymous callers

	mu      sync.Mutex
	taken   int
	byOwner map[int64]int
}

func newLimiter(slots int, timeout time.Duration) *limiter {
	return &limiter{slots: slots, timeout: timeout, byOwner: map[int64]int{}}
}

// run calls derive if a slot is free for the Owner, and otherwise refuses at once.
func (l *limiter) run(ctx context.Context, owner int64, derive func(context.Context) error) error {
	if !l.acquire(owner) {
		return problem.Limited(time.Second, "this node is deriving as many reports as it can under --max-reports")
	}
	defer l.release(owner)
	if owner != anonymous {
		return derive(ctx)
	}
	tooLong := problem.New(problem.LimitReached, "this report takes over %v to derive; sign in, and ask again", l.timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, l.timeout, tooLong)
	defer cancel()
	err := derive(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (l *limiter) acquire(owner int64) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.taken == l.slots || 2*l.byOwner[owner] >= l.slots {
		return false
	}
	l.taken++
	l.byOwner[owner]++
	return true
}

func (l *limiter) release(owner int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.taken--
	l.byOwner[owner]--
	if l.byOwner[owner] == 0 {
		delete(l.byOwner, owner)
	}
}
