package hub

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"cardroom/hub/handlist"
	"cardroom/hub/internal/feed"
	"cardroom/hub/internal/journal"
	"cardroom/hub/internal/locator"
	"cardroom/internal/auth/invitation"
	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/quota"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/limits"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/postgres"
)

// Options are what a Node is made from.
type Options struct {
	Pool        *pgxpool.Pool
	RedisURL    string // if empty, nodes share no presence, and their feeds poll Postgres
	Address     string // the host and port at which other nodes reach [Node.ServePeer]
	Owners      *owner.Store
	Strays      *stray.Store
	Invitations *invitation.Store
	Limits      limits.Limits
	Timing      Timing
	Log         *zap.Logger
	Metrics     prometheus.Registerer
	Quota       *quota.Meter // if nil, every Owner may always store more
	Work        *share.Queue // in whose turns hands are indexed
}

// Node runs the hubs of one process. It serves every Room, and passes calls on to
// the node that holds one. It is safe for concurrent use.
type Node struct {
	shared
	owners      *owner.Store
	strays      *stray.Store
	invitations *invitation.Store
	journal     *journal.Journal
	history     *postgres.History
	locator     locator.Locator
	metrics     *metrics
	peers       *peers
	presence    *presence
	feeds       *feed.Feeds
	handIndex   *handlist.Index
	headers     *lru.Cache[string, cachedHeader]

	arrivals      arrivals
	sharedSockets sharedSockets
	standings     *lru.Cache[int64, standing] // by Owner

	drain         context.CancelFunc
	stopListening func()      // to the History
	leasesInDoubt atomic.Bool // Postgres may take Rooms to be awake here that have no hub
	goroutines    sync.WaitGroup
	lastBeat      atomic.Pointer[time.Time] // nil after a heartbeat that failed
	lastRecovery  atomic.Pointer[time.Time] // when heartbeats last resumed after a gap

	mu   sync.Mutex
	hubs map[int64]*hub
}

// Start joins the cluster, and picks up any Room that a dead node left awake.
func Start(ctx context.Context, o Options) (*Node, error) {
	timing := o.Timing.WithDefaults()
	n := &Node{owners: o.Owners, strays: o.Strays, invitations: o.Invitations, metrics: newMetrics(o.Metrics), hubs: map[int64]*hub{}}
	n.headers, _ = lru.New[string, cachedHeader](maxCachedHeaders) // It fails only for a size below 1.
	n.standings, _ = lru.New[int64, standing](maxCachedStandings)

	var err error
	n.locator, err = openLocator(ctx, o)
	if err != nil {
		return nil, err
	}
	n.journal, err = journal.Open(ctx, o.Pool, journal.Options{
		Address:       o.Address,
		Lease:         timing.Lease,
		CommitTimeout: timing.PostgresTimeout,
		OnCommit:      n.metrics.countCommit,
	})
	if err != nil {
		return nil, errors.Join(err, n.locator.Close())
	}

	n.shared = shared{host: n, store: n.journal, log: o.Log, limits: o.Limits, quota: o.Quota, timing: timing, house: new(houseShare)}
	n.life, n.drain = context.WithCancel(context.Background())
	n.peers = newPeers(n.journal.Self(), timing.Heartbeat)
	n.presence = newPresence(n.locator, n.journal.Self().ID, timing.Presence)
	n.history = postgres.HistoryOf(o.Pool)
	n.feeds = feed.New(n.life, n.locator, timing.Watch, n.history.Name)
	n.handIndex = handlist.New(o.Pool, o.Quota)
	n.stopListening = n.history.OnChange(n.forgetAll)
	n.lastBeat.Store(new(time.Now()))

	n.goroutines.Go(n.keepBeating)
	n.goroutines.Go(n.keepFindingSeats)
	n.goroutines.Go(func() { n.presence.keepAnnouncing(n.life) })
	n.goroutines.Go(n.feeds.KeepRelaying)
	n.goroutines.Go(func() { n.handIndex.KeepExtending(n.life, o.Work, o.Log) })
	return n, nil
}

func openLocator(ctx context.Context, o Options) (locator.Locator, error) {
	if o.RedisURL == "" {
		return locator.Memory(), nil
	}
	namespace, err := namespaceOf(ctx, o.Pool)
	if err != nil {
		return nil, err
	}
	return locator.Redis(o.RedisURL, namespace, logRedis(o.Log))
}

func logRedis(log *zap.Logger) func(error) {
	return func(failure error) {
		switch {
		case failure == nil:
			log.Info("redis is back")
		case locator.IsRefusal(failure):
			log.Warn("redis refuses a command; play goes on", zap.Error(failure))
		default:
			log.Warn("redis is away; play goes on", zap.Error(failure))
		}
	}
}

// namespaceOf names the database, so that clusters which share a Redis do not mix their keys.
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
	n.stopListening()
	n.goroutines.Wait()
	err := n.journal.Close(ctx)
	n.peers.close()
	n.presence.withdraw(ctx)
	return errors.Join(err, n.locator.Close())
}

// Ready reports whether the node can take work: it is not draining, and Postgres answers.
func (n *Node) Ready() bool { return n.life.Err() == nil && n.healthy() }

func (n *Node) roomLoaded(header *journal.Header) { n.remember(header, n.journal.Self().ID) }

func (n *Node) publish(room int64, run feed.Run, relay bool) {
	n.feeds.Publish(room, run, relay)
}

func (n *Node) setPresent(room int64, seats uint16) { n.presence.setSeats(room, seats) }

func (n *Node) countAttempt(outcome attempt.Outcome) { n.metrics.countAttempt(outcome) }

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
		h = newHub(&n.shared, header)
		n.hubs[header.ID] = h
		n.goroutines.Go(func() {
			h.run()
			n.mu.Lock()
			delete(n.hubs, header.ID)
			n.mu.Unlock()
			h.finish()
			if errors.Is(h.err, errRewound) {
				n.wake(header) // The Record may be in the middle of a hand, which must end even if nobody comes back.
			}
		})
	}
	return h
}
