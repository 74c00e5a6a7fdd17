package hub

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
)

const (
	backlogEvents = 1024
	maxFrameBytes = 30 << 10 // under the 32 KiB that some clients read by default
	frameEvents   = 256
	// A message costs much the same whatever it holds, so the more spectators a
	// Room has, the longer is the round in which each gets one.
	roundPerSpectator = 40 * time.Microsecond
	minRound          = time.Millisecond
	maxRound          = time.Second
)

// Spectator is one viewer's place in a Room's public stream. It has no queue: it
// reads its feed's window, or Postgres if it is further behind than that.
type Spectator struct {
	// Snapshot is the Room as the stream starts, unless it resumes.
	Snapshot *observation.Room

	room    *Room
	feed    *feed // nil if the Room had finished
	seq     int64
	backlog window
	phase   float64 // its place in a round, from 0 to 1
	served  bool    // it is its turn, until it has caught up
	closed  chan struct{}
	close   sync.Once
}

// Watch follows the events after a seq or, if that is negative, after a Snapshot.
// The caller must close the Spectator.
func (r *Room) Watch(ctx context.Context, after int64) (*Spectator, error) {
	view, err := r.View(ctx)
	if err != nil {
		return nil, err
	}
	if after > view.Seq {
		return nil, problem.Invalid("after is %d, but this Room's latest event is %d", after, view.Seq)
	}
	s := &Spectator{room: r, seq: after, phase: rand.Float64(), closed: make(chan struct{})}
	if after < 0 {
		view.Watching++
		s.Snapshot, s.seq = &view, view.Seq
	}
	if view.Status != observation.Finished {
		s.feed = r.node.feeds.join(r, view.Seq)
	}
	r.node.presence.addWatching(r.header.ID, 1)
	return s, nil
}

// Next waits for the next events, and returns their JSON joined by commas. The
// bytes are shared and must not be changed. Its error is why the stream ended.
func (s *Spectator) Next() ([]byte, error) {
	for {
		if s.seq < s.backlog.head() {
			return s.take(&s.backlog), nil
		}
		s.backlog = window{}
		var live *window
		if s.feed != nil {
			live = s.feed.window.Load()
		}
		switch {
		case live == nil || s.seq < live.after:
			if err := s.readBacklog(); err != nil {
				return nil, err
			}
			continue
		case s.seq < live.head() && !s.served:
			s.awaitTurn()
			continue
		case s.seq < live.head():
			events := s.take(live)
			s.served = s.seq < live.head()
			return events, nil
		case live.finished:
			return nil, wire.Finished
		}
		select {
		case <-live.outdated:
		case <-s.closed:
			return nil, wire.Restarting
		}
	}
}

// awaitTurn spreads the spectators over a round. Woken all at once, they would
// keep the Room's own hub from the processor until the last had been written to.
func (s *Spectator) awaitTurn() {
	s.served = true
	if round := min(time.Duration(s.feed.spectators.Load())*roundPerSpectator, maxRound); round >= minRound {
		late := time.Since(s.feed.began) + time.Duration(s.phase*float64(round))
		time.Sleep(round - late%round)
	}
}

func (s *Spectator) take(w *window) []byte {
	events, n := w.since(s.seq, frameEvents)
	for len(events) > maxFrameBytes && n > 1 {
		events, n = w.since(s.seq, n*3/4)
	}
	s.seq += int64(n)
	return events
}

func (s *Spectator) readBacklog() error {
	ctx, cancel := context.WithTimeout(s.room.node.life, peerPatience)
	defer cancel()
	events, err := s.room.eventsAfter(ctx, s.seq, backlogEvents)
	s.backlog.after = s.seq
	switch s.backlog.add(events); {
	case err == nil && len(events) == 0 && s.feed == nil:
		return wire.Finished
	case err != nil || s.backlog.head() == s.seq: // a row that is missing will be missing next time too
		return wire.Trouble
	}
	return nil
}

// Close ends the stream. It may be called more than once, and while Next waits.
func (s *Spectator) Close() {
	s.close.Do(func() {
		close(s.closed)
		s.room.node.presence.addWatching(s.room.header.ID, -1)
		if s.feed != nil {
			s.room.node.feeds.leave(s.feed)
		}
	})
}
