// Package journal owns the Rooms' Record in Postgres: one commit for many Rooms,
// fenced by epoch, and the leases that say which node may write. It stores what
// it is given, secrets included, and knows no viewer.
package journal

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/postgres"
	"cardroom/room"
	"cardroom/room/holdem"
)

// Entry is a Transition as the Record keeps it.
type Entry struct {
	room.Transition
	At      time.Time
	Attempt *Accepted // if an Agent's Attempt made it
}

// Accepted is what the Record keeps of an accepted Attempt, besides its Transition.
type Accepted struct {
	Key       string
	Raw       []byte
	Delivered int64 // -1 if it is not known
	Took      time.Duration
	Usage     *attempt.Usage
}

// Refusal is an Attempt that made no Transition: a rejection or a retry.
type Refusal struct {
	Agent   string         `json:"agent"`
	Offered holdem.Legal   `json:"offered,omitzero"` // if it was the Agent's turn
	Attempt attempt.Record `json:"attempt"`
}

// IDsPerSeq places Attempts among the events. An accepted one has the ID
// IDsPerSeq × the seq of its Transition, and Refusals count on from
// IDsPerSeq × the seq of the latest event.
const IDsPerSeq = 100_000

// ID is the ID of the Attempt that made the Entry, and its place among Refusals.
func (e *Entry) ID() int64 { return e.Seq * IDsPerSeq }

// Record returns the Entry's Attempt as an audit shows it.
func (e *Entry) Record() attempt.Record {
	sub := attempt.Submission{Raw: e.Attempt.Raw, Request: attempt.Request{
		Action:          attempt.Action{Type: string(e.Action.Type), To: e.Action.To},
		ExpectedVersion: e.Version - 1, Key: e.Attempt.Key, Usage: e.Attempt.Usage,
	}}
	r := attempt.NewRecord(sub, attempt.Outcome{}, e.At, e.Attempt.Delivered, e.Attempt.Took)
	r.ID = e.ID()
	return r
}

// Journal is one node's access to the Record. It is safe for concurrent use.
type Journal struct {
	pool *pgxpool.Pool
	// writePool serves commits and heartbeats, which must never wait behind readers.
	writePool *pgxpool.Pool
	self      Node
	queue     chan *Batch
	stopped   chan struct{}
	options   Options
	// renewedUntil is the end of the lease that the last heartbeat stored.
	renewedUntil time.Time
}

// Options are what a Journal is made from.
type Options struct {
	Address       string        // where other nodes reach this one
	Lease         time.Duration // how long this node keeps its Rooms after a heartbeat
	CommitTimeout time.Duration
	OnCommit      func(entries int, took time.Duration) // called after each group commit
}

// writeSettings are for the connections that commit.
var writeSettings = map[string]string{
	// Planning a commit costs more than running it, so its plan is made once. That plan
	// must look each row up by key, even if the tables were tiny when it was made.
	"plan_cache_mode":   "force_generic_plan",
	"enable_seqscan":    "off",
	"enable_hashjoin":   "off",
	"enable_mergejoin":  "off",
	"enable_bitmapscan": "off",
	"enable_memoize":    "off",
	"jit":               "off",

	// A machine that vanishes half-way through sending a commit would hold its Rooms' locks for hours.
	"tcp_keepalives_idle":     "2",
	"tcp_keepalives_interval": "2",
	"tcp_keepalives_count":    "2",
}

// Open joins the cluster and starts the goroutine that commits.
func Open(ctx context.Context, pool *pgxpool.Pool, o Options) (*Journal, error) {
	config := pool.Config()
	config.MaxConns = 2
	config.MinConns = 0
	config.MinIdleConns = 0
	postgres.AddSettings(config, writeSettings)
	writePool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	j := &Journal{pool: pool, writePool: writePool, queue: make(chan *Batch, maxGroup), stopped: make(chan struct{}), options: o}
	if err := j.join(ctx, o.Address); err != nil {
		writePool.Close()
		return nil, err
	}
	go j.commitLoop()
	return j, nil
}

// CheckHistory makes the node notice a restore that left its connections open.
func (j *Journal) CheckHistory(ctx context.Context, history *postgres.History) error {
	return history.Check(ctx, j.writePool)
}

// Close leaves the cluster, which frees this node's Rooms for others at once.
// Nothing may be committed during or after it.
func (j *Journal) Close(ctx context.Context) error {
	close(j.queue)
	<-j.stopped
	defer j.writePool.Close()
	_, err := j.writePool.Exec(ctx, `DELETE FROM nodes WHERE id = $1`, j.self.ID)
	return err
}
