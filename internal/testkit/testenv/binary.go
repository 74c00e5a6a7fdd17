package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// startEnv is read before any test can change HOME or PATH under the go command.
var startEnv = os.Environ()

var startGo, _ = exec.LookPath("go")

var binary struct {
	once sync.Once
	path string
	err  error
}

// Binary builds ./cmd/cardroom and returns its path. Any user may run it.
// A checkout always builds to the same path, so only the first test binary links it.
func Binary(t testing.TB) string {
	t.Helper()
	root := Root(t)
	binary.once.Do(func() { binary.path, binary.err = build(root) })
	if binary.err != nil {
		t.Fatalf("build cardroom: %v", binary.err)
	}
	return binary.path
}

func build(root string) (string, error) {
	noteSources(root)
	dir, err := Cached("binary of "+root, func(dir string) error {
		path := filepath.Join(dir, "cardroom")
		cmd := exec.Command(startGo, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/cardroom")
		cmd.Dir = root
		cmd.Env = startEnv
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
		return os.Chmod(path, 0o755)
	})
	return filepath.Join(dir, "cardroom"), err
}

// noteSources reads the module's folders. The go command records what a test
// reads, so it will not reuse a cached result once the binary's sources change.
func noteSources(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root &&
			(strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules") {
			return filepath.SkipDir
		}
		return nil
	})
}
