//go:build faults

package faults

import (
	"flag"
	"regexp"
	"slices"
	"testing"
	"time"

	"cardroom/internal/testkit/testenv"
)

var (
	faultCount = flag.Int("faults", len(faults), "how many faults to run; the full run is 100")
	only       = flag.String("only", "", "run only the faults whose names match this pattern, such as kill|drain")
	seed       = flag.Uint64("seed", 1, "decides the order of the faults and their victims")
)

func TestFaultsLoseNothing(t *testing.T) {
	t.Parallel()
	t.Logf("-seed %d", *seed)
	c := startCluster(t, testenv.Binary(t), 50, *seed)
	pauses := map[string][]time.Duration{}
	pattern, err := regexp.Compile(*only)
	must(t, err)
	chosen := slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return !pattern.MatchString(f.name) })
	if !c.canFill {
		chosen = slices.DeleteFunc(chosen, func(f fault) bool { return f.name == fillDisk.name })
		defer testenv.Missing(t, "a tmpfs for the full disk")
	}
	if len(chosen) == 0 {
		t.Fatalf("no fault's name matches %q", *only)
	}
	var order []int
	for range *faultCount {
		if len(order) == 0 {
			order = c.rng.Perm(len(chosen))
		}
		f := chosen[order[0]]
		order = order[1:]
		pauses[f.name] = append(pauses[f.name], c.inject(f))
	}
	c.finish()

	verdict := c.check()
	for _, v := range verdict.violations[:min(len(verdict.violations), 30)] {
		t.Errorf("%s: %s", v.kind, v.detail)
	}
	t.Logf("checked: %v", verdict.checked)
	if len(c.losses) > 0 && (verdict.checked["lost actions"] == 0 || verdict.checked["streams started again"] == 0) {
		t.Error("the faults that should lose commits lost none")
	}
	for _, what := range []string{
		"acknowledged actions", "observations", "spectators' events", "hands", "Session actions", "entries", "openings of shared seats",
	} {
		if verdict.checked[what] == 0 {
			t.Errorf("the checker was given no %s", what)
		}
	}
	for _, f := range faults {
		if p := slices.Sorted(slices.Values(pauses[f.name])); len(p) > 0 {
			t.Logf("%-16s %3d times; the longest pause of any Room: median %v, worst %v",
				f.name, len(p), p[len(p)/2].Round(time.Millisecond), p[len(p)-1].Round(time.Millisecond))
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
