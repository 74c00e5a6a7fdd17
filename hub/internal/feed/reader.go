package feed

import (
	"context"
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
	feed    *feed // nil if the Room had already finished
	seq     int64 // of the last event that Next returned
	backlog window
	phase   float64 // its place in a round, from 0 to 1
	hasTurn bool    // it may read without waiting, until it has caught up
	closed  chan struct{}
}

// Read returns a Reader of the events after seq. head is the Room's latest seq, and
// finished says whether that is its last. The caller must close the Reader.
func (fs *Feeds) Read(source Source, seq, head int64, finished bool) *Reader {
	r := &Reader{feeds: fs, source: source, seq: seq, phase: rand.Float64(), closed: make(chan struct{})}
	if !finished {
		r.feed = fs.join(source, head)
	}
	return r
}

// Next waits for the next events, and returns their JSON joined by commas. The
// bytes are shared and must not be changed. Its error is why the stream ended.
func (r *Reader) Next() ([]byte, error) {
	for {
		if r.seq < r.backlog.head() {
			return r.take(&r.backlog), nil
		}
		r.backlog = window{}
		var live *window
		if r.feed != nil {
			live = r.feed.window.Load()
		}
		switch {
		case live == nil || r.seq < live.after:
			if err := r.readBacklog(); err != nil {
				return nil, err
			}
		case r.seq < live.head() && !r.hasTurn:
			r.waitForTurn()
		case r.seq < live.head():
			events := r.take(live)
			r.hasTurn = r.seq < live.head()
			return events, nil
		case live.finished:
			return nil, wire.Finished
		default:
			select {
			case <-live.outdated:
			case <-r.closed:
				return nil, wire.Restarting
			}
		}
	}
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
	events, count := w.since(r.seq, maxMessageEvents)
	for len(events) > maxMessageBytes && count > 1 {
		events, count = w.since(r.seq, count*3/4)
	}
	r.seq += int64(count)
	return events
}

func (r *Reader) readBacklog() error {
	ctx, cancel := context.WithTimeout(r.feeds.life, backlogTimeout)
	defer cancel()
	events, err := r.source.EventsAfter(ctx, r.seq, pageEvents)
	if err != nil {
		return wire.Trouble
	}
	if len(events) == 0 && r.feed == nil {
		return wire.Finished
	}
	r.backlog.after = r.seq
	r.backlog.add(events)
	if r.backlog.head() == r.seq {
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
