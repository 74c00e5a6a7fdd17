package reports

import (
	"context"
	"sync"
	"time"

	"cardroom/internal/contract/problem"
)

const strangerPatience = time.Minute

// desks bounds the Reports that a node derives at once, since each reads a whole
// Record. No Owner may take more than half of them, rounded up, nor may all
// strangers together.
type desks struct {
	all      int
	patience time.Duration

	mu      sync.Mutex
	taken   int
	byOwner map[int64]int // strangers are Owner 0
}

func newDesks(all int, patience time.Duration) *desks {
	return &desks{all: all, patience: patience, byOwner: map[int64]int{}}
}

// work runs derive at a free desk, or refuses at once.
func (d *desks) work(ctx context.Context, owner int64, derive func(context.Context) error) error {
	if !d.take(owner) {
		return problem.Limited(time.Second, "this node is deriving as many reports as it can")
	}
	defer d.leave(owner)
	if owner != 0 {
		return derive(ctx)
	}
	tooLong := problem.New(problem.LimitReached, "this report takes over %v to derive; sign in, and ask again", d.patience)
	ctx, cancel := context.WithTimeoutCause(ctx, d.patience, tooLong)
	defer cancel()
	err := derive(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (d *desks) take(owner int64) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.taken == d.all || 2*d.byOwner[owner] >= d.all {
		return false
	}
	d.taken++
	d.byOwner[owner]++
	return true
}

func (d *desks) leave(owner int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.taken--
	if d.byOwner[owner]--; d.byOwner[owner] == 0 {
		delete(d.byOwner, owner)
	}
}
