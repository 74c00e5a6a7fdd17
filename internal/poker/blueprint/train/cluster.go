package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"cardroom/internal/poker/blueprint"
)

const (
	clusterSample = 60_000 // the holdings that a street's buckets are fitted to
	clusterPasses = 20
)

// makeBuckets groups each street's classes of holdings by k-means on their features.
func makeBuckets(seed uint64) blueprint.Buckets {
	table := describeClasses()
	buckets := make([]byte, len(table.features))
	for street := blueprint.Preflop + 1; street <= blueprint.River; street++ {
		random := rand.New(rand.NewPCG(seed, uint64(street)))
		from, to := blueprint.Classes(street)
		var sample []features
		for _, class := range drawWeighted(table.weights[from:to], clusterSample, random) {
			sample = append(sample, table.features[from+class])
		}
		centres := cluster(sample, blueprint.BucketCounts[street], random)
		for class := from; class < to; class++ {
			if table.weights[class] > 0 {
				buckets[class] = byte(nearest(centres, &table.features[class]))
			}
		}
	}
	return blueprint.Buckets(buckets)
}

// drawWeighted draws indexes with replacement, each as likely as its weight.
func drawWeighted(weights []float32, draws int, random *rand.Rand) []int {
	totals := make([]float64, len(weights))
	total := 0.0
	for i, weight := range weights {
		total += float64(weight)
		totals[i] = total
	}
	drawn := make([]int, draws)
	for i := range drawn {
		drawn[i], _ = slices.BinarySearch(totals, total*random.Float64())
	}
	return drawn
}

func cluster(points []features, count int, random *rand.Rand) []features {
	centres := spreadCentres(points, count, random)
	for range clusterPasses {
		sums := make([]features, count)
		members := make([]float32, count)
		for i := range points {
			centre := nearest(centres, &points[i])
			sums[centre].add(&points[i], 1)
			members[centre]++
		}
		for i := range centres {
			if members[i] > 0 {
				centres[i] = features{}
				centres[i].add(&sums[i], 1/members[i])
			}
		}
	}
	return centres
}

// spreadCentres starts as k-means++ does: a point is the likelier to be the next centre the further it is from the others.
func spreadCentres(points []features, count int, random *rand.Rand) []features {
	var centres []features
	distances := slices.Repeat([]float32{float32(len(features{}))}, len(points))
	for range count {
		centre := points[drawWeighted(distances, 1, random)[0]]
		centres = append(centres, centre)
		for i := range points {
			distances[i] = min(distances[i], squaredDistance(&centre, &points[i]))
		}
	}
	return centres
}

func nearest(centres []features, point *features) int {
	best := 0
	least := float32(math.MaxFloat32)
	for i := range centres {
		if distance := squaredDistance(&centres[i], point); distance < least {
			best = i
			least = distance
		}
	}
	return best
}

func squaredDistance(a, b *features) (sum float32) {
	for i := range a {
		sum += (a[i] - b[i]) * (a[i] - b[i])
	}
	return sum
}
