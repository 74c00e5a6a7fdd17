package hub

import (
	"context"
	"sync"

	"cardroom/hub/internal/feed"
	"cardroom/internal/contract/problem"
	"cardroom/observation"
)

// Spectator is one viewer's stream of a Room's public events.
type Spectator struct {
	// Snapshot is the Room as the stream starts. It is nil for a stream that resumes.
	Snapshot *observation.Room

	room      *Room
	reader    *feed.Reader
	closeOnce sync.Once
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
	s := &Spectator{room: r}
	if after < 0 {
		view.Watching++
		s.Snapshot = &view
		after = view.Seq
	}
	s.reader = r.node.feeds.Read(feedSource{room: r}, after, view.Seq, view.Status == observation.Finished)
	r.node.presence.addWatching(r.header.ID, 1)
	return s, nil
}

// Next waits for the next events, and returns their JSON joined by commas. The
// bytes are shared and must not be changed. Its error is why the stream ended.
func (s *Spectator) Next() ([]byte, error) { return s.reader.Next() }

// CatchingUp reports whether the next events are old ones, which must be read from Postgres.
// It must not be called while Next runs.
func (s *Spectator) CatchingUp() bool { return s.reader.CatchingUp() }

// Close ends the stream. It may be called more than once, and while Next waits.
func (s *Spectator) Close() {
	s.closeOnce.Do(func() {
		s.room.node.presence.addWatching(s.room.header.ID, -1)
		s.reader.Close()
	})
}

// feedSource is a Room as a [feed.Source].
type feedSource struct{ room *Room }

func (s feedSource) ID() int64 { return s.room.header.ID }

func (s feedSource) RunsHere() bool { return s.room.node.running(s.ID()) != nil }

func (s feedSource) NoteSpectators(ctx context.Context) (seq int64, err error) {
	resp, _, err := s.room.ask(ctx, request{Op: opWatch})
	return resp.Seq, err
}

func (s feedSource) EventsAfter(ctx context.Context, seq int64, limit int) ([]observation.Event, error) {
	return s.room.eventsAfter(ctx, seq, limit)
}
