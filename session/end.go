package session

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/session/record"
)

// Abandon ends a Session on its Owner's word. The open round is played out
// passively and settled. A Session that has already ended stays as it is.
func (s *Sessions) Abandon(ctx context.Context, c owner.Caller, id string) (record.Session, error) {
	h, err := s.findOwn(ctx, c, id)
	if err == nil {
		err = s.abandon(ctx, h, record.ByOwner, func(*state) bool { return true })
	}
	if err != nil {
		return record.Session{}, err
	}
	return s.Get(ctx, c, id)
}

// abandon ends a Session if it is active and is still due to end.
func (s *Sessions) abandon(ctx context.Context, h *held, why record.Reason, due func(*state) bool) error {
	return h.with(ctx, func(ctx context.Context) error {
		for {
			if _, err := s.load(ctx, h, ""); err != nil || h.state.Status != record.Active || !due(h.state) {
				return err
			}
			if done, err := s.end(ctx, h, why); done || err != nil {
				return err
			}
		}
	})
}

// end reports false if the state held was out of date.
func (s *Sessions) end(ctx context.Context, h *held, why record.Reason) (bool, error) {
	move, err := h.End(h.state.Position, why, h.state.account.balance)
	if err != nil {
		return false, err
	}
	return s.commit(ctx, h, h.agent.Owner, commit{move: move, at: now()})
}

// sweeper abandons idle Sessions. Every node runs one; when two pick the same
// Session, or its Agent acts just then, only one commit goes through.
type sweeper struct {
	sessions *Sessions
	interval time.Duration
	// Time in which the Agent could not have acted is not idleness. So a node
	// sweeps only once it has been in touch with Postgres for a whole Idle.
	inTouchSince, lastHeard time.Time
}

func newSweeper(s *Sessions) *sweeper {
	interval := min(max(s.opts.Idle/10, 10*time.Millisecond), 30*time.Second)
	return &sweeper{sessions: s, interval: interval, inTouchSince: time.Now(), lastHeard: time.Now()}
}

type idler struct {
	Code    string
	Version int64
}

func (w *sweeper) sweep(ctx context.Context) {
	s := w.sessions
	idlers, err := w.idlers(ctx)
	// Round(0) reads the wall clock, which also runs while a laptop sleeps.
	if frozen := time.Since(w.lastHeard.Round(0)) > 2*w.interval+time.Second; err != nil || frozen {
		w.inTouchSince = time.Now()
	}
	if time.Since(w.inTouchSince) < s.opts.Idle {
		idlers = nil
	}
	for _, idle := range idlers {
		h, err := s.find(ctx, idle.Code)
		if err == nil {
			err = s.abandon(ctx, h, record.Idle, func(st *state) bool { return st.Version == idle.Version })
		}
		if err != nil {
			s.note(ctx, "abandon", idle.Code, err)
			// A fault of this one Session must not spare the others; an outage must.
			if _, err := w.idlers(ctx); err != nil {
				w.inTouchSince = time.Now()
				break
			}
		}
	}
	w.lastHeard = time.Now()
}

func (w *sweeper) idlers(ctx context.Context) ([]idler, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	rows, _ := w.sessions.opts.Pool.Query(ctx, `
		SELECT (SELECT code FROM sessions WHERE id = session_id), version FROM session_positions
		WHERE status = 'active' AND greatest(moved_at, pg_postmaster_start_time()) < now() - $1::interval
		LIMIT 10000`, w.sessions.opts.Idle)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[idler])
}
