package subprocess_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"cardroom/internal/base/subprocess"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start runs a script in the group and waits for its first line. It returns a
// function that reads the rest, until every process that could write has exited.
func start(t *testing.T, group *subprocess.Group, script string, args ...string) (rest func() string) {
	t.Helper()
	reader, writer, err := os.Pipe()
	must(t, err)
	must(t, reader.SetDeadline(time.Now().Add(30*time.Second)))
	cmd := exec.Command("/bin/sh", append([]string{"-c", script, "sh"}, args...)...)
	cmd.Stdout = writer
	must(t, group.Start(cmd))
	writer.Close()
	t.Cleanup(func() {
		group.Close()
		_ = cmd.Wait()
		reader.Close()
	})
	output := bufio.NewReader(reader)
	_, err = output.ReadString('\n')
	must(t, err)
	return func() string {
		text, err := io.ReadAll(output)
		must(t, err)
		return string(text)
	}
}

func TestGroupKillsGrandchildrenThatIgnoreTerminate(t *testing.T) {
	group, err := subprocess.NewGroup()
	must(t, err)
	rest := start(t, group, `trap '' TERM; (echo ready; sleep 60; echo survived) & wait`)
	must(t, group.Terminate())
	group.Close()
	if got := rest(); got != "" {
		t.Errorf("the grandchild printed %q", got)
	}
}

func TestGracefulGroupDeletesOnlyAfterItsChildrenExit(t *testing.T) {
	dir := t.TempDir()
	group, err := subprocess.NewGracefulGroup("TERM", dir)
	must(t, err)
	const script = `trap 'trap "" TERM; sleep 0.1; [ -d "$1" ] && echo still there; exit' TERM; (echo ready; exec sleep 60) & wait`
	rest := start(t, group, script, dir)
	group.Close()
	if got := rest(); got != "still there\n" {
		t.Errorf("while it shut down, the child printed %q", got)
	}
	if _, err := os.Stat(dir); !os.IsNotExist(err) {
		t.Errorf("the folder was not deleted: %v", err)
	}
}

func TestReleaseDeletesNothing(t *testing.T) {
	dir := t.TempDir()
	group, err := subprocess.NewGracefulGroup("TERM", dir)
	must(t, err)
	group.Release()
	_, err = os.Stat(dir)
	must(t, err)
}
