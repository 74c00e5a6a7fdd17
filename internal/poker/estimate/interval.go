package estimate

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// MinSamples is the fewest deals, or hands of a Room, that get an interval.
const MinSamples = 30

// maxSamples bounds a forecast. It is more than anybody will play.
const maxSamples = 1e12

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

// An intervalRule says how wide an interval is, after n samples of some variance.
type intervalRule interface {
	radius(n, variance float64) float64
	// excludes reports whether a point at some distance from the mean is outside.
	excludes(n, variance, distance float64) bool
}

// studentInterval is Student's 95% interval, valid when n was chosen beforehand.
type studentInterval struct{}

func (studentInterval) radius(n, variance float64) float64 {
	t := distuv.StudentsT{Sigma: 1, Nu: min(n-1, 1e5)}.Quantile(0.975)
	return t * math.Sqrt(variance/n)
}

func (r studentInterval) excludes(n, variance, distance float64) bool {
	// Student's quantile is slow to compute and never below the normal one, so try that first.
	return distance > 1.959*math.Sqrt(variance/n) && distance > r.radius(n, variance)
}

// confidenceSequence is an empirical-Bernstein confidence sequence: it holds at every n at
// once with probability 1-alpha. If no sample is over bound away from the true
// mean, then for each 0 < b < 1, with x the samples' deviations in units of bound,
//
//	exp(b Σx + (b + ln(1-b)) Σx²)
//
// is a supermartingale. So is an average over several b, and by Ville's inequality
// that reaches 2/alpha with probability at most alpha/2 on each side. Nothing is
// assumed of the tails, so a run of small pots cannot decide a match that one
// large pot would undo.
type confidenceSequence struct{ alpha, bound float64 }

// bets are the values of b, each half of the one before, with their b + ln(1-b).
var bets = func() (list [10]struct{ size, cost float64 }) {
	for i := range list {
		b := math.Ldexp(0.8, -i)
		list[i].size = b
		list[i].cost = b + math.Log1p(-b)
	}
	return list
}()

func (r confidenceSequence) excludes(n, variance, distance float64) bool {
	sum := n * distance / r.bound
	squares := (variance*(n-1) + n*distance*distance) / (r.bound * r.bound)
	var wealth float64
	for _, b := range bets {
		wealth += math.Exp(b.size*sum + b.cost*squares)
	}
	return wealth/float64(len(bets)) >= 2/r.alpha
}

// radius steps outwards to the first excluded point, and then bisects. It cannot
// bisect from the start, because very distant points are not excluded either.
func (r confidenceSequence) radius(n, variance float64) float64 {
	inside := 0.0
	outside := r.bound / n
	for !r.excludes(n, variance, outside) {
		if outside > 2*r.bound {
			return 2 * r.bound
		}
		inside = outside
		outside *= 1.25
	}
	for range 30 {
		middle := (inside + outside) / 2
		if r.excludes(n, variance, middle) {
			outside = middle
		} else {
			inside = middle
		}
	}
	return outside
}

// interval returns the interval's ends, multiplied by scale, if there can be one.
func (m *moments) interval(rule intervalRule, scale float64) (low, high *float64) {
	if m.n < MinSamples {
		return nil, nil
	}
	radius := rule.radius(m.n, m.variance())
	return new((m.mean - radius) * scale), new((m.mean + radius) * scale)
}

// negligible is a mean, in big blinds, that only rounding can have made.
const negligible = 1e-9

func (m *moments) excludesZero(rule intervalRule, n float64) bool {
	return math.Abs(m.mean) > negligible && rule.excludes(n, m.variance(), math.Abs(m.mean))
}

func (m *moments) verdict(rule intervalRule) Verdict {
	switch {
	case m.n < MinSamples || !m.excludesZero(rule, m.n):
		return NotYetKnown
	case m.mean > 0:
		return Ahead
	}
	return Behind
}

// samplesNeeded forecasts how many more would give a verdict, if the mean and
// the variance stayed as they are. It has no answer for a mean of zero.
func (m *moments) samplesNeeded(rule intervalRule) (more float64, ok bool) {
	if m.n < MinSamples {
		return 0, false
	}
	for n := m.n; n < maxSamples; n = math.Ceil(n * 1.02) {
		if m.excludesZero(rule, n) {
			return n - m.n, true
		}
	}
	return 0, false
}
