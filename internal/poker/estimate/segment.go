package estimate

import (
	"fmt"
	"slices"

	"cardroom/internal/poker/house"
	"cardroom/internal/poker/ranges"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// addStartingValue adds the expected value of the hand before anybody has a card.
func (a *aivat) addStartingValue() {
	const samples = 32
	var sample cardSample
	value := &a.valuers[0]
	value.start(&a.now, a.sum)
	for range samples {
		var out cards.Set
		for seat := range a.record.dealtIn.all {
			sample.holes[seat] = a.rng.Hole(out)
			out |= sample.holes[seat]
		}
		knownCards{}.finishBoard(&sample, out, a.rng)
		a.evaluate(&sample, preflop)
		value.add(&sample, 1.0/samples)
	}
	value.finish()
}

// addHouseDecision adds a segment that ends in each action that a house seat might take, and narrows
// the seat's range by the one that it took. If it had only one, that was not chance, and nothing is added.
func (a *aivat) addHouseDecision(events []observation.Event) (byChance bool, err error) {
	seat := *events[0].Seat
	taken := *events[0].Action
	c := &a.choices
	c.Clear()
	decision := house.NewDecision(a.styles[seat], new(a.replay.Observe(seat)))
	if a.ranged.has(seat) {
		c.Ask(decision, a.now.street == preflop, a.ranges[seat].Holdings)
	} else {
		c.Add(decision.Policy([2]cards.Card(a.record.holes[seat])))
	}
	at := slices.Index(c.Actions, taken)
	if at < 0 {
		return false, a.otherVersionError(seat, taken)
	}
	if len(c.Actions) == 1 {
		return false, nil
	}
	ends := a.ends[:len(c.Actions)]
	for i, action := range c.Actions {
		if i == at {
			ends[i] = a.now.after(events)
			continue
		}
		tr, err := a.replay.Peek(action)
		if err != nil {
			return false, err
		}
		var scratch [8]observation.Event
		ends[i] = a.now.after(observation.AppendEvents(scratch[:0], &tr))
	}
	a.addSegment(seat, ends)
	if !a.ranged.has(seat) {
		return true, nil
	}
	a.ranges[seat].Narrow(c, at)
	if !a.ranges[seat].Has(a.actual.holes[seat]) {
		return false, a.otherVersionError(seat, taken)
	}
	return true, nil
}

func (a *aivat) otherVersionError(seat int, taken holdem.Action) error {
	return fmt.Errorf("house:%s would never %s there, so another version of it played", a.styles[seat], taken.Type)
}

// addSegment adds the expected change in value since the segment began. If a
// house seat decides, the segment has an end for each action that it might take.
// Otherwise the decider is holdem.Nobody, and there is one end.
func (a *aivat) addSegment(decider int, ends []position) {
	lastStreet := a.from.street
	for i := range ends {
		if !ends[i].over {
			lastStreet = max(lastStreet, ends[i].street)
		}
	}
	plan := a.planSamples(decider, ends)
	sample := a.actual
	from := &a.valuers[0]
	from.start(&a.from, a.sum)
	to := a.valuers[1 : 1+len(ends)]
	for i := range ends {
		to[i].start(&ends[i], a.sum)
	}
	for i := range plan.samples {
		out, probability := a.sampleRanges(&sample, decider, plan.fraction(i))
		share := plan.share(i, probability)
		if share == 0 {
			continue
		}
		a.sampleRest(&sample, out)
		a.evaluate(&sample, lastStreet)
		from.add(&sample, -share)
		for end := range to {
			if probability[end] > 0 {
				to[end].add(&sample, share*float64(probability[end]))
			}
		}
	}
	from.finish()
	for end := range to {
		to[end].finish()
	}
}

// evaluate fills in the strengths and the grades that the value function reads
// of a sample: those of the segment's streets, and of the river.
func (a *aivat) evaluate(sample *cardSample, lastStreet int) {
	sample.rank(a.from.live)
	for street := a.from.street; street <= min(lastStreet, turn); street++ {
		sample.gradeOn(a.from.live, street)
	}
	sample.gradeOn(a.from.live, river)
}

// oneEnd is the probabilities of the ends of a segment that has only one.
var oneEnd = ranges.Mix{1}

// sampleRest draws the hidden cards that no range speaks for, and the rest of the board.
func (a *aivat) sampleRest(into *cardSample, out cards.Set) {
	for seat := range (a.hidden &^ a.ranged).all {
		into.holes[seat] = a.rng.Hole(out)
		out |= into.holes[seat]
	}
	a.known.finishBoard(into, out, a.rng)
}

// sampleRanges draws a holding from each range, and returns the probabilities of the decider's actions with its own.
// One of them is taken at the given fraction of its range, so that the caller can stratify its draws. If two
// holdings share a card then all are drawn again, which avoids bias.
func (a *aivat) sampleRanges(into *cardSample, decider int, fraction float64) (out cards.Set, probability *ranges.Mix) {
	probability = &oneEnd
	if decider != holdem.Nobody {
		probability = &a.choices.Mixes[0]
	}
	stratified := a.ranged.first()
	if decider != holdem.Nobody && a.ranged.has(decider) {
		stratified = decider
	}
drawing:
	for {
		out = a.known.out
		for seat := range a.ranged.all {
			at := fraction
			if seat != stratified {
				at = a.rng.Fraction()
			}
			h := a.ranges[seat].At(at)
			if h.Set&out != 0 {
				fraction = a.rng.Fraction()
				continue drawing
			}
			into.holes[seat] = h.Set
			out |= h.Set
			if seat == decider {
				probability = &a.choices.Mixes[h.Mix]
			}
		}
		return out, probability
	}
}
