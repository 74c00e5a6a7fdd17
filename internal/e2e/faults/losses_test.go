//go:build faults

package faults

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// timeToNotice is how long a node may go on showing what was lost: a heartbeat, and as long again to deliver it.
const timeToNotice = 2 * time.Second

// loss is what one fault took away: all that its copy lacked, up to the time that the copy went live.
type loss struct {
	noticed  time.Time
	rooms    map[string]int64 // by code, the seq at which the copy's last Transition begins
	sessions map[string]int64 // by id, the copy's version
}

const selectKept = `
	SELECT (SELECT json_object_agg(code, (SELECT max(seq) FROM transitions WHERE room_id = id)) FROM rooms),
		(SELECT json_object_agg(code, version) FROM sessions JOIN session_positions ON session_id = id)`

// inCopy calls use with a transaction that sees one moment of a database, and notes what that moment has.
func (c *cluster) inCopy(url string, use func(pgx.Tx)) (l loss) {
	ctx := c.t.Context()
	conn, err := pgx.Connect(ctx, url)
	must(c.t, err)
	defer conn.Close(ctx)
	must(c.t, pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(tx pgx.Tx) error {
		must(c.t, tx.QueryRow(ctx, selectKept).Scan(&l.rooms, &l.sessions))
		use(tx)
		return nil
	}))
	return l
}

// lose lets every Room play past a copy, goes back to it, and sees what an Owner who lost things can then reach.
func (c *cluster) lose(l loss, goBack func()) {
	lost := c.acquire(c.loser, fmt.Sprint("contested-", len(c.losses)))
	c.awaitPlay()
	goBack()
	l.noticed = time.Now().Add(timeToNotice)
	c.losses = append(c.losses, l)
	c.pool.Reset()
	c.tryLostThings(lost)
	time.Sleep(time.Until(l.noticed)) // No later fault may hide behind this one.
}

// failOver crashes the primary, and promotes a replica that was cut off from it a little earlier.
func (c *cluster) failOver() {
	c.standby.Follow(c.postgres)
	c.standby.FallBehind()
	c.lose(c.inCopy(c.standby.URL, func(pgx.Tx) {}), func() {
		c.postgres.Crash()
		c.standby.Promote()
		c.postgres, c.standby = c.standby, c.postgres
	})
}

// restore puts a dump back into the same database, under the nodes' open connections.
func (c *cluster) restore() {
	url := c.postgres.URL
	file := filepath.Join(c.t.TempDir(), "dump")
	kept := c.inCopy(url, func(tx pgx.Tx) {
		var snapshot string
		must(c.t, tx.QueryRow(c.t.Context(), `SELECT pg_export_snapshot()`).Scan(&snapshot))
		_, err := pgtest.Run(c.t, url, "pg_dump", "--format=custom", "--compress=0", "--snapshot", snapshot, "--file", file, url)
		must(c.t, err)
	})
	c.lose(kept, func() {
		testenv.Eventually(c.t, "a restore that no node deadlocks with", func() bool {
			_, err := pgtest.Run(c.t, url, "pg_restore", "--single-transaction", "--clean", "--dbname", url, file)
			if err != nil && !strings.Contains(err.Error(), "deadlock") {
				c.t.Fatal(err)
			}
			return err == nil
		})
	})
}

// allowance says what the losses excuse in one Room or Session.
type allowance []allowed

// allowed excuses what was seen of a seq or a version past these, before the nodes had to have noticed.
type allowed struct {
	seq, version int64
	until        time.Time
}

func (a allowance) coversVersion(version int64, at time.Time) bool {
	return slices.ContainsFunc(a, func(one allowed) bool { return version > one.version && at.Before(one.until) })
}

func (a allowance) coversSeq(seq int64, at time.Time) bool {
	return slices.ContainsFunc(a, func(one allowed) bool { return seq > one.seq && at.Before(one.until) })
}

// roomAllowance finds in a Room's events where each copy ended.
func roomAllowance(losses []loss, code string, record []json.RawMessage) (a allowance) {
	for _, l := range losses {
		kept := allowed{seq: l.rooms[code], until: l.noticed}
		for i, raw := range record {
			var e observation.Event
			_ = json.Unmarshal(raw, &e) // The history reports an event that cannot be read.
			// The copy's last Transition goes on until the next begins, with an action, a deal or a change of seats.
			if int64(i) >= l.rooms[code] && !slices.Contains(consequences, e.Type) {
				break
			}
			kept.seq = e.Seq
			kept.version = max(kept.version, e.Version)
		}
		a = append(a, kept)
	}
	return a
}

// consequences are the events that never begin a Transition.
var consequences = []holdem.EventType{
	holdem.AntePosted, holdem.BlindPosted, holdem.BetReturned, holdem.BoardDealt, holdem.CardsShown, holdem.PotAwarded, room.HandEnded,
}

func sessionAllowance(losses []loss, id string) (a allowance) {
	for _, l := range losses {
		a = append(a, allowed{version: l.sessions[id], until: l.noticed})
	}
	return a
}
