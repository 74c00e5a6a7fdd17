package journal

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

const prunable = `SELECT id FROM rooms WHERE finished_at < now() - $1::interval`

// CountPrunable counts the Rooms that finished longer ago than age.
func CountPrunable(ctx context.Context, pool *pgxpool.Pool, age time.Duration) (n int64, err error) {
	err = pool.QueryRow(ctx, `SELECT count(*) FROM (`+prunable+`) AS old`, age).Scan(&n)
	return n, err
}

// Prune deletes those Rooms with their whole Record. Each goes in a transaction of
// its own, so one that is interrupted leaves no Room half there.
func Prune(ctx context.Context, pool *pgxpool.Pool, age time.Duration) (n int64, err error) {
	for {
		tag, err := pool.Exec(ctx, `
			WITH old AS MATERIALIZED (`+prunable+` LIMIT 1),
				t AS (DELETE FROM transitions WHERE room_id = (SELECT id FROM old)),
				r AS (DELETE FROM refusals WHERE room_id = (SELECT id FROM old))
			DELETE FROM rooms WHERE id = (SELECT id FROM old)`, age)
		if err != nil || tag.RowsAffected() == 0 {
			return n, err
		}
		n++
	}
}
