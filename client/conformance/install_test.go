//go:build install

package conformance

import (
	"os"
	"path/filepath"
	"testing"

	"cardroom/internal/testkit/testenv"
)

func TestPipInstallsThePythonClient(t *testing.T) {
	t.Parallel()
	interpreter := testenv.Interpreter(t)
	dir := t.TempDir()
	if testenv.Command(t, dir, interpreter, "-c", "import setuptools.command.bdist_wheel, pip").Run() != nil {
		testenv.Missing(t, "pip with setuptools 71 or later")
	}
	tb := startServer(t).table(t, python).open(nil)
	testenv.Copy(t, filepath.Join(dir, "checkout"), "client/python/pyproject.toml", "client/python/cardroom")
	tb.succeed(testenv.Command(t, dir, interpreter, "-m", "pip", "install", "--no-index", "--no-deps",
		"--no-build-isolation", "--no-cache-dir", "--target", "project", "./checkout"), "Successfully installed cardroom")
	_, err := os.Stat(filepath.Join(dir, "project/cardroom/py.typed"))
	must(t, err)

	testenv.Copy(t, filepath.Join(dir, "project"), python.example("room"))
	tb.succeed(testenv.Command(t, dir, interpreter, "project/room.py", tb.code), "finished after 2 hands")
}

func TestNpmInstallsTheJavaScriptClient(t *testing.T) {
	t.Parallel()
	npm := testenv.Program(t, "npm")
	dir := t.TempDir()
	tb := startServer(t).table(t, javascript).open(nil)
	must(t, os.WriteFile(filepath.Join(dir, "package.json"), []byte("{}"), 0o644))
	tb.succeed(testenv.Command(t, dir, npm, "install", "--install-links", "--offline", "--no-audit", "--cache", t.TempDir(),
		filepath.Join(testenv.NodeModules(t, "client/js"), "ws"), filepath.Join(testenv.Root(t), "client/js")), "added 2 packages")
	for _, declarations := range []string{"index.d.ts", "wire.d.ts"} {
		_, err := os.Stat(filepath.Join(dir, "node_modules/cardroom", declarations))
		must(t, err)
	}

	testenv.Copy(t, dir, javascript.example("room"))
	tb.succeed(testenv.Command(t, dir, testenv.Program(t, "node"), "room.mjs", tb.code), "finished after 2 hands")
}
