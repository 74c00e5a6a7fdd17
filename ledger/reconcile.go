package ledger

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Reconciliation is what a reading of the whole ledger found.
type Reconciliation struct {
	Accounts int64    `json:"accounts"`
	Entries  int64    `json:"entries"`
	Faults   []string `json:"faults"` // at most 100 of each sort
}

// Each check selects a sentence for every row that is wrong.
var checks = []string{`
	SELECT format('%s account %s of %s: the balance is %s after %s entries, but %s entries add up to %s',
		a.kind, a.id, g.name, a.balance, a.seq, coalesce(e.count, 0), coalesce(e.sum, 0))
	FROM accounts a JOIN agents g ON g.id = a.agent_id
	LEFT JOIN (SELECT account_id, count(*), sum(amount) FROM entries GROUP BY 1) e ON e.account_id = a.id
	WHERE (a.balance, a.seq) <> (coalesce(e.sum, 0), coalesce(e.count, 0)) ORDER BY a.id`, `

	SELECT DISTINCT ON (account_id)
		format('account %s, entry %s: its balance is %s, but the %s entries up to it add up to %s', account_id, seq, balance, count, sum)
	FROM (
		SELECT account_id, seq, balance, count(*) OVER run, sum(amount) OVER run
		FROM entries WINDOW run AS (PARTITION BY account_id ORDER BY seq)
	) e WHERE (balance, seq) <> (sum, count) ORDER BY account_id, seq`, `

	SELECT format('standings of %s at %s: the net is %s, but the entries add up to %s',
		g.name, game, coalesce(t.net, 0), coalesce(e.sum, 0))
	FROM standings t FULL JOIN (
		SELECT s.agent_id, s.game, sum(e.amount) FROM entries e JOIN sessions s ON s.id = e.session_id
		WHERE s.account_kind = 'persistent' GROUP BY 1, 2
	) e USING (agent_id, game) JOIN agents g ON g.id = agent_id
	WHERE coalesce(t.net, 0) <> coalesce(e.sum, 0) ORDER BY g.name, game`,
}

// Reconcile checks every stored total against the entries: each account's balance,
// each entry's, and the standings. It reads one snapshot and writes nothing, so
// it is safe while play goes on.
func Reconcile(ctx context.Context, pool *pgxpool.Pool) (Reconciliation, error) {
	r := Reconciliation{Faults: []string{}}
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := pgx.BeginTxFunc(ctx, pool, snapshot, func(tx pgx.Tx) (err error) {
		for _, check := range checks {
			rows, _ := tx.Query(ctx, check+` LIMIT 100`)
			r.Faults, err = pgx.AppendRows(r.Faults, rows, pgx.RowTo[string])
			if err != nil {
				return err
			}
		}
		return tx.QueryRow(ctx, `SELECT (SELECT count(*) FROM accounts), count(*) FROM entries`).Scan(&r.Accounts, &r.Entries)
	})
	if err != nil {
		return Reconciliation{}, fmt.Errorf("reconcile the ledger: %w", err)
	}
	return r, nil
}
