package report

import (
	"maps"
	"math"
	"slices"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
)

// Latencies are counted in buckets that each span 2%, so any number of them
// fits in about a thousand, and a bucket's middle is within 1% of them all.
const (
	bucketGrowth = 1.02
	shortestMS   = 0.001
)

// costs are the time and the tokens that some Attempts took.
type costs struct {
	attempts, reported, input, output int64

	decisions                int64
	totalMS, leastMS, mostMS float64
	buckets                  map[int]int64
}

func (c *costs) add(s *step) {
	c.attempts += s.weight()
	if u := s.Usage; u != nil { // claims can be any size, so their sums stop where JSON's integers do
		c.reported++
		c.input, c.output = min(c.input+u.InputTokens, wire.MaxInteger), min(c.output+u.OutputTokens, wire.MaxInteger)
	}
	if s.Status != attempt.StatusAccepted {
		return
	}
	if c.buckets == nil {
		c.buckets, c.leastMS = map[int]int64{}, s.TookMS
	}
	c.decisions++
	c.totalMS, c.leastMS, c.mostMS = c.totalMS+s.TookMS, min(c.leastMS, s.TookMS), max(c.mostMS, s.TookMS)
	c.buckets[int(math.Round(math.Log(max(s.TookMS, shortestMS))/math.Log(bucketGrowth)))]++
}

func (c *costs) latency() Latency {
	l := Latency{Decisions: new(c.decisions)}
	if c.decisions > 0 {
		l.MeanMS, l.MedianMS, l.P95MS, l.MaxMS = new(c.totalMS/float64(c.decisions)), c.percentile(50), c.percentile(95), new(c.mostMS)
	}
	return l
}

// percentile is the nearest-rank one.
func (c *costs) percentile(percent int64) *float64 {
	rank := (c.decisions*percent + 99) / 100
	for _, bucket := range slices.Sorted(maps.Keys(c.buckets)) {
		if rank -= c.buckets[bucket]; rank <= 0 {
			return new(min(max(math.Pow(bucketGrowth, float64(bucket)), c.leastMS), c.mostMS))
		}
	}
	return nil
}

func (c *costs) tokens() Tokens {
	t := Tokens{Reported: ratio(c.reported, c.attempts)}
	if c.reported > 0 {
		t.Input, t.Output = new(c.input), new(c.output)
	}
	return t
}
