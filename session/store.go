package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/base/build"
	"cardroom/internal/contract/attempt"
	"cardroom/session/internal/game"
)

// mark is an account at one of its entries.
type mark struct{ seq, balance int64 }

// state is a Session as Postgres last gave it.
type state struct {
	game.Position
	attempts  int64
	delivered int64
	shown     mark // what the Observation has
	account   mark
	movedAt   time.Time

	observation []byte // of Position and shown, once it has been built
	playable    bool
}

// place is what must not have changed for a write to go through.
type place struct{ version, attempts, delivered, shownSeq int64 }

func (st *state) place() place { return place{st.Version, st.attempts, st.delivered, st.shown.seq} }

// latestTransition joins t to a position p. The LIMIT makes it one look-up, where
// a plain join may be planned as a read of all the Session's Transitions.
const latestTransition = `LATERAL (
	SELECT round, state, at, balance FROM session_transitions WHERE session_id = p.session_id AND version = p.version LIMIT 1) t`

const loadSQL = `
	SELECT p.version, p.status, p.reason, t.round, p.played, p.net, p.staked, p.saved, t.state,
		p.attempts, p.delivered, p.shown_seq, p.shown_balance, a.seq, a.balance, t.at,
		(SELECT record FROM session_attempts WHERE key IS NOT NULL AND session_id::text || ' ' || key = $1::bigint::text || ' ' || $3)
	FROM accounts a, session_positions p, ` + latestTransition + `
	WHERE p.session_id = $1 AND a.id = $2`

// load reads a Session afresh, and the Attempt that used a key up, if one did.
func (s *Sessions) load(ctx context.Context, h *held, key string) (*attempt.Prior, error) {
	return h.scan(s.opts.Pool.QueryRow(ctx, loadSQL, h.id, h.account, orNull(key)))
}

func (h *held) scan(row pgx.Row) (*attempt.Prior, error) {
	var st state
	var kept []byte
	err := row.Scan(&st.Version, &st.Status, &st.Reason, &st.Round, &st.Played, &st.Net, &st.Staked, &st.Saved, (*[]byte)(&st.State),
		&st.attempts, &st.delivered, &st.shown.seq, &st.shown.balance, &st.account.seq, &st.account.balance, &st.movedAt, &kept)
	if err != nil {
		return nil, fmt.Errorf("load session: %w", err)
	}
	if h.state = &st; kept == nil {
		return nil, nil
	}
	var r attempt.Record
	if err := json.Unmarshal(kept, &r); err != nil {
		return nil, fmt.Errorf("read a kept attempt: %w", err)
	}
	return r.Prior(), nil
}

// A read changes no fact of play, so its note does not wait for the disk.
const deliverSQL = `
	UPDATE session_positions p SET delivered = version,
		shown_seq     = CASE WHEN status = 'active' AND a.seq > shown_seq THEN a.seq ELSE shown_seq END,
		shown_balance = CASE WHEN status = 'active' AND a.seq > shown_seq THEN a.balance ELSE shown_balance END
	FROM accounts a
	WHERE p.session_id = $1 AND a.id = $2 AND (delivered < version OR status = 'active' AND a.seq > shown_seq)
	RETURNING set_config('synchronous_commit', 'off', true)`

// deliver is load for the Agent's own eyes. It notes the version and the balance
// that the Agent is given, so the audit has them whichever node takes the action.
func (s *Sessions) deliver(ctx context.Context, h *held) error {
	var batch pgx.Batch
	batch.Queue(deliverSQL, h.id, h.account)
	batch.Queue(loadSQL, h.id, h.account, nil).QueryRow(func(row pgx.Row) error {
		_, err := h.scan(row)
		return err
	})
	return s.opts.Pool.SendBatch(ctx, &batch).Close()
}

// commit is a Transition on its way to Postgres.
type commit struct {
	move     *game.Move
	at       time.Time
	delivers bool // a socket is about to be sent the Observation that follows
	// The Attempt that made it, if one did.
	key                 string
	observation, record []byte
}

// args are the members of the SQL type session_move, in order.
func (c commit) args(from place) []any {
	m := c.move
	kinds, amounts := make([]string, len(m.Entries)), make([]int64, len(m.Entries))
	for i, e := range m.Entries {
		kinds[i], amounts[i] = string(e.Kind), e.Amount
	}
	return []any{
		from.version, from.attempts, from.delivered, from.shownSeq, m.Least, m.Most,
		string(m.Status), string(m.Reason), m.Round, m.Played, m.Net, m.Staked, m.Saved, c.delivers,
		c.at, build.ID(), []byte(m.State), []byte(encode(append([]any{}, m.Events...))), []byte(encode(m.Settled)), len(m.Settled),
		kinds, amounts, m.Moved(),
		orNull(c.key), c.observation, c.record,
	}
}

var (
	moveSQL = `SELECT * FROM move_session($27, $28, ` + row(1, 26) + `::session_move)`
	openSQL = `SELECT open_session(` + row(1, 26) + `::session_move, ` + row(27, 39) + `::session_terms)`
)

// row is a SQL row of the parameters first to last.
func row(first, last int) string {
	var params []string
	for n := first; n <= last; n++ {
		params = append(params, fmt.Sprint("$", n))
	}
	return "ROW(" + strings.Join(params, ", ") + ")"
}

// commit durably commits a Transition of the state held, for the given Owner.
// It reports false, and has done nothing, if that state was out of date.
func (s *Sessions) commit(ctx context.Context, h *held, owner int64, c commit) (bool, error) {
	gate := s.gates[h.account%int64(len(s.gates))]
	select {
	case gate <- struct{}{}:
		defer func() { <-gate }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	st := *h.state
	err := s.opts.Pool.QueryRow(ctx, moveSQL, append(c.args(st.place()), h.id, owner)...).Scan(&st.account.seq, &st.account.balance)
	if errors.Is(err, pgx.ErrNoRows) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("commit transition: %w", err)
	}
	st.Position, st.shown, st.movedAt, st.observation = c.move.Position, st.account, c.at, nil
	if c.key != "" {
		st.attempts++
	}
	if h.state = &st; c.delivers {
		st.delivered = st.Version
	} else {
		s.announce(h.id, st.Version, 0)
	}
	return true, nil
}

// keep stores an Attempt that made no Transition. Like commit, it reports false
// if the state held was out of date.
func (s *Sessions) keep(ctx context.Context, h *held, r attempt.Record, usedKey string) (bool, error) {
	seen, _, err := h.sight()
	if err != nil {
		return false, err
	}
	at := h.state.place()
	r.ID = at.attempts + 1
	tag, err := s.opts.Pool.Exec(ctx, `
		WITH p AS (
			UPDATE session_positions SET attempts = attempts + 1
			WHERE session_id = $1 AND version = $2 AND attempts = $3 AND delivered = $4 AND shown_seq = $5
			RETURNING attempts, shown_seq)
		INSERT INTO session_attempts SELECT $1, attempts, shown_seq, NULL, $6, $7, $8 FROM p`,
		h.id, at.version, at.attempts, at.delivered, at.shownSeq, orNull(usedKey), seen.JSON, []byte(encode(r)))
	if err != nil {
		return false, fmt.Errorf("keep attempt: %w", err)
	}
	h.state.attempts += tag.RowsAffected()
	return tag.RowsAffected() == 1, nil
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
