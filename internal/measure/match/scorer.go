package match

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/base/panics"
	"cardroom/internal/base/share"
	"cardroom/internal/postgres"
)

// maxBatches is how many batches a node may have under way. An Owner has one at a time.
const maxBatches = 16

// Scorer turns played hands into values and sums, and keeps those in Postgres. It
// remembers nothing between batches, so any node can go on from where another stopped,
// and a database that has gone backwards finds nothing stale here.
//
// It works in the turns of the node's bulk work, so play comes first.
type Scorer struct {
	pool  *pgxpool.Pool
	rooms *hub.Node
	work  *share.Queue

	ctx  context.Context
	stop context.CancelFunc
	jobs sync.WaitGroup

	// A batch holds one of these, chosen by its Owner. That bounds the batches that are in memory.
	batches [maxBatches]sync.Mutex

	mu   sync.Mutex
	next map[string]*pass // has a key for each match that is being scored, with the pass that is to follow or nil
}

// pass is one run of the scorer through all that a match had played when the run began.
type pass struct {
	done chan struct{}
	err  error // set before done is closed
}

// StartScorer returns a Scorer that works until it is closed.
func StartScorer(pool *pgxpool.Pool, rooms *hub.Node, work *share.Queue) *Scorer {
	ctx, stop := context.WithCancel(context.Background())
	return &Scorer{pool: pool, rooms: rooms, work: work, ctx: ctx, stop: stop, next: map[string]*pass{}}
}

// Close abandons the batches under way, and waits for them to stop.
func (s *Scorer) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.jobs.Wait()
}

// request returns a pass over the match that has not yet begun. Callers that come together share one.
// If nobody waits for it, its error is lost; the next pass meets the same one.
func (s *Scorer) request(m *stored) *pass {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, working := s.next[m.ID]
	if p != nil {
		return p
	}
	p = &pass{done: make(chan struct{}), err: s.ctx.Err()}
	if p.err != nil {
		close(p.done)
		return p
	}
	s.next[m.ID] = p
	if !working {
		host := m.host()
		id := m.ID
		s.jobs.Go(func() { s.makePasses(host, id) })
	}
	return p
}

// makePasses goes over a match for as long as they are asked for.
func (s *Scorer) makePasses(host owner.Caller, id string) {
	for p := s.takePass(id); p != nil; p = s.takePass(id) {
		for more := true; more && p.err == nil; {
			more, p.err = s.batchInTurn(host, id)
		}
		close(p.done)
	}
}

func (s *Scorer) takePass(id string) *pass {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.next[id]
	if p == nil {
		delete(s.next, id)
	} else {
		s.next[id] = nil
	}
	return p
}

func (s *Scorer) batchInTurn(host owner.Caller, id string) (more bool, err error) {
	lock := &s.batches[host.Owner%maxBatches]
	lock.Lock()
	defer lock.Unlock()
	// A database that has gone backwards must not be given the values of hands that it has lost.
	ctx, abandon := context.WithCancel(s.ctx)
	defer abandon()
	stopWatching := postgres.HistoryOf(s.pool).OnChange(abandon)
	defer stopWatching()
	err = s.inTurn(ctx, host.Owner, func(ctx context.Context) (err error) {
		more, err = s.scoreBatch(ctx, host, id)
		return err
	})
	if ctx.Err() != nil && s.ctx.Err() == nil {
		return true, nil // The next batch begins from what the database has now.
	}
	return more, err
}

// inTurn does some work in an Owner's share of the node. No router is there to recover from its panic.
func (s *Scorer) inTurn(ctx context.Context, ownerID int64, work func(context.Context) error) (err error) {
	defer panics.Recover(&err)
	return s.work.Do(ctx, share.Party{Owner: ownerID}, work)
}
