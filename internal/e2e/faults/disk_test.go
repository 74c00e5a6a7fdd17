//go:build faults

package faults

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"cardroom/internal/testkit/testenv"
)

// newDisk returns a folder for the databases. It is a small file system of its own, if this user may mount one.
func newDisk(t *testing.T) (dir string, small bool) {
	dir, err := os.MkdirTemp("/tmp", "cardroom-disk-") // A socket's path must be short.
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	if output, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=1g,mode=755", "tmpfs", dir).CombinedOutput(); err != nil {
		t.Logf("no file system could be mounted, so no disk can be filled: %v: %s", err, output)
		return dir, false
	}
	t.Cleanup(func() { must(t, exec.Command("umount", "--lazy", dir).Run()) })
	return dir, true
}

// fillDisk takes all the free space until a node has said that it is not ready, and then gives it back.
func (c *cluster) fillDisk() {
	filler, err := os.Create(filepath.Join(c.disk, "filler"))
	must(c.t, err)
	block := make([]byte, 1<<20)
	testenv.Eventually(c.t, "a node to report the full disk", func() bool {
		var err error
		for err == nil {
			_, err = filler.Write(block)
		}
		if !errors.Is(err, syscall.ENOSPC) {
			c.t.Fatal(err)
		}
		status, _, _ := c.newRoute().call(callTimeout, http.MethodGet, "/readyz", "", nil)
		return status == http.StatusServiceUnavailable
	})
	time.Sleep(time.Second)
	must(c.t, errors.Join(filler.Close(), os.Remove(filler.Name())))
	c.pool.Reset()
	if err := c.pool.Ping(c.t.Context()); err != nil { // Postgres stops when it cannot write its log.
		c.postgres.Stop()
		c.postgres.Start()
	}
}
