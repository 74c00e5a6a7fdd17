package testenv

import (
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
)

// Every test binary that links this package gets two settings that make it cheaper.
// A benchmark gets neither, since it must measure what a server would have.
func init() {
	isBench := func(arg string) bool { return strings.HasPrefix(arg, "-test.bench") }
	if slices.ContainsFunc(os.Args, isBench) {
		return
	}
	collectLessOften()
	keepTempFilesInMemory()
}

// collectLessOften matters because a test's heap is so small that the collector would run nearly all the time.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(500)
	}
}

// keepTempFilesInMemory matters because each test's database is some hundreds of files.
// A container's /dev/shm is often too small, or forbids running programs.
func keepTempFilesInMemory() {
	const (
		dir    = "/dev/shm"
		plenty = 4 << 30
		noExec = 8 // Linux's ST_NOEXEC
	)
	var stat syscall.Statfs_t
	if os.Getenv("TMPDIR") != "" || syscall.Statfs(dir, &stat) != nil {
		return
	}
	if stat.Flags&noExec == 0 && stat.Bavail*uint64(stat.Bsize) >= plenty {
		_ = os.Setenv("TMPDIR", dir)
	}
}
