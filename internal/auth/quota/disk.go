package quota

import (
	"context"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres"
)

// A private Postgres's disk counts as full while there is still room for the hands under way.
// The gap between the two is one file of the write-ahead log, so that the state does not flap.
const (
	fullBelow = 48 << 20
	roomAbove = 64 << 20
)

// disk is what a node knows of the disk under Postgres.
type disk struct {
	full       atomic.Bool
	lastFull   atomic.Pointer[time.Time]
	storedThen int64 // all Owners' use at the last probe that failed, or 0; only checkDisk touches it
}

func (d *disk) fullWithin(while time.Duration) bool {
	last := d.lastFull.Load()
	return last != nil && time.Since(*last) < while
}

// CheckDisk returns an error while the disk is full.
func (m *Meter) CheckDisk() *problem.Error {
	if m == nil || !m.disk.full.Load() {
		return nil
	}
	return problem.New(problem.Unavailable,
		"the server's disk is full; play goes on once its operator has freed some, as `cardroom prune` does")
}

// NoteFailure takes an error from Postgres, which may say that the disk is full.
func (m *Meter) NoteFailure(err error) {
	if m != nil && postgres.IsDiskFull(err) {
		m.setDiskFull(true)
	}
}

// Explain takes an error and what a client is about to be told of it. While the
// disk is full, it says so in place of any other reason for being unavailable.
func (m *Meter) Explain(err error, told *problem.Error) *problem.Error {
	m.NoteFailure(err)
	if full := m.CheckDisk(); full != nil && told.Code == problem.Unavailable {
		return full
	}
	return told
}

func (m *Meter) setDiskFull(full bool) {
	if m.disk.full.Swap(full) == full {
		return
	}
	m.disk.lastFull.Store(new(time.Now()))
	if full {
		m.opts.Log.Error("the disk is full; free some space, or run cardroom prune")
	} else {
		m.opts.Log.Info("the disk has room again")
	}
}

func (m *Meter) checkDisk(ctx context.Context) {
	if !m.private() {
		if m.disk.full.Load() && m.probeDisk(ctx) {
			m.setDiskFull(false)
		}
		return
	}
	free, err := m.opts.FreeDisk()
	switch {
	case err != nil:
		m.opts.Log.Debug("reading the disk's free space failed", zap.Error(err))
	case free < fullBelow:
		m.setDiskFull(true)
	case free >= roomAbove:
		m.setDiskFull(false)
	}
}

// probeDisk reports whether a Postgres whose disk this node cannot see is worth writing to again.
// Either it can store a megabyte, or something has been deleted, which leaves room inside its files.
func (m *Meter) probeDisk(ctx context.Context) (hasRoom bool) {
	var stored int64
	if err := m.opts.Pool.QueryRow(ctx, `SELECT coalesce(sum(bytes), 0)::bigint FROM storage_use`).Scan(&stored); err != nil {
		return false
	}
	_, fillErr := m.opts.Pool.Exec(ctx, `INSERT INTO disk_probe SELECT repeat('x', 1000)::bytea FROM generate_series(1, 1000)`)
	_, emptyErr := m.opts.Pool.Exec(ctx, `TRUNCATE disk_probe`)
	hasRoom = stored < m.disk.storedThen || fillErr == nil && emptyErr == nil
	m.disk.storedThen = stored
	if hasRoom {
		m.disk.storedThen = 0
	}
	return hasRoom
}
