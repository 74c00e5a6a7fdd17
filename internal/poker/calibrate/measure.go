package calibrate

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"cardroom/internal/poker/estimate"
)

// Honesty counts what happened in matches between equals, whose true result is zero.
type Honesty struct {
	Matches int
	Covered map[estimate.Estimator]int // the interval held zero
	Stopped map[estimate.Estimator]int // with this headline, until_decided named a winner
}

// MeasureHonesty plays a style, as a black box, against the same style of the house.
func MeasureHonesty(ctx context.Context, seed, style string, matches int, deals int64) (Honesty, error) {
	each, err := inParallel(ctx, matches, func(i int) (Honesty, error) {
		return NewTable(fmt.Sprint(seed, " honesty ", i), BlackBox(style), House(style)).honesty(ctx, deals)
	})
	sum := newHonesty(matches)
	for _, one := range each {
		for _, e := range estimate.Estimators() {
			sum.Covered[e] += one.Covered[e]
			sum.Stopped[e] += one.Stopped[e]
		}
	}
	return sum, err
}

func newHonesty(matches int) Honesty {
	return Honesty{Matches: matches, Covered: map[estimate.Estimator]int{}, Stopped: map[estimate.Estimator]int{}}
}

func (t Table) honesty(ctx context.Context, deals int64) (Honesty, error) {
	h := newHonesty(1)
	untilDecided := map[estimate.Estimator]*estimate.Match{}
	for _, e := range estimate.Estimators() {
		plan := t.Plan(e)
		plan.UntilDecided = true
		untilDecided[e] = estimate.NewMatch(plan)
	}
	result, err := t.Match(ctx, deals, func(deal []estimate.Values) {
		for e, m := range untilDecided {
			m.Add(t.Seatings(1), deal)
			if m.Decided() {
				h.Stopped[e] = 1
			}
		}
	})
	for _, e := range result.Estimates {
		if e.Low != nil && *e.Low <= 0 && 0 <= *e.High {
			h.Covered[e.Estimator] = 1
		}
	}
	return h, err
}

// Saving is how one style fared as a black box against house:solid.
type Saving struct {
	Style string
	estimate.Result
}

// Factor is how many times fewer hands an estimate needs than the raw one, for the same interval.
func (s Saving) Factor(e estimate.Estimate) float64 {
	ratio := s.Estimates[0].Deviation / e.Deviation
	return ratio * ratio
}

// Agrees reports whether the intervals of all four estimates have a point in common.
func (s Saving) Agrees() bool {
	low := *s.Low
	high := *s.High
	for _, e := range s.Estimates {
		low = max(low, *e.Low)
		high = min(high, *e.High)
	}
	return low <= high
}

// MeasureSavings plays each style with house:solid in every other seat.
func MeasureSavings(ctx context.Context, seed string, styles []string, seats int, deals int64) ([]Saving, error) {
	return inParallel(ctx, len(styles), func(i int) (Saving, error) {
		players := append([]Player{BlackBox(styles[i])}, slices.Repeat([]Player{House("solid")}, seats-1)...)
		result, err := NewTable(seed+" savings "+styles[i], players...).Match(ctx, deals, nil)
		return Saving{Style: styles[i], Result: result}, err
	})
}

// MedianFactor is the median of the headline's factors.
func MedianFactor(savings []Saving) float64 {
	factors := make([]float64, len(savings))
	for i, s := range savings {
		factors[i] = s.Factor(s.Estimate)
	}
	slices.Sort(factors)
	return (factors[(len(factors)-1)/2] + factors[len(factors)/2]) / 2
}

// inParallel runs n jobs on every core, and returns their results in order.
func inParallel[T any](ctx context.Context, n int, job func(i int) (T, error)) ([]T, error) {
	results := make([]T, n)
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() (err error) {
			results[i], err = job(i)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, ctx.Err()
}
