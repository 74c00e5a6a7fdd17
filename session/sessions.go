// Package session owns Sessions: one Agent playing one game against the house,
// with their audit and their replay. It knows no transport and no Room.
//
// Postgres holds all of a Session, so any node serves any call. A node works a
// Transition out from what it last read, and commits it in one statement that
// does nothing if the Session or its account has moved on since.
package session

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/limits"
)

const (
	defaultIdle = 10 * time.Minute
	// patience bounds one call's wait for Postgres.
	patience = 10 * time.Second
	// tendEvery is how soon a socket hears of what other nodes did to its Session.
	tendEvery = 500 * time.Millisecond
	// Commits on one account take turns in Postgres. Only this many wait there,
	// so that one busy Agent cannot hold all of the node's connections.
	commitsPerAccount = 4
)

// Options are what a node's Sessions need.
type Options struct {
	Pool   *pgxpool.Pool
	Owners *owner.Store
	Strays *stray.Store
	Limits limits.Limits
	Log    *zap.Logger
	// Idle is how long a Session may go without an accepted action before it is
	// abandoned. Zero means ten minutes.
	Idle time.Duration
}

// Sessions serves every Session. It is safe for concurrent use.
type Sessions struct {
	opts       Options
	stop       context.CancelFunc
	background sync.WaitGroup
	gates      [256]chan struct{} // a token for each commit under way, by account modulo their number

	mu    sync.Mutex
	held  map[string]*held // by code
	lines map[int64]*Line  // by Session
}

// Start begins to serve Sessions, and to abandon those that go idle.
func Start(o Options) *Sessions {
	o.Idle, o.Log = cmp.Or(o.Idle, defaultIdle), cmp.Or(o.Log, zap.NewNop())
	ctx, stop := context.WithCancel(context.Background())
	s := &Sessions{opts: o, stop: stop, held: map[string]*held{}, lines: map[int64]*Line{}}
	for i := range s.gates {
		s.gates[i] = make(chan struct{}, commitsPerAccount)
	}
	sweeper := newSweeper(s)
	s.every(ctx, sweeper.interval, sweeper.sweep)
	s.every(ctx, tendEvery, s.pollLines)
	s.every(ctx, time.Second, s.tidy)
	return s
}

// Close stops the background work. It leaves the pool open, and every Session
// as it is, for another node or the next start.
func (s *Sessions) Close() {
	s.stop()
	s.background.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	s.tidy(ctx)
}

func (s *Sessions) every(ctx context.Context, interval time.Duration, work func(context.Context)) {
	s.background.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
				work(ctx)
			}
		}
	})
}

// now is a clock reading as Postgres keeps it.
func now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }
