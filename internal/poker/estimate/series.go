package estimate

import "gonum.org/v1/gonum/stat/distuv"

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
	All    moments
	Rounds blocks // of deals that share drawn seatings
	Lives  blocks // of deals that the same processes played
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
