package hub

import (
	"context"
	"maps"
	"sync"
	"time"

	"cardroom/hub/internal/locator"
)

// announceDelay lets the changes of a crowd that arrives together go out in one announcement.
const announceDelay = 20 * time.Millisecond

// presence is who is connected to each Room. A node knows its own share at once,
// and learns the others' from the locator.
type presence struct {
	locator locator.Locator
	node    int64
	ttl     time.Duration // short, so that what a dead node announced soon expires
	changed chan struct{}

	mu          sync.Mutex
	rooms       map[int64]locator.Presence
	unannounced map[int64]locator.Presence
}

func newPresence(l locator.Locator, node int64, ttl time.Duration) *presence {
	return &presence{
		locator: l, node: node, ttl: ttl, changed: make(chan struct{}, 1),
		rooms: map[int64]locator.Presence{}, unannounced: map[int64]locator.Presence{},
	}
}

func (p *presence) setSeats(room int64, seats uint16) {
	p.change(room, func(here *locator.Presence) { here.Seats = seats })
}

func (p *presence) addWatching(room int64, n int) {
	p.change(room, func(here *locator.Presence) { here.Watching += n })
}

func (p *presence) change(room int64, edit func(*locator.Presence)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	here := p.rooms[room]
	edit(&here)
	if here == p.rooms[room] {
		return
	}
	p.rooms[room] = here
	p.unannounced[room] = here
	if here == (locator.Presence{}) {
		delete(p.rooms, room)
	}
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// of adds up a Room's presence over all nodes. With Redis away it is this node's alone.
func (p *presence) of(ctx context.Context, room int64) locator.Presence {
	others, _ := p.locator.Present(ctx, room)
	p.mu.Lock()
	total := p.rooms[room]
	p.mu.Unlock()
	for node, there := range others {
		if node != p.node {
			total.Seats |= there.Seats
			total.Watching += there.Watching
		}
	}
	return total
}

// keepAnnouncing sends each change soon after it happens. It also sends everything at
// intervals, which refills a Redis that was emptied. With nobody connected it sends nothing.
func (p *presence) keepAnnouncing(ctx context.Context) {
	ticker := time.NewTicker(p.ttl * 2 / 5) // One announcement can be lost before an entry expires.
	defer ticker.Stop()
	for {
		all := false
		select {
		case <-p.changed:
			time.Sleep(announceDelay)
		case <-ticker.C:
			all = true
		case <-ctx.Done():
			return
		}
		p.mu.Lock()
		unannounced := p.unannounced
		p.unannounced = map[int64]locator.Presence{}
		if all {
			maps.Copy(unannounced, p.rooms)
		}
		p.mu.Unlock()
		if len(unannounced) > 0 {
			_ = p.locator.Announce(ctx, p.node, unannounced, p.ttl)
		}
	}
}

// withdraw takes back all that this node has announced.
func (p *presence) withdraw(ctx context.Context) {
	gone := map[int64]locator.Presence{}
	p.mu.Lock()
	for _, rooms := range []map[int64]locator.Presence{p.rooms, p.unannounced} {
		for room := range rooms {
			gone[room] = locator.Presence{}
		}
	}
	p.mu.Unlock()
	if len(gone) > 0 {
		_ = p.locator.Announce(ctx, p.node, gone, p.ttl)
	}
}
