package estimate

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const curvePoints = 200

// method is what all the players of a match or a Room are measured by.
type method struct {
	estimators []Estimator
	headline   Estimator
	rule       intervalRule // for the headline's interval
	rotations  int64
	bigBlind   float64
}

// progress is where a player stood after some sample.
type progress struct {
	net      int64
	headline moments
}

// player is one player's samples so far, in constant space.
type player struct {
	*method
	name     string
	moments  map[Estimator]*moments
	net      int64
	forfeits int64
	notes    map[Estimator]string
	curve    []progress
	stride   int64 // samples between the curve's points
}

func newPlayer(name string, m *method) *player {
	p := &player{method: m, name: name, moments: map[Estimator]*moments{}, notes: map[Estimator]string{}, stride: 1}
	for _, e := range m.estimators {
		p.moments[e] = &moments{}
	}
	return p
}

// add takes in one sample: the player's outcome in each rotation of a deal.
func (p *player) add(rotations ...Outcome) {
	var net int64
	var allIn, controlled float64
	for _, o := range rotations {
		net += o.Net
		allIn += o.AllIn
		controlled += o.Controlled
		if o.TimedOut {
			p.forfeits++
		}
	}
	p.net += net
	perHand := 1 / (p.bigBlind * float64(len(rotations)))
	for estimator, m := range p.moments {
		switch estimator {
		case Raw:
			m.add(float64(rotations[0].Net) / p.bigBlind)
		case Duplicate:
			m.add(float64(net) * perHand)
		case AllIn:
			m.add(allIn * perHand)
		case ControlVariate:
			m.add(controlled * perHand)
		}
	}
	p.extendCurve()
}

// extendCurve adds a point to the curve, which drops every other point whenever it is full.
func (p *player) extendCurve() {
	now := p.now()
	if int64(now.headline.n)%p.stride != 0 {
		return
	}
	p.curve = append(p.curve, now)
	if len(p.curve) == curvePoints {
		p.stride *= 2
		p.curve = slices.DeleteFunc(p.curve, func(at progress) bool { return int64(at.headline.n)%p.stride != 0 })
	}
}

func (p *player) now() progress { return progress{net: p.net, headline: *p.moments[p.headline]} }

func (p *player) result() Result {
	headline := p.moments[p.headline]
	result := Result{
		Name: p.name, Estimate: p.estimate(p.headline), Verdict: headline.verdict(p.rule),
		Played: int64(headline.n) * p.rotations, Net: p.net, Forfeits: p.forfeits,
	}
	if more, ok := headline.samplesNeeded(p.rule); ok {
		result.HandsNeeded = new(roundUp(more * float64(p.rotations)))
	}
	for _, e := range p.estimators {
		result.Estimates = append(result.Estimates, p.estimate(e))
	}
	for _, at := range p.curve {
		result.Curve = append(result.Curve, p.point(at))
	}
	if int64(headline.n)%p.stride != 0 {
		result.Curve = append(result.Curve, p.point(p.now()))
	}
	return result
}

func (p *player) estimate(estimator Estimator) Estimate {
	m := p.moments[estimator]
	rule := intervalRule(studentInterval{})
	hands := p.rotations
	if estimator == p.headline {
		rule = p.rule
	}
	if estimator == Raw {
		hands = 1
	}
	e := Estimate{
		Estimator: estimator, BBPer100: 100 * m.mean, Hands: int64(m.n) * hands, Samples: int64(m.n),
		Deviation: math.Sqrt(m.variance() * float64(hands)), Note: p.notes[estimator],
	}
	e.Low, e.High = m.interval(rule, 100)
	if e.Low == nil {
		tooFew := fmt.Sprintf("too few hands for an interval: it takes %d", MinSamples*p.rotations)
		e.Note = strings.TrimSuffix(tooFew+"; "+e.Note, "; ")
	}
	return e
}

func (p *player) point(at progress) Point {
	hands := at.headline.n * float64(p.rotations)
	point := Point{Hands: int64(hands), Won: float64(at.net) / p.bigBlind, Estimated: at.headline.mean * hands}
	point.Low, point.High = at.headline.interval(p.rule, hands)
	return point
}

// roundUp keeps two significant digits, since a forecast is no more precise than that.
func roundUp(x float64) int64 {
	unit := math.Pow10(max(0, int(math.Log10(max(x, 1)))-1))
	return int64(math.Ceil(x/unit) * unit)
}
