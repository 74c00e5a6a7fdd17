package hub

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"cardroom/hub/internal/feed"
	"cardroom/hub/internal/journal"
	"cardroom/internal/base/panics"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
)

// A mark is a Position's stamp, written in this base.
const markBase = 36

// Spectator is one viewer's stream of a Room's public events.
type Spectator struct {
	// Snapshot is the Room as the stream starts, or starts again. It is nil for a stream
	// that resumes. Whoever sends it to the viewer sets it to nil.
	Snapshot *observation.Room
	// Reset says that the Snapshot replaces events which are not in the Record.
	Reset bool

	room *Room

	mu     sync.Mutex // keeps Close from missing a new reader
	reader *feed.Reader
	closed bool
}

// Watch follows the events after a seq or, if that is negative, after a Snapshot. mark is
// what [Spectator.AppendMark] gave at that seq, or empty. If the Record has no such place,
// the stream starts with a Snapshot anyway. The caller must close the Spectator.
func (r *Room) Watch(ctx context.Context, after int64, mark string) (*Spectator, error) {
	from := feed.Position{Seq: after}
	if mark != "" {
		var err error
		from.Stamp, err = strconv.ParseInt(mark, markBase, 64)
		if err != nil {
			return nil, problem.Invalid("mark is %.40q; it must be the mark of the last message that you got", mark)
		}
	}
	s := &Spectator{room: r}
	reader, err := s.open(ctx, from)
	if err != nil {
		return nil, err
	}
	if s.Snapshot != nil {
		s.Snapshot.Watching++
	}
	s.reader = reader
	r.node.presence.addWatching(r.header.ID, 1)
	return s, nil
}

// open returns a Reader from a Position if the Record has it, and otherwise from a new Snapshot.
func (s *Spectator) open(ctx context.Context, from feed.Position) (_ *feed.Reader, err error) {
	defer panics.Recover(&err) // A damaged Record must not take down the goroutine of a socket, and the node with it.
	r := s.room
	view, tail, err := r.viewAndTail(ctx)
	if err != nil {
		return nil, err
	}
	head := feed.Position{Seq: tail.LastSeq, Stamp: tail.Stamp}
	start, found, err := r.locate(ctx, from, head)
	if err != nil {
		return nil, explain(err)
	}
	if !found {
		s.Snapshot = &view
		s.Reset = from.Seq >= 0
		start = head
	}
	return r.node.feeds.Read(feedSource{room: r}, start, head, view.Status == observation.Finished), nil
}

// locate finds in the Record a Position whose Stamp may be unknown.
func (r *Room) locate(ctx context.Context, want, head feed.Position) (at feed.Position, found bool, err error) {
	switch {
	case want.Seq < 0 || want.Seq > head.Seq:
		return at, false, nil
	case want.Seq == 0:
		return at, true, nil
	case want == head:
		return head, true, nil
	}
	entries, err := r.node.journal.Entries(ctx, r.header.ID, journal.AtSeq(want.Seq), 1)
	if err != nil {
		return at, false, err
	}
	at = feed.Position{Seq: want.Seq, Stamp: journal.TailOf(entries).Stamp}
	if want.Stamp != 0 {
		return at, at == want, nil
	}
	// A seq alone does not say which history it is from, so any that may have been lost is taken to be.
	replaced, err := r.node.journal.ReplacedLately(ctx, r.header.ID, at.Seq, at.Stamp)
	return at, !replaced, err
}

// Next waits for the next events, and returns their JSON joined by commas. The bytes are
// shared and must not be changed. It returns none if it had to check the stream against the
// Record, and may then have set the Snapshot. Its error is why the stream ended.
func (s *Spectator) Next() ([]byte, error) {
	events, err := s.reader.Next()
	if errors.Is(err, feed.ErrInDoubt) {
		return nil, s.reopen()
	}
	return events, err
}

func (s *Spectator) reopen() error {
	n := s.room.node
	// All of a node's spectators may do this at once. As one Party, they keep no hub and no caller from the database.
	ctx, cancel := context.WithTimeout(share.For(n.life, share.Party{}), n.timing.PostgresTimeout)
	defer cancel()
	reader, err := s.open(ctx, s.reader.Position())
	// A fail-over may not be over yet. Waiting for it spares the node a crowd that reconnects at once.
	for isOutage(err) && ctx.Err() == nil {
		time.Sleep(n.timing.Retry)
		reader, err = s.open(ctx, s.reader.Position())
	}
	if err != nil {
		return wire.Trouble
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		reader.Close()
		return wire.Restarting
	}
	s.reader.Close()
	s.reader = reader
	return nil
}

// isOutage reports whether a read failed for want of Postgres, and not because of anything in the Room.
func isOutage(err error) bool {
	_, explained := errors.AsType[*problem.Error](err)
	return !explained && isTemporary(err)
}

// AppendMark appends the letters and digits that, with a seq, name the place that the stream has reached.
// It must not be called while Next runs.
func (s *Spectator) AppendMark(b []byte) []byte {
	return strconv.AppendInt(b, s.reader.Position().Stamp, markBase)
}

// CatchingUp reports whether the next events are old ones, which must be read from Postgres.
// It must not be called while Next runs.
func (s *Spectator) CatchingUp() bool { return s.reader.CatchingUp() }

// Close ends the stream. It may be called more than once, and while Next waits.
func (s *Spectator) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.closed = true
	s.room.node.presence.addWatching(s.room.header.ID, -1)
	s.reader.Close()
}

// feedSource is a Room as a [feed.Source].
type feedSource struct{ room *Room }

func (s feedSource) ID() int64 { return s.room.header.ID }

func (s feedSource) RunsHere() bool { return s.room.node.running(s.ID()) != nil }

func (s feedSource) NoteSpectators(ctx context.Context) (seq int64, err error) {
	resp, _, err := s.room.ask(ctx, request{Op: opWatch})
	if problem.Is(err, problem.NotFound) || problem.Is(err, problem.Pruned) {
		return 0, feed.ErrInDoubt
	}
	return resp.Seq, err
}

func (s feedSource) EventsAfter(ctx context.Context, after feed.Position, limit int) (feed.Run, error) {
	// The Entry that holds the Position is read with the rest, so all are of one history.
	entries, err := s.room.node.journal.Entries(ctx, s.ID(), journal.AtSeq(after.Seq), limit+1)
	if errors.Is(err, journal.ErrNoRoom) {
		return feed.Run{}, feed.ErrInDoubt
	}
	if err != nil {
		return feed.Run{}, err
	}
	run := feed.Run{After: after}
	for i := range entries {
		run.Events = observation.AppendEvents(run.Events, &entries[i].Transition)
	}
	run.Stamps = appendStamps(nil, entries)
	if after.Seq > 0 {
		if len(entries) == 0 || entries[0].Stamp() != after.Stamp || entries[0].LastSeq() < after.Seq {
			return feed.Run{}, feed.ErrInDoubt
		}
		known := after.Seq - entries[0].Seq + 1
		run.Events = run.Events[known:]
		run.Stamps = run.Stamps[known:]
	}
	count := min(len(run.Events), limit)
	run.Events = run.Events[:count]
	run.Stamps = run.Stamps[:count]
	return run, nil
}

// appendStamps appends a stamp for each event of the Entries.
func appendStamps(stamps []int64, entries []journal.Entry) []int64 {
	for i := range entries {
		stamp := entries[i].Stamp()
		for range entries[i].Events {
			stamps = append(stamps, stamp)
		}
	}
	return stamps
}
