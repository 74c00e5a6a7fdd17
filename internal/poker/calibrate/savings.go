package calibrate

import (
	"context"
	"slices"

	"cardroom/internal/poker/estimate"
)

// Saving is how one style fared as a black box against a house player.
type Saving struct {
	Style string
	estimate.Result
}

// Factor is how many times fewer hands an estimate needs than the raw one, for the same interval.
func (s Saving) Factor(e estimate.Estimate) float64 {
	ratio := s.Estimates[0].Deviation / e.Deviation
	return ratio * ratio
}

// Agrees reports whether the intervals of all the estimates have a point in common.
func (s Saving) Agrees() bool {
	low := *s.Low
	high := *s.High
	for _, e := range s.Estimates {
		low = max(low, *e.Low)
		high = min(high, *e.High)
	}
	return low <= high
}

// against seats a style as a black box, with house players of the opponent's style in every other seat.
func (e Experiment) against(opponent, style string, seats int) Table {
	players := append([]Player{BlackBox(style)}, slices.Repeat([]Player{House(opponent)}, seats-1)...)
	return NewTable(e.Seed+" savings "+style, players...)
}

// Savings sums up the pool of a style against a house player once, as a match would.
func (e Experiment) Savings(ctx context.Context, style, opponent string, seats int) (Saving, error) {
	table := e.against(opponent, style, seats)
	p, err := e.pool(ctx, table)
	if err != nil {
		return Saving{}, err
	}
	return Saving{Style: style, Result: p.sum(table.Plan(), 1).Results()[0]}, nil
}

// MedianFactor is the median of the headline's factors.
func MedianFactor(savings []Saving) float64 {
	return median(savings, func(s Saving) float64 { return s.Factor(s.Estimate) })
}
