package postgres_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/contract/wire"
	"cardroom/internal/postgres/pgtest"
)

func TestNoIDIsGivenOutTwice(t *testing.T) {
	pool := pgtest.Pool(t)
	draw := func() []int64 {
		rows, _ := pool.Query(t.Context(), `SELECT new_id() FROM generate_series(1, 500)`)
		ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
		if err != nil || !slices.IsSorted(ids) {
			t.Errorf("ids came out of order, or with the error %v", err)
		}
		return ids
	}
	// A transaction that has drawn an id, and stays open, must hold nobody up.
	tx, err := pool.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer tx.Rollback(t.Context())
	var locks int
	err = tx.QueryRow(t.Context(), `SELECT new_id()`).Scan(new(int64))
	if err == nil {
		err = tx.QueryRow(t.Context(), `SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()`).Scan(&locks)
	}
	if err != nil || locks != 0 {
		t.Fatalf("%d locks are still held: %v", locks, err)
	}

	drawn := make([][]int64, 4)
	var callers sync.WaitGroup
	for i := range drawn {
		callers.Go(func() { drawn[i] = draw() })
	}
	callers.Wait()
	ids := slices.Compact(slices.Sorted(slices.Values(slices.Concat(drawn...))))
	if len(ids) != 2000 || ids[1999] > wire.MaxInteger {
		t.Fatalf("of 2000 ids %d differ, and the last is %d", len(ids), slices.Max(ids))
	}

	if _, err := pool.Exec(t.Context(), `SELECT setval('ids', 1)`); err != nil {
		t.Fatal(err)
	}
	if next := draw()[0]; next <= ids[1999] {
		t.Errorf("after the sequence went back, id %d followed %d", next, ids[1999])
	}
}

func TestEveryTableTakesItsIDsFromTheClock(t *testing.T) {
	rows, _ := pgtest.Pool(t).Query(t.Context(), `
		SELECT relname::text FROM pg_class WHERE relkind = 'S' AND relname NOT IN ('ids', 'goose_db_version_id_seq')`)
	others, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || len(others) > 0 {
		t.Errorf("a restore would take back the sequences %v; give their columns DEFAULT new_id() (%v)", others, err)
	}
}
