package calibrate

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/poker/estimate"
)

// These are small versions of `cardroom calibrate`. Their seeds are fixed, and their bounds are those that the manual promises.

func TestMatchesOfVersionsThatSeldomDifferAreCovered(t *testing.T) {
	t.Parallel()
	e := Experiment{Seed: "test", Runs: 200, PoolDeals: 600}
	for _, table := range e.SeldomDifferingTables() {
		pairing, err := e.Pairing(t.Context(), table)
		if err != nil {
			t.Fatal(err)
		}
		for _, hands := range []int64{100, 400, 2000} {
			coverage, err := pairing.Coverage(t.Context(), hands)
			if err != nil {
				t.Fatal(err)
			}
			if pairing.truth[estimate.Regression] == 0 || coverage[estimate.Regression] < 93 {
				t.Errorf("%s, %d hands: the truth is %v, and the coverage %v", pairing.Name, hands, pairing.truth, coverage)
			}
		}
	}
}

func TestUntilDecidedFindsASmallEdgeInAFewThousandHands(t *testing.T) {
	t.Parallel()
	e := Experiment{Seed: "test", Runs: 40, PoolDeals: 4000} // A smaller pool has too few differing deals to show the real edge.
	pairing, err := e.Pairing(t.Context(), NewTable("test", BlackBox(RiverBettor), BlackBox(Opener)))
	if err != nil {
		t.Fatal(err)
	}
	s, err := pairing.Stopping(t.Context(), 8000, 500)
	if err != nil {
		t.Fatal(err)
	}
	if s.Truth <= 0 || s.Truth > 5 || s.MedianHands > 4000 || s.FalseVerdicts > 5 {
		t.Errorf("got %+v", s)
	}
}

func TestTheGateIsRightAtBothEndsForVersionsThatSeldomDiffer(t *testing.T) {
	e := Experiment{Seed: "test", Runs: 60, PoolDeals: 200}
	versions, err := e.Versions(t.Context(), RiverBettor, Opener, []string{"caller"})
	if err != nil {
		t.Fatal(err)
	}
	atLow, err := versions.Gate(t.Context(), estimate.Gate{Low: versions.Truth, High: versions.Truth + 2}, 20_000, 0)
	if err != nil {
		t.Fatal(err)
	}
	atHigh, err := versions.Gate(t.Context(), estimate.Gate{Low: versions.Truth - 2, High: versions.Truth}, 20_000, 0)
	if err != nil {
		t.Fatal(err)
	}
	if versions.Differed == 0 || versions.Differed > 5 || atLow.Failed < 90 || atHigh.Passed < 90 {
		t.Errorf("%.1f%% of the deals differ; at LOW %+v, and at HIGH %+v", versions.Differed, atLow, atHigh)
	}
}

// The fixed weights expect betting that a card-blind player never pays for.
func TestTheHeadlineIsNarrowestForAnUnusualPlayer(t *testing.T) {
	s, err := Experiment{Seed: "test", PoolDeals: 500}.Savings(t.Context(), CardBlind, "solid", 2)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range s.Estimates {
		if e.Deviation < s.Deviation {
			t.Errorf("%s has a deviation of %.2f, and the headline of %.2f", e.Estimator, e.Deviation, s.Deviation)
		}
	}
	if s.Factor(s.Estimate) < 2 || !s.Agrees() {
		t.Errorf("the factor is %.1f; the estimates agree: %v", s.Factor(s.Estimate), s.Agrees())
	}
}

func TestAKeptPoolIsTheOneThatWasPlayed(t *testing.T) {
	e := Experiment{Seed: "test", PoolDeals: 5, Folder: t.TempDir()}
	table := e.against("solid", "random", 3)
	played, err := e.pool(t.Context(), table)
	if err != nil {
		t.Fatal(err)
	}
	kept, err := e.pool(t.Context(), table)
	if err != nil || !reflect.DeepEqual(kept, played) {
		t.Fatalf("the kept pool differs: %v", err)
	}
	files, err := filepath.Glob(filepath.Join(e.Folder, "*"))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(files[0], 50); err != nil {
		t.Fatal(err)
	}
	if _, err := e.pool(t.Context(), table); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a pool that was cut short gave %v", err)
	}
}
