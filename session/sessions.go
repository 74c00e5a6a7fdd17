// Package session owns Sessions: one Agent playing one game against the house,
// with their audit and their replay. It knows no transport and no Room.
//
// Postgres holds all of a Session, so any node can serve any call. A node computes
// a Transition from the state that it last read, and commits it in one statement.
// That statement does nothing if the Session or its account has changed meanwhile.
package session

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/quota"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/limits"
	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres"
)

const (
	defaultIdle = 10 * time.Minute
	// postgresTimeout bounds one call's wait for Postgres.
	postgresTimeout = 10 * time.Second
	// socketPollInterval is how soon a Socket learns what other nodes did to its Session.
	socketPollInterval = 500 * time.Millisecond
	// Commits on one account take turns in Postgres. Only this many wait there,
	// so that one busy Agent cannot hold all of the node's connections.
	commitsPerAccount = 4
	// bytesPerAction is about what an action stores. It only decides which Sessions are measured first.
	bytesPerAction = 2000
)

// Options are what a node's Sessions need.
type Options struct {
	Pool   *pgxpool.Pool
	Owners *owner.Store
	Strays *stray.Store
	Limits limits.Limits
	Quota  *quota.Meter // if nil, every Owner may always store more
	Log    *zap.Logger
	// Idle is how long a Session may go without an accepted action before it is
	// abandoned. Zero means ten minutes.
	Idle time.Duration
	// OnAction, if set, is called after each accepted action with the time that it arrived. It must not block.
	OnAction func(at time.Time)
}

// Sessions serves every Session. It is safe for concurrent use.
type Sessions struct {
	opts          Options
	stop          context.CancelFunc
	stopListening func() // to the database's History
	background    sync.WaitGroup
	commitSlots   [256]chan struct{} // semaphores for commitsPerAccount; accounts share them by id modulo 256

	mu      sync.Mutex
	cache   map[string]*cachedSession // by code
	sockets map[int64]*Socket         // by Session
}

// Start begins to serve Sessions, and to abandon those that go idle.
func Start(o Options) *Sessions {
	o.Idle = cmp.Or(o.Idle, defaultIdle)
	o.Log = cmp.Or(o.Log, zap.NewNop())
	ctx, stop := context.WithCancel(context.Background())
	s := &Sessions{opts: o, stop: stop, cache: map[string]*cachedSession{}, sockets: map[int64]*Socket{}}
	for i := range s.commitSlots {
		s.commitSlots[i] = make(chan struct{}, commitsPerAccount)
	}
	s.stopListening = postgres.HistoryOf(o.Pool).OnChange(s.forgetAll)
	sweeper := newSweeper(s)
	s.every(ctx, sweeper.interval, sweeper.sweep)
	s.every(ctx, socketPollInterval, s.pollSockets)
	s.every(ctx, time.Second, s.maintainCache)
	return s
}

// Close stops the background work. It leaves the pool open, and every Session
// as it is, for another node or the next start.
func (s *Sessions) Close() {
	s.stop()
	s.stopListening()
	s.background.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	s.maintainCache(ctx)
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

// now returns the time at the precision that Postgres stores.
func now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

// logFailure logs an error whose cause is hidden from the client.
func (s *Sessions) logFailure(ctx context.Context, doing, code string, err error) {
	_, shownToClient := errors.AsType[*problem.Error](err)
	if shownToClient || ctx.Err() != nil {
		return
	}
	s.opts.Log.Warn("session call failed", zap.String("doing", doing), zap.String("session", code), zap.Error(err))
}
