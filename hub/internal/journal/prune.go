package journal

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// ErrPruned means that a Room has been pruned, or deleted by its Owner. It is also an [ErrNoRoom].
var ErrPruned = fmt.Errorf("%w: it has been pruned", ErrNoRoom)

// rowsPerDelete keeps each transaction small, so that a nearly full disk has room for its write-ahead log.
const rowsPerDelete = 10_000

// prunable leaves a league's table until its hands have been counted.
const prunable = `
	SELECT id FROM rooms WHERE finished_at < now() - $1::interval
	AND NOT EXISTS (SELECT FROM league_tables WHERE code = rooms.code AND NOT counted)`

// CountPrunable counts the Rooms that finished longer ago than age.
func CountPrunable(ctx context.Context, pool *pgxpool.Pool, age time.Duration) (n int64, err error) {
	err = pool.QueryRow(ctx, `SELECT count(*) FROM (`+prunable+`) AS old`, age).Scan(&n)
	return n, err
}

// Prune deletes those Rooms with their whole Record. It first finishes any deletion that was interrupted.
func Prune(ctx context.Context, pool *pgxpool.Pool, age time.Duration) (n int64, err error) {
	_, err = deleteEach(ctx, pool, `SELECT room_id FROM room_sizes WHERE pruned AND NOT cleared`)
	if err != nil {
		return 0, err
	}
	return deleteEach(ctx, pool, prunable, age)
}

func deleteEach(ctx context.Context, pool *pgxpool.Pool, selectRooms string, args ...any) (n int64, err error) {
	rows, _ := pool.Query(ctx, selectRooms, args...)
	rooms, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return 0, err
	}
	for _, room := range rooms {
		if err := deleteRoom(ctx, pool, room); err != nil {
			return n, err
		}
		n++
	}
	return n, nil
}

// Delete removes one Room with its whole Record.
func (j *Journal) Delete(ctx context.Context, room int64) error { return deleteRoom(ctx, j.pool, room) }

// deleteRoom removes the Room's own row first. From then on no reader is given any
// of its Record, and no hub can add to it, so the rest can go a little at a time.
func deleteRoom(ctx context.Context, pool *pgxpool.Pool, room int64) error {
	if _, err := pool.Exec(ctx, `DELETE FROM rooms WHERE id = $1`, room); err != nil {
		return err
	}
	for _, deleteLast := range []string{
		`DELETE FROM transitions WHERE room_id = $1 AND seq >
			coalesce((SELECT seq FROM transitions WHERE room_id = $1 ORDER BY seq DESC OFFSET $2 LIMIT 1), -1)`,
		`DELETE FROM refusals WHERE room_id = $1 AND id >
			coalesce((SELECT id FROM refusals WHERE room_id = $1 ORDER BY id DESC OFFSET $2 LIMIT 1), -1)`,
	} {
		for more := true; more; {
			tag, err := pool.Exec(ctx, deleteLast, room, rowsPerDelete)
			if err != nil {
				return err
			}
			more = tag.RowsAffected() == rowsPerDelete
		}
	}
	_, err := pool.Exec(ctx, `UPDATE room_sizes SET cleared = true WHERE room_id = $1`, room)
	return err
}

// OwnedRoom is what decides whether an Owner may delete a Room of theirs.
type OwnedRoom struct {
	ID        int64
	Code      string
	Finished  bool
	HadGuests bool
}

// Owned returns the Owner's Rooms that have one of the codes.
func (j *Journal) Owned(ctx context.Context, owner int64, codes []string) ([]OwnedRoom, error) {
	rows, _ := j.pool.Query(ctx, `
		SELECT id, code, finished_at IS NOT NULL, EXISTS (SELECT FROM seatings WHERE room_id = id AND seatings.owner_id <> $1)
		FROM rooms WHERE owner_id = $1 AND code = ANY ($2) ORDER BY id`, owner, codes)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[OwnedRoom])
}

// roomExists is a condition of every read of the Record of the Room $1. With it, a read of a Room
// that is being deleted finds all of what it asks for or nothing, and checkNotPruned explains the nothing.
const roomExists = ` EXISTS (SELECT FROM rooms WHERE rooms.id = $1) `

// checkNotPruned returns ErrPruned if that is why a read found nothing.
func (j *Journal) checkNotPruned(ctx context.Context, room int64) error {
	return j.prunedWhere(ctx, `room_id = $1`, room)
}

func (j *Journal) prunedWhere(ctx context.Context, where string, key any) error {
	var pruned bool
	err := j.pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM room_sizes WHERE pruned AND `+where+`)`, key).Scan(&pruned)
	if pruned {
		return ErrPruned
	}
	return err
}
