package estimate

import "slices"

const curvePoints = 200

// progress is where a player stood after some sample.
type progress struct {
	Net      int64
	Headline summary
}

// player is one player's samples so far and their curve, in constant space.
type player struct {
	Tally    tally
	Net      int64
	Forfeits int64
	Curve    []progress
	Halvings int // The curve has a point for every 2^Halvings samples.
}

// entry is one sample of a player, ready to be summed.
type entry struct {
	net      int64
	forfeits int64
	values   estimates
}

// include adds some more hands, which make up a share of the sample.
func (e *entry) include(part entry, share float64) {
	e.net += part.net
	e.forfeits += part.forfeits
	for i, value := range part.values {
		e.values[i] += share * value
	}
}

func (p *player) add(m *method, e entry, reach float64) {
	p.Net += e.net
	p.Forfeits += e.forfeits
	p.Tally.add(m, e.values, reach)
	if !p.onCurve(p.Tally.samples()) {
		return
	}
	p.Curve = append(p.Curve, p.now(m))
	if len(p.Curve) == curvePoints {
		p.Halvings++
		p.Curve = slices.DeleteFunc(p.Curve, func(at progress) bool { return !p.onCurve(int64(at.Headline.N)) })
	}
}

func (p *player) onCurve(samples int64) bool { return samples%(1<<p.Halvings) == 0 }

func (p *player) now(m *method) progress {
	return progress{Net: p.Net, Headline: p.Tally.summaryWithinLives(m, m.headline)}
}

func (p *player) result(m *method, name string) Result {
	return Result{
		Name: name, Estimate: p.Tally.estimate(m, m.headline), Verdict: p.Tally.verdict(m), HandsNeeded: p.Tally.handsNeeded(m),
		Played: p.Tally.samples() * m.hands, Net: p.Net, Forfeits: p.Forfeits, Estimates: p.Tally.estimates(m),
		Curve: p.curve(m),
	}
}

// curve gives every point the allowance for lives and seatings that all the samples call for. A point's own
// would rest on the two or three lives that there were by then, and would swell and shrink by chance.
func (p *player) curve(m *method) []Point {
	excess := p.Tally.summary(m, m.headline).Excess
	var points []Point
	for _, at := range p.Curve {
		points = append(points, at.point(m, excess))
	}
	if !p.onCurve(p.Tally.samples()) {
		points = append(points, p.now(m).point(m, excess))
	}
	return points
}

func (at progress) point(m *method, excess float64) Point {
	at.Headline.Excess = excess
	hands := at.Headline.N * float64(m.hands)
	point := Point{Hands: int64(hands), Won: float64(at.Net) / m.bigBlind, Estimated: at.Headline.Mean * hands}
	point.Low, point.High = at.Headline.interval(m.rule, hands)
	return point
}

// winnings is a player's total over the hands of one sample.
type winnings struct {
	net      int64
	forfeits int64
	sample   sample
}

// winningsOf adds up an entrant's seats over the rotations of a deal, of which the raw estimate uses one.
func winningsOf(entrant int, seatings []Seating, hands []Values, rawRotation int, bigBlind float64) winnings {
	var won winnings
	var terms [termCount]int64
	for rotation, hand := range hands {
		seat := seatings[rotation][entrant]
		own := &hand.seats[seat]
		won.net += own.net
		for i := range terms {
			terms[i] += own.terms[i]
		}
		if hand.timedOut.has(seat) {
			won.forfeits++
		}
		if rotation == rawRotation {
			won.sample.raw = float64(own.net) / bigBlind
		}
	}
	count := float64(len(hands))
	won.sample.won = float64(won.net) / (bigBlind * count)
	unit := 1 / (termUnits * count)
	for i := range terms {
		won.sample.terms[i] = float64(terms[i]) * unit
	}
	return won
}

// mostWagered is the most that a seat bet or won in any of the hands, in big blinds.
func mostWagered(hands []Values, bigBlind float64) float64 {
	var most int64
	for _, hand := range hands {
		most = max(most, hand.wagered)
	}
	return float64(most) / bigBlind
}

func withhold(results []Result) {
	for i := range results {
		results[i].Verdict = Withheld
		results[i].HandsNeeded = nil
	}
}

// tooManyForfeits reports whether the forfeits are more than a percentage of the hands.
func tooManyForfeits(forfeits, hands int64, percent float64) bool {
	return 100*float64(forfeits) > percent*float64(hands)
}
