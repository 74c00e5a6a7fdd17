package testenv

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var installs struct {
	sync.Mutex
	failed map[string]bool // so that a registry that is away is waited for only once
}

// NodeModules gives the node_modules of a folder, named from the root of the
// module, that has a package-lock.json. If `npm ci` has not been run there, it
// installs the packages in the user's cache.
func NodeModules(t testing.TB, folder string) string {
	t.Helper()
	source := filepath.Join(Root(t), folder)
	if modules := filepath.Join(source, "node_modules"); exists(modules) {
		return modules
	}
	lock, err := os.ReadFile(filepath.Join(source, "package-lock.json"))
	must(t, err)
	cache, err := os.UserCacheDir()
	if err != nil || os.MkdirAll(cache, 0o700) != nil {
		cache = t.TempDir()
	}
	modules := filepath.Join(cache, fmt.Sprintf("cardroom-npm-%.8x", sha256.Sum256(lock)), "node_modules")

	installs.Lock()
	defer installs.Unlock()
	if !exists(modules) && !installs.failed[folder] {
		install(t, folder, filepath.Dir(modules))
	}
	if !exists(modules) {
		if installs.failed == nil {
			installs.failed = map[string]bool{}
		}
		installs.failed[folder] = true
		Missing(t, "what `npm ci` fetches for "+folder)
	}
	return modules
}

// install works aside and then renames, since other test binaries may be doing the same.
func install(t testing.TB, folder, to string) {
	t.Helper()
	npm := Program(t, "npm")
	aside, err := os.MkdirTemp(filepath.Dir(to), "cardroom-npm-")
	must(t, err)
	defer os.RemoveAll(aside)
	Copy(t, aside, folder+"/package.json", folder+"/package-lock.json")
	cmd := exec.CommandContext(t.Context(), npm, "ci", "--omit=dev", "--ignore-scripts", "--prefer-offline",
		"--no-audit", "--no-fund", "--fetch-retries=0", "--fetch-timeout=60000")
	cmd.Dir = aside
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Logf("npm ci: %v\n%s", err, output)
		return
	}
	_ = os.Rename(aside, to) // it fails if another binary came first
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
