package probe

import (
	"context"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/internal/poker/ranges"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

// outcome is what a probe keeps of one hand.
type outcome struct {
	values estimate.Values
	played played
}

// table is one hand between the responder and the entrant.
type table struct {
	plan      *Plan
	seed      cards.Seed
	hand      *playout.Hand
	entrant   Entrant
	responder responder
	ownSeat   int // the responder's
}

// deal seats the responder in the given seat, and the entrant in the other.
func (p *Plan) deal(number int64, seat int, entrant Entrant) *table {
	t := &table{plan: p, seed: cards.Derive(p.Seed, number), entrant: entrant, ownSeat: seat}
	t.responder.waits = p.From == FromTurn
	t.responder.belief = belief{oracle: entrant, samples: p.Samples, rng: ranges.NewRNG(number, ranges.ProbeStream)}

	name := p.Entrant
	if p.House != "" {
		name = house.Name(p.House, 1) // The scorer knows a house player by its name.
	}
	opening := room.Opening{
		Hand: number, Version: number * versionsPerHand, Button: int(number % seats),
		Seats: make([]room.Seat, seats), Cards: room.CardsFrom(t.seed),
	}
	opening.Seats[seat] = room.Seat{Name: ResponderName, Stack: p.Rules.Stack}
	opening.Seats[1-seat] = room.Seat{Name: name, Stack: p.Rules.Stack}
	t.hand = playout.Record(p.Rules, opening)
	return t
}

// versionsPerHand is more than a hand can take, so that a program sees the version only rise.
const versionsPerHand = 2 * room.ActionLimit

// play finishes the hand and scores it.
func (t *table) play(ctx context.Context) (outcome, error) {
	for !t.hand.Over() {
		move := t.entrantMoves
		if t.hand.ToAct() == t.ownSeat {
			move = t.responderMoves
		}
		if _, err := move(ctx); err != nil {
			return outcome{}, err
		}
	}
	if err := t.entrant.See(ctx, new(t.entrantsView())); err != nil {
		return outcome{}, err
	}
	record := t.hand.Recorded()
	values, err := estimate.Scorer{Rules: t.plan.Rules}.Score(record, record.Hand)
	return outcome{values: values, played: lineOf(new(t.hand.Observe(t.ownSeat)), t.responder.firstRaise)}, err
}

func (t *table) entrantsView() observation.Observation {
	o := t.hand.Observe(1 - t.ownSeat)
	if t.plan.Blind {
		o.Blind = nil
	}
	return o
}

func (t *table) responderMoves(ctx context.Context) (room.Transition, error) {
	action, err := t.responder.decide(ctx, t.hand, new(t.hand.Observe(t.ownSeat)))
	if err != nil {
		return room.Transition{}, err
	}
	return t.hand.Act(action)
}

func (t *table) entrantMoves(ctx context.Context) (room.Transition, error) {
	turn := t.entrantsView()
	action, err := t.entrant.Act(ctx, &turn, t.seed)
	if err != nil {
		return room.Transition{}, err
	}
	if action == nil { // A forfeit says nothing of its cards.
		return t.hand.TimeOut()
	}
	t.responder.actions = append(t.responder.actions, pastAction{turn: withoutCards(turn), action: *action})
	return t.hand.Act(*action)
}
