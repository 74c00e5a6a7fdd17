package league

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"cardroom/hub"
	"cardroom/internal/auth/quota"
	"cardroom/internal/base/panics"
	"cardroom/internal/base/share"
)

const (
	// quickLooks is how many times in a heartbeat the Scheduler looks while tables are coming and going.
	quickLooks = 5
	// stepTimeout ends a step that has hung. The next one goes on from what Postgres has.
	stepTimeout = time.Minute
)

// SchedulerOptions are what a Scheduler is made from.
type SchedulerOptions struct {
	Pool   *pgxpool.Pool
	Rooms  *hub.Node
	Work   *share.Queue
	Quota  *quota.Meter
	Timing hub.Timing
	Log    *zap.Logger
}

// Scheduler keeps a node's leagues going. It tells Postgres which Agents are present here, and
// takes a step for each league that no other node is looking after. A step remembers nothing, so
// a restart, another node or a database that has gone backwards all go on from what is stored.
//
// It works in the turns of each league's host, so play comes first.
type Scheduler struct {
	SchedulerOptions
	name     string // by which it holds leagues
	presence presence

	stop      context.CancelFunc
	jobs      sync.WaitGroup
	busyHosts sync.Map                  // has a key for each host whose leagues are taking a step
	changedAt atomic.Pointer[time.Time] // when a step last had something to do
}

// StartScheduler returns a Scheduler that works until it is closed.
func StartScheduler(o SchedulerOptions) *Scheduler {
	ctx, stop := context.WithCancel(context.Background())
	s := &Scheduler{SchedulerOptions: o, name: rand.Text(), stop: stop}
	s.changedAt.Store(new(time.Time))
	s.jobs.Go(func() { s.run(ctx) })
	return s
}

// Close abandons the steps under way. Their tables play on, and another node takes their leagues within a lease.
func (s *Scheduler) Close() {
	s.stop()
	s.jobs.Wait()
}

func (s *Scheduler) run(ctx context.Context) {
	for {
		wait := s.Timing.Heartbeat
		if time.Since(*s.changedAt.Load()) < s.Timing.Lease {
			wait /= quickLooks
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
		if !s.Rooms.Ready() {
			continue
		}
		if err := s.look(ctx); err != nil {
			s.Log.Debug("looking for leagues failed", zap.Error(err)) // The Rooms' heartbeat reports an outage.
		}
	}
}

func (s *Scheduler) look(ctx context.Context) error {
	brief, cancel := context.WithTimeout(ctx, s.Timing.PostgresTimeout)
	defer cancel()
	if err := s.announcePresence(brief); err != nil {
		return err
	}
	byHost, err := s.holdLeagues(brief)
	for host, codes := range byHost {
		if _, busy := s.busyHosts.LoadOrStore(host, true); busy {
			continue
		}
		s.jobs.Go(func() {
			defer s.busyHosts.Delete(host)
			for _, code := range codes {
				s.stepOrLog(ctx, host, code)
			}
		})
	}
	return err
}

// holdLeagues takes or keeps the leagues that may have something to do, and returns their codes by host. The hold
// only saves work: if two nodes took a step at once, no hand would count twice, and a pair might play a table too many.
func (s *Scheduler) holdLeagues(ctx context.Context) (map[int64][]string, error) {
	rows, _ := s.Pool.Query(ctx, `
		WITH due AS (
			SELECT id, owner_id, code, worker, worker_until FROM leagues
			WHERE final_at IS NULL AND (worker = $1 OR worker_until < now()) AND (`+isOver+`
				OR EXISTS (SELECT FROM league_entries WHERE league_id = leagues.id AND present_until > now())
				OR EXISTS (SELECT FROM league_tables WHERE league_id = leagues.id AND NOT counted))
		), renewed AS (
			UPDATE leagues SET worker = $1, worker_until = now() + $2
			WHERE id IN (SELECT id FROM due WHERE worker_until < now() + $2::interval / 2) AND (worker = $1 OR worker_until < now())
			RETURNING id
		)
		SELECT owner_id, code FROM due WHERE worker = $1 OR id IN (SELECT id FROM renewed)`, s.name, s.Timing.Lease)
	byHost := map[int64][]string{}
	var host int64
	var code string
	_, err := pgx.ForEachRow(rows, []any{&host, &code}, func() error {
		byHost[host] = append(byHost[host], code)
		return nil
	})
	return byHost, err
}

func (s *Scheduler) stepOrLog(ctx context.Context, host int64, code string) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	err := s.step(ctx, host, code)
	if err != nil && !errors.Is(ctx.Err(), context.Canceled) && s.Rooms.Ready() {
		s.Log.Warn("a league's step failed, and will be tried again", zap.Int64("host", host), zap.Error(err))
	}
}

// inTurn does some work in a host's share of the node. No router is there to recover from its panic.
func (s *Scheduler) inTurn(ctx context.Context, host int64, work func(context.Context) error) (err error) {
	defer panics.Recover(&err)
	return s.Work.Do(ctx, share.Party{Owner: host}, work)
}
