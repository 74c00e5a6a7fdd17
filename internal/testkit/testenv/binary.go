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
	once    sync.Once
	path    string
	err     error
	janitor *tied // kept, since dropping it would delete the binary
}

// Binary builds ./cmd/cardroom, once for all of a package's tests, and gives
// its path. Any user may run it, and it is deleted when the tests have ended.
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
	dir, err := os.MkdirTemp("", "cardroom-bin-")
	if err != nil {
		return "", err
	}
	if binary.janitor, err = tie(`read -r _; rm -rf -- "$1"`, dir); err != nil {
		return "", err
	}
	if err := os.Chmod(dir, 0o755); err != nil {
		return "", err
	}
	noteSources(root)
	path := filepath.Join(dir, "cardroom")
	cmd := exec.Command(startGo, "build", "-buildvcs=false", "-o", path, "./cmd/cardroom")
	cmd.Dir, cmd.Env = root, startEnv
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return path, nil
}

// noteSources lists the module's folders. The go command sees that, and so
// does not reuse a cached result once the binary's sources have changed.
func noteSources(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root &&
			(strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules") {
			return filepath.SkipDir
		}
		return nil
	})
}
