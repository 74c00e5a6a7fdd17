package testenv

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// cacheLifetime is how long an entry is kept after its last use.
const cacheLifetime = 24 * time.Hour

// cacheRoot is not under the home folder, because some tests run the cached binary as another user.
var cacheRoot = filepath.Join(os.TempDir(), fmt.Sprint("cardroom-test-cache-", os.Getuid()))

// Cached returns the folder that all of this user's test binaries, in any
// checkout, share for the key. It first calls update, which must create whatever
// the folder lacks. Only one update runs at a time for a key.
func Cached(key string, update func(dir string) error) (string, error) {
	dir := filepath.Join(cacheRoot, fmt.Sprintf("%.8x", sha256.Sum256([]byte(key))))
	if err := createCacheRoot(); err != nil {
		return "", err
	}
	// Under one lock, so that nobody prunes an entry that is about to be used.
	err := withLock(cacheRoot, func() error {
		pruneCache()
		if err := mkdirForAll(dir); err != nil {
			return err
		}
		now := time.Now()
		return os.Chtimes(dir, now, now)
	})
	if err != nil {
		return "", err
	}
	return dir, withLock(dir, func() error { return update(dir) })
}

// createCacheRoot refuses a folder that somebody else has put at the well-known path.
func createCacheRoot() error {
	if err := os.MkdirAll(cacheRoot, 0o755); err != nil {
		return err
	}
	info, err := os.Lstat(cacheRoot)
	if err != nil {
		return err
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok || !info.IsDir() || int(stat.Uid) != os.Getuid() {
		return fmt.Errorf("%s is not a folder of yours; remove it, or set TMPDIR", cacheRoot)
	}
	return mkdirForAll(cacheRoot)
}

// mkdirForAll makes a folder that every user can read, whatever the umask.
func mkdirForAll(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.Chmod(dir, 0o755)
}

// pruneCache ignores errors, since the next run tries again.
func pruneCache() {
	entries, _ := os.ReadDir(cacheRoot)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && info.IsDir() && time.Since(info.ModTime()) > cacheLifetime {
			_ = os.RemoveAll(filepath.Join(cacheRoot, entry.Name()))
		}
	}
}

func withLock(dir string, do func() error) error {
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("lock %s: %w", dir, err)
	}
	defer lock.Close()
	return do()
}
