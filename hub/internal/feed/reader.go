package feed

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"cardroom/internal/contract/wire"
)

const (
	maxMessageBytes  = 30 << 10 // under the 32 KiB that some clients read by default
	maxMessageEvents = 256
	backlogTimeout   = 30 * time.Second
)

// A message costs about the same whatever it holds. So each reader gets one message
// a round, and the more readers a feed has, the longer the round is.
const (
	roundPerReader = 40 * time.Microsecond
	minRound       = time.Millisecond
	maxRound       = time.Second
)

// Reader is one spectator's place in a Room's events. It has no queue: it reads
// its feed's window, or Postgres if it is further behind than that.
type Reader struct {
	feeds   *Feeds
	source  Source
	feed    *feed    // nil if the Room had already finished
	at      Position // of the last event that Next returned
	drops   int64    // the Feeds' count when the Reader was made
	backlog window
	phase   float64 // its place in a round, from 0 to 1
	hasTurn bool    // it may read without waiting, until it has caught up
	closed  chan struct{}
}

// Read returns a Reader of the events after a Position. head is the Room's latest, and
// finished says whether that is its last. The caller must close the Reader.
func (fs *Feeds) Read(source Source, after, head Position, finished bool) *Reader {
	r := &Reader{feeds: fs, source: source, at: after, drops: fs.drops.Load(), phase: rand.Float64(), closed: make(chan struct{})}
	if !finished {
		r.feed = fs.join(source, head)
	}
	return r
}

// Position is where the Reader has got to. It must not be called while Next runs.
func (r *Reader) Position() Position { return r.at }

// Next waits for the next events, and returns their JSON joined by commas. The
// bytes are shared and must not be changed. Its error is why the stream ended.
func (r *Reader) Next() ([]byte, error) {
	for {
		if r.inDoubt() {
			return nil, ErrInDoubt
		}
		if r.at.Seq < r.backlog.head() {
			return r.take(&r.backlog), nil
		}
		r.backlog = window{}
		var live *window
		if r.feed != nil {
			live = r.feed.window.Load()
		}
		switch {
		case live == nil || r.at.Seq < live.after.Seq:
			if err := r.readBacklog(); err != nil {
				return nil, err
			}
		case live.contradicts(r.at):
			r.feed.drop() // Either may be the one that is wrong.
		case r.at.Seq < live.head() && !r.hasTurn:
			r.waitForTurn()
		case r.at.Seq < live.head():
			events := r.take(live)
			r.hasTurn = r.at.Seq < live.head()
			return events, nil
		case live.finished:
			return nil, wire.Finished
		default:
			select {
			case <-live.outdated:
			case <-r.feed.dropped:
			case <-r.closed:
				return nil, wire.Restarting
			}
		}
	}
}

func (r *Reader) inDoubt() bool {
	return r.drops != r.feeds.drops.Load() || r.feed != nil && r.feed.isDropped()
}

// waitForTurn spreads a feed's readers over a round. If they all ran at once, the
// Room's own hub would get no CPU until the last of them had been written to.
func (r *Reader) waitForTurn() {
	r.hasTurn = true
	round := min(time.Duration(r.feed.readers.Load())*roundPerReader, maxRound)
	if round < minRound {
		return
	}
	elapsed := time.Since(r.feed.began) + time.Duration(r.phase*float64(round))
	time.Sleep(round - elapsed%round)
}

// take returns as many of a window's events as fit in one message, and moves past them.
func (r *Reader) take(w *window) []byte {
	events, count := w.since(r.at.Seq, maxMessageEvents)
	for len(events) > maxMessageBytes && count > 1 {
		events, count = w.since(r.at.Seq, count*3/4)
	}
	r.at = w.at(r.at.Seq + int64(count))
	return events
}

func (r *Reader) readBacklog() error {
	ctx, cancel := context.WithTimeout(r.feeds.life, backlogTimeout)
	defer cancel()
	run, err := r.source.EventsAfter(ctx, r.at, pageEvents)
	if errors.Is(err, ErrInDoubt) {
		return err
	}
	if err != nil {
		return wire.Trouble
	}
	if len(run.Events) == 0 && r.feed == nil {
		return wire.Finished
	}
	r.backlog.after = r.at
	if _, err := r.backlog.add(run); err != nil {
		return err
	}
	if r.backlog.head() == r.at.Seq {
		return wire.Trouble // The next event is missing from the Record, and reading again would not find it.
	}
	return nil
}

// Close ends the stream. It may be called while Next waits, but only once.
func (r *Reader) Close() {
	close(r.closed)
	if r.feed != nil {
		r.feeds.leave(r.feed)
	}
}
