// Package feed carries Rooms' public events to spectators. A node has one feed for
// each Room that is watched on it, which encodes every event once for all its readers.
// The package sees only committed public events, and knows no seat and no socket.
package feed

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"cardroom/hub/internal/locator"
	"cardroom/observation"
)

const relayQueue = 4096

// Source is a Room as its feed sees it.
type Source interface {
	// ID is the Room's key in Postgres.
	ID() int64
	// RunsHere reports whether the Room's hub is on this node.
	RunsHere() bool
	// NoteSpectators tells the Room's hub that it is being watched, and returns its latest seq.
	NoteSpectators(ctx context.Context) (seq int64, err error)
	// EventsAfter reads up to limit events from Postgres.
	EventsAfter(ctx context.Context, seq int64, limit int) ([]observation.Event, error)
}

// Feeds are the feeds of one node. Events may be dropped on their way to a feed,
// which then reads them from Postgres.
type Feeds struct {
	life       context.Context
	locator    locator.Locator
	watchEvery time.Duration
	relays     chan relay

	mu     sync.RWMutex
	byRoom map[int64]*feed
}

// relay is events on their way to the spectators of other nodes.
type relay struct {
	room   int64
	events []observation.Event
}

// New returns Feeds that run until life ends. Each feed calls its hub every watchEvery.
func New(life context.Context, l locator.Locator, watchEvery time.Duration) *Feeds {
	return &Feeds{
		life:       life,
		locator:    l,
		watchEvery: watchEvery,
		relays:     make(chan relay, relayQueue),
		byRoom:     map[int64]*feed{},
	}
}

// Publish takes a hub's committed events for this node's spectators and, with
// toOtherNodes, for the rest too. It never blocks, and does not keep the slice.
func (fs *Feeds) Publish(room int64, events []observation.Event, toOtherNodes bool) {
	fs.mu.RLock()
	f := fs.byRoom[room]
	fs.mu.RUnlock()
	if f == nil && !toOtherNodes {
		return
	}
	events = slices.Clone(events)
	if f != nil {
		f.offer(events)
	}
	if toOtherNodes {
		select {
		case fs.relays <- relay{room: room, events: events}:
		default:
		}
	}
}

// KeepRelaying sends published events to other nodes until the Feeds' life ends.
func (fs *Feeds) KeepRelaying() {
	for {
		select {
		case r := <-fs.relays:
			if message, err := json.Marshal(r.events); err == nil {
				_ = fs.locator.Publish(fs.life, r.room, message)
			}
		case <-fs.life.Done():
			return
		}
	}
}

// join returns a Room's feed, which it starts after seq if there is none. Each join needs a leave.
func (fs *Feeds) join(source Source, seq int64) *feed {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.byRoom[source.ID()]
	if f == nil {
		f = fs.start(source, seq)
		fs.byRoom[source.ID()] = f
	}
	f.readers.Add(1)
	return f
}

func (fs *Feeds) leave(f *feed) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	remaining := f.readers.Add(-1)
	if remaining == 0 {
		delete(fs.byRoom, f.source.ID())
		f.stop()
	}
}
