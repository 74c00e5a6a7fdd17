package journal

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

// Node is a member of the cluster.
type Node struct {
	ID      int64
	Address string
	Secret  string
}

// Lease is the right to write to one Room's Record.
type Lease struct {
	Room, Epoch int64
	Build       string // the engine build that the Room last played on
	// Absences are what the Room went to sleep with: since when each seated Agent has been absent.
	// A Room whose node died has none, since its Agents may have been there until then.
	Absences map[string]time.Time
}

// HeldError says that a Room belongs to another node. The Node is zero if it
// was taken at that very moment.
type HeldError struct{ By Node }

func (e HeldError) Error() string { return fmt.Sprintf("node %d has the Room", e.By.ID) }

// Self is this node.
func (j *Journal) Self() Node { return j.self }

// join drops any node at the same address: this one listens there now, so that
// one is dead, and its Rooms need not wait for its lease to run out.
func (j *Journal) join(ctx context.Context, address string) error {
	j.self = Node{Address: address, Secret: rand.Text()}
	return j.writePool.QueryRow(ctx, `
		WITH gone AS (DELETE FROM nodes WHERE address = $1 OR expires_at < now() - interval '1 hour')
		INSERT INTO nodes (address, secret, expires_at) VALUES ($1, $2, now() + $3) RETURNING id`,
		address, j.self.Secret, j.options.Lease).Scan(&j.self.ID)
}

// Heartbeat is what a heartbeat learns.
type Heartbeat struct {
	Rewound bool     // Postgres lacks this node's last heartbeat, so it may lack other commits
	Lapsed  bool     // this node's lease had run out, so its Rooms may be gone
	Peers   []Node   // the other nodes that are alive
	Orphans []string // the codes of some Rooms that were awake on a node that has died
	// ActingElsewhere says that Agents are acting on another node.
	ActingElsewhere bool
}

// Beat renews this node's lease on all its Rooms, in one statement however many they are.
// It also tells the other nodes whether Agents are acting here. It must not be called concurrently.
func (j *Journal) Beat(ctx context.Context, agentsActing bool) (h Heartbeat, err error) {
	var renewed time.Time
	// The query "holders" lists the nodes that have leases. It jumps through the index, and does not read every lease.
	err = j.writePool.QueryRow(ctx, `
		WITH RECURSIVE renewed AS (
			INSERT INTO nodes VALUES ($1, $2, $3, now() + $4, $6)
			ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at, agents_acting = excluded.agents_acting
		), alive AS (
			SELECT id, address, secret FROM nodes WHERE expires_at > now()
		), holders (id) AS (
			SELECT min(node_id) FROM leases WHERE node_id IS NOT NULL
			UNION ALL
			SELECT (SELECT min(node_id) FROM leases WHERE node_id > holders.id) FROM holders WHERE id IS NOT NULL
		)
		SELECT now() + $4, NOT EXISTS (SELECT FROM nodes WHERE id = $1 AND expires_at >= $5),
			NOT EXISTS (SELECT FROM alive WHERE id = $1),
			(SELECT json_agg(alive) FROM alive WHERE id <> $1),
			ARRAY(SELECT (SELECT code FROM rooms WHERE id = room_id) FROM leases WHERE node_id = ANY (
				ARRAY(SELECT id FROM holders WHERE id <> $1 AND id NOT IN (SELECT id FROM alive))) LIMIT 500),
			EXISTS (SELECT FROM nodes WHERE id <> $1 AND expires_at > now() AND agents_acting)`,
		j.self.ID, j.self.Address, j.self.Secret, j.options.Lease, j.renewedUntil, agentsActing,
	).Scan(&renewed, &h.Rewound, &h.Lapsed, &h.Peers, &h.Orphans, &h.ActingElsewhere)
	if err == nil {
		j.renewedUntil = renewed
	}
	return h, err
}

// Claim takes a Room that is asleep, orphaned or this node's already. It raises the
// epoch, so a commit whose fate was unknown has either finished by now or never will.
// The epoch is never below the clock, so a Postgres that has gone backwards does not repeat one.
func (j *Journal) Claim(ctx context.Context, room int64) (Lease, error) {
	l := Lease{Room: room}
	var holder Node
	var restoring bool // A restore adds the primary key only after the rows.
	err := j.pool.QueryRow(ctx, `
		WITH taken AS (
			UPDATE leases SET epoch = greatest(epoch + 1, clock_microseconds()), node_id = $2, since = now(), absences = NULL
			WHERE room_id = $1 AND (node_id IS NULL OR node_id = $2
				OR node_id NOT IN (SELECT id FROM nodes WHERE expires_at > now()))
			RETURNING epoch
		)
		SELECT coalesce((SELECT epoch FROM taken), 0), to_regclass('transitions_pkey') IS NULL,
			coalesce(environment->'later_builds'->>-1, environment->>'engine_build'), absences,
			coalesce(nodes.id, 0), coalesce(address, ''), coalesce(secret, '')
		FROM rooms JOIN leases ON room_id = rooms.id
		LEFT JOIN nodes ON nodes.id = node_id AND nodes.id <> $2 AND expires_at > now()
		WHERE rooms.id = $1`, room, j.self.ID,
	).Scan(&l.Epoch, &restoring, &l.Build, &l.Absences, &holder.ID, &holder.Address, &holder.Secret)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return l, cmp.Or(j.checkNotPruned(ctx, room), ErrNoRoom)
	case restoring:
		return l, errors.New("the Record is being restored")
	case err == nil && l.Epoch == 0:
		return l, HeldError{By: holder}
	}
	return l, err
}

// Release puts a Room to sleep, so that no node looks after it.
func (j *Journal) Release(ctx context.Context, l Lease) error {
	_, err := j.pool.Exec(ctx, `UPDATE leases SET node_id = NULL, absences = $3 WHERE room_id = $1 AND epoch = $2`,
		l.Room, l.Epoch, l.Absences)
	return err
}
