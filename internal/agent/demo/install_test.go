//go:build install

package demo_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
)

// This installs the latest commit, so it also fails if the program needs a file that was never committed.
func TestAProgramInstalledFromAGitURLRunsTheDemoWithoutItsSource(t *testing.T) {
	t.Parallel()
	git := testenv.Program(t, "git")
	if _, err := os.Stat(filepath.Join(testenv.Root(t), ".git")); err != nil {
		testenv.Missing(t, "a git repository")
	}
	clone := t.TempDir()
	bin := t.TempDir()
	run := func(command ...string) {
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Dir = clone
		cmd.Env = append(os.Environ(), "GOBIN="+bin)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%q: %v\n%s", command, err, output)
		}
	}
	run(git, "clone", "--depth=1", "file://"+testenv.Root(t), ".")
	run("go", "install", "./cmd/cardroom")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}

	u := user{t: t, data: pgtest.DataDir(t), binary: filepath.Join(bin, "cardroom")}
	cmd, printed := u.show()
	table := find(t, `Watch the table +(\S+)(/rooms/\w+)`, printed)
	b := newBrowser(t, table[0])
	_, page := b.open(table[0] + table[1])
	b.open(table[0] + find(t, `<script[^>]* src="([^"]+)"`, page)[0])
	b.open(find(t, `Study a match +(\S+)`, printed)[0])
	runThePrintedCommand(t, b, printed)
	if err := u.end(cmd, syscall.SIGINT); err != nil {
		t.Errorf("after Ctrl-C: %v", err)
	}
}
