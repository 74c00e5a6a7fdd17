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
	"cardroom/session/record"
)

// ledgerPosition is an account's balance after the entry numbered seq.
type ledgerPosition struct{ seq, balance int64 }

// state is the changing part of a Session, as this node last read or wrote it.
type state struct {
	game.Position
	attempts  int64          // how many are stored
	delivered int64          // the latest version that the Agent was sent
	shown     ledgerPosition // the account as the Observation shows it
	account   ledgerPosition // the account as it is
	movedAt   time.Time

	observation []byte // nil until snapshot builds it
	playable    bool   // the observation offers an action
}

// precondition is what must not have changed for a write to go through.
type precondition struct{ version, attempts, delivered, shownSeq int64 }

func (st *state) precondition() precondition {
	return precondition{version: st.Version, attempts: st.attempts, delivered: st.delivered, shownSeq: st.shown.seq}
}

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

// load reads a Session into the cache. It returns the Attempt that has already used the key, or nil.
func (s *Sessions) load(ctx context.Context, cs *cachedSession, key string) (*attempt.Prior, error) {
	return cs.scan(s.opts.Pool.QueryRow(ctx, loadSQL, cs.id, cs.account, orNull(key)))
}

func (cs *cachedSession) scan(row pgx.Row) (*attempt.Prior, error) {
	var st state
	var stored []byte
	err := row.Scan(&st.Version, &st.Status, &st.Reason, &st.Round, &st.Played, &st.Net, &st.Staked, &st.Saved, (*[]byte)(&st.State),
		&st.attempts, &st.delivered, &st.shown.seq, &st.shown.balance, &st.account.seq, &st.account.balance, &st.movedAt, &stored)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, notFound(cs.code) // It was lost in a fail-over or a restore.
	}
	if err != nil {
		return nil, fmt.Errorf("load session: %w", err)
	}
	cs.state = &st
	if stored == nil {
		return nil, nil
	}
	var r attempt.Record
	if err := json.Unmarshal(stored, &r); err != nil {
		return nil, fmt.Errorf("read a kept attempt: %w", err)
	}
	return r.Prior(), nil
}

// deliverSQL does not wait for the disk, because reading an Observation changes nothing in the game.
const deliverSQL = `
	UPDATE session_positions p SET delivered = version,
		shown_seq     = CASE WHEN status = 'active' AND a.seq > shown_seq THEN a.seq ELSE shown_seq END,
		shown_balance = CASE WHEN status = 'active' AND a.seq > shown_seq THEN a.balance ELSE shown_balance END
	FROM accounts a
	WHERE p.session_id = $1 AND a.id = $2 AND (delivered < version OR status = 'active' AND a.seq > shown_seq)
	RETURNING set_config('synchronous_commit', 'off', true)`

// deliver loads a Session whose Observation is about to go to the Agent. It records
// that version and balance in Postgres, so that the audit has them whichever node
// receives the next action.
func (s *Sessions) deliver(ctx context.Context, cs *cachedSession) error {
	var batch pgx.Batch
	batch.Queue(deliverSQL, cs.id, cs.account)
	batch.Queue(loadSQL, cs.id, cs.account, nil).QueryRow(func(row pgx.Row) error {
		_, err := cs.scan(row)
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
func (c commit) args(from precondition) []any {
	m := c.move
	kinds := make([]string, len(m.Entries))
	amounts := make([]int64, len(m.Entries))
	for i, e := range m.Entries {
		kinds[i] = string(e.Kind)
		amounts[i] = e.Amount
	}
	return []any{
		from.version, from.attempts, from.delivered, from.shownSeq, m.MinBalance, m.MaxBalance,
		string(m.Status), string(m.Reason), m.Round, m.Played, m.Net, m.Staked, m.Saved, c.delivers,
		c.at, build.ID(), []byte(m.State), []byte(encode(append([]any{}, m.Events...))), []byte(encode(m.Settled)), len(m.Settled),
		kinds, amounts, m.Sum(),
		orNull(c.key), c.observation, c.record,
	}
}

var (
	moveSQL = `SELECT * FROM move_session($27, $28, ` + row(1, 26) + `::session_move) WHERE ` + follows("$27", "$1", "$29")
	openSQL = `SELECT open_session(` + row(1, 26) + `::session_move, ` + row(27, 39) + `::session_terms)`
)

// follows returns the SQL condition that a Session's Transition at a version is the one that was made
// at a time. After a fail-over or a restore, another may have that version. The condition names no
// column of its statement, so Postgres tests it first, and runs nothing else if it fails.
func follows(session, version, at string) string {
	return `(SELECT at FROM session_transitions WHERE session_id = ` + session + ` AND version = ` + version + `) = ` + at
}

// row returns the SQL "ROW($first, ..., $last)".
func row(first, last int) string {
	var params []string
	for n := first; n <= last; n++ {
		params = append(params, fmt.Sprint("$", n))
	}
	return "ROW(" + strings.Join(params, ", ") + ")"
}

// commit durably stores a Transition from the cached state, for the given Owner.
// If that state was stale, it does nothing and reports false.
func (s *Sessions) commit(ctx context.Context, cs *cachedSession, owner int64, c commit) (bool, error) {
	slots := s.commitSlots[cs.account%int64(len(s.commitSlots))]
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	st := *cs.state
	args := append(c.args(st.precondition()), cs.id, owner, st.movedAt)
	err := s.opts.Pool.QueryRow(ctx, moveSQL, args...).Scan(&st.account.seq, &st.account.balance)
	if errors.Is(err, pgx.ErrNoRows) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("commit transition: %w", err)
	}
	st.Position = c.move.Position
	st.shown = st.account
	st.movedAt = c.at
	st.observation = nil
	if c.key != "" {
		st.attempts++
	}
	cs.state = &st
	if c.delivers {
		st.delivered = st.Version
	} else {
		s.announce(cs.id, st.Version, 0)
	}
	return true, nil
}

// storeAttempt stores an Attempt that made no Transition. Like commit, it reports false
// if the cached state was stale.
func (s *Sessions) storeAttempt(ctx context.Context, cs *cachedSession, r attempt.Record, usedKey string) (bool, error) {
	// An ended Session's evidence is final, so a late Attempt is kept outside it.
	if cs.state.Status != record.Active {
		err := s.opts.Strays.KeepLate(ctx, cs.agent.Owner, "Ended Session "+cs.code, r)
		return err == nil, err
	}
	snapshot, _, err := cs.snapshot()
	if err != nil {
		return false, err
	}
	at := cs.state.precondition()
	r.ID = at.attempts + 1
	tag, err := s.opts.Pool.Exec(ctx, `
		WITH p AS (
			UPDATE session_positions SET attempts = attempts + 1
			WHERE session_id = $1 AND version = $2 AND attempts = $3 AND delivered = $4 AND shown_seq = $5 AND `+follows("$1", "$2", "$9")+`
			RETURNING attempts, shown_seq)
		INSERT INTO session_attempts SELECT $1, attempts, shown_seq, NULL, $6, $7, $8 FROM p`,
		cs.id, at.version, at.attempts, at.delivered, at.shownSeq, orNull(usedKey), snapshot.JSON, []byte(encode(r)), cs.state.movedAt)
	if err != nil {
		return false, fmt.Errorf("keep attempt: %w", err)
	}
	cs.state.attempts += tag.RowsAffected()
	return tag.RowsAffected() == 1, nil
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// encode marshals a value whose type is known to marshal without error.
func encode(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
