//go:build faults

package faults

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
)

// edit replaces text in one of the product's files, for the build of a mutant.
type edit struct{ file, old, new string }

func TestCheckerFailsWithoutFencing(t *testing.T) {
	t.Parallel()
	// The epoch is one fence and the primary key another, so both must go for a
	// hub that has lost its Room to write to it. The delay makes sure that a
	// node is frozen with a commit that it has yet to send.
	expectCaught(t, freeze, edit{
		file: "hub/internal/journal/commit.go",
		old:  "JOIN leases USING (room_id, epoch) FOR SHARE OF leases",
		new:  "ON CONFLICT (room_id, seq) DO UPDATE SET body = excluded.body",
	}, edit{
		file: "hub/internal/journal/commit.go",
		old:  "\t\tj.commit(group, &rows)\n",
		new:  "\t\ttime.Sleep(50 * time.Millisecond)\n\t\tj.commit(group, &rows)\n",
	})
}

func TestCheckerFailsIfShownBeforeCommitted(t *testing.T) {
	t.Parallel()
	expectCaught(t, restartPostgres, edit{
		file: "hub/commit.go",
		old:  "\tif err := h.storeBatch(); err != nil {\n\t\treturn err\n\t}\n\th.sendOutbox()\n\treturn nil\n",
		new:  "\terr := h.storeBatch()\n\th.sendOutbox()\n\treturn err\n",
	})
}

// This mutant's nodes never learn of a restore, its Postgres takes a row after a gap, and its ids are counted.
func TestCheckerFailsIfARestoreGoesUnnoticed(t *testing.T) {
	t.Parallel()
	c := startCluster(t, buildMutant(t,
		edit{file: "internal/postgres/history.go", old: "(*drop)()", new: "_ = drop"},
		edit{file: "hub/internal/journal/commit.go", old: "WHEN previous < 0 OR", new: "WHEN true OR"},
	), 10, 1)
	c.mutant = true
	_, err := c.pool.Exec(t.Context(), `CREATE OR REPLACE FUNCTION new_id() RETURNS bigint LANGUAGE sql AS $$ SELECT nextval('ids') $$`)
	must(t, err)
	missed := map[string]bool{damaged: true, strayed: true, wrongOwner: true}
	for round := 0; round < 5 && len(missed) > 0; round++ {
		c.restore()
		for _, v := range c.check().violations {
			if missed[v.kind] {
				t.Logf("after fault %d the checker found that %s: %.300s", round+1, v.kind, v.detail)
				delete(missed, v.kind)
			}
		}
	}
	for kind := range missed {
		t.Errorf("the checker never found that %s", kind)
	}
}

// expectCaught repeats a fault on a mutant until the checker finds something lost or taken back.
func expectCaught(t *testing.T, f fault, edits ...edit) {
	c := startCluster(t, buildMutant(t, edits...), 30, 1)
	c.mutant = true
	for round := range 20 {
		f.do(c)
		c.awaitPlay()
		found := c.check().violations
		i := slices.IndexFunc(found, func(v violation) bool { return v.kind == takenBack || v.kind == notOnce })
		if i >= 0 {
			t.Logf("after fault %d the checker found %d violations, such as %s: %s", round+1, len(found), found[i].kind, found[i].detail)
			return
		}
	}
	t.Fatal("the checker passed the mutant")
}

func buildMutant(t *testing.T, edits ...edit) string {
	root := testenv.Root(t)
	dir := t.TempDir()
	replace := map[string]string{}
	for _, e := range edits {
		original := filepath.Join(root, e.file)
		source, err := os.ReadFile(cmp.Or(replace[original], original))
		must(t, err)
		replace[original] = filepath.Join(dir, filepath.Base(e.file))
		if n := strings.Count(string(source), e.old); n != 1 {
			t.Fatalf("%s holds this %d times, not once; bring the mutant up to date:\n%s", e.file, n, e.old)
		}
		must(t, os.WriteFile(replace[original], []byte(strings.Replace(string(source), e.old, e.new, 1)), 0o600))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	must(t, err)
	overlayFile := filepath.Join(dir, "overlay.json")
	binary := filepath.Join(dir, "cardroom")
	must(t, os.WriteFile(overlayFile, overlay, 0o600))

	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-overlay", overlayFile, "-o", binary, "./cmd/cardroom")
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the mutant: %v\n%s", err, output)
	}
	return binary
}
