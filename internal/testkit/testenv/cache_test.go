package testenv

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func useEmptyCache(t *testing.T) {
	original := cacheRoot
	cacheRoot = filepath.Join(t.TempDir(), "cache")
	t.Cleanup(func() { cacheRoot = original })
}

func TestCachedEntryIsMadeOnce(t *testing.T) {
	useEmptyCache(t)
	var made atomic.Int64
	update := func(dir string) error {
		path := filepath.Join(dir, "file")
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		made.Add(1)
		time.Sleep(10 * time.Millisecond) // Without the lock, the others would get here too.
		return os.WriteFile(path, nil, 0o600)
	}
	var users sync.WaitGroup
	for range 8 {
		users.Go(func() {
			if _, err := Cached("key", update); err != nil {
				t.Error(err)
			}
		})
	}
	users.Wait()
	if made.Load() != 1 {
		t.Errorf("the entry was made %d times", made.Load())
	}
}

func TestOnlyUnusedEntriesArePruned(t *testing.T) {
	useEmptyCache(t)
	use := func(key string) string {
		dir, err := Cached(key, func(string) error { return nil })
		must(t, err)
		return dir
	}
	old := use("old")
	recent := use("recent")
	longAgo := time.Now().Add(-2 * cacheLifetime)
	must(t, os.Chtimes(old, longAgo, longAgo))
	use("another")
	if _, err := os.Stat(old); !os.IsNotExist(err) {
		t.Errorf("the old entry is still there: %v", err)
	}
	_, err := os.Stat(recent)
	must(t, err)
}
