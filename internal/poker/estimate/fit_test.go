//go:build fit

package estimate_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"cardroom/internal/poker/calibrate"
	"cardroom/internal/poker/estimate"
)

var fitDeals = flag.Int("deals", 20_000, "the deals in one share of a pairing")

// sample is one deal: its value with no weights, and its slope in each weight that it met.
type sample struct {
	value   float64
	weights []int32
	slopes  []float32
}

// TestFit chooses the weights that leave the least variance over these pairings,
// each counted relative to its own. The seeds are used nowhere else. New weights
// need a new Version. Run it with: go test -tags fit -run TestFit -timeout 1h
func TestFit(t *testing.T) {
	box := calibrate.BlackBox
	solid := calibrate.House("solid")
	// Agents are more often like solid than like the other styles, to which the regression can adapt in a match.
	pairings := []struct {
		first, second calibrate.Player
		shares        int
	}{
		{box("caller"), solid, 1}, {box("random"), solid, 1}, {box("aggressor"), solid, 1}, {box("solid"), solid, 3},
		{box(calibrate.Crowd), solid, 4}, {box(calibrate.Crowd), box(calibrate.Crowd), 2},
	}
	all := make([][]sample, len(pairings))
	t.Run("play", func(t *testing.T) {
		for i, p := range pairings {
			seed := fmt.Sprint("fit ", i)
			t.Run(seed, func(t *testing.T) {
				t.Parallel()
				all[i] = draw(t, calibrate.NewTable(seed, p.first, p.second), p.shares**fitDeals)
			})
		}
	})
	weights := leastSquares(t, all)
	var text bytes.Buffer
	for i, w := range weights {
		separator := " "
		if i%32 == 31 {
			separator = "\n"
		}
		fmt.Fprint(&text, int(math.Round(100*w)), separator)
	}
	if err := os.WriteFile("weights.txt", text.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

func draw(t *testing.T, table calibrate.Table, deals int) []sample {
	samples := make([]sample, deals)
	n := len(table.Players)
	slopes := make([]float64, estimate.WeightCount)
	for deal := range samples {
		s := &samples[deal]
		clear(slopes)
		for rotation := range n {
			hand, err := table.Hand(int64(deal+1), rotation)
			if err != nil {
				t.Fatal(err)
			}
			value, err := estimate.Slopes(table.Rules, hand, table.Seatings(int64(deal + 1))[rotation][0], slopes)
			if err != nil {
				t.Fatal(err)
			}
			s.value += value / float64(n)
		}
		for weight, slope := range slopes {
			if slope != 0 {
				s.weights = append(s.weights, int32(weight))
				s.slopes = append(s.slopes, float32(slope/float64(n)))
			}
		}
	}
	return samples
}

// leastSquares solves the normal equations. The ridge keeps rarely met weights near zero.
func leastSquares(t *testing.T, pairings [][]sample) []float64 {
	const n, ridge = estimate.WeightCount, 50
	normal := make([]float64, n*n)
	target := make([]float64, n)
	for _, samples := range pairings {
		values := make([]float64, len(samples))
		for i, s := range samples {
			values[i] = s.value
		}
		mean, spread := stat.MeanVariance(values, nil)
		for _, s := range samples {
			for i, row := range s.weights {
				slope := float64(s.slopes[i]) / spread
				cells := normal[int(row)*n:]
				target[row] -= slope * (s.value - mean)
				for j := i; j < len(s.weights); j++ {
					cells[s.weights[j]] += slope * float64(s.slopes[j])
				}
			}
		}
	}
	for i := range n {
		normal[i*n+i] += ridge
	}
	var factors mat.Cholesky
	var weights mat.VecDense
	if !factors.Factorize(mat.NewSymDense(n, normal)) || factors.SolveVecTo(&weights, mat.NewVecDense(n, target)) != nil {
		t.Fatal("the normal equations have no solution")
	}
	return weights.RawVector().Data
}
