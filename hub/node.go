package hub

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"cardroom/hub/internal/journal"
	"cardroom/hub/internal/locator"
	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/limits"
)

// Options are what a Node is made from.
type Options struct {
	Pool     *pgxpool.Pool
	RedisURL string // if empty, codes and presence are kept in memory
	Address  string // the host and port at which other nodes reach [Node.ServePeer]
	Owners   *owner.Store
	Strays   *stray.Store
	Limits   limits.Limits
	Timing   Timing
	Log      *zap.Logger
	Metrics  prometheus.Registerer
}

// Node runs the hubs of one process. It serves every Room, passing calls on to
// the node that has one. It is safe for concurrent use.
type Node struct {
	host
	owners   *owner.Store
	strays   *stray.Store
	journal  *journal.Journal
	locator  locator.Locator
	metrics  *metrics
	peers    *peers
	presence *presence
	feeds    *feeds
	headers  headerCache

	drain    context.CancelFunc
	chores   sync.WaitGroup
	lastBeat atomic.Pointer[time.Time] // nil after one that failed
	lastGap  atomic.Pointer[time.Time] // when beating last began again

	mu   sync.Mutex
	hubs map[int64]*hub
}

// Start joins the cluster, and picks up any Room that a dead node left awake.
func Start(ctx context.Context, o Options) (*Node, error) {
	timing := o.Timing.WithDefaults()
	n := &Node{owners: o.Owners, strays: o.Strays, locator: locator.Memory(), hubs: map[int64]*hub{}}
	n.metrics = newMetrics(o.Metrics)
	if o.RedisURL != "" {
		namespace, err := namespaceOf(ctx, o.Pool)
		if err != nil {
			return nil, err
		}
		if n.locator, err = locator.Redis(o.RedisURL, namespace, logRedis(o.Log)); err != nil {
			return nil, err
		}
	}
	var err error
	if n.journal, err = journal.Open(ctx, o.Pool, journal.Options{
		Address: o.Address, Lease: timing.Lease, CommitTimeout: timing.PostgresTimeout, OnCommit: n.metrics.committed,
	}); err != nil {
		return nil, errors.Join(err, n.locator.Close())
	}
	life, drain := context.WithCancel(context.Background())
	n.drain = drain
	n.peers = newPeers(n.journal.Self())
	n.presence, n.feeds = newPresence(n.locator, n.journal.Self().ID, timing.Presence), newFeeds(n.locator)
	n.host = host{
		record: n.journal, log: o.Log, limits: o.Limits, life: life, timing: timing,
		healthy: n.beating, woke: n.announce, publish: n.feeds.publish, present: n.presence.setSeats, judged: n.metrics.judged,
	}
	n.lastBeat.Store(new(time.Now()))
	n.chores.Go(n.keepBeating)
	n.chores.Go(func() { n.presence.keepAnnouncing(n.life) })
	n.chores.Go(func() { n.feeds.keepRelaying(n.life) })
	return n, nil
}

func logRedis(log *zap.Logger) func(error) {
	return func(failure error) {
		if failure != nil {
			log.Warn("redis is away; play goes on", zap.Error(failure))
		} else {
			log.Info("redis is back")
		}
	}
}

// namespaceOf keeps apart the clusters that share a Redis but not a database.
func namespaceOf(ctx context.Context, pool *pgxpool.Pool) (string, error) {
	var identity string
	err := pool.QueryRow(ctx, `SELECT current_database() || min(tstamp)::text FROM goose_db_version`).Scan(&identity)
	sum := sha256.Sum256([]byte(identity))
	return "cardroom:" + hex.EncodeToString(sum[:4]), err
}

// Stop lets every commit finish, closes every link and stream, and hands the
// Rooms over: another node can take each of them at once.
func (n *Node) Stop(ctx context.Context) error {
	n.mu.Lock()
	n.drain()
	n.mu.Unlock()
	n.chores.Wait()
	err := n.journal.Close(ctx)
	n.peers.close()
	n.presence.withdraw(ctx)
	return errors.Join(err, n.locator.Close())
}

// Ready reports whether the node can take work: it is not draining, and Postgres answers.
func (n *Node) Ready() bool { return n.life.Err() == nil && n.beating() }

func (n *Node) beating() bool {
	last := n.lastBeat.Load()
	return last != nil && time.Since(*last) < n.timing.Lease
}

// steady is false during a stall or an outage, and for a moment after it.
func (n *Node) steady() bool {
	gap := n.lastGap.Load()
	return n.beating() && (gap == nil || time.Since(*gap) > n.timing.Heartbeat)
}

func (n *Node) keepBeating() {
	for {
		wait := n.timing.Heartbeat
		if err := n.beat(); err != nil {
			if n.lastBeat.Swap(nil) != nil && n.life.Err() == nil {
				n.log.Warn("postgres is away; rooms are paused", zap.Error(err))
			}
			wait = n.timing.Retry
		}
		select {
		case <-time.After(wait):
		case <-n.life.Done():
			return
		}
	}
}

func (n *Node) beat() error {
	// Not the node's life: a beat that was cut short could land after Stop, and revive the lease.
	ctx, cancel := context.WithTimeout(context.Background(), n.timing.Lease)
	defer cancel()
	began := time.Now()
	pulse, err := n.journal.Beat(ctx)
	if err != nil {
		return err
	}
	n.peers.update(pulse.Peers, began)
	if pulse.Lapsed || !n.beating() {
		n.log.Info("lease renewed after a gap; reloading rooms")
		n.lastGap.Store(new(time.Now()))
		n.recheckAll()
	}
	n.lastBeat.Store(&began)
	// After an outage every node's lease has lapsed, and the first one back must not take all the Rooms.
	if len(pulse.Orphans) > 0 && !pulse.Lapsed {
		n.chores.Go(func() { n.adopt(pulse.Orphans) })
	}
	return nil
}

func (n *Node) recheckAll() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, h := range n.hubs {
		h.recheck()
	}
}

// adopt wakes Rooms whose node is gone, so that their hands end even if nobody comes back.
func (n *Node) adopt(codes []string) {
	ctx, cancel := context.WithTimeout(n.life, n.timing.Heartbeat)
	defer cancel()
	for _, code := range codes {
		if r, err := n.Find(ctx, code); err == nil {
			n.wake(r.header)
		}
	}
}

// running returns the Room's hub, if this node has one.
func (n *Node) running(room int64) *hub {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.hubs[room]
}

// wake returns the Room's hub, starting one if need be, or nil if the node is
// draining. A new hub may yet find that another node has the Room.
func (n *Node) wake(header *journal.Header) *hub {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.life.Err() != nil {
		return nil
	}
	h := n.hubs[header.ID]
	if h == nil {
		h = newHub(&n.host, header)
		n.hubs[header.ID] = h
		n.chores.Go(func() {
			h.run()
			n.mu.Lock()
			delete(n.hubs, header.ID)
			n.mu.Unlock()
			close(h.done)
		})
	}
	return h
}

// Prune deletes the Rooms that finished longer ago than age, and counts them.
// With dryRun it only counts.
func Prune(ctx context.Context, pool *pgxpool.Pool, age time.Duration, dryRun bool) (int64, error) {
	if dryRun {
		return journal.CountPrunable(ctx, pool, age)
	}
	return journal.Prune(ctx, pool, age)
}
