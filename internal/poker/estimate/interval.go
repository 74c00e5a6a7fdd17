package estimate

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"
)

// MinSamples is the fewest deals, or hands of a Room, that get an interval.
const MinSamples = 30

// risk is the chance that an interval misses the truth.
const risk = 0.05

// summary is all that an interval, a verdict or a gate needs to know of some samples.
type summary struct {
	N, Mean, Variance float64
	Ordinary          float64 // the variance with the largest deviations cut down to ordinary size
	Reach             float64 // how far the largest bet so far could move a sample
	Floor             stackFloor
	Excess            float64 // the variance to add because samples are not independent
	TooFew            bool    // for an interval
}

// An intervalRule says how far an interval reaches on each side of the mean.
type intervalRule interface {
	radius(s summary) float64
}

// studentInterval is Student's 95% interval, valid when the length was chosen beforehand.
type studentInterval struct{}

func (studentInterval) radius(s summary) float64 {
	return studentQuantile(s.N-1) * math.Sqrt(s.padded(fixedPadding)/s.N)
}

func studentQuantile(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: min(freedom, 1e5)}.Quantile(1 - risk/2)
}

// studentFactor is how much larger to take a variance that was measured with few degrees of freedom.
func studentFactor(freedom float64) float64 {
	ratio := studentQuantile(freedom) / distuv.UnitNormal.Quantile(1-risk/2)
	return ratio * ratio
}

// confidenceSequence is the asymptotic confidence sequence of arXiv 2103.06476. It
// holds at every length at once, so a match may stop as soon as it leaves out zero.
type confidenceSequence struct{ risk float64 }

// sequenceScale, in samples, makes the sequence tightest at around a thousand of them.
const sequenceScale = 100

func (c confidenceSequence) radius(s summary) float64 {
	n := s.N + sequenceScale
	return math.Sqrt(s.padded(sequencePadding)*n*math.Log(n/(sequenceScale*c.risk*c.risk))) / s.N
}

// interval returns the interval's ends, multiplied by scale, if there can be one.
func (s summary) interval(rule intervalRule, scale float64) (low, high *float64) {
	if s.TooFew {
		return nil, nil
	}
	radius := rule.radius(s)
	return new((s.Mean - radius) * scale), new((s.Mean + radius) * scale)
}

func (s summary) verdict(rule intervalRule) Verdict {
	switch {
	case s.TooFew || math.Abs(s.Mean) <= rule.radius(s):
		return NotYetKnown
	case s.Mean > 0:
		return Ahead
	}
	return Behind
}

// samplesNeeded forecasts how many more would give a verdict, if the mean and
// the variance stayed as they are. It has no answer for a mean of zero.
func (s summary) samplesNeeded(rule intervalRule) (more float64, ok bool) {
	const growth, steps = 1.02, 1000 // The last step is hundreds of millions of times the samples so far.
	after := func(step int) summary {
		longer := s
		longer.N = math.Ceil(s.N * math.Pow(growth, float64(step)))
		return longer
	}
	step := sort.Search(steps, func(step int) bool { return after(step).verdict(rule) != NotYetKnown })
	return after(step).N - s.N, step < steps
}
