package history

import (
	"context"
	"iter"
	"slices"

	"cardroom/hub/internal/journal"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// item is an Entry or a Refusal of the Record, with the table as it stood just before it.
type item struct {
	entry   *journal.Entry
	refusal *journal.Refusal

	view      *observation.View
	seq, hand int64
	names     [room.MaxSeats]string
	dealtIn   [room.MaxSeats]bool
	cards     room.Cards
}

// items reads the Record in order, from a deal or from the beginning. It holds no
// connection while its caller works. Each item is valid until the next.
func (r Room) items(ctx context.Context, from journal.Mark, withRefusals bool) iter.Seq2[*item, error] {
	return func(yield func(*item, error) bool) {
		reader := recordReader{journal: r.Journal, room: r.Header.ID, from: from, withRefusals: withRefusals}
		it := &item{view: observation.NewView(r.Header.Config.Rules, r.Header.Blind())}
		for {
			if err := reader.refill(ctx); err != nil {
				yield(nil, err)
				return
			}
			it.entry, it.refusal = reader.next()
			if it.entry == nil && it.refusal == nil {
				return
			}
			if !yield(it, nil) {
				return
			}
			if it.entry != nil {
				it.follow(it.entry)
			}
		}
	}
}

// follow moves the table past an Entry.
func (it *item) follow(e *journal.Entry) {
	it.view.Follow(&e.Transition)
	it.seq = e.LastSeq()
	it.hand = e.Hand
	first := &e.Events[0]
	switch first.Type {
	case room.HandStarted:
		it.cards = e.Cards
		for i, seat := range first.Seats {
			it.names[i] = seat.Name
			it.dealtIn[i] = seat.DealtIn()
		}
	case room.SeatTaken:
		it.names[e.Seat] = e.Name
		it.dealtIn[e.Seat] = false
	}
	if e.FreesSeat() {
		it.names[e.Seat] = ""
	}
}

func (it *item) id() int64 {
	if it.refusal != nil {
		return it.refusal.Attempt.ID
	}
	return it.entry.ID()
}

// agent is who made the item's Attempt, or "" if it has none.
func (it *item) agent() string {
	switch {
	case it.refusal != nil:
		return it.refusal.Agent
	case it.entry.Attempt != nil:
		return it.names[it.entry.Seat]
	}
	return ""
}

// auditItem shows the item's Attempt, with what its Agent could see when it was judged.
func (it *item) auditItem() observation.AuditItem {
	audit := observation.AuditItem{Agent: it.agent(), Hand: it.hand, Seq: it.seq}
	var offered holdem.Legal
	if it.refusal != nil {
		offered = it.refusal.Offered
		audit.Attempt = it.refusal.Attempt
	} else {
		offered = it.entry.Offered
		audit.Attempt = it.entry.Record()
		audit.Result = &observation.Consequence{Version: it.entry.Version, Events: observation.AppendEvents(nil, &it.entry.Transition)}
	}
	seat := slices.Index(it.names[:], audit.Agent)
	if seat < 0 {
		return audit
	}
	private := observation.Private{Seat: seat, Legal: offered}
	if it.dealtIn[seat] {
		private.DealtIn = true
		private.Hole = it.cards.Hole(seat)
	}
	audit.Observation = new(it.view.Observe(private))
	return audit
}
