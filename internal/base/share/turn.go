package share

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// turnLength is how long work keeps its worker before it lets others go first.
	turnLength = 10 * time.Millisecond
	// longestTurn is when the worker is taken from work that has not yielded. Such work is
	// most likely waiting, for a lock or for another site, and must not make others wait too.
	longestTurn = 200 * time.Millisecond
)

// Turn is one piece of bulk work's claim on a [Queue]. It is safe for concurrent use.
type Turn struct {
	queue *Queue
	party Party
	cut   func(why error) // nil for background work

	pausedAt    atomic.Pointer[time.Time] // nil unless it is paused
	replying    atomic.Bool
	connections atomic.Int32 // to the database, which it holds now

	mu      sync.Mutex
	place   *ticket // among the calls under way; nil while it has none
	worker  *ticket // nil while it has none
	since   time.Time
	overdue *time.Timer
	ended   bool
}

type turnKey struct{}

func (t *Turn) mark(ctx context.Context) context.Context {
	return context.WithValue(For(ctx, t.party), turnKey{}, t)
}

// turnOf returns nil for a context that is not bulk work's.
func turnOf(ctx context.Context) *Turn {
	t, _ := ctx.Value(turnKey{}).(*Turn)
	return t
}

// Yield lets others go first if the work has had its turn, and returns when it may go on.
// Every query does this by itself, so only a long loop with no query in it needs to.
// For a context that is not bulk work's, it does nothing.
func Yield(ctx context.Context) error {
	t := turnOf(ctx)
	if t == nil {
		return nil
	}
	return t.yield(ctx)
}

// Pause gives up the worker of work that is about to wait, until it next yields.
// For a context that is not bulk work's, it does nothing.
func Pause(ctx context.Context) {
	t := turnOf(ctx)
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.releaseWorker()
	t.pausedAt.CompareAndSwap(nil, new(time.Now()))
}

// PauseToReply is [Pause] for a call that is about to write to its client.
func PauseToReply(ctx context.Context) {
	if t := turnOf(ctx); t != nil {
		t.replying.Store(true)
	}
	Pause(ctx)
}

// StepAside is [Pause] for a long wait, during which the call holds little memory. The call is not
// under way while wait runs, so it keeps none of its Party's others waiting. It then queues as a new one does.
func StepAside(ctx context.Context, wait func()) error {
	Pause(ctx)
	t := turnOf(ctx)
	if t == nil || t.cut == nil {
		wait()
		return nil
	}
	t.leavePlace()
	wait()
	return t.takePlace(ctx)
}

// takePlace waits until the call may be under way, or refuses it.
func (t *Turn) takePlace(ctx context.Context) error {
	place, err := t.queue.admit(ctx, t.party)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ended {
		place.leave()
		return nil
	}
	t.place = place
	t.pausedAt.Store(nil)
	t.queue.mu.Lock()
	defer t.queue.mu.Unlock()
	t.queue.underWay[t] = struct{}{}
	return nil
}

func (t *Turn) leavePlace() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.place == nil {
		return
	}
	t.queue.mu.Lock()
	delete(t.queue.underWay, t)
	t.queue.mu.Unlock()
	t.place.leave()
	t.place = nil
}

func (t *Turn) yield(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pausedAt.Store(nil)
	// Work that holds a connection may hold locks too, so it is not made to wait.
	if t.ended || t.connections.Load() > 0 || t.worker != nil && time.Since(t.since) < turnLength {
		return nil
	}
	t.releaseWorker()
	worker, err := t.queue.workers.take(ctx, t.party)
	if err != nil {
		return err
	}
	t.worker = worker
	t.since = time.Now()
	t.overdue = time.AfterFunc(longestTurn, worker.leave)
	return nil
}

func (t *Turn) releaseWorker() {
	if t.worker == nil {
		return
	}
	t.overdue.Stop()
	t.worker.leave()
	t.worker = nil
}

// End gives up all that the work has of its Queue. It may be called more than once.
func (t *Turn) End() {
	t.mu.Lock()
	t.ended = true
	t.releaseWorker()
	t.mu.Unlock()
	t.leavePlace()
}
