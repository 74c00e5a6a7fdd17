package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAFileIsReplacedOnlyByAWholeOne(t *testing.T) {
	t.Parallel()
	var cutsLeft atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if cutsLeft.Add(-1) >= 0 {
			w.Header().Set("Content-Length", "1000")
		}
		fmt.Fprint(w, "new")
	}))
	defer server.Close()
	dir := t.TempDir()
	file := filepath.Join(dir, "hands.phhs")
	link := filepath.Join(dir, "link")
	if err := os.WriteFile(file, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(file, link); err != nil {
		t.Fatal(err)
	}
	if err := checkOutputFiles(link, filepath.Join(dir, "other"), os.DevNull); err != nil {
		t.Fatal(err)
	}

	// A try that is cut short makes a second request, to learn why.
	const requestsPerTry = 2
	for _, c := range []struct {
		cuts int64
		want string
	}{{cuts: requestsPerTry * downloadTries, want: "old"}, {cuts: requestsPerTry * (downloadTries - 1), want: "new"}} {
		cutsLeft.Store(c.cuts)
		err := download(t.Context(), newAPI(server.URL, ""), "/", link)
		content, _ := os.ReadFile(file)
		if string(content) != c.want || (err == nil) != (c.want == "new") {
			t.Errorf("after %d cuts the file holds %q, with the error %v", c.cuts, content, err)
		}
	}
	info, _ := os.Stat(file)
	if entries, _ := os.ReadDir(dir); len(entries) != 2 || info.Mode().Perm() != 0o600 {
		t.Errorf("the folder holds %v, and the file's mode is %v", entries, info.Mode())
	}
	if err := checkOutputFiles(dir); err == nil || !strings.Contains(err.Error(), "is a directory") {
		t.Errorf("a folder as the output gave %v", err)
	}
}

func TestAnEmptySeedIsNoSeed(t *testing.T) {
	t.Parallel()
	for _, command := range [][]string{{"match"}, {"room", "create"}, {"session", "run", "--agent=a"}, {"play", "holdem", "--agent=a"}} {
		for _, seed := range []string{"", "s"} {
			parsed, err := newParser(t.Context(), "").Parse(append(command, "--seed", seed))
			if err != nil {
				t.Fatal(command, err)
			}
			if got := parsed.Selected().Target.FieldByName("Seed"); got.IsZero() != (seed == "") {
				t.Errorf("%q with the seed %q gave %v", command, seed, got)
			}
		}
	}
}
