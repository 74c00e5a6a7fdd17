//go:build exhaustive

package cards

import "testing"

func TestAllSevenCardHands(t *testing.T) {
	want := [9]int{23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 41_584}
	if counts, distinct := census(7); counts != want || distinct != 4824 {
		t.Errorf("got %v in %d strengths, want %v in 4824", counts, distinct, want)
	}
}
