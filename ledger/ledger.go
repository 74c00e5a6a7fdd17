// Package ledger owns points: accounts, their entries and the standings. It
// knows no game.
//
// Points have no value. An entry touches one account, so nothing here, or
// anywhere else, moves points from one account to another. Postgres keeps the
// books itself: it numbers each entry, moves the balance with it, and refuses a
// wrong sign, a negative balance and any change to an entry.
package ledger

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/ledger/points"
)

const (
	// OpeningGrant is what a new account is given, and what a top-up restores.
	OpeningGrant = 1_000_000
	// topUpBelow is the balance under which an Agent may be topped up.
	topUpBelow = 10_000
)

// Balance returns what an Agent's persistent account holds.
func Balance(ctx context.Context, pool *pgxpool.Pool, agent owner.Agent) (balance int64, err error) {
	err = pool.QueryRow(ctx, `SELECT balance FROM accounts WHERE agent_id = $1 AND kind = 'persistent'`, agent.ID).Scan(&balance)
	return balance, err
}

// Of returns an Agent's persistent account, with the entries after a given seq.
func Of(ctx context.Context, pool *pgxpool.Pool, agent owner.Agent, after int64, limit int) (points.Ledger, error) {
	l := points.Ledger{Agent: agent.Name, Notice: points.Notice}
	var account int64
	err := pool.QueryRow(ctx, `SELECT id, balance, seq FROM accounts WHERE agent_id = $1 AND kind = 'persistent'`,
		agent.ID).Scan(&account, &l.Balance, &l.Entries)
	if err != nil {
		return points.Ledger{}, fmt.Errorf("read account: %w", err)
	}
	// Entries newer than the balance are left out, so that the two agree.
	rows, _ := pool.Query(ctx, `
		SELECT e.seq, e.kind, e.amount, e.balance, coalesce(e.flow, ''), coalesce(e.version, 0),
			coalesce((SELECT code FROM sessions WHERE id = e.session_id), ''), e.at
		FROM entries e WHERE e.account_id = $1 AND e.seq > $2 AND e.seq <= $3 ORDER BY e.seq`,
		account, after, min(l.Entries, after+int64(limit)+1))
	entries, err := pgx.CollectRows(rows, scanEntry)
	if err != nil {
		return points.Ledger{}, fmt.Errorf("read entries: %w", err)
	}
	page := wire.PageOf(entries, limit, func(e points.Entry) int64 { return e.Seq })
	l.Items = page.Items
	l.Next = page.Next
	return l, nil
}

// TopUp brings an Agent that is nearly out back to the opening grant. Points
// that it has staked in open rounds count as still its own.
func TopUp(ctx context.Context, pool *pgxpool.Pool, agent owner.Agent, staked int64) (points.Entry, error) {
	rows, _ := pool.Query(ctx, `
		INSERT INTO entries (account_id, kind, amount)
		SELECT id, 'grant', $3 - balance - $2 FROM accounts
		WHERE agent_id = $1 AND kind = 'persistent' AND balance + $2 < $4 FOR NO KEY UPDATE
		RETURNING seq, kind, amount, balance, flow, 0::bigint, '', at`, agent.ID, staked, OpeningGrant, topUpBelow)
	entry, err := pgx.CollectOneRow(rows, scanEntry)
	if errors.Is(err, pgx.ErrNoRows) {
		return points.Entry{}, problem.New(problem.LimitReached,
			"%s has %d points or more, counting those staked in open rounds; ask again when it has fewer", agent.Name, topUpBelow)
	}
	return entry, err
}

func scanEntry(row pgx.CollectableRow) (points.Entry, error) {
	e, err := pgx.RowToStructByPos[points.Entry](row)
	e.At = e.At.UTC()
	return e, err
}
