package journal

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"cardroom/internal/auth/owner"
	"cardroom/observation"
	"cardroom/room"
)

// A commit takes at most maxGroup Batches, and stops taking more at maxGroupBytes.
const (
	maxGroup      = 1024
	maxGroupBytes = 4 << 20
)

// ErrFenced means that another hub has the Room now.
var ErrFenced = errors.New("another hub has taken the Room")

// Batch is what one Room adds to the Record in one commit: all of it, or none.
type Batch struct {
	Lease      Lease
	After      int64 // the Seq of the Entry that the Batch follows, or 0 if the Record is empty
	Entries    []Entry
	Refusals   []Refusal
	Seatings   []Seating
	Departures []observation.Departed

	bodies []byte // the encoded Entries, end to end
	ends   []int  // where each ends in bodies
	done   chan error
}

// Seating binds an Agent to the seat that it took at Seq.
type Seating struct {
	Seq   int64
	Agent owner.Agent
}

// Empty reports whether there is nothing to commit.
func (b *Batch) Empty() bool { return len(b.Entries) == 0 && len(b.Refusals) == 0 }

// Reset empties the Batch for its next use.
func (b *Batch) Reset() {
	clear(b.Entries)
	b.Entries = b.Entries[:0]
	b.Refusals = nil
	b.Seatings = nil
	b.Departures = nil
}

// Commit returns once the Batch is durable. After any error its fate is unknown,
// and only a new Claim and a fresh read can tell.
func (j *Journal) Commit(b *Batch) error {
	// Encoding on the caller's goroutine spreads the work, and keeps one Room's panic out of commitLoop.
	b.encode()
	j.queue <- b
	return <-b.done
}

func (b *Batch) encode() {
	b.bodies = b.bodies[:0]
	b.ends = b.ends[:0]
	for i := range b.Entries {
		b.bodies = appendEntry(b.bodies, &b.Entries[i])
		b.ends = append(b.ends, len(b.bodies))
	}
	if b.done == nil {
		b.done = make(chan error, 1)
	}
}

// commitLoop commits all the Batches that are queued as one group. It never waits
// for more, since the next group gathers while this one is being written.
func (j *Journal) commitLoop() {
	defer close(j.stopped)
	var group []*Batch
	var rows columns
	for first := range j.queue {
		group = append(group[:0], first)
		size := len(first.bodies)
		for len(j.queue) > 0 && len(group) < maxGroup && size < maxGroupBytes {
			b := <-j.queue
			group = append(group, b)
			size += len(b.bodies)
		}
		j.commit(group, &rows)
	}
}

func (j *Journal) commit(group []*Batch, rows *columns) {
	began := time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), j.options.CommitTimeout)
	defer cancel()
	allWritten, err := j.send(ctx, group, rows)
	if refusedData(err) && len(group) > 1 {
		// Nothing was stored. Halving the group finds the Room at fault, and lets the others through.
		j.commit(group[:len(group)/2], rows)
		j.commit(group[len(group)/2:], rows)
		return
	}
	var epochs map[int64]int64
	if err == nil && !allWritten {
		epochs, err = j.epochs(ctx, group)
	}
	if err == nil {
		j.options.OnCommit(len(rows.seqs), time.Since(began))
	}
	for _, b := range group {
		if err == nil && !allWritten && epochs[b.Lease.Room] != b.Lease.Epoch {
			b.done <- ErrFenced
		} else {
			b.done <- err
		}
	}
}

// refusedData reports whether Postgres refused a value, and so rolled back.
func refusedData(err error) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (strings.HasPrefix(e.Code, "22") || strings.HasPrefix(e.Code, "23") || strings.HasPrefix(e.Code, "P0"))
}

// Every statement writes only if the Room's epoch is still the hub's. That is the fence.
// It locks the lease's row, so either a takeover waits for the commit or the commit sees the takeover.
//
// A Postgres that has gone backwards may still have the hub's epoch, without all that was written
// under it. So a Batch is also refused unless the Transition before it is there. That cannot be
// another history's, since whoever wrote that would have claimed the Room, and no epoch is used twice.
//
// The arrays are unnested in a select list, because in FROM each would first be copied into a table.
// OFFSET 0 keeps the planner from hashing all of transitions, as it might while that is small.
const (
	insertTransitions = `
		INSERT INTO transitions
		SELECT room_id, seq, nullif(hand, 0), nullif(version, 0),
			CASE WHEN previous < 0 OR EXISTS (SELECT FROM transitions p WHERE p.room_id = t.room_id AND p.seq = previous OFFSET 0)
			THEN body ELSE refuse_gap(room_id, previous) END
		FROM (
			SELECT unnest($1::bigint[]), unnest($2::bigint[]), unnest($3::bigint[]), unnest($4::bigint[]),
				unnest($5::bigint[]), unnest($6::bigint[]), unnest($7::bytea[])
		) AS t (room_id, epoch, previous, seq, hand, version, body)
		JOIN leases USING (room_id, epoch) FOR SHARE OF leases`

	fenced        = ` EXISTS (SELECT FROM leases WHERE room_id = $1 AND epoch = $2 FOR SHARE)`
	insertRefusal = `
		INSERT INTO refusals SELECT $1, $3,
			CASE WHEN $5::bigint = 0 OR EXISTS (SELECT FROM transitions WHERE room_id = $1 AND seq = $5) THEN $4 ELSE refuse_gap($1, $5) END
		WHERE` + fenced
	insertSeating = `INSERT INTO seatings SELECT $1, $3, $4, $5 WHERE` + fenced
	markLeft      = `
		WITH freed AS (
			UPDATE seatings SET held = false
			WHERE room_id = $1 AND held AND seq < $3
				AND agent_id = (SELECT id FROM agents WHERE lower(name) = lower($4) AND retired_at IS NULL) AND` + fenced + `
		) SELECT WHERE` + fenced
	markFinished = `
		WITH freed AS (UPDATE seatings SET held = false WHERE room_id = $1 AND held AND` + fenced + `)
		UPDATE rooms SET finished_at = now() WHERE id = $1 AND` + fenced
	noteBuild = `
		UPDATE rooms SET environment = jsonb_set(environment, '{later_builds}',
			coalesce(environment->'later_builds', '[]') || to_jsonb($3::text))
		WHERE id = $1 AND` + fenced
)

// nothingToCheck stands for the predecessor of a Room's first Entry, and of one that follows another of its own Batch.
const nothingToCheck = -1

// columns are the Entries of a group, as insertTransitions takes them.
type columns struct {
	rooms, epochs, previous, seqs, hands, versions []int64
	bodies                                         pgtype.FlatArray[[]byte] // which pgx encodes without reflection
}

func (c *columns) reset() {
	c.rooms = c.rooms[:0]
	c.epochs = c.epochs[:0]
	c.previous = c.previous[:0]
	c.seqs = c.seqs[:0]
	c.hands = c.hands[:0]
	c.versions = c.versions[:0]
	c.bodies = c.bodies[:0]
}

func (c *columns) add(b *Batch, i int, body []byte) {
	l := b.Lease
	e := &b.Entries[i]
	previous := b.After
	if i > 0 || e.Seq == 1 {
		previous = nothingToCheck
	}
	hand, version := e.indexedBy()
	c.rooms = append(c.rooms, l.Room)
	c.epochs = append(c.epochs, l.Epoch)
	c.previous = append(c.previous, previous)
	c.seqs = append(c.seqs, e.Seq)
	c.hands = append(c.hands, hand)
	c.versions = append(c.versions, version)
	c.bodies = append(c.bodies, body)
}

// indexedBy returns the hand and the version of the Entry's row. They are 0 except for a deal.
func (e *Entry) indexedBy() (hand, version int64) {
	if e.Verb != room.Deal {
		return 0, 0
	}
	return e.Hand, e.Version
}

// send writes a group in one round trip and one transaction. It reports whether
// every row got past the fence.
func (j *Journal) send(ctx context.Context, group []*Batch, rows *columns) (allWritten bool, err error) {
	var statements pgx.Batch
	rows.reset()
	for _, b := range group {
		start := 0
		for i, end := range b.ends {
			rows.add(b, i, b.bodies[start:end])
			start = end
		}
		if err := queueExtraRows(&statements, b); err != nil {
			return false, err
		}
	}
	missing := int64(len(rows.seqs) + statements.Len())
	statements.Queue(insertTransitions, rows.rooms, rows.epochs, rows.previous, rows.seqs, rows.hands, rows.versions, rows.bodies)

	results := j.writePool.SendBatch(ctx, &statements)
	for range statements.Len() {
		tag, _ := results.Exec() // Close returns the first error.
		missing -= tag.RowsAffected()
	}
	return missing == 0, results.Close()
}

// queueExtraRows adds the statements that most Batches do not need. Each counts one row if it gets past the fence.
func queueExtraRows(statements *pgx.Batch, b *Batch) error {
	l := b.Lease
	for _, r := range b.Refusals {
		body, err := json.Marshal(r)
		if err != nil {
			return err
		}
		statements.Queue(insertRefusal, l.Room, l.Epoch, r.Attempt.ID, body, b.After)
	}
	for _, s := range b.Seatings {
		statements.Queue(insertSeating, l.Room, l.Epoch, s.Seq, s.Agent.Owner, s.Agent.ID)
	}
	for _, d := range b.Departures {
		statements.Queue(upsertDeparture, l.Room, l.Epoch, d.Agent, d.Net)
	}
	for i := range b.Entries {
		e := &b.Entries[i]
		for k := range e.Events {
			if event := &e.Events[k]; event.Type == room.SeatLeft {
				statements.Queue(markLeft, l.Room, l.Epoch, e.Seq, event.Text)
			}
		}
		switch {
		case e.Verb == room.Upgrade:
			statements.Queue(noteBuild, l.Room, l.Epoch, e.Name)
		case e.Events[len(e.Events)-1].Type == room.RoomFinished:
			statements.Queue(markFinished, l.Room, l.Epoch)
		}
	}
	return nil
}

// epochs tells which Rooms of a group were fenced. An epoch only grows, so a Room
// whose epoch still holds was written.
func (j *Journal) epochs(ctx context.Context, group []*Batch) (map[int64]int64, error) {
	ids := make([]int64, len(group))
	for i, b := range group {
		ids[i] = b.Lease.Room
	}
	epochs := map[int64]int64{}
	var id, epoch int64
	rows, _ := j.writePool.Query(ctx, `SELECT room_id, epoch FROM leases WHERE room_id = ANY($1)`, ids)
	_, err := pgx.ForEachRow(rows, []any{&id, &epoch}, func() error {
		epochs[id] = epoch
		return nil
	})
	return epochs, err
}
