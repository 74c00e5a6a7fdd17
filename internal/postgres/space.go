package postgres

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	diskFullCode = "53100"
	// pagesPerMove is how much of a table's end one transaction moves: 2 MiB.
	pagesPerMove    = 256
	checkpointEvery = 50 * time.Millisecond
)

// IsDiskFull reports whether err is Postgres saying that its disk has no room.
func IsDiskFull(err error) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && e.Code == diskFullCode
}

// KeepCheckpointing makes checkpoints until stop is called. The write-ahead log then
// uses its old files again, and needs no new ones. It takes a superuser.
func KeepCheckpointing(ctx context.Context, pool *pgxpool.Pool) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		for {
			_, _ = pool.Exec(ctx, `CHECKPOINT`) // If Postgres is in trouble, the caller's own work reports it.
			select {
			case <-ctx.Done():
				return
			case <-time.After(checkpointEvery):
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}

// Vacuum lets Postgres use the space of a table's deleted rows again. Only what is at the table's end goes back to the disk.
func Vacuum(ctx context.Context, pool *pgxpool.Pool, table string) error {
	// Left to itself, Postgres skips the indexes when few pages have changed, and then cannot free those pages.
	if _, err := pool.Exec(ctx, `VACUUM (INDEX_CLEANUP ON) `+pgx.Identifier{table}.Sanitize()); err != nil {
		return fmt.Errorf("vacuum %s: %w", table, err)
	}
	return nil
}

// Shrink gives a table's unused space back to the disk, by moving its last rows into the gaps
// before them. VACUUM FULL would need room for a second copy, which a full disk does not have.
// It takes a superuser, and a table whose rows are never updated.
func Shrink(ctx context.Context, pool *pgxpool.Pool, table string) error {
	if err := Vacuum(ctx, pool, table); err != nil {
		return err
	}
	var end int64
	if err := pool.QueryRow(ctx, `SELECT pg_relation_size($1::regclass) / 8192`, table).Scan(&end); err != nil {
		return fmt.Errorf("shrink %s: %w", table, err)
	}
	for ; end > pagesPerMove; end -= pagesPerMove {
		fitted, err := moveRows(ctx, pool, table, end-pagesPerMove, end)
		if err != nil {
			return fmt.Errorf("shrink %s: %w", table, err)
		}
		if !fitted {
			break
		}
	}
	return Vacuum(ctx, pool, table)
}

// moveRows stores the rows of some pages anew, and reports whether all of them found room in earlier pages.
// No row's value changes, so triggers are switched off: they would refuse the move, or count it.
func moveRows(ctx context.Context, pool *pgxpool.Pool, table string, from, to int64) (fitted bool, err error) {
	var statements pgx.Batch
	statements.Queue(`SELECT set_config('session_replication_role', 'replica', true), set_config('enable_seqscan', 'off', true)`)
	statements.Queue(fmt.Sprintf(`
		WITH taken AS (DELETE FROM %[1]s WHERE ctid >= '(%[2]d,0)' AND ctid < '(%[3]d,0)' RETURNING *),
			put AS (INSERT INTO %[1]s OVERRIDING SYSTEM VALUE SELECT * FROM taken RETURNING ctid AS place)
		SELECT count(*) = 0 FROM put WHERE place >= '(%[2]d,0)'`, pgx.Identifier{table}.Sanitize(), from, to),
	).QueryRow(func(row pgx.Row) error { return row.Scan(&fitted) })
	err = pool.SendBatch(ctx, &statements).Close()
	return fitted, err
}
