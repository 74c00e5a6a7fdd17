package localpg

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"cardroom/internal/testkit/testenv"
)

// TestMain doubles as a server for tests to kill.
func TestMain(m *testing.M) {
	if dir := os.Getenv("LOCALPG_TEST_SERVE"); dir != "" {
		serve(dir)
		return
	}
	testenv.RaiseParallel()
	m.Run()
}

// serve prints its URL and process ids, acknowledges Ctrl-C, and stops when its input closes.
func serve(dir string) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	server, err := Start(context.Background(), dir, Options{Disposable: os.Getenv("LOCALPG_TEST_DISPOSABLE") != ""})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(server.URL, server.group.ID())
	go func() { fmt.Println(<-interrupts) }()
	_, _ = io.Copy(io.Discard, os.Stdin)
	if err := server.Stop(); err != nil {
		log.Fatal(err)
	}
}

type child struct {
	*exec.Cmd
	stdin  io.Closer
	stdout *bufio.Reader
	url    string
	guard  int
}

func spawnChild(t *testing.T, dir string, env ...string) *child {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	c := &child{Cmd: exec.CommandContext(t.Context(), self)}
	c.Env = append(append(os.Environ(), env...), "LOCALPG_TEST_SERVE="+dir)
	c.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	c.Stderr = os.Stderr
	c.stdin, err = c.StdinPipe()
	must(t, err)
	stdout, err := c.StdoutPipe()
	must(t, err)
	c.stdout = bufio.NewReader(stdout)
	must(t, c.Start())
	t.Cleanup(func() { _ = c.Wait() })
	return c
}

func (c *child) ready(t *testing.T) *child {
	t.Helper()
	_, err := fmt.Fscanln(c.stdout, &c.url, &c.guard)
	must(t, err)
	return c
}

// awaitNoPostgres relies on every Postgres process having inherited the lock.
func awaitNoPostgres(t *testing.T, dir string) {
	t.Helper()
	lock, err := lockWithin(t.Context(), folder(dir).postgresLock(), stopTimeout)
	must(t, err)
	must(t, lock.Close())
}

func TestPostgresEndsWithItsParentAndNoSooner(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()

	t.Log("kill -9 during initdb")
	c := spawnChild(t, dir)
	testenv.Eventually(t, "initdb to begin", func() bool {
		begun, _ := filepath.Glob(filepath.Join(dir, "postgres*", "PG_VERSION"))
		return len(begun) > 0
	})
	must(t, c.Process.Kill())

	t.Log("Ctrl-C")
	c = spawnChild(t, dir).ready(t)
	must(t, syscall.Kill(-c.Process.Pid, syscall.SIGINT))
	_, err := c.stdout.ReadString('\n')
	must(t, err)
	expect(t, c.url, keep, "")
	if _, err := lockWithin(t.Context(), folder(dir).postgresLock(), 0); err == nil {
		t.Fatal("a running Postgres does not hold its lock")
	}
	must(t, c.stdin.Close())
	must(t, c.Wait())
	awaitNoPostgres(t, dir)

	t.Log("kill -9, of the process and of its group")
	for _, sign := range []int{1, -1} {
		c = spawnChild(t, dir).ready(t)
		must(t, syscall.Kill(sign*c.Process.Pid, syscall.SIGKILL))
		awaitNoPostgres(t, dir)
	}

	t.Log("a restart straight after kill -9, with and without the guard")
	for _, killGuard := range []bool{false, true} {
		c = spawnChild(t, dir).ready(t)
		if killGuard {
			must(t, syscall.Kill(c.guard, syscall.SIGKILL))
		}
		must(t, c.Process.Kill())
		server := mustStart(t, dir)
		expect(t, server.URL, kept, "yes")
		must(t, server.Stop())
	}
}

func TestDisposableLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	dir := CreatedDataDir(t)
	c := spawnChild(t, dir, "LOCALPG_TEST_DISPOSABLE=1").ready(t)
	must(t, c.Process.Kill())
	testenv.Eventually(t, "the folder to go", func() bool {
		_, err := os.Stat(dir)
		return os.IsNotExist(err)
	})
}
