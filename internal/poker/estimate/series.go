package estimate

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// moments is a running mean and sum of squared deviations (Welford's method, with weights).
type moments struct {
	Count, Weight, Mean, Squares float64
}

func (m *moments) add(x, weight float64) {
	m.Count++
	m.Weight += weight
	step := x - m.Mean
	m.Mean += step * weight / m.Weight
	m.Squares += weight * step * (x - m.Mean)
}

func (m *moments) variance() float64 { return m.Squares / max(m.Count-1, 1) }

// blocks follows the means of runs of consecutive samples.
type blocks struct {
	Closed     moments
	Count, Sum float64 // of the run that is still open
}

// add takes in a sample. A size of 0 means that there are no blocks.
func (b *blocks) add(x float64, size int64) {
	if size == 0 {
		return
	}
	b.Count++
	b.Sum += x
	if b.Count == float64(size) {
		*b = blocks{Closed: b.means()}
	}
}

// means has each block's mean, weighted by its size. If the samples are independent,
// its variance estimates that of one sample. If those of a block go together, it is more.
func (b *blocks) means() moments {
	means := b.Closed
	if b.Count > 0 {
		means.add(b.Sum/b.Count, b.Count)
	}
	return means
}

// series is one estimator's samples of one figure, in constant space.
type series struct {
	All      moments
	Ordinary float64 // the sum of squared deviations, each cut off at the limit of ordinary noise
	Rounds   blocks  // of deals that share drawn seatings
	Lives    blocks  // of deals that the same processes played
}

func (s *series) add(m *method, x float64) {
	s.All.add(x, 1)
	deviation := min(math.Abs(x-s.All.Mean), ordinaryShare*m.floor.Reach)
	s.Ordinary += deviation * deviation
	s.Rounds.add(x, m.roundDeals)
	s.Lives.add(x, m.lifeDeals)
}

// summary makes every allowance but that for lives.
func (s *series) summary(m *method, reach float64) summary {
	return summary{
		N: s.All.Count, Mean: s.All.Mean, Variance: s.All.variance(), Ordinary: s.Ordinary / max(s.All.Count, 1),
		Reach: reach, Floor: m.floor, Excess: s.seatingExcess(s.All.variance()), TooFew: int64(s.All.Count) < m.minSamples(),
	}
}

// seatingExcess is the variance to add to a sample's own, because each round's
// seatings were drawn. It makes the interval at least Student's over the rounds.
func (s *series) seatingExcess(variance float64) float64 {
	rounds := s.Rounds.means()
	if rounds.Count < 2 {
		return 0
	}
	return max(0, rounds.variance()*studentFactor(rounds.Count-1)-variance)
}

// lifeSignificance is how often the lives of a program that keeps no state differ enough to widen its interval.
const lifeSignificance = 0.2

// lifeExcess is the variance to add to a sample's own, because a program that learns
// does better in some lives than in others. Most programs do not, and matches have few
// lives, so nothing is added while they differ no more than chance would make them.
func (s *series) lifeExcess(variance float64) float64 {
	lives := s.Lives.means()
	freedom := lives.Count - 1
	between := lives.variance()
	if freedom < 1 || between <= variance || (distuv.ChiSquared{K: freedom}).Survival(lives.Squares/variance) > lifeSignificance {
		return 0
	}
	// Only the part that is due to the lives is uncertain (Satterthwaite's approximation).
	share := 1 - variance/between
	return between*studentFactor(freedom/(share*share)) - variance
}
