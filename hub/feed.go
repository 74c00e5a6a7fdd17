package hub

import (
	"context"
	"encoding/json"
	"slices"
	"sync/atomic"
	"time"

	"cardroom/observation"
	"cardroom/room"
)

const (
	pollEvery    = 200 * time.Millisecond // while events are not arriving by themselves
	feedQueue    = 2048
	windowEvents = 8192
)

// feed follows one Room for all its spectators on this node. It encodes each
// event once, and keeps the latest in a window that they share.
type feed struct {
	room       *Room
	began      time.Time
	incoming   chan []observation.Event
	heads      chan int64 // the Room's seq, as its hub last gave it
	stop       context.CancelFunc
	spectators atomic.Int64
	window     atomic.Pointer[window]
}

// window is a run of encoded events. Once it is shown to spectators it never
// changes; the next one shares its memory.
type window struct {
	after    int64  // the seq before its first event
	data     []byte // each event, followed by a comma
	ends     []int  // where each ends in data
	finished bool
	outdated chan struct{}
}

func (w *window) head() int64 { return w.after + int64(len(w.ends)) }

// since returns up to limit events after seq, joined by commas, and how many they are.
func (w *window) since(seq int64, limit int) ([]byte, int) {
	first := int(seq - w.after)
	last, start := min(first+limit, len(w.ends)), 0
	if first > 0 {
		start = w.ends[first-1]
	}
	return w.data[start : w.ends[last-1]-1], last - first
}

// add takes the events that come next, and reports whether a gap kept it from any.
func (w *window) add(events []observation.Event) (gap bool) {
	for i := range events {
		switch e := &events[i]; {
		case e.Seq > w.head()+1:
			return true
		case e.Seq == w.head()+1:
			encoded, _ := json.Marshal(e) // an Event holds nothing that can fail
			w.data = append(append(w.data, encoded...), ',')
			w.ends, w.finished = append(w.ends, len(w.data)), e.Type == room.RoomFinished
		}
	}
	return false
}

// trim drops the older half of a full window.
func (w *window) trim() {
	if len(w.ends) < windowEvents {
		return
	}
	drop := len(w.ends) - windowEvents/2
	cut := w.ends[drop-1]
	w.after, w.data, w.ends = w.after+int64(drop), slices.Clone(w.data[cut:]), slices.Clone(w.ends[drop:])
	for i := range w.ends {
		w.ends[i] -= cut
	}
}

func startFeed(r *Room, seq int64) *feed {
	f := &feed{room: r, began: time.Now(), incoming: make(chan []observation.Event, feedQueue), heads: make(chan int64, 1)}
	f.window.Store(&window{after: seq, outdated: make(chan struct{})})
	ctx, stop := context.WithCancel(r.node.life)
	f.stop = stop
	go f.follow(ctx)
	go f.keepWatching(ctx)
	return f
}

func (f *feed) offer(events []observation.Event) {
	select {
	case f.incoming <- events:
	default:
	}
}

func (f *feed) follow(ctx context.Context) {
	defer f.room.node.locator.Subscribe(f.room.header.ID, func(message []byte) {
		var events []observation.Event
		if f.room.node.running(f.room.header.ID) == nil && json.Unmarshal(message, &events) == nil {
			f.offer(events)
		}
	})()
	for next := *f.window.Load(); !next.finished; {
		var behind bool
		select {
		case events := <-f.incoming:
			behind = next.add(events)
		case head := <-f.heads:
			behind = head > next.head()
		case <-ctx.Done():
			return
		}
		for range len(f.incoming) {
			behind = next.add(<-f.incoming) || behind
		}
		if behind {
			f.fill(ctx, &next)
		}
		if next.head() > f.window.Load().head() {
			next.trim()
			next.outdated = make(chan struct{})
			close(f.window.Swap(new(next)).outdated)
		}
	}
	f.stop()
}

// fill reads from Postgres what did not arrive. If it cannot, the next head makes it try again.
func (f *feed) fill(ctx context.Context, w *window) {
	for range windowEvents / backlogEvents {
		events, err := f.room.eventsAfter(ctx, w.head(), backlogEvents)
		if w.add(events); err != nil || len(events) < backlogEvents {
			return
		}
	}
}

// keepWatching tells the Room's hub that it has spectators, and learns its seq in
// return. That is how a lost last event is noticed, and how Redis is done without.
func (f *feed) keepWatching(ctx context.Context) {
	for {
		wait := f.room.node.timing.Watch
		if resp, _, err := f.room.ask(ctx, request{Op: opWatch}); err == nil && resp.Seq > f.window.Load().head() {
			wait = min(wait, pollEvery)
			select {
			case f.heads <- resp.Seq:
			default:
			}
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}
