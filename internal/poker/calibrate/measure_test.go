package calibrate

import (
	"fmt"
	"testing"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
)

// These are small versions of `cardroom calibrate`, with bounds to suit their size.

func TestIntervalsCoverZeroBetweenEquals(t *testing.T) {
	const matches = 40
	h, err := MeasureHonesty(t.Context(), "test", "random", matches, estimate.MinSamples)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range estimate.Estimators() {
		if h.Covered[e] < 35 {
			t.Errorf("%s: of %d intervals %d cover zero", e, matches, h.Covered[e])
		}
	}
}

// The stopping rule needs a lead of several stacks, which a few deals of deep stacks
// cannot give. With stacks of three big blinds, players go all in often enough for
// a rule that stopped too soon to name false winners. The unequal match shows that
// this many deals are enough for the rule to stop.
func TestUntilDecidedNamesOnlyRealWinners(t *testing.T) {
	const matches, deals = 10, 150
	play := func(seed string, first, second Player) Honesty {
		table := NewTable(seed, first, second)
		table.Rules.Stack = 3 * table.Rules.BigBlind
		h, err := table.honesty(t.Context(), deals)
		if err != nil {
			t.Fatal(err)
		}
		return h
	}
	falseWinners := map[estimate.Estimator]int{}
	for i := range matches {
		for e, stopped := range play(fmt.Sprint("equals ", i), BlackBox("random"), House("random")).Stopped {
			falseWinners[e] += stopped
		}
	}
	for _, e := range estimate.Estimators() {
		if falseWinners[e] > 1 {
			t.Errorf("%s: %d of %d matches between equals had a winner", e, falseWinners[e], matches)
		}
	}
	unequal := play("unequal", BlackBox("random"), House("aggressor"))
	if unequal.Stopped[estimate.AllIn] != 1 || unequal.Stopped[estimate.ControlVariate] != 1 {
		t.Errorf("the match between unequal players had a winner only by %v", unequal.Stopped)
	}
}

func TestTheHeadlineSavesHandsAndAgreesWithTheRest(t *testing.T) {
	savings, err := MeasureSavings(t.Context(), "test", house.Styles(), 2, 600)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range savings {
		if s.Factor(s.Estimate) < 1 || !s.Agrees() || s.Style != "solid" && s.Verdict != estimate.Behind {
			t.Errorf("%s is %s, with a factor of %.1f; the estimates agree: %v", s.Style, s.Verdict, s.Factor(s.Estimate), s.Agrees())
		}
	}
	if median := MedianFactor(savings); median < 6 {
		t.Errorf("the median factor is %.1f", median)
	}
}
