package feed

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"time"

	"cardroom/hub/internal/locator"
	"cardroom/observation"
)

const (
	pollEvery     = 200 * time.Millisecond // used while events are not arriving by themselves
	incomingQueue = 2048
	pageEvents    = 1024 // read from Postgres at once
)

// feed follows one Room, and keeps its latest events in a window that all its readers share.
type feed struct {
	source   Source
	began    time.Time
	incoming chan []observation.Event
	heads    chan int64 // the Room's seq, when its hub says that it is ahead of the window
	stop     context.CancelFunc
	readers  atomic.Int64
	window   atomic.Pointer[window]
}

func (fs *Feeds) start(source Source, seq int64) *feed {
	ctx, stop := context.WithCancel(fs.life)
	f := &feed{
		source:   source,
		began:    time.Now(),
		incoming: make(chan []observation.Event, incomingQueue),
		heads:    make(chan int64, 1),
		stop:     stop,
	}
	f.window.Store(&window{after: seq, outdated: make(chan struct{})})
	go f.follow(ctx, fs.locator)
	go f.keepWatching(ctx, fs.watchEvery)
	return f
}

// offer queues events for the feed, or drops them if it is too far behind.
func (f *feed) offer(events []observation.Event) {
	select {
	case f.incoming <- events:
	default:
	}
}

// offerRelayed takes a message from another node. A hub on this node publishes to the feed directly.
func (f *feed) offerRelayed(message []byte) {
	if f.source.RunsHere() {
		return
	}
	var events []observation.Event
	if err := json.Unmarshal(message, &events); err == nil {
		f.offer(events)
	}
}

// follow adds events to the window as they come, until the Room finishes or the feed stops.
func (f *feed) follow(ctx context.Context, l locator.Locator) {
	defer f.stop()
	unsubscribe := l.Subscribe(f.source.ID(), f.offerRelayed)
	defer unsubscribe()

	next := *f.window.Load()
	for !next.finished {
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
			gap := next.add(<-f.incoming)
			behind = behind || gap
		}
		if behind {
			f.fill(ctx, &next)
		}
		if next.head() > f.window.Load().head() {
			next.trim()
			next.outdated = make(chan struct{})
			previous := f.window.Swap(new(next))
			close(previous.outdated)
		}
	}
}

// fill reads from Postgres the events that did not arrive. If that fails, the next head makes it try again.
func (f *feed) fill(ctx context.Context, w *window) {
	for range windowEvents / pageEvents {
		events, err := f.source.EventsAfter(ctx, w.head(), pageEvents)
		w.add(events)
		if err != nil || len(events) < pageEvents {
			return
		}
	}
}

// keepWatching tells the Room's hub that it has spectators, and learns its seq in return.
// That reveals a lost event even if no other follows it, so a feed works with no Redis.
func (f *feed) keepWatching(ctx context.Context, every time.Duration) {
	for {
		wait := every
		seq, err := f.source.NoteSpectators(ctx)
		if err == nil && seq > f.window.Load().head() {
			wait = min(every, pollEvery)
			select {
			case f.heads <- seq:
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
