package session

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/session/record"
)

// sweeper abandons idle Sessions. Every node runs one; when two pick the same
// Session, or its Agent acts just then, only one commit goes through.
type sweeper struct {
	sessions *Sessions
	interval time.Duration
	// An Agent cannot act during an outage, so that time must not count as idle. A node
	// therefore abandons nothing until it has reached Postgres for the whole of Options.Idle.
	connectedSince, lastSweep time.Time
}

func newSweeper(s *Sessions) *sweeper {
	interval := min(max(s.opts.Idle/10, 10*time.Millisecond), 30*time.Second)
	return &sweeper{sessions: s, interval: interval, connectedSince: time.Now(), lastSweep: time.Now()}
}

type idleSession struct {
	Code    string
	Version int64
}

func (w *sweeper) sweep(ctx context.Context) {
	idle, err := w.findIdle(ctx)
	// Round(0) selects the wall clock, which keeps running while a laptop sleeps.
	wasPaused := time.Since(w.lastSweep.Round(0)) > 2*w.interval+time.Second
	if err != nil || wasPaused {
		w.connectedSince = time.Now()
	}
	if time.Since(w.connectedSince) >= w.sessions.opts.Idle {
		w.abandonAll(ctx, idle)
	}
	w.lastSweep = time.Now()
}

// abandonAll goes on after a Session that fails, and stops only if Postgres is unreachable.
func (w *sweeper) abandonAll(ctx context.Context, all []idleSession) {
	for _, idle := range all {
		err := w.abandon(ctx, idle)
		if err == nil {
			continue
		}
		w.sessions.logFailure(ctx, "abandon", idle.Code, err)
		if _, err := w.findIdle(ctx); err != nil {
			w.connectedSince = time.Now()
			return
		}
	}
}

// abandon ends a Session unless its Agent has acted since it was found idle.
func (w *sweeper) abandon(ctx context.Context, idle idleSession) error {
	cs, err := w.sessions.find(ctx, idle.Code)
	if err != nil {
		return err
	}
	if w.sessions.opts.Quota.StoppedWithin(cs.agent.Owner, w.sessions.opts.Idle) {
		return nil // Its Agent could not act.
	}
	stillIdle := func(st *state) bool { return st.Version == idle.Version }
	return w.sessions.abandon(ctx, cs, record.Idle, stillIdle)
}

func (w *sweeper) findIdle(ctx context.Context) ([]idleSession, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	rows, _ := w.sessions.opts.Pool.Query(ctx, `
		SELECT (SELECT code FROM sessions WHERE id = session_id), version FROM session_positions
		WHERE status = 'active' AND greatest(moved_at, pg_postmaster_start_time()) < now() - $1::interval
		LIMIT 10000`, w.sessions.opts.Idle)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[idleSession])
}
