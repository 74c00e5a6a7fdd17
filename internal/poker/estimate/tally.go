package estimate

import (
	"fmt"
	"math"
	"slices"

	"cardroom/room"
)

// minRounds is the fewest rounds of drawn seatings that get an interval.
const minRounds = 2

// method is what all the figures of a match, a comparison or a Room are measured by.
type method struct {
	estimators []Estimator
	headline   Estimator
	rule       intervalRule // for the headline's interval
	hands      int64        // in one sample
	rawHands   int64        // how many of those the raw estimate uses
	roundDeals int64        // 0 unless seatings are drawn
	lifeDeals  int64        // 0 unless a program plays
	bigBlind   float64
	floor      stackFloor
}

// headsUpMethod is the method for one pair of players, who play each deal from both seats.
func headsUpMethod(rules room.Rules, headline Estimator, lifeDeals int64) method {
	return method{
		estimators: Estimators(),
		headline:   headline,
		rule:       studentInterval{},
		hands:      2,
		rawHands:   1,
		lifeDeals:  lifeDeals,
		bigBlind:   float64(rules.BigBlind),
		floor:      floorOver(rules, 2),
	}
}

// paired is the method for the difference between two players, which a pot between them moves twice as far.
func (m method) paired() *method {
	m.floor.Reach *= 2
	return &m
}

// mayStop reports whether play may stop early after a number of deals. Part of a
// life would misjudge a program that learns, so that is only at the end of one.
func (m *method) mayStop(deals int64) bool {
	return deals%max(m.lifeDeals, 1) == 0 && deals%max(m.roundDeals, 1) == 0
}

// tally is one figure's samples so far, by every estimator.
type tally struct {
	Series [estimatorCount]series
	Reach  float64 // how far one large pot could move a sample
}

func (t *tally) add(m *method, values estimates, reach float64) {
	t.Reach = max(t.Reach, reach)
	for i, x := range values {
		t.Series[i].add(m, x)
	}
}

func (t *tally) samples() int64 { return int64(t.Series[0].All.Count) }

func (t *tally) summary(m *method, estimator Estimator) summary {
	s := t.summaryWithinLives(m, estimator)
	// Lives differ by the same amount under every estimator, and the least noisy one shows it best.
	best := t.summaryWithinLives(m, Regression)
	s.Excess += t.Series[Regression.index()].lifeExcess(best.padded(fixedPadding))
	return s
}

func (t *tally) summaryWithinLives(m *method, estimator Estimator) summary {
	return t.Series[estimator.index()].summary(m, t.Reach)
}

func (m *method) minSamples() int64 { return max(MinSamples, minRounds*m.roundDeals) }

func (t *tally) verdict(m *method) Verdict { return t.summary(m, m.headline).verdict(m.rule) }

func (t *tally) estimate(m *method, estimator Estimator) Estimate {
	s := t.summary(m, estimator)
	rule := intervalRule(studentInterval{})
	if estimator == m.headline {
		rule = m.rule
	}
	hands := m.hands
	if estimator == Raw {
		hands = m.rawHands
	}
	e := Estimate{
		Estimator: estimator, BBPer100: 100 * s.Mean, Hands: t.samples() * hands, Samples: t.samples(),
		Deviation: math.Sqrt(s.Variance * float64(hands)),
	}
	e.Low, e.High = s.interval(rule, 100)
	switch {
	case s.TooFew:
		e.addNote(fmt.Sprintf("too few hands for an interval: it takes %d", m.minSamples()*m.hands))
	case s.Excess > t.summaryWithinLives(m, estimator).Excess:
		e.addNote("widened, because results differ from one life of the programs to another")
	}
	if hands < m.hands {
		e.addNote("one rotation of each deal only, so that its hands are independent")
	}
	return e
}

func (t *tally) estimates(m *method) []Estimate {
	list := make([]Estimate, len(m.estimators))
	for i, estimator := range m.estimators {
		list[i] = t.estimate(m, estimator)
	}
	return list
}

// handsNeeded is nil if it cannot be forecast.
func (t *tally) handsNeeded(m *method) *int64 {
	more, ok := t.summary(m, m.headline).samplesNeeded(m.rule)
	if !ok {
		return nil
	}
	return new(roundUp(more * float64(m.hands)))
}

// roundUp keeps two significant digits, since a forecast is no more precise than that.
func roundUp(x float64) int64 {
	unit := math.Pow10(max(0, int(math.Log10(max(x, 1)))-1))
	return int64(math.Ceil(x/unit) * unit)
}

func (e Estimator) index() int { return slices.Index(estimators[:], e) }
