// Package feed carries Rooms' public events to spectators. A node has one feed for
// each Room that is watched on it, which encodes every event once for all its readers.
// The package sees only committed public events, and knows no seat and no socket.
package feed

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cardroom/hub/internal/locator"
)

const relayQueue = 4096

// Source is a Room as its feed sees it.
type Source interface {
	// ID is the Room's key in Postgres.
	ID() int64
	// RunsHere reports whether the Room's hub is on this node.
	RunsHere() bool
	// NoteSpectators tells the Room's hub that it is being watched, and returns its latest seq.
	// It fails with ErrInDoubt if the Room is gone.
	NoteSpectators(ctx context.Context) (seq int64, err error)
	// EventsAfter reads up to limit events from Postgres. It fails with ErrInDoubt if the Record lacks the Position.
	EventsAfter(ctx context.Context, after Position, limit int) (Run, error)
}

// Feeds are the feeds of one node. Events may be dropped on their way to a feed,
// which then reads them from Postgres.
type Feeds struct {
	life       context.Context
	locator    locator.Locator
	watchEvery time.Duration
	history    func() string
	relays     chan relay
	drops      atomic.Int64 // how many times DropAll has been called

	mu     sync.RWMutex
	byRoom map[int64]*feed
}

// relay is events on their way to the spectators of other nodes.
type relay struct {
	room    int64
	History string // the name of the one that the sender believed in
	Run     Run
}

// New returns Feeds that run until life ends. Each feed calls its hub every watchEvery.
// history names the database's history, as this node last saw it.
func New(life context.Context, l locator.Locator, watchEvery time.Duration, history func() string) *Feeds {
	return &Feeds{
		life:       life,
		locator:    l,
		watchEvery: watchEvery,
		history:    history,
		relays:     make(chan relay, relayQueue),
		byRoom:     map[int64]*feed{},
	}
}

// Publish takes a hub's committed events for this node's spectators and, with
// toOtherNodes, for the rest too. It never blocks, and does not keep the slices.
func (fs *Feeds) Publish(room int64, run Run, toOtherNodes bool) {
	fs.mu.RLock()
	f := fs.byRoom[room]
	fs.mu.RUnlock()
	if f == nil && !toOtherNodes {
		return
	}
	run.Events = slices.Clone(run.Events)
	run.Stamps = slices.Clone(run.Stamps)
	if f != nil {
		f.offer(run)
	}
	if toOtherNodes {
		select {
		case fs.relays <- relay{room: room, History: fs.history(), Run: run}:
		default:
		}
	}
}

// KeepRelaying sends published events to other nodes until the Feeds' life ends.
func (fs *Feeds) KeepRelaying() {
	for {
		select {
		case r := <-fs.relays:
			if message, err := json.Marshal(r); err == nil {
				_ = fs.locator.Publish(fs.life, r.room, message)
			}
		case <-fs.life.Done():
			return
		}
	}
}

// DropAll drops every feed, since Postgres may have gone backwards.
func (fs *Feeds) DropAll() {
	fs.drops.Add(1)
	fs.mu.RLock()
	all := slices.Collect(maps.Values(fs.byRoom))
	fs.mu.RUnlock()
	for _, f := range all {
		f.drop()
	}
}

// join returns a Room's feed, which it starts at head if there is none. Each join needs a leave.
func (fs *Feeds) join(source Source, head Position) *feed {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.byRoom[source.ID()]
	if f == nil {
		f = fs.start(source, head)
		fs.byRoom[source.ID()] = f
	}
	f.readers.Add(1)
	return f
}

func (fs *Feeds) leave(f *feed) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	remaining := f.readers.Add(-1)
	if remaining == 0 && fs.byRoom[f.source.ID()] == f {
		delete(fs.byRoom, f.source.ID())
		f.stop()
	}
}

func (fs *Feeds) remove(f *feed) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	if fs.byRoom[f.source.ID()] == f {
		delete(fs.byRoom, f.source.ID())
	}
}
