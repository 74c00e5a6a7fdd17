package calibrate

import (
	"testing"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
)

// These are small versions of `cardroom calibrate`, with bounds to suit their size.

func TestIntervalsCoverZeroBetweenEquals(t *testing.T) {
	h, err := MeasureHonesty(t.Context(), "test", "random", 60, 40)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range estimate.Estimators() {
		if h.Covered[e] < 53 || h.Stopped[e] > 3 {
			t.Errorf("%s: of 60 intervals %d cover zero, and %d matches had a winner", e, h.Covered[e], h.Stopped[e])
		}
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
