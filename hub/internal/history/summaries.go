package history

import (
	"context"
	"slices"

	"cardroom/hub/handlist"
	"cardroom/hub/internal/journal"
	"cardroom/observation"
	"cardroom/room"
)

// Finished is how many hands have ended.
func (r Room) Finished(ctx context.Context) (int64, error) {
	entries, err := r.Journal.Entries(ctx, r.Header.ID, journal.DealsAgo(0), journal.All)
	if len(entries) == 0 || entries[0].Verb != room.Deal {
		return 0, err
	}
	if slices.ContainsFunc(entries, func(e journal.Entry) bool { return e.EndsHand() }) {
		return entries[0].Hand, nil
	}
	return entries[0].Hand - 1, nil
}

// Summaries reads the finished hands from first to last, with every seat's cards. It is for the index, and knows no viewer.
func (r Room) Summaries(ctx context.Context, first, last int64) ([]handlist.Summary, error) {
	reader := recordReader{journal: r.Journal, room: r.Header.ID, from: journal.DealOfHand(first)}
	hands := make([]handlist.Summary, 0, last-first+1)
	var dealt room.Cards
	var events []observation.Event
	for next := first; next <= last; {
		if err := reader.refill(ctx); err != nil {
			return nil, err
		}
		entry, _ := reader.next()
		if entry == nil {
			return nil, handlist.ErrMissing
		}
		if !entry.IsPlay() || entry.Hand != next {
			continue
		}
		if entry.Verb == room.Deal {
			dealt = entry.Cards
			events = events[:0]
		}
		events = observation.AppendEvents(events, &entry.Transition)
		if entry.EndsHand() {
			hands = append(hands, handlist.Summary{Outcome: handlist.OutcomeOf(events), Cards: dealt})
			next++
		}
	}
	return hands, nil
}
