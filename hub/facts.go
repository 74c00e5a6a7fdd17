package hub

import (
	"context"
	"iter"
	"slices"

	"cardroom/hub/internal/journal"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// Pages of the Record grow, so that one hand is cheap to read and many are too.
const (
	firstPage = 64
	lastPage  = 2048
)

// fact is an Entry or a Refusal, with the table as it stood just before.
// That is rebuilt from stored events and cards, with no rule applied.
type fact struct {
	entry   *journal.Entry
	refusal *journal.Refusal

	view      *observation.View
	seq, hand int64
	names     [room.MaxSeats]string
	dealtIn   [room.MaxSeats]bool
	cards     room.Cards
}

// facts reads a Room's Record in order, from a deal or from the beginning. It
// holds no connection while its caller works. Each fact is good until the next.
func (r *Room) facts(ctx context.Context, from journal.Mark, refusals bool) iter.Seq2[*fact, error] {
	return func(yield func(*fact, error) bool) {
		reader := recordReader{room: r, from: from, withRefusals: refusals}
		f := &fact{view: viewOf(r.header, nil)}
		for {
			var err error
			if f.entry, f.refusal, err = reader.next(ctx); err != nil {
				yield(nil, err)
				return
			}
			if f.entry == nil && f.refusal == nil || !yield(f, nil) {
				return
			}
			if f.entry != nil {
				f.follow(f.entry)
			}
		}
	}
}

func (f *fact) follow(e *journal.Entry) {
	f.view.Follow(&e.Transition)
	f.seq, f.hand = e.LastSeq(), e.Hand
	switch first := &e.Events[0]; first.Type {
	case room.HandStarted:
		f.cards = e.Cards
		for seat, s := range first.Seats {
			f.names[seat], f.dealtIn[seat] = s.Name, dealtIn(s)
		}
	case room.SeatTaken:
		f.names[e.Seat], f.dealtIn[e.Seat] = e.Name, false
	case room.SeatLeft:
		f.names[e.Seat] = ""
	}
}

func dealtIn(s room.Seat) bool { return s.Name != "" && s.Stack > 0 && !s.SittingOut }

func (f *fact) id() int64 {
	if f.refusal != nil {
		return f.refusal.Attempt.ID
	}
	return f.entry.ID()
}

// agent is who made the fact, if it is an Attempt.
func (f *fact) agent() string {
	switch {
	case f.refusal != nil:
		return f.refusal.Agent
	case f.entry.Attempt != nil:
		return f.names[f.entry.Seat]
	}
	return ""
}

func (f *fact) auditItem() observation.AuditItem {
	item := observation.AuditItem{Agent: f.agent(), Hand: f.hand, Seq: f.seq}
	var offered holdem.Legal
	if f.refusal != nil {
		item.Attempt, offered = f.refusal.Attempt, f.refusal.Offered
	} else {
		item.Attempt, offered = f.entry.Record(), f.entry.Offered
		item.Result = &observation.Consequence{Version: f.entry.Version, Events: observation.AppendEvents(nil, &f.entry.Transition)}
	}
	if seat := slices.Index(f.names[:], item.Agent); seat >= 0 {
		private := observation.Private{Seat: seat, Legal: offered}
		if f.dealtIn[seat] {
			private.DealtIn, private.Hole = true, f.cards.Hole(seat)
		}
		item.Observation = new(f.view.Observe(private))
	}
	return item
}

// recordReader merges a Room's Entries and Refusals by ID. It reads the Refusals
// among a page of Entries after that page, when none can be added between them.
type recordReader struct {
	room         *Room
	from         journal.Mark
	withRefusals bool

	size, lastSeq, lastRefusal int64
	entries                    []journal.Entry
	refusals                   []journal.Refusal
	atEnd, moreRefusals        bool
}

// next returns an Entry or a Refusal, or neither at the end.
func (r *recordReader) next(ctx context.Context) (e *journal.Entry, refusal *journal.Refusal, err error) {
	if len(r.entries) == 0 && len(r.refusals) == 0 && !r.moreRefusals && !r.atEnd {
		err = r.readEntries(ctx)
	}
	if err == nil && len(r.refusals) == 0 && r.moreRefusals {
		r.refusals, err = r.room.node.journal.Refusals(ctx, r.room.header.ID, r.lastRefusal, (r.lastSeq+1)*journal.IDsPerSeq, lastPage)
		r.moreRefusals = len(r.refusals) == lastPage
	}
	switch {
	case err != nil:
	case len(r.refusals) > 0 && (len(r.entries) == 0 || r.refusals[0].Attempt.ID < r.entries[0].ID()):
		refusal, r.refusals = &r.refusals[0], r.refusals[1:]
		r.lastRefusal = refusal.Attempt.ID
	case len(r.entries) > 0:
		e, r.entries = &r.entries[0], r.entries[1:]
	case !r.atEnd:
		return r.next(ctx)
	}
	return e, refusal, err
}

func (r *recordReader) readEntries(ctx context.Context) (err error) {
	j, id, first := r.room.node.journal, r.room.header.ID, r.size == 0
	if r.size = min(max(2*r.size, firstPage), lastPage); first {
		r.entries, err = j.Entries(ctx, id, r.from, int(r.size))
	} else {
		r.entries, err = j.EntriesAfter(ctx, id, r.lastSeq, int(r.size))
	}
	if r.atEnd = len(r.entries) < int(r.size); len(r.entries) == 0 {
		return err
	}
	if first {
		r.lastRefusal = r.entries[0].ID()
	}
	r.lastSeq, r.moreRefusals = r.entries[len(r.entries)-1].LastSeq(), r.withRefusals
	return nil
}
