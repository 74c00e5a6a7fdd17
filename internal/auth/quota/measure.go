package quota

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// A round measures at most this many of those that grew, and as many of the unsettled.
	perRound = 200
	// lapPause is the rest between two laps of the unsettled, which matter only after a crash or an upgrade.
	lapPause = 10 * time.Second
)

const (
	unsettledRooms    = `SELECT room_id FROM room_sizes WHERE NOT settled AND room_id > $1 ORDER BY 1 LIMIT $2`
	unsettledSessions = `SELECT session_id FROM session_sizes WHERE NOT settled AND session_id > $1 ORDER BY 1 LIMIT $2`
)

// These statements add the rows that are new since the last measuring, so running one twice does no harm.
// The constants stand for a row's header and index entries. One statement takes at most 100,000 rows
// of a table for each id, and returns the ids that may have more.
const (
	measureRooms = `
		WITH measured AS (
			SELECT s.room_id, coalesce(t.last, s.seq) AS seq, coalesce(f.last, s.refusal) AS refusal,
				s.bytes + coalesce(t.bytes, 0) + coalesce(f.bytes, 0)
					+ CASE WHEN s.bytes = 0 AND r.id IS NOT NULL THEN 800 + pg_column_size(r.config) + coalesce(octet_length(r.seed), 0)
						ELSE 0 END AS bytes,
				CASE WHEN s.kind = 'shared_rooms' OR EXISTS (SELECT FROM seatings WHERE room_id = r.id AND owner_id <> r.owner_id)
					THEN 'shared_rooms' WHEN r.match_options IS NOT NULL THEN 'matches' ELSE 'rooms' END AS kind,
				greatest(t.rows, f.rows) = 100000 AS more, s.pruned OR r.finished_at IS NOT NULL AS finished
			FROM room_sizes s LEFT JOIN rooms r ON r.id = s.room_id,
			LATERAL (SELECT count(*) AS rows, max(seq) AS last, sum(80 + octet_length(body)) AS bytes FROM (
				SELECT seq, body FROM transitions WHERE room_id = r.id AND seq > s.seq ORDER BY seq LIMIT 100000) AS new) t,
			LATERAL (SELECT count(*) AS rows, max(id) AS last, sum(80 + octet_length(body)) AS bytes FROM (
				SELECT id, body FROM refusals WHERE room_id = r.id AND id > s.refusal ORDER BY id LIMIT 100000) AS new) f
			WHERE s.room_id = ANY ($1)
		), saved AS (
			UPDATE room_sizes s SET seq = m.seq, refusal = m.refusal, bytes = m.bytes, kind = m.kind, settled = finished AND NOT more
			FROM measured m
			WHERE s.room_id = ANY ($1) AND s.room_id = m.room_id AND (s.bytes, s.settled) <> (m.bytes, finished AND NOT more)
		)
		SELECT room_id FROM measured WHERE more`

	measureSessions = `
		WITH measured AS (
			SELECT s.session_id, coalesce(t.last, s.version) AS version, coalesce(a.last, s.attempt) AS attempt,
				CASE s.bytes WHEN 0 THEN 1500 ELSE s.bytes END + coalesce(t.bytes, 0) + coalesce(a.bytes, 0) AS bytes,
				greatest(t.rows, a.rows) = 100000 AS more, p.status <> 'active' AS finished
			FROM session_sizes s JOIN session_positions p USING (session_id),
			LATERAL (SELECT count(*) AS rows, max(version) AS last, sum(bytes)::bigint AS bytes FROM (
				SELECT version, 130 + pg_column_size(state) + pg_column_size(events) + pg_column_size(settled)
					+ 130 * (ledger_seq - ledger_from) AS bytes
				FROM session_transitions WHERE session_id = s.session_id AND version > s.version ORDER BY version LIMIT 100000) AS new) t,
			LATERAL (SELECT count(*) AS rows, max(id) AS last, sum(bytes) AS bytes FROM (
				SELECT id, 120 + pg_column_size(observation) + pg_column_size(record) + 2 * coalesce(octet_length(key), 0) AS bytes
				FROM session_attempts WHERE session_id = s.session_id AND id > s.attempt ORDER BY id LIMIT 100000) AS new) a
			WHERE s.session_id = ANY ($1)
		), saved AS (
			UPDATE session_sizes s SET version = m.version, attempt = m.attempt, bytes = m.bytes, settled = finished AND NOT more
			FROM measured m
			WHERE s.session_id = ANY ($1) AND s.session_id = m.session_id AND (s.bytes, s.settled) <> (m.bytes, finished AND NOT more)
		)
		SELECT session_id FROM measured WHERE more`
)

// backlog holds the Rooms, or the Sessions, that are waiting to be measured. A round takes those
// that grew most. It also takes some that have not settled, in laps, since a node that died told nobody.
type backlog struct {
	unsettledSQL string
	measureSQL   string

	mu    sync.Mutex
	grown map[int64]int // about how many bytes each has grown by

	measuring sync.Mutex // guards the rest
	lapAfter  int64      // the last id of the lap so far
	lapEnded  time.Time
}

func newBacklog(unsettledSQL, measureSQL string) backlog {
	return backlog{unsettledSQL: unsettledSQL, measureSQL: measureSQL, grown: map[int64]int{}}
}

func (b *backlog) add(id int64, bytes int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.grown[id] += bytes
}

// takeLargest removes and returns those that grew most. It sorts outside the lock, which commits need.
func (b *backlog) takeLargest() []int64 {
	b.mu.Lock()
	grown := maps.Clone(b.grown)
	b.mu.Unlock()
	ids := slices.SortedFunc(maps.Keys(grown), func(x, y int64) int { return cmp.Compare(grown[y], grown[x]) })
	ids = ids[:min(len(ids), perRound)]

	b.mu.Lock()
	defer b.mu.Unlock()
	for _, id := range ids {
		delete(b.grown, id)
	}
	return ids
}

func (b *backlog) nextOfLap(ctx context.Context, pool *pgxpool.Pool) ([]int64, error) {
	if time.Since(b.lapEnded) < lapPause {
		return nil, nil
	}
	rows, _ := pool.Query(ctx, b.unsettledSQL, b.lapAfter, perRound)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return nil, err
	}
	if len(ids) == perRound {
		b.lapAfter = ids[len(ids)-1]
	} else {
		b.lapAfter = 0
		b.lapEnded = time.Now()
	}
	return ids, nil
}

// measure makes one round.
func (b *backlog) measure(ctx context.Context, pool *pgxpool.Pool) error {
	b.measuring.Lock()
	defer b.measuring.Unlock()
	ids, err := b.nextOfLap(ctx, pool)
	if err != nil {
		return fmt.Errorf("find what to measure: %w", err)
	}
	ids = append(ids, b.takeLargest()...)
	if len(ids) == 0 {
		return nil
	}
	var again []int64
	var statements pgx.Batch
	// The plan must look each row up by key, even if the tables were tiny when it was made.
	statements.Queue(`SELECT lock_sizes(), set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
		set_config('jit', 'off', true), set_config('synchronous_commit', 'off', true)`)
	statements.Queue(b.measureSQL, ids).Query(func(rows pgx.Rows) (err error) {
		again, err = pgx.CollectRows(rows, pgx.RowTo[int64])
		return err
	})
	err = pool.SendBatch(ctx, &statements).Close()
	if err != nil {
		err = fmt.Errorf("measure storage: %w", err)
		again = ids
	}
	for _, id := range again {
		b.add(id, 1<<20) // Its size is not known, and it must not wait behind every small one.
	}
	return err
}
