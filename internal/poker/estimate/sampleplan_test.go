package estimate

import (
	"math"
	"testing"

	"cardroom/internal/poker/ranges"
)

// Whichever sample of a stride is kept is drawn evenly, so this is what makes leaving the others out unbiased.
func TestEverySampleCountsAlikeOnAverage(t *testing.T) {
	plan := samplePlan{samples: 816, largest: 1, stride: 14}
	for _, mix := range []ranges.Mix{{1, 0}, {0.98, 0.02}} {
		for sample := range plan.samples {
			mean := 0.0
			for plan.kept = range plan.stride {
				mean += plan.share(sample, &mix) / float64(plan.stride)
			}
			if math.Abs(mean*float64(plan.samples)-1) > 1e-12 {
				t.Fatalf("with the mix %v, sample %d counts for %v", mix, sample, mean)
			}
		}
	}
}
