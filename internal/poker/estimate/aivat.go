package estimate

import (
	"fmt"
	"sync"

	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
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
	rng      *rng
	bigBlind int64
	replay   *playout.Hand
	house    seats
	hidden   seats // the house's live seats, whose cards are sampled
	ranges   [room.MaxSeats]handRange
	known    knownCards
	actual   cardSample // the cards that were really dealt
	now      position
	from     position // where the current segment began
	sum      valuation
}

// aivatPool reuses the memory of the ranges from one hand to the next.
var aivatPool = sync.Pool{New: func() any { return new(aivat) }}

// controlVariate adds to sum what turns each seat's winnings in a hand into its estimate.
func controlVariate(rules room.Rules, record *handRecord, deal int64, sum valuation) (valuation, error) {
	a := aivatPool.Get().(*aivat)
	defer aivatPool.Put(a)
	*a = aivat{record: record, rng: newRNG(deal, segmentStream), bigBlind: rules.BigBlind, ranges: a.ranges, actual: record.actualCards(), sum: sum}
	if err := a.start(rules); err != nil {
		return sum, err
	}
	for i := range record.hand.Events {
		e := &record.hand.Events[i]
		if e.Type != holdem.Acted {
			continue
		}
		if err := a.step(e); err != nil {
			return sum, err
		}
	}
	// The last step is from the value to the payout, which differ by odd chips.
	a.actual.rank(a.now.live)
	a.sum.add(&a.now, &a.actual, -1)
	return a.sum, nil
}

func (a *aivat) start(rules room.Rules) error {
	for seat := range a.record.dealtIn.all {
		if a.record.holes[seat] == nil {
			return fmt.Errorf("the cards of seat %d are not known", seat)
		}
		if _, ok := house.StyleOf(a.record.names[seat]); ok {
			a.house = a.house.with(seat)
		} else {
			a.known.out |= a.actual.holes[seat]
		}
	}
	a.hidden = a.house
	for seat := range a.house.all {
		style, _ := house.StyleOf(a.record.names[seat])
		a.ranges[seat].reset(style, a.known.out)
	}
	replay, dealt := playout.Reopen(rules, a.record.hand)
	a.replay = replay
	a.now = startingPosition(rules, a.record).after(&dealt)
	a.from = a.now
	a.addStartingValue()
	return nil
}

// step follows one acted event, and adds the segment if it ends there.
func (a *aivat) step(acted *observation.Event) error {
	seat := *acted.Seat
	street := a.now.street
	byHouse := a.house.has(seat)
	if byHouse {
		if err := a.addHouseDecision(seat, *acted.Action); err != nil {
			return err
		}
	} else {
		held := gradeOf(a.actual.holes[seat], a.actual.board[street])
		a.now.playStyle[seat] = a.now.playStyle[seat].after(acted.Action.Type, held)
	}
	tr, err := a.replay.Replay(acted)
	if err != nil {
		return err
	}
	a.now = a.now.after(&tr)
	dealt := a.now.street > street
	if !byHouse && !dealt && !a.now.over {
		return nil // An Agent's choice is not a chance event, so the segment goes on.
	}
	if !byHouse {
		a.addSegment(holdem.Nobody, []position{a.now})
	}
	a.from = a.now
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
	for seat := range a.hidden.all {
		a.ranges[seat].drop(out)
		if a.known.shown > 0 {
			a.ranges[seat].thin(rangeLimit/a.hidden.count(), a.actual.holes[seat])
		}
	}
}
