// Package latency owns summing up any number of durations in bounded space. It does not know what was timed.
package latency

import (
	"maps"
	"math"
	"slices"
)

// Durations are counted in buckets that are each 2% wide. About a thousand buckets
// cover any number of them, and a percentile read from those is within 1%.
const (
	bucketGrowth = 1.02
	shortestMS   = 0.001
)

// Histogram counts durations in milliseconds. The zero value is empty, and has only a Count.
type Histogram struct {
	count                    int64
	totalMS, leastMS, mostMS float64
	buckets                  map[int]int64
}

// Add counts one duration.
func (h *Histogram) Add(ms float64) {
	if h.buckets == nil {
		h.buckets = map[int]int64{}
		h.leastMS = ms
	}
	h.count++
	h.totalMS += ms
	h.leastMS = min(h.leastMS, ms)
	h.mostMS = max(h.mostMS, ms)
	bucket := int(math.Round(math.Log(max(ms, shortestMS)) / math.Log(bucketGrowth)))
	h.buckets[bucket]++
}

// Count is how many durations were added.
func (h *Histogram) Count() int64 { return h.count }

// Mean is exact.
func (h *Histogram) Mean() float64 { return h.totalMS / float64(h.count) }

// Max is exact.
func (h *Histogram) Max() float64 { return h.mostMS }

// Percentile uses the nearest-rank method.
func (h *Histogram) Percentile(percent int64) float64 {
	rank := (h.count*percent + 99) / 100
	for _, bucket := range slices.Sorted(maps.Keys(h.buckets)) {
		rank -= h.buckets[bucket]
		if rank <= 0 {
			middleMS := math.Pow(bucketGrowth, float64(bucket))
			return min(max(middleMS, h.leastMS), h.mostMS)
		}
	}
	return h.mostMS
}
