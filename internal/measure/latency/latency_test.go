package latency

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPercentilesAreWithinOnePercentInBoundedSpace(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	var h Histogram
	took := make([]float64, 100_000)
	for i := range took {
		took[i] = math.Exp(3*rng.NormFloat64() + 4)
		h.Add(took[i])
	}
	slices.Sort(took)
	if math.Abs(h.Percentile(50)/took[49_999]-1) > 0.01 || math.Abs(h.Percentile(95)/took[94_999]-1) > 0.01 || h.Max() != took[99_999] {
		t.Errorf("got %v, %v and %v; want %v, %v and %v", h.Percentile(50), h.Percentile(95), h.Max(), took[49_999], took[94_999], took[99_999])
	}
	if len(h.buckets) > 1500 {
		t.Errorf("it keeps %d buckets", len(h.buckets))
	}
}
