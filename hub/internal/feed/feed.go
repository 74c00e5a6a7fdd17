package feed

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"cardroom/hub/internal/locator"
)

const (
	pollEvery     = 200 * time.Millisecond // used while events are not arriving by themselves
	incomingQueue = 2048
	pageEvents    = 1024 // read from Postgres at once
)

// feed follows one Room, and keeps its latest events in a window that all its readers share.
type feed struct {
	feeds    *Feeds
	source   Source
	began    time.Time
	incoming chan Run
	heads    chan int64 // the Room's seq, when its hub says that it is ahead of the window
	stop     context.CancelFunc
	readers  atomic.Int64
	window   atomic.Pointer[window]

	dropped  chan struct{} // closed once the window is in doubt
	dropOnce sync.Once
}

func (fs *Feeds) start(source Source, head Position) *feed {
	ctx, stop := context.WithCancel(fs.life)
	f := &feed{
		feeds:    fs,
		source:   source,
		began:    time.Now(),
		incoming: make(chan Run, incomingQueue),
		heads:    make(chan int64, 1),
		stop:     stop,
		dropped:  make(chan struct{}),
	}
	f.window.Store(&window{after: head, outdated: make(chan struct{})})
	go f.follow(ctx, fs.locator)
	go f.keepWatching(ctx, fs.watchEvery)
	return f
}

// drop stops the feed, and makes its readers fail with ErrInDoubt. The next reader starts a new feed.
func (f *feed) drop() {
	f.feeds.remove(f)
	f.stop()
	f.dropOnce.Do(func() { close(f.dropped) })
}

func (f *feed) isDropped() bool {
	select {
	case <-f.dropped:
		return true
	default:
		return false
	}
}

// offer queues events for the feed, or drops them if it is too far behind.
func (f *feed) offer(run Run) {
	select {
	case f.incoming <- run:
	default:
	}
}

// offerRelayed takes a message from another node. A hub on this node publishes to the feed directly.
func (f *feed) offerRelayed(message []byte) {
	if f.source.RunsHere() {
		return
	}
	var r relay
	err := json.Unmarshal(message, &r)
	// A node that has yet to notice a fail-over may relay events that were lost in it.
	if err == nil && r.History == f.feeds.history() && len(r.Run.Stamps) == len(r.Run.Events) {
		f.offer(r.Run)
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
		var err error
		select {
		case run := <-f.incoming:
			behind, err = next.add(run)
		case head := <-f.heads:
			behind = head > next.head()
		case <-ctx.Done():
			return
		}
		if err == nil {
			err = f.extend(ctx, &next, behind)
		}
		if err != nil {
			f.drop()
			return
		}
		if next.head() > f.window.Load().head() {
			next.trim()
			next.outdated = make(chan struct{})
			previous := f.window.Swap(new(next))
			close(previous.outdated)
		}
	}
}

// extend adds the events that are queued, and then any that are still missing. It fails only with ErrInDoubt.
func (f *feed) extend(ctx context.Context, w *window, behind bool) error {
	for range len(f.incoming) {
		gap, err := w.add(<-f.incoming)
		if err != nil {
			return err
		}
		behind = behind || gap
	}
	if !behind {
		return nil
	}
	return f.fill(ctx, w)
}

// fill reads from Postgres the events that did not arrive. If Postgres is away, the next head makes it try again.
func (f *feed) fill(ctx context.Context, w *window) error {
	for range windowEvents / pageEvents {
		run, err := f.source.EventsAfter(ctx, w.at(w.head()), pageEvents)
		if err == nil {
			_, err = w.add(run)
		}
		if errors.Is(err, ErrInDoubt) {
			return err
		}
		if len(run.Events) < pageEvents {
			break
		}
	}
	return nil
}

// keepWatching tells the Room's hub that it has spectators, and learns its seq in return.
// That reveals a lost event even if no other follows it, so a feed works with no Redis.
func (f *feed) keepWatching(ctx context.Context, every time.Duration) {
	for first := true; ; first = false {
		wait := every
		known := f.window.Load().head()
		seq, err := f.source.NoteSpectators(ctx)
		// A hub that is behind is not believed at once, or one that is stale would have feeds started without pause.
		if errors.Is(err, ErrInDoubt) || err == nil && seq < known && !first {
			f.drop()
			return
		}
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
