package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Python returns the command for a script that can import cardroom. The script's
// path is from the root of the module, as in "client/python/examples/room.py".
// The end of the test kills the program.
func Python(t testing.TB, script string, args ...string) *exec.Cmd {
	t.Helper()
	python := Interpreter(t)
	dir := t.TempDir()
	Copy(t, dir, "client/python/cardroom", script)
	return Command(t, dir, python, append([]string{"-B", filepath.Join(dir, filepath.Base(script))}, args...)...)
}

// Node is [Python] for a module, named *.mjs, that can import "cardroom".
func Node(t testing.TB, script string, args ...string) *exec.Cmd {
	t.Helper()
	node := Program(t, "node")
	dir := t.TempDir()
	installed := filepath.Join(dir, "node_modules", "cardroom")
	Copy(t, dir, script)
	Copy(t, installed, "client/js/package.json", "client/js/src")
	must(t, os.Symlink(NodeModules(t, "client/js"), filepath.Join(installed, "node_modules")))
	return Command(t, dir, node, append([]string{filepath.Join(dir, filepath.Base(script))}, args...)...)
}

// NodeModules returns the node_modules of a folder, named from the root of the
// module. The test is skipped if `npm ci` has not been run there.
func NodeModules(t testing.TB, folder string) string {
	t.Helper()
	modules := filepath.Join(Root(t), folder, "node_modules")
	if _, err := os.Stat(modules); err != nil {
		Missing(t, "what `npm ci` fetches in "+folder)
	}
	return modules
}

// Command returns a command that runs in dir, for loopback only. It finds none
// of the developer's own servers, tokens or keys.
func Command(t testing.TB, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	cmd.WaitDelay = time.Second
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "CARDROOM_") || strings.HasPrefix(variable, "OPENAI_")
	})
	cmd.Env = append(cmd.Env, "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir, "no_proxy=127.0.0.1,localhost")
	// Loopback needs no certificates, and reading them is much of a program's start.
	cmd.Env = append(cmd.Env, "NODE_EXTRA_CA_CERTS=", "SSL_CERT_FILE="+os.DevNull)
	return cmd
}

// Interpreter gives the path of a Python with the client's library: the one
// that .ci/run installs, or else python3.
func Interpreter(t testing.TB) string {
	t.Helper()
	if interpreter() == "" {
		Missing(t, "Python 3.11 or later with websockets 15 or later")
	}
	return interpreter()
}

var interpreter = sync.OnceValue(func() string {
	const check = `import sys, websockets.version as w
assert sys.version_info >= (3, 11) and int(w.version.split(".")[0]) >= 15
print(sys.executable, end="")`
	cache, _ := os.UserCacheDir()
	for _, python := range []string{filepath.Join("/", cache, "cardroom-ci/python/bin/python3"), "python3"} {
		if path, err := exec.Command(python, "-c", check).Output(); err == nil {
			return string(path)
		}
	}
	return ""
})

// Copy copies files and folders, named from the root of the module, into dir.
func Copy(t testing.TB, dir string, paths ...string) {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o755))
	for _, path := range paths {
		from := filepath.Join(Root(t), path)
		to := filepath.Join(dir, filepath.Base(path))
		if content, err := os.ReadFile(from); err == nil {
			must(t, os.WriteFile(to, content, 0o644))
		} else {
			must(t, os.CopyFS(to, os.DirFS(from)))
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
