package estimate

import (
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// firstLeg adds the value of the hand before anybody has a card.
func (w *walk) firstLeg() {
	const worlds = 48
	var imagined world
	for range worlds {
		var out cards.Set
		for seat := range w.dealtIn.all {
			first := w.dice.card(out)
			imagined.holes[seat] = first | w.dice.card(out|first)
			out |= imagined.holes[seat]
		}
		knowledge{}.finishBoard(&imagined, out, w.dice)
		w.study(&imagined, preflop)
		w.sum.add(&w.now, &imagined, 1.0/worlds)
	}
}

// houseLeg settles a leg that ends in each action that a house seat might take,
// and then learns from the one that it took.
func (w *walk) houseLeg(seat int, taken holdem.Action) error {
	actions := w.ranges[seat].consider(w.view.Observe(observation.PrivateOf(w.table, seat)))
	ends := make([]position, len(actions))
	for i, action := range actions {
		table := *w.table
		tr, err := table.Apply(room.Command{Verb: room.Act, Seat: seat, Action: action})
		if err != nil {
			return err
		}
		ends[i] = w.now.after(&tr)
	}
	w.leg(seat, ends)
	if err := w.ranges[seat].narrow(actions, taken, w.actual.holes[seat]); err != nil {
		return err
	}
	if taken.Type == holdem.Fold {
		w.hidden = w.hidden.without(seat)
		w.reveal(w.actual.holes[seat])
	}
	return nil
}

// leg adds the expected change in value from where the leg began. It has one
// end, or one for each action that the deciding house seat has odds for.
func (w *walk) leg(decider int, ends []position) {
	most, street := w.from.most, w.from.street
	for i := range ends {
		if most = max(most, ends[i].most); !ends[i].over {
			street = max(street, ends[i].street)
		}
	}
	// The more chips a leg can move, the more worlds it gets.
	worlds := int(48+8*min(most/w.bigBlind, 100)) / max(1, w.from.live.count()-1)
	share, offset, imagined := 1/float64(worlds), w.dice.fraction(), w.actual
	for i := range worlds {
		odds := w.imagine(&imagined, decider, (float64(i)+offset)*share)
		w.study(&imagined, street)
		w.sum.add(&w.from, &imagined, -share)
		for end := range ends {
			if odds[end] > 0 {
				w.sum.add(&ends[end], &imagined, share*float64(odds[end]))
			}
		}
	}
}

// study works out what the value function reads of a world, in a leg that ends on some street.
func (w *walk) study(imagined *world, end int) {
	imagined.rank(w.from.live)
	for street := w.from.street; street <= river; street++ {
		if street <= end || street == river {
			imagined.judge(w.from.live, street)
		}
	}
}

var certainly = [maxOptions]float32{1}

// imagine draws a world that fits all that has happened, and returns the odds of
// the decider's actions in it. The fraction spreads a leg's draws evenly through
// one range. Holdings that clash are all drawn again, which keeps the draw exact.
func (w *walk) imagine(imagined *world, decider int, fraction float64) *[maxOptions]float32 {
	spread := decider
	if decider == holdem.Nobody {
		spread = w.hidden.first()
	}
drawing:
	for ; ; fraction = w.dice.fraction() {
		odds, out := &certainly, w.known.out
		for seat := range w.hidden.all {
			at := fraction
			if seat != spread {
				at = w.dice.fraction()
			}
			h := w.ranges[seat].at(at)
			if h.set&out != 0 {
				continue drawing
			}
			if imagined.holes[seat], out = h.set, out|h.set; seat == decider {
				odds = &h.odds
			}
		}
		w.known.finishBoard(imagined, out, w.dice)
		return odds
	}
}
