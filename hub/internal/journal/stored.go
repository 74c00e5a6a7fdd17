package journal

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Stored is what Postgres holds of a Room beside its Entries, which must agree with them.
type Stored struct {
	Finished    bool
	Seatings    map[int64]string // the Agents' names, by seq
	LastRefusal int64            // its ID, or 0
}

// CountEvents is about how many events all the Rooms have.
func CountEvents(ctx context.Context, pool *pgxpool.Pool) (count int64, err error) {
	err = pool.QueryRow(ctx, `SELECT coalesce(sum((SELECT max(seq) FROM transitions WHERE room_id = id)), 0) FROM rooms`).Scan(&count)
	return count, err
}

// HeadersAfter returns up to limit Rooms with IDs above after, in order.
func HeadersAfter(ctx context.Context, pool *pgxpool.Pool, after int64, limit int) ([]Header, error) {
	return (&Journal{pool: pool}).headers(ctx, `WHERE id > $1 ORDER BY id LIMIT $2`, after, limit)
}

// ReadWhole passes each Entry of a Room to visit, until that fails. All that it reads is
// from one moment, so play may go on meanwhile. It needs no node, and writes nothing.
func ReadWhole(ctx context.Context, pool *pgxpool.Pool, room int64, visit func(*Entry) error) (s Stored, err error) {
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err = pgx.BeginTxFunc(ctx, pool, snapshot, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			SELECT finished_at IS NOT NULL,
				(SELECT json_object_agg(seq, name) FROM seatings JOIN agents ON agents.id = agent_id WHERE room_id = $1),
				(SELECT coalesce(max(id), 0) FROM refusals WHERE room_id = $1)
			FROM rooms WHERE id = $1`, room).Scan(&s.Finished, &s.Seatings, &s.LastRefusal)
		if errors.Is(err, pgx.ErrNoRows) {
			return ErrNoRoom
		}
		if err != nil {
			return err
		}
		return visitEntries(ctx, tx, room, visit)
	})
	return s, err
}

func visitEntries(ctx context.Context, tx pgx.Tx, room int64, visit func(*Entry) error) error {
	var seq, hand, version int64
	var body []byte
	rows, _ := tx.Query(ctx, `
		SELECT seq, coalesce(hand, 0), coalesce(version, 0), body FROM transitions WHERE room_id = $1 ORDER BY seq`, room)
	_, err := pgx.ForEachRow(rows, []any{&seq, &hand, &version, &body}, func() error {
		e, err := readEntry(seq, body)
		if err != nil {
			return err
		}
		if wantHand, wantVersion := e.indexedBy(); hand != wantHand || version != wantVersion {
			return fmt.Errorf("%w: the Transition at seq %d is indexed under another hand or version", ErrUnreadable, seq)
		}
		return visit(&e)
	})
	return err
}
