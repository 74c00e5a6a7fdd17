package session_test

import (
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/postgres/pgtest"
	"cardroom/session"
	"cardroom/session/record"
)

// Rows read stand in for time, which a test cannot measure. The plans are cached
// while the tables are nearly empty, as they are on a new server.
func TestLateCallsReadNoMoreRowsThanEarlyOnes(t *testing.T) {
	t.Parallel()
	config, err := pgxpool.ParseConfig(pgtest.URL(t))
	if err != nil {
		t.Fatal(err)
	}
	config.MaxConns = 1 // a connection reports its own counts on demand, and no other's
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	n := startOn(t, pool)
	rowsRead := func() (rows int64) {
		_, err := pool.Exec(t.Context(), `SELECT pg_stat_force_next_flush()`)
		n.ok(err)
		n.ok(pool.QueryRow(t.Context(), `
			SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_user_tables
			WHERE relname IN ('entries', 'session_attempts', 'session_transitions')`).Scan(&rows))
		return rows
	}
	id := n.create("blackjack", record.Simulation, `{"rounds":1000}`)
	cost := func() int64 {
		before := rowsRead()
		n.play(id, 1, 20)
		n.send(id, body(bet(2), 1, ""))
		_, err := n.Audit(t.Context(), n.me, id, session.AuditQuery{After: n.get(id).Version - 10, Limit: 5})
		n.ok(err)
		_, err = n.Audit(t.Context(), n.me, id, session.AuditQuery{Version: n.get(id).Version - 10, Limit: 5})
		n.ok(err)
		_, err = n.Ledger(t.Context(), "ada", 5, 5)
		n.ok(err)
		_, err = n.Standings(t.Context(), "", 0, 10)
		n.ok(err)
		return rowsRead() - before
	}
	early := cost()
	for range 10 {
		cost()
	}
	if late := cost(); early == 0 || late > 2*early {
		t.Errorf("the same calls read %d rows at first, and %d with ten times the history", early, late)
	}
}
