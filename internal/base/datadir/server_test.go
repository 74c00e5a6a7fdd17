package datadir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func announce(t *testing.T, dir, url string) (stop func() error) {
	t.Helper()
	must(t, WriteTokenFile(LocalTokenFile(dir), "secret"))
	stop, err := Announce(dir, url, func() {})
	must(t, err)
	return stop
}

func wantServer(t *testing.T, dir, want string) {
	t.Helper()
	url, token, err := FindServer(dir)
	if url != want || token != "secret" || err != nil {
		t.Errorf("found %q with the token %q and the error %v, want %q", url, token, err, want)
	}
}

func wantNoServer(t *testing.T, dir string) {
	t.Helper()
	url, token, err := FindServer(dir)
	if url != "" || token != "" || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("found %q with the token %q and the error %v, want no server", url, token, err)
	}
}

func TestAServerIsFoundUntilItStopsWhateverThePathsLength(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	// The lengths cover both sides of the limit on a socket's path.
	for length := 1; length <= 120; length++ {
		dir := strings.Repeat("d", length)
		wantNoServer(t, dir)
		stop := announce(t, dir, "http://127.0.0.1:1")
		wantServer(t, dir, "http://127.0.0.1:1")
		wantServer(t, filepath.Join(root, dir), "http://127.0.0.1:1")
		must(t, stop())
		wantNoServer(t, dir)

		left, err := os.ReadDir(dir)
		must(t, err)
		if len(left) != 1 || left[0].Name() != "token" {
			t.Fatalf("the folder holds %v, want only the token", left)
		}
	}
}

func TestANodeThatStopsLeavesANewerNodesSocketAlone(t *testing.T) {
	dir := t.TempDir()
	stopOlder := announce(t, dir, "http://127.0.0.1:1")
	stopNewer := announce(t, dir, "http://127.0.0.1:2")
	wantServer(t, dir, "http://127.0.0.1:2")
	must(t, stopOlder())
	wantServer(t, dir, "http://127.0.0.1:2")
	must(t, stopNewer())
	wantNoServer(t, dir)
}

func TestOtherUsersCannotUseTheSocket(t *testing.T) {
	dir := t.TempDir()
	stop := announce(t, dir, "http://127.0.0.1:1")
	info, err := os.Stat(filepath.Join(dir, socketName))
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the socket's mode is %v", info.Mode())
	}
	must(t, stop())
}
