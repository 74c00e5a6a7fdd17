package postgres

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	readOnlyTransaction = "25006"
	undefinedTable      = "42P01"

	generationKey = "cardroom.generation"
)

var errIncomplete = errors.New("the database lacks some of its tables or constraints; a restore is under way, or was cut short")

// identifyHistory gives a name that changes whenever commits may have been lost. A replica, or a
// data folder that was put back, is another run of the server, and a restore makes the tables'
// files anew. A plain restart changes the name too, since nothing tells it from a folder put back.
//
// A restore drops the constraints first and adds them last, so they show whether one is under way.
const identifyHistory = `
	SELECT concat(extract(epoch FROM pg_postmaster_start_time()), '/', pg_relation_filenode(to_regclass('transitions'))),
		to_regclass('transitions_pkey') IS NOT NULL
			AND EXISTS (SELECT FROM pg_constraint WHERE conrelid = to_regclass('tokens') AND contype = 'f')`

// History notices when the database may have gone backwards, after a fail-over or a restore.
// Every new connection is checked before it is used. It is safe for concurrent use.
type History struct {
	// generation counts the times that all connections were retired. Only those of the latest are used.
	generation atomic.Int64
	name       atomic.Pointer[string]

	mu        sync.Mutex // held while the listeners run, which keeps new connections waiting
	listeners map[*func()]struct{}
}

// HistoryOf returns the History of a pool from [Open], which it shares with every
// pool that is made from its Config. Any other pool gets a History of its own.
func HistoryOf(pool *pgxpool.Pool) *History {
	if t, ok := pool.Config().ConnConfig.Tracer.(errorTracer); ok {
		return t.history
	}
	return newHistory()
}

func newHistory() *History {
	h := &History{listeners: map[*func()]struct{}{}}
	h.name.Store(new(""))
	return h
}

// watch makes the pools of a config report to h.
func (h *History) watch(config *pgxpool.Config) {
	config.AfterConnect = h.admit
	config.PrepareConn = h.isCurrent
	config.ConnConfig.Tracer = errorTracer{history: h, sharing: newSharing(config.MaxConns)}
}

// OnChange calls drop whenever the database may have lost commits, and before any new
// connection is used. drop must forget whatever was read earlier. It must not block or use Postgres.
func (h *History) OnChange(drop func()) (stop func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.listeners[&drop] = struct{}{}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.listeners, &drop)
	}
}

// Name is the same on all the nodes that have last seen the same history.
func (h *History) Name() string { return *h.name.Load() }

// Check looks for a change through a connection that is already open, as it stays during a restore.
func (h *History) Check(ctx context.Context, pool *pgxpool.Pool) error {
	return pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		_, err := h.identify(ctx, conn.Conn())
		if errors.Is(err, errIncomplete) {
			h.generation.Add(1)
		}
		return err
	})
}

// Changed is for a caller who has found by other means that commits were lost.
func (h *History) Changed() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.dropAll()
}

func (h *History) dropAll() {
	h.generation.Add(1) // Other connections may still lead to the old primary.
	for drop := range h.listeners {
		(*drop)()
	}
}

// identify notes which history a connection leads to, and returns the generation that goes with it.
func (h *History) identify(ctx context.Context, conn *pgx.Conn) (generation int64, err error) {
	var name string
	var complete bool
	if err := conn.QueryRow(ctx, identifyHistory).Scan(&name, &complete); err != nil {
		return 0, err
	}
	if !complete {
		return 0, errIncomplete
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	previous := *h.name.Swap(&name)
	if previous != "" && previous != name {
		h.dropAll()
	}
	return h.generation.Load(), nil
}

func (h *History) admit(ctx context.Context, conn *pgx.Conn) error {
	if err := configureSession(ctx, conn); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	generation, err := h.identify(ctx, conn)
	conn.PgConn().CustomData()[generationKey] = generation
	return err
}

func (h *History) isCurrent(_ context.Context, conn *pgx.Conn) (bool, error) {
	generation, _ := conn.PgConn().CustomData()[generationKey].(int64)
	return generation == h.generation.Load(), nil
}

// errorTracer retires all connections when one of them turns out to be read-only, or to
// be in the middle of a restore. Their replacements look for the primary, and are checked.
type errorTracer struct {
	history  *History
	*sharing // A pool has only one tracer.
}

func (errorTracer) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	return ctx
}

func (t errorTracer) TraceQueryEnd(_ context.Context, _ *pgx.Conn, data pgx.TraceQueryEndData) {
	if e, ok := errors.AsType[*pgconn.PgError](data.Err); ok && (e.Code == readOnlyTransaction || e.Code == undefinedTable) {
		t.history.generation.Add(1)
	}
}
