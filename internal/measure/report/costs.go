package report

import (
	"maps"
	"math"
	"slices"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
)

// Latencies are counted in buckets that are each 2% wide. About a thousand buckets
// cover any number of decisions, and a percentile read from them is within 1%.
const (
	bucketGrowth = 1.02
	shortestMS   = 0.001
)

// costs are the time and the tokens that some Attempts took.
type costs struct {
	attempts      int64
	reported      int64 // Attempts that carried usage
	input, output int64 // tokens

	decisions                int64
	totalMS, leastMS, mostMS float64
	buckets                  map[int]int64
}

func (c *costs) add(s *step) {
	c.attempts += s.weight()
	if s.Usage != nil {
		// An Agent can claim any number of tokens, so the sums stop at the largest integer that JSON can carry.
		c.reported++
		c.input = min(c.input+s.Usage.InputTokens, wire.MaxInteger)
		c.output = min(c.output+s.Usage.OutputTokens, wire.MaxInteger)
	}
	if s.Status != attempt.StatusAccepted {
		return
	}
	if c.buckets == nil {
		c.buckets = map[int]int64{}
		c.leastMS = s.TookMS
	}
	c.decisions++
	c.totalMS += s.TookMS
	c.leastMS = min(c.leastMS, s.TookMS)
	c.mostMS = max(c.mostMS, s.TookMS)
	bucket := int(math.Round(math.Log(max(s.TookMS, shortestMS)) / math.Log(bucketGrowth)))
	c.buckets[bucket]++
}

func (c *costs) latency() Latency {
	l := Latency{Decisions: new(c.decisions)}
	if c.decisions > 0 {
		l.MeanMS = new(c.totalMS / float64(c.decisions))
		l.MedianMS = c.percentile(50)
		l.P95MS = c.percentile(95)
		l.MaxMS = new(c.mostMS)
	}
	return l
}

// percentile uses the nearest-rank method.
func (c *costs) percentile(percent int64) *float64 {
	rank := (c.decisions*percent + 99) / 100
	for _, bucket := range slices.Sorted(maps.Keys(c.buckets)) {
		rank -= c.buckets[bucket]
		if rank <= 0 {
			middleMS := math.Pow(bucketGrowth, float64(bucket))
			return new(min(max(middleMS, c.leastMS), c.mostMS))
		}
	}
	return nil
}

func (c *costs) tokens() Tokens {
	t := Tokens{Reported: ratio(c.reported, c.attempts)}
	if c.reported > 0 {
		t.Input = new(c.input)
		t.Output = new(c.output)
	}
	return t
}
