// Package testenv finds and starts what tests need from the machine: programs,
// Redis and the cardroom binary. It alone decides when a test may be skipped,
// and knows nothing of what is tested.
package testenv

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

// waitTimeout is generous, because only a test that fails waits that long.
const waitTimeout = time.Minute

// RaiseParallel lets at least eight parallel tests run at once, where the default
// is one for each core. Call it from TestMain, before m.Run, in a package whose
// tests mostly wait. A -parallel flag still overrides it.
func RaiseParallel() {
	if err := flag.Set("test.parallel", strconv.Itoa(max(8, runtime.GOMAXPROCS(0)))); err != nil {
		panic(err)
	}
}

// Program gives the path of the first of these programs that is installed.
// If none is, the test is skipped, or fails under CARDROOM_TEST_STRICT=1.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, strings.Join(names, " or "))
	return ""
}

// Missing skips the test because something is not installed, or fails it under CARDROOM_TEST_STRICT=1.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CARDROOM_TEST_STRICT") == "1" {
		t.Fatalf("%s is not installed, and CARDROOM_TEST_STRICT=1 allows no skip", what)
	}
	t.Skipf("skipped: %s is not installed", what)
}

// Eventually waits until cond holds, and fails the test if it never does.
// what completes "waiting for ...".
func Eventually(t testing.TB, what string, cond func() bool) {
	t.Helper()
	deadline := time.Now().Add(waitTimeout)
	for gap := time.Millisecond; !cond(); gap = min(2*gap, 50*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up after %v waiting for %s", waitTimeout, what)
		}
		time.Sleep(gap)
	}
}

// startDir is read before any test can change it.
var startDir, _ = os.Getwd()

// Root is the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	for dir := startDir; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			t.Fatalf("there is no go.mod above %s", startDir)
		}
	}
}
