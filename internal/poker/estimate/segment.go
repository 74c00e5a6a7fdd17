package estimate

import (
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// addStartingValue adds the expected value of the hand before anybody has a card.
func (a *aivat) addStartingValue() {
	const samples = 48
	var sample cardSample
	for range samples {
		var out cards.Set
		for seat := range a.record.dealtIn.all {
			first := a.rng.card(out)
			sample.holes[seat] = first | a.rng.card(out|first)
			out |= sample.holes[seat]
		}
		knownCards{}.finishBoard(&sample, out, a.rng)
		a.evaluate(&sample, preflop)
		a.sum.add(&a.now, &sample, 1.0/samples)
	}
}

// addHouseDecision adds a segment that ends in each action that a house seat
// might take. It then narrows the seat's range by the action that it took.
func (a *aivat) addHouseDecision(seat int, taken holdem.Action) error {
	actions := a.ranges[seat].askPolicy(a.replay.Observe(seat))
	ends := make([]position, len(actions))
	for i, action := range actions {
		tr, err := a.replay.Peek(action)
		if err != nil {
			return err
		}
		ends[i] = a.now.after(&tr)
	}
	a.addSegment(seat, ends)
	if err := a.ranges[seat].narrow(actions, taken, a.actual.holes[seat]); err != nil {
		return err
	}
	if taken.Type == holdem.Fold {
		a.hidden = a.hidden.without(seat)
		a.reveal(a.actual.holes[seat])
	}
	return nil
}

// addSegment adds the expected change in value since the segment began. If a
// house seat decides, the segment has an end for each action that it might take.
// Otherwise the decider is holdem.Nobody, and there is one end.
func (a *aivat) addSegment(decider int, ends []position) {
	mostPut := a.from.mostPut
	lastStreet := a.from.street
	for i := range ends {
		mostPut = max(mostPut, ends[i].mostPut)
		if !ends[i].over {
			lastStreet = max(lastStreet, ends[i].street)
		}
	}
	// The more chips a segment can move, the more samples it gets.
	samples := int(48+8*min(mostPut/a.bigBlind, 100)) / max(1, a.from.live.count()-1)
	share := 1 / float64(samples)
	offset := a.rng.fraction()
	sample := a.actual
	for i := range samples {
		probability := a.sample(&sample, decider, (float64(i)+offset)*share)
		a.evaluate(&sample, lastStreet)
		a.sum.add(&a.from, &sample, -share)
		for end := range ends {
			if probability[end] > 0 {
				a.sum.add(&ends[end], &sample, share*float64(probability[end]))
			}
		}
	}
}

// evaluate fills in the strengths and the grades that the value function reads
// of a sample: those of the segment's streets, and of the river.
func (a *aivat) evaluate(sample *cardSample, lastStreet int) {
	sample.rank(a.from.live)
	for street := a.from.street; street <= river; street++ {
		if street <= lastStreet || street == river {
			sample.gradeOn(a.from.live, street)
		}
	}
}

// oneEnd is the probabilities of the ends of a segment that has only one.
var oneEnd = [maxOptions]float32{1}

// sample draws hidden cards that fit all that has happened, and returns the
// probabilities of the decider's actions with those cards. One seat's holding is
// taken at the given fraction of its range, so that the caller can stratify its
// draws. If two holdings share a card then all are drawn again, which avoids bias.
func (a *aivat) sample(into *cardSample, decider int, fraction float64) *[maxOptions]float32 {
	stratified := decider
	if decider == holdem.Nobody {
		stratified = a.hidden.first()
	}
drawing:
	for {
		probability := &oneEnd
		out := a.known.out
		for seat := range a.hidden.all {
			at := fraction
			if seat != stratified {
				at = a.rng.fraction()
			}
			h := a.ranges[seat].at(at)
			if h.set&out != 0 {
				fraction = a.rng.fraction()
				continue drawing
			}
			into.holes[seat] = h.set
			out |= h.set
			if seat == decider {
				probability = &h.probability
			}
		}
		a.known.finishBoard(into, out, a.rng)
		return probability
	}
}
