//go:build unix

package client

import (
	"os"

	"golang.org/x/sys/unix"
)

// takeStdout returns the real stdout, and points its descriptor at stderr. That
// also covers a logger that already holds os.Stdout, C code and child processes.
func takeStdout() (*os.File, error) {
	fd, err := unix.FcntlInt(uintptr(unix.Stdout), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "stdout"), unix.Dup2(unix.Stderr, unix.Stdout)
}
