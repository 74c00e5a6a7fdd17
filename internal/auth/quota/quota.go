// Package quota decides who may store more. It measures what each Owner has in
// Postgres, and knows who is past the quota and whether the disk is full.
// It deletes nothing, and stops nothing itself: those who store ask it first.
//
// A commit only notes in memory that something grew. A background loop then measures
// the new rows in Postgres, so the sums are the same on every node and survive a crash.
package quota

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
)

// postgresTimeout bounds one round of measuring.
const postgresTimeout = time.Minute

// Options are what a Meter is made from.
type Options struct {
	Pool  *pgxpool.Pool
	Bytes int64 // each Owner's quota
	// FreeDisk is set for a private Postgres, whose local Owner has no quota. It returns the bytes free on its disk.
	FreeDisk func() (int64, error)
	Every    time.Duration // the time between rounds of measuring
	Log      *zap.Logger
}

// Meter is one node's view of storage. It is safe for concurrent use. Its checks read
// only memory, and may be a round out of date. A nil Meter allows everything.
type Meter struct {
	opts       Options
	status     atomic.Pointer[status]
	refreshing sync.Mutex // keeps an older status from replacing a newer one
	rooms      backlog
	sessions   backlog
	disk       disk

	stop       context.CancelFunc
	background sync.WaitGroup
}

// Start returns once it knows who is past the quota.
func Start(ctx context.Context, o Options) (*Meter, error) {
	o.Log = cmp.Or(o.Log, zap.NewNop())
	m := &Meter{opts: o, rooms: newBacklog(unsettledRooms, measureRooms), sessions: newBacklog(unsettledSessions, measureSessions)}
	m.status.Store(&status{})
	if err := m.refresh(ctx); err != nil {
		return nil, err
	}
	m.checkDisk(ctx)

	life, stop := context.WithCancel(context.Background())
	m.stop = stop
	m.repeat(life, o.Every, m.keepUp)
	// Play can fill what is left of a disk in about a second.
	m.repeat(life, o.Every/4, m.checkDisk)
	return m, nil
}

// Close stops the background work.
func (m *Meter) Close() {
	m.stop()
	m.background.Wait()
}

func (m *Meter) repeat(life context.Context, every time.Duration, work func(context.Context)) {
	m.background.Go(func() {
		for {
			select {
			case <-life.Done():
				return
			case <-time.After(every):
			}
			ctx, cancel := context.WithTimeout(life, postgresTimeout)
			work(ctx)
			cancel()
		}
	})
}

func (m *Meter) keepUp(ctx context.Context) {
	if err := m.Update(ctx); err != nil {
		m.opts.Log.Debug("measuring storage failed", zap.Error(err))
	}
}

// Update makes a round of measuring now, so that a deletion takes effect on this node at once.
func (m *Meter) Update(ctx context.Context) error {
	// Each step is tried even if another fails, since Postgres can still be read when its disk is full.
	err := cmp.Or(m.rooms.measure(ctx, m.opts.Pool), m.sessions.measure(ctx, m.opts.Pool), m.refresh(ctx))
	m.NoteFailure(err)
	return err
}

// RoomGrew notes that a Room has stored about this many more bytes.
func (m *Meter) RoomGrew(room int64, bytes int) {
	if m != nil {
		m.rooms.add(room, bytes)
	}
}

// SessionGrew notes that a Session has stored about this many more bytes.
func (m *Meter) SessionGrew(session int64, bytes int) {
	if m != nil {
		m.sessions.add(session, bytes)
	}
}

// Check returns why an Owner may store nothing new, or nil if they may.
func (m *Meter) Check(owner int64) *problem.Error {
	if m == nil {
		return nil
	}
	if _, over := m.status.Load().over[owner]; over {
		return problem.New(problem.LimitReached,
			"you have filled your storage quota of %s (--max-storage); `cardroom storage` shows what takes it, "+
				"and `cardroom delete` frees some, after which play can go on", m.size())
	}
	return m.CheckDisk()
}

// CheckRoom returns why a Room of the host's may not deal, or nil if it may. It is worded for the Owner who asks.
func (m *Meter) CheckRoom(host, room, asker int64) *problem.Error {
	if m == nil {
		return nil
	}
	s := m.status.Load()
	_, over := s.over[host]
	switch {
	case over && asker == host:
		return m.Check(host)
	case over:
		return problem.New(problem.LimitReached,
			"this Room's creator has filled their storage quota (--max-storage); ask them to free some, or play in another Room")
	case s.shared[host] > 0 && (asker != host || s.sharedRooms[room]):
		return problem.New(problem.LimitReached,
			"Rooms with guests have filled the half of their creator's storage quota that they may take (--max-storage); "+
				"ask the operator to prune old Rooms, or play in another Owner's Room")
	}
	return m.CheckDisk()
}

// KeepsRefusals reports whether an Owner's Attempts that made no Transition are still stored.
// They are for a tenth more than the quota, so that the hands which were under way have whole audits.
func (m *Meter) KeepsRefusals(owner int64) bool {
	return m == nil || !pastMargin(m.status.Load().over[owner], m.opts.Bytes)
}

// KeepsRoomRefusals is KeepsRefusals for an Attempt by the sender in a Room of the host's.
func (m *Meter) KeepsRoomRefusals(host, sender int64) bool {
	if m == nil {
		return true
	}
	return m.KeepsRefusals(host) && (sender == host || !pastMargin(m.status.Load().shared[host], m.opts.Bytes/2))
}

// Unkept adds to a rejection that it has not been stored.
func Unkept(o attempt.Outcome) attempt.Outcome {
	if o.Err != nil {
		noted := *o.Err
		noted.Detail += " (this Attempt is not kept, since the storage quota is full: --max-storage)"
		o.Err = &noted
	}
	return o
}

func pastMargin(used, limit int64) bool { return used-limit > limit/10 }

// StoppedWithin reports whether Check has been refusing an Owner at any time in the last while.
func (m *Meter) StoppedWithin(owner int64, while time.Duration) bool {
	if m == nil {
		return false
	}
	return m.Check(owner) != nil || time.Since(m.status.Load().lastOver[owner]) < while || m.disk.fullWithin(while)
}

func (m *Meter) size() string { return humanize.IBytes(uint64(m.opts.Bytes)) }
