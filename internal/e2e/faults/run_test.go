//go:build faults

package faults

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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
	chosen := slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return !regexp.MustCompile(*only).MatchString(f.name) })
	if len(chosen) == 0 {
		t.Fatalf("no fault's name matches %q", *only)
	}
	var order []int
	for range *faultCount {
		if len(order) == 0 {
			order = c.dice.Perm(len(chosen))
		}
		f := chosen[order[0]]
		order, pauses[f.name] = order[1:], append(pauses[f.name], c.suffer(f))
	}
	c.finish()

	verdict := c.check()
	for _, v := range verdict.violations[:min(len(verdict.violations), 30)] {
		t.Errorf("%s: %s", v.kind, v.detail)
	}
	t.Logf("checked: %v", verdict.checked)
	for _, what := range []string{"acknowledged actions", "observations", "spectators' events", "hands", "Session actions", "entries"} {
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

// edit replaces text in one of the product's files, for the build of a mutant.
type edit struct{ file, old, new string }

func TestCheckerFailsWithoutFencing(t *testing.T) {
	t.Parallel()
	// The epoch is one fence and the primary key another, so both must go for a
	// hub that has lost its Room to write to it.
	catch(t, freeze, edit{
		"hub/internal/journal/commit.go",
		"JOIN leases USING (room_id, epoch) FOR SHARE OF leases",
		"ON CONFLICT (room_id, seq) DO UPDATE SET body = excluded.body",
	})
}

func TestCheckerFailsIfShownBeforeCommitted(t *testing.T) {
	t.Parallel()
	catch(t, restartPostgres, edit{
		"hub/outbox.go",
		"func (h *hub) commit() error {\n\th.batch.Lease = h.lease\n\tif !h.batch.Empty() {",
		`func (h *hub) commit() (err error) {
			h.batch.Lease = h.lease
			defer func() {
				if !h.batch.Empty() {
					err = h.record.Commit(&h.batch)
					h.batch.Reset()
				}
			}()
			if false {`,
	})
}

// catch repeats a fault on a mutant until the checker finds something lost or taken back.
func catch(t *testing.T, f fault, e edit) {
	c := startCluster(t, buildMutant(t, e), 30, 1)
	c.mutant = true
	for round := range 100 {
		f.do(c)
		c.everybodyPlays()
		found := c.check().violations
		if i := slices.IndexFunc(found, func(v violation) bool { return v.kind == takenBack || v.kind == notOnce }); i >= 0 {
			t.Logf("after fault %d the checker found %d violations, such as %s: %s", round+1, len(found), found[i].kind, found[i].detail)
			return
		}
	}
	t.Fatal("the checker passed the mutant")
}

func buildMutant(t *testing.T, e edit) string {
	root, dir := testenv.Root(t), t.TempDir()
	original, changed := filepath.Join(root, e.file), filepath.Join(dir, "mutant.go")
	source, err := os.ReadFile(original)
	must(t, err)
	if n := strings.Count(string(source), e.old); n != 1 {
		t.Fatalf("%s holds this %d times, not once; bring the mutant up to date:\n%s", e.file, n, e.old)
	}
	must(t, os.WriteFile(changed, []byte(strings.Replace(string(source), e.old, e.new, 1)), 0o600))
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{original: changed}})
	must(t, err)
	overlayFile, binary := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "cardroom")
	must(t, os.WriteFile(overlayFile, overlay, 0o600))

	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-overlay", overlayFile, "-o", binary, "./cmd/cardroom")
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the mutant: %v\n%s", err, output)
	}
	return binary
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
