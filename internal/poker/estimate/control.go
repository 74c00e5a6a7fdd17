package estimate

import (
	"fmt"
	"sync"

	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// walk computes the control-variate estimate of one hand.
//
// For any value function that equals the payout once a hand is over, a seat's
// winnings are the value at the start plus the change at every step. Cut the
// hand into legs, each ending where luck comes in: at a house decision, or where
// cards are dealt. Then replace each leg's change by its expectation over that
// luck and over the cards that the house may be holding. A conditional
// expectation has the mean of what it replaces, so the sum stays unbiased
// whatever the value function; a good one only makes it quieter. This is AIVAT
// (arXiv 1612.06915) with its terms regrouped, so that each can be sampled.
type walk struct {
	*story
	dice     *dice
	bigBlind int64
	table    *room.Table
	view     *observation.View
	house    seats
	hidden   seats // the house's live seats, whose cards are imagined
	ranges   [room.MaxSeats]handRange
	known    knowledge
	actual   world
	now      position
	from     position // where the leg began
	sum      valuation
}

// walks saves making the ranges anew for each hand.
var walks = sync.Pool{New: func() any { return new(walk) }}

func control(rules room.Rules, s *story, dice *dice, sum valuation) (chips, error) {
	w := walks.Get().(*walk)
	defer walks.Put(w)
	*w = walk{story: s, dice: dice, bigBlind: rules.BigBlind, ranges: w.ranges, actual: s.world(), sum: sum}
	if err := w.start(rules); err != nil {
		return chips{}, err
	}
	for i := range s.hand.Events {
		if e := &s.hand.Events[i]; e.Type == holdem.Acted {
			if err := w.step(*e.Seat, *e.Action); err != nil {
				return chips{}, err
			}
		}
	}
	// The last step is from the value to the payout, which differ by odd chips.
	w.actual.rank(w.now.live)
	w.sum.add(&w.now, &w.actual, -1)
	for seat := range s.dealtIn.all {
		w.sum.chips[seat] += float64(s.net[seat])
	}
	return w.sum.chips, nil
}

func (w *walk) start(rules room.Rules) error {
	for seat := range w.dealtIn.all {
		if w.holes[seat] == nil {
			return fmt.Errorf("the cards of seat %d are not known", seat)
		}
		if _, ok := house.StyleOf(w.names[seat]); ok {
			w.house = w.house.with(seat)
		} else {
			w.known.out |= w.actual.holes[seat]
		}
	}
	w.hidden = w.house
	for seat := range w.house.all {
		style, _ := house.StyleOf(w.names[seat])
		w.ranges[seat].reset(style, w.known.out)
	}
	table, deal := Reopen(rules, w.hand)
	w.table, w.view = table, observation.NewView(rules, false)
	w.view.Follow(&deal)
	w.now = startingPosition(rules, w.story).after(&deal)
	w.from = w.now
	w.firstLeg()
	return nil
}

// Reopen returns the table at the start of a hand with every seat's cards, and its Deal.
func Reopen(rules room.Rules, hand *observation.Hand) (*room.Table, room.Transition) {
	started := &hand.Events[0]
	o := room.Opening{Seq: started.Seq, Version: started.Version, Hand: started.Hand, Button: *started.Button}
	o.Seats = make([]room.Seat, rules.Seats)
	for _, seat := range started.Seats {
		o.Seats[seat.Seat] = room.Seat{Name: seat.Agent, Stack: seat.Stack, SittingOut: seat.Status != observation.Active}
	}
	for _, hole := range hand.Hole {
		copy(o.Cards[2*hole.Seat:], hole.Cards)
	}
	board := o.Cards[2*room.MaxSeats:]
	for i := range hand.Events {
		if e := &hand.Events[i]; e.Type == holdem.BoardDealt {
			board = board[copy(board, e.Cards):]
		}
	}
	return room.Open(rules, o)
}

// step follows one action, and settles the leg if it ends there.
func (w *walk) step(seat int, action holdem.Action) error {
	byHouse, street := w.house.has(seat), w.now.street
	if byHouse {
		if err := w.houseLeg(seat, action); err != nil {
			return err
		}
	} else {
		w.now.manner[seat] = w.now.manner[seat].after(action.Type, gradeOf(w.actual.holes[seat], w.actual.board[street]))
	}
	tr, err := w.table.Apply(room.Command{Verb: room.Act, Seat: seat, Action: action})
	if err != nil {
		return err
	}
	w.view.Follow(&tr)
	w.now = w.now.after(&tr)
	dealt := w.now.street > street
	if !byHouse && !dealt && !w.now.over {
		return nil // an Agent's choice is not luck, so the leg goes on
	}
	if !byHouse {
		w.leg(holdem.Nobody, []position{w.now})
	}
	w.from = w.now
	if dealt && !w.now.over {
		w.known.shown = w.now.street + 2
		w.reveal(w.actual.board[w.now.street])
	}
	return nil
}

// rangeLimit is the most holdings that a range keeps once there is a board.
const rangeLimit = 250

// reveal makes some cards certain.
func (w *walk) reveal(out cards.Set) {
	w.known.out |= out
	for seat := range w.hidden.all {
		if w.ranges[seat].drop(out); w.known.shown > 0 {
			w.ranges[seat].thin(rangeLimit/w.hidden.count(), w.actual.holes[seat])
		}
	}
}
