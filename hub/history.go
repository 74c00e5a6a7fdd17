package hub

import (
	"context"
	"iter"
	"slices"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
)

// HandsQuery chooses hands, and what to show of them.
type HandsQuery struct {
	After int64  // the hand before the first one wanted
	Agent string // if set, of the caller's seats show only this Agent's
	Audit bool   // add the Attempts of the caller's seats
	// HouseCards adds the house's hole cards to hands in which the caller owns
	// every other seat. They are for deriving estimates, and must not be sent on.
	HouseCards bool
}

// Hands streams the finished hands as the caller may see them.
func (r *Room) Hands(ctx context.Context, caller owner.Caller, q HandsQuery) iter.Seq2[observation.Hand, error] {
	return func(yield func(observation.Hand, error) bool) {
		if err := r.hands(ctx, caller, q, func(h observation.Hand) bool { return yield(h, nil) }); err != nil {
			yield(observation.Hand{}, explain(err))
		}
	}
}

func (r *Room) hands(ctx context.Context, caller owner.Caller, q HandsQuery, yield func(observation.Hand) bool) error {
	if q.Agent != "" {
		agent, err := r.node.ownAgent(ctx, caller, q.Agent)
		if err != nil {
			return err
		}
		caller.Agent = agent.ID
	}
	var hand observation.Hand
	var own []string
	for f, err := range r.facts(ctx, journal.DealOfHand(q.After+1), q.Audit) {
		if err == nil && f.entry != nil && f.entry.Verb == room.Deal {
			hand = observation.Hand{Hand: f.entry.Hand, StartedAt: f.entry.At}
			own, hand.Hole, err = r.visibleSeats(ctx, caller, f.entry.Opening(), q.HouseCards)
		}
		if err != nil {
			return err
		}
		if hand.Hand <= q.After {
			continue
		}
		if q.Audit && slices.Contains(own, f.agent()) {
			hand.Audit = append(hand.Audit, f.auditItem())
		}
		if f.entry == nil || !f.entry.IsPlay() {
			continue
		}
		if hand.Events = observation.AppendEvents(hand.Events, &f.entry.Transition); f.entry.EndsHand() {
			hand.Events = slices.DeleteFunc(hand.Events, func(e observation.Event) bool { return e.Type == room.RoomFinished })
			if !yield(hand) {
				break
			}
			hand = observation.Hand{}
		}
	}
	return nil
}

// visibleSeats returns the caller's Agents in a hand, and the cards that the caller may know.
func (r *Room) visibleSeats(
	ctx context.Context, caller owner.Caller, o room.Opening, houseCards bool,
) (own []string, hole []observation.Shown, err error) {
	hole = []observation.Shown{}
	var ofHouse []observation.Shown
	for seat, s := range o.Seats {
		if caller.Owner == 0 || !dealtIn(s) {
			continue
		}
		shown := observation.Shown{Seat: seat, Cards: new(o.Cards.Hole(seat))[:]}
		if _, isHouse := house.StyleOf(s.Name); isHouse {
			ofHouse = append(ofHouse, shown)
			continue
		}
		agent, err := r.node.owners.Agent(ctx, s.Name)
		if err != nil {
			return nil, nil, err
		}
		if caller.Owns(agent) {
			own, hole = append(own, s.Name), append(hole, shown)
		} else {
			houseCards = false
		}
	}
	if houseCards {
		hole = append(hole, ofHouse...)
	}
	return own, hole, nil
}

// maxAuditFacts bounds the work for one page, in a Room that went on long after the Agent left.
const maxAuditFacts = 50_000

// Audit returns a page of an Agent's Attempts, for its Owner. The cursor is an Attempt's ID.
func (r *Room) Audit(
	ctx context.Context, caller owner.Caller, name string, after int64, limit int,
) (wire.Page[observation.AuditItem, int64], error) {
	page := wire.Page[observation.AuditItem, int64]{Items: []observation.AuditItem{}}
	agent, err := r.node.ownAgent(ctx, caller, name)
	if err != nil {
		return page, err
	}
	first, err := r.node.journal.FirstSeating(ctx, r.header.ID, agent.ID)
	if first == 0 {
		return page, err
	}
	read := 0
	for f, err := range r.facts(ctx, journal.DealBeforeSeq(max(first, after/journal.IDsPerSeq)), true) {
		switch {
		case err != nil:
			return page, explain(err)
		case f.id() <= after:
			continue
		case f.agent() == agent.Name && len(page.Items) == limit, read == maxAuditFacts:
			page.Next = &after
			return page, nil
		case f.agent() == agent.Name:
			page.Items = append(page.Items, f.auditItem())
		}
		after, read = f.id(), read+1
	}
	return page, nil
}
