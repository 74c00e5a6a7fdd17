package program

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Memory returns the bytes that the process and its children hold for themselves, which is
// what one more copy of it would take. It returns 0 on a system that has no /proc to tell.
func (p *Process) Memory() int64 {
	files, _ := filepath.Glob("/proc/[0-9]*/statm")
	var pages int64
	for _, file := range files {
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		if group, err := syscall.Getpgid(pid); err != nil || group != p.group.ID() {
			continue
		}
		statm, _ := os.ReadFile(file) // The process may just have ended.
		if fields := strings.Fields(string(statm)); len(fields) > 2 {
			resident, _ := strconv.ParseInt(fields[1], 10, 64)
			shared, _ := strconv.ParseInt(fields[2], 10, 64)
			pages += resident - shared
		}
	}
	return pages * int64(os.Getpagesize())
}
