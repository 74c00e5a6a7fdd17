package owner

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	pollEvery   = time.Second
	pollTimeout = 5 * time.Second
)

// OnRevoked calls f once, on a new goroutine, within about two seconds of the
// caller's token being revoked, signed out or expired on any node. It never calls f
// merely because Postgres is unreachable. Calling stop ends the watch.
func (s *Store) OnRevoked(c Caller, f func()) (stop func()) {
	if c.Token == 0 {
		return func() {}
	}
	return s.watch.add(c.Token, f)
}

// deadTokens returns those of the tokens that no longer work.
func (s *Store) deadTokens(ctx context.Context, ids []int64) ([]int64, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT w.id FROM unnest($1::bigint[]) AS w (id)
		WHERE NOT EXISTS (SELECT FROM tokens t WHERE t.id = w.id AND coalesce(t.expires_at > now(), true))`, ids)
	dead, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if len(dead) > 0 {
		s.forget(dead)
	}
	return dead, err
}

// watch polls for all watched tokens at once, and only while there are any.
type watch struct {
	findDead func(context.Context, []int64) ([]int64, error)
	poller   sync.WaitGroup

	mu       sync.Mutex
	watchers map[int64]map[*func()]struct{}
	cancel   context.CancelFunc // nil while there is no poller
	closed   bool
}

func newWatch(findDead func(context.Context, []int64) ([]int64, error)) *watch {
	return &watch{findDead: findDead, watchers: map[int64]map[*func()]struct{}{}}
}

func (w *watch) add(token int64, f func()) (stop func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.watchers[token] == nil {
		w.watchers[token] = map[*func()]struct{}{}
	}
	w.watchers[token][&f] = struct{}{}
	if w.cancel == nil && !w.closed {
		ctx, cancel := context.WithCancel(context.Background())
		w.cancel = cancel
		w.poller.Go(func() { w.poll(ctx) })
	}
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.watchers[token], &f)
		if len(w.watchers[token]) == 0 {
			delete(w.watchers, token)
		}
	}
}

func (w *watch) poll(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollEvery):
		}
		tokens := w.tokensToPoll()
		if len(tokens) == 0 {
			return
		}
		query, cancel := context.WithTimeout(ctx, pollTimeout)
		dead, err := w.findDead(query, tokens)
		cancel()
		if err == nil {
			w.fire(dead)
		}
	}
}

// tokensToPoll returns the watched tokens. If there are none the poller must
// end, and the next add starts another.
func (w *watch) tokensToPoll() []int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.watchers) == 0 {
		w.cancel()
		w.cancel = nil
	}
	return slices.Collect(maps.Keys(w.watchers))
}

// fire calls the tokens' watchers. It does not wait for them, because closing a socket can take seconds.
func (w *watch) fire(tokens []int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, token := range tokens {
		for f := range w.watchers[token] {
			go (*f)()
		}
		delete(w.watchers, token)
	}
}

func (w *watch) close() {
	w.mu.Lock()
	w.closed = true
	if w.cancel != nil {
		w.cancel()
	}
	w.mu.Unlock()
	w.poller.Wait()
}
