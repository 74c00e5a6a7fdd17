package estimate

import (
	"fmt"
	"sync"

	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/internal/poker/ranges"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// aivat computes the control-variate estimate of one hand.
//
// Take any value function that equals the payout once a hand is over. A seat's
// winnings are then the value at the start, plus the change in value at every
// step. Cut the hand into segments that each end at a chance event, which is a
// deal of cards or a decision of the house, whose strategy is known. Replace each
// segment's change by its expectation over that event and over the cards that
// the house may hold. A conditional expectation has the same mean as what it
// replaces, so the sum is unbiased for any value function. A better function
// only lowers the variance.
//
// This is AIVAT (arXiv 1612.06915), with its terms regrouped so that each can be sampled.
type aivat struct {
	record   *handRecord
	rng      *ranges.RNG
	bigBlind int64
	replay   *playout.Hand
	hidden   seats // the house's live seats, whose cards are sampled
	ranged   seats // those of them whose actions tell of their cards; the others may hold any two
	styles   [room.MaxSeats]string
	choices  ranges.Choices
	ranges   [room.MaxSeats]ranges.Range
	known    knownCards
	actual   cardSample // the cards that were really dealt
	now      position
	from     position // where the current segment began
	sum      *valuation
	ends     [house.MaxOptions]position // of the current segment
	valuers  [1 + house.MaxOptions]valuer
}

// aivatPool reuses the memory of the ranges from one hand to the next.
var aivatPool = sync.Pool{New: func() any { return new(aivat) }}

// controlVariate adds to sum what turns each seat's winnings in a hand into its estimate.
func controlVariate(rules room.Rules, record *handRecord, deal int64, sum *valuation) error {
	a := aivatPool.Get().(*aivat)
	defer aivatPool.Put(a)
	*a = aivat{
		record: record, rng: ranges.NewRNG(deal, ranges.SegmentStream), bigBlind: rules.BigBlind, actual: record.actualCards(),
		sum: sum, ranges: a.ranges, choices: a.choices,
	}
	dealt, rest := cutAtAction(record.hand.Events)
	if err := a.start(rules, dealt); err != nil {
		return err
	}
	for len(rest) > 0 {
		var turn []observation.Event
		turn, rest = cutAtAction(rest)
		if err := a.step(turn); err != nil {
			return err
		}
	}
	// The last step is from the value to the payout, which differ by odd chips.
	a.actual.rank(a.now.live)
	end := &a.valuers[0]
	end.start(&a.now, sum)
	end.add(&a.actual, -1)
	end.finish()
	return nil
}

// cutAtAction splits the events before the next action that is not the very first event.
func cutAtAction(events []observation.Event) (before, rest []observation.Event) {
	i := 1
	for i < len(events) && events[i].Type != holdem.Acted {
		i++
	}
	return events[:i], events[i:]
}

func (a *aivat) start(rules room.Rules, dealt []observation.Event) error {
	for seat := range a.record.dealtIn.all {
		if a.record.holes[seat] == nil {
			return fmt.Errorf("the cards of seat %d are not known", seat)
		}
		if style, ok := house.StyleOf(a.record.names[seat]); ok {
			a.styles[seat] = style
			a.hidden = a.hidden.with(seat)
		} else {
			a.known.out |= a.actual.holes[seat]
		}
	}
	for seat := range a.hidden.all {
		if !house.IgnoresCards(a.styles[seat]) {
			a.ranged = a.ranged.with(seat)
			a.ranges[seat].Reset(a.known.out)
		}
	}
	a.replay, _ = playout.Reopen(rules, a.record.hand)
	a.now = startingPosition(rules, a.record).after(dealt)
	a.from = a.now
	a.addStartingValue()
	return nil
}

// step follows an action and the events that it led to, and adds the segment if it ends there.
func (a *aivat) step(events []observation.Event) error {
	acted := &events[0]
	seat := *acted.Seat
	street := a.now.street
	byChance := false
	if a.now.house.has(seat) {
		var err error
		byChance, err = a.addHouseDecision(events)
		if err != nil {
			return err
		}
	} else {
		held := gradeOf(a.actual.holes[seat], a.actual.board[street])
		a.now.playStyle[seat] = a.now.playStyle[seat].after(acted.Action.Type, held)
	}
	if _, err := a.replay.Replay(acted); err != nil {
		return err
	}
	a.now = a.now.after(events)
	dealt := a.now.street > street
	showsCards := a.hidden.has(seat) && acted.Action.Type == holdem.Fold
	if !byChance && !dealt && !showsCards && !a.now.over {
		return nil // Neither an Agent's choice nor the house's only one is a chance event, so the segment goes on.
	}
	if !byChance {
		a.addSegment(holdem.Nobody, append(a.ends[:0], a.now))
	}
	a.from = a.now
	if showsCards && !a.now.over {
		a.hidden = a.hidden.without(seat)
		a.ranged = a.ranged.without(seat)
		a.reveal(a.actual.holes[seat])
	}
	if dealt && !a.now.over {
		a.known.shown = a.now.street + 2
		a.reveal(a.actual.board[a.now.street])
	}
	return nil
}

// rangeLimit is the most holdings that the ranges keep in all, once there is a board.
const rangeLimit = 250

// reveal makes some cards known, and takes them out of every range.
func (a *aivat) reveal(out cards.Set) {
	a.known.out |= out
	for seat := range a.ranged.all {
		a.ranges[seat].Drop(out)
		if a.known.shown > 0 {
			a.ranges[seat].Thin(rangeLimit/a.hidden.count(), a.actual.holes[seat])
		}
	}
}
