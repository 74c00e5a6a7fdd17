package hub

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"cardroom/hub/internal/locator"
	"cardroom/observation"
)

const relayQueue = 4096

// feeds are the feeds of this node, one for each Room that is watched here.
// Whatever is dropped on the way to one, it reads from Postgres.
type feeds struct {
	locator locator.Locator
	relays  chan relayed

	mu     sync.RWMutex
	byRoom map[int64]*feed
}

type relayed struct {
	room   int64
	events []observation.Event
}

func newFeeds(l locator.Locator) *feeds {
	return &feeds{locator: l, relays: make(chan relayed, relayQueue), byRoom: map[int64]*feed{}}
}

// publish takes committed events from a hub, for this node's spectators and, with
// relay, for those of other nodes. It never waits, and does not keep the slice.
func (fs *feeds) publish(room int64, events []observation.Event, relay bool) {
	fs.mu.RLock()
	f := fs.byRoom[room]
	fs.mu.RUnlock()
	if f == nil && !relay {
		return
	}
	events = slices.Clone(events)
	if f != nil {
		f.offer(events)
	}
	if relay {
		select {
		case fs.relays <- relayed{room, events}:
		default:
		}
	}
}

func (fs *feeds) keepRelaying(ctx context.Context) {
	for {
		select {
		case r := <-fs.relays:
			if message, err := json.Marshal(r.events); err == nil {
				_ = fs.locator.Publish(ctx, r.room, message)
			}
		case <-ctx.Done():
			return
		}
	}
}

// join returns a Room's feed, starting it at seq if it has none. Each join needs a leave.
func (fs *feeds) join(r *Room, seq int64) *feed {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.byRoom[r.header.ID]
	if f == nil {
		f = startFeed(r, seq)
		fs.byRoom[r.header.ID] = f
	}
	f.spectators.Add(1)
	return f
}

func (fs *feeds) leave(f *feed) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	if f.spectators.Add(-1) == 0 {
		delete(fs.byRoom, f.room.header.ID)
		f.stop()
	}
}
