package estimate

import "math"

// Gate is a test between two differences, in big blinds per 100 hands. Low must be less than High.
type Gate struct {
	Low  float64 // A version that is this much better, or less, passes at most 5% of the time.
	High float64 // A version that is this much better, or more, fails at most 5% of the time.
}

// Decision is what a gate says of a new version.
type Decision string

// Every decision.
const (
	Pass         Decision = "pass"
	Fail         Decision = "fail"
	Inconclusive Decision = "inconclusive"
)

// decide is Wald's sequential test, with the normal approximation to the log of the likelihood ratio.
func (g Gate) decide(s summary) Decision {
	if s.TooFew {
		return Inconclusive
	}
	width := (g.High - g.Low) / 100
	middle := (g.High + g.Low) / 200
	evidence := s.N * width * (s.Mean - middle) / s.padded(gatePadding)
	enough := math.Log((1 - risk) / risk)
	switch {
	case evidence >= enough:
		return Pass
	case evidence <= -enough:
		return Fail
	}
	return Inconclusive
}
