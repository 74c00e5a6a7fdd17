// Package testenv finds and starts what tests need from the machine: programs,
// Redis and the cardroom binary. It alone decides when a test may be skipped,
// and knows nothing of what is tested.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is generous, because it is only ever used up by a test that fails.
const patience = time.Minute

// Strict reports whether everything must be real: no skip and no stand-in.
func Strict() bool { return os.Getenv("CARDROOM_TEST_STRICT") == "1" }

// Program gives the path of the first of these programs that is installed.
// If none is, the test is skipped, or fails under CARDROOM_TEST_STRICT=1.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	path, ok := lookPath(names...)
	if !ok {
		Missing(t, strings.Join(names, " or "))
	}
	return path
}

// Missing skips the test for want of something, or fails it under CARDROOM_TEST_STRICT=1.
func Missing(t testing.TB, what string) {
	t.Helper()
	if Strict() {
		t.Fatalf("%s is not installed, and CARDROOM_TEST_STRICT=1 allows no skip", what)
	}
	t.Skipf("skipped: %s is not installed", what)
}

func lookPath(names ...string) (string, bool) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, true
		}
	}
	return "", false
}

// Eventually waits until cond holds, and fails the test if it never does.
// what completes "waiting for ...".
func Eventually(t testing.TB, what string, cond func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for gap := time.Millisecond; !cond(); gap = min(2*gap, 50*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up after %v waiting for %s", patience, what)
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
