//go:build faults

package faults

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"cardroom/internal/testkit/testenv"
)

const diskBytes = 1 << 30

// newDisk returns a folder for the databases. It is a small file system of its own, if this user may mount one.
func newDisk(t *testing.T) (dir string, small bool) {
	dir, err := os.MkdirTemp("/tmp", "cardroom-disk-") // A socket's path must be short.
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	output, err := exec.Command("mount", "-t", "tmpfs", "-o", fmt.Sprint("mode=755,size=", diskBytes), "tmpfs", dir).CombinedOutput()
	if err != nil {
		t.Logf("no file system could be mounted, so no disk can be filled: %v: %s", err, output)
		return dir, false
	}
	t.Cleanup(func() { must(t, exec.Command("umount", "--lazy", dir).Run()) })
	return dir, true
}

// fillDisk takes all the free space until a node has said that it is not ready, and then gives it back.
func (c *cluster) fillDisk() {
	// Shrinking the disk first is much quicker than writing all of it.
	var disk syscall.Statfs_t
	must(c.t, syscall.Statfs(c.disk, &disk))
	c.resizeDisk(int64(disk.Blocks-disk.Bfree)*int64(disk.Bsize) + 24<<20) //nolint:unconvert // its type depends on the system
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
	c.resizeDisk(diskBytes)
	c.pool.Reset()
	if err := c.pool.Ping(c.t.Context()); err != nil { // Postgres stops when it cannot write its log.
		c.postgres.Stop()
		c.postgres.Start()
	}
}

func (c *cluster) resizeDisk(bytes int64) {
	must(c.t, exec.Command("mount", "-o", fmt.Sprint("remount,size=", bytes), c.disk).Run())
}
