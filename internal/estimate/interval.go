package estimate

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// MinSamples is the fewest deals, or hands of a Room, that get an interval.
const MinSamples = 30

// mostSamples bounds a forecast; past it the answer is "more than anybody plays".
const mostSamples = 1e12

// moments is a running mean and variance (Welford's method).
type moments struct {
	n, mean, squares float64
}

func (m *moments) add(x float64) {
	m.n++
	step := x - m.mean
	m.mean += step / m.n
	m.squares += step * (x - m.mean)
}

func (m *moments) variance() float64 { return m.squares / max(m.n-1, 1) }

// A rule gives the half-width of an interval, after n samples of some variance.
type rule func(n, variance float64) float64

// oneLook is Student's 95% interval, valid when n was chosen beforehand.
func oneLook(n, variance float64) float64 {
	t := distuv.StudentsT{Sigma: 1, Nu: min(n-1, 1e5)}.Quantile(0.975)
	return t * math.Sqrt(variance/n)
}

// anyLook returns Robbins's normal-mixture boundary, which holds at every n at
// once with probability 1-alpha. It is self-normalised, so it is exact when
// results are symmetric about their mean, however heavy their tails. The
// mixture's scale is one whole stack, so a run of small pots cannot decide a
// match that a single large one would undo.
func anyLook(alpha, stack float64) rule {
	prior := stack * stack
	return func(n, variance float64) (radius float64) {
		// The squares are taken about the interval's own edge, hence the fixed point.
		for range 12 {
			v := prior + variance*(n-1) + n*radius*radius
			radius = math.Sqrt(v*math.Log(v/(prior*alpha*alpha))) / n
		}
		return radius
	}
}

// interval returns the interval's ends, multiplied by scale, if there can be one.
func (m *moments) interval(width rule, scale float64) (low, high *float64) {
	if m.n < MinSamples {
		return nil, nil
	}
	radius := width(m.n, m.variance())
	return new((m.mean - radius) * scale), new((m.mean + radius) * scale)
}

// negligible is a mean, in big blinds, that only rounding can have made.
const negligible = 1e-9

func (m *moments) verdict(width rule) Verdict {
	switch {
	case m.n < MinSamples || math.Abs(m.mean) <= width(m.n, m.variance())+negligible:
		return NotYetKnown
	case m.mean > 0:
		return Ahead
	}
	return Behind
}

// samplesNeeded forecasts how many more would give a verdict, were the mean and
// the variance to stay as they are. It has no answer for a mean of zero.
func (m *moments) samplesNeeded(width rule) (more float64, ok bool) {
	if m.n < MinSamples {
		return 0, false
	}
	for n := m.n; n < mostSamples; n = math.Ceil(n * 1.02) {
		if math.Abs(m.mean) > width(n, m.variance())+negligible {
			return n - m.n, true
		}
	}
	return 0, false
}
