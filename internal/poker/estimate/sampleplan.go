package estimate

import (
	"cardroom/internal/poker/ranges"
	"cardroom/room/holdem"
)

// leastStride is how many times more samples one end must need than the others, to be planned for apart.
const leastStride = 8

// samplePlan says how a segment's expectation is sampled. The more chips a segment can move, the more samples it gets.
//
// A trained player nearly always has a few holdings that go all in, and only those need so many samples.
// Of the other holdings, one in every stride is kept and counts for them all, which adds no bias.
type samplePlan struct {
	samples int
	offset  float64 // of each sample, within its part of the range

	largest int // the end that moves most chips
	stride  int
	kept    int // which sample of each stride is kept
}

func (a *aivat) planSamples(decider int, ends []position) samplePlan {
	plan := samplePlan{offset: a.rng.Fraction(), stride: 1}
	for i := range ends {
		if ends[i].mostPut > ends[plan.largest].mostPut {
			plan.largest = i
		}
	}
	plan.samples = a.samplesFor(&ends[plan.largest])
	if decider == holdem.Nobody || !a.ranged.has(decider) {
		return plan
	}
	others := a.samplesFor(&a.from)
	for i := range ends {
		if i != plan.largest {
			others = max(others, a.samplesFor(&ends[i]))
		}
	}
	if stride := plan.samples / others; stride >= leastStride {
		plan.stride = stride
		plan.kept = int(a.rng.Fraction() * float64(stride))
	}
	return plan
}

func (a *aivat) samplesFor(end *position) int {
	bigBlinds := min(end.mostPut/a.bigBlind, 100)
	return max(8, int(16+8*bigBlinds)/max(1, a.from.live.count()-1))
}

// fraction is where in the range a sample is taken.
func (p *samplePlan) fraction(sample int) float64 {
	return (float64(sample) + p.offset) * (1 / float64(p.samples))
}

// share is what a sample counts for, given how likely its holding is to reach each end. It is 0 for one that is left out.
func (p *samplePlan) share(sample int, probability *ranges.Mix) float64 {
	switch {
	case probability[p.largest] > 0:
		return 1 / float64(p.samples)
	case sample%p.stride == p.kept:
		return float64(p.stride) / float64(p.samples)
	}
	return 0
}
