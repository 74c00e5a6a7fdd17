package llm

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// cache keeps each reply in a file that is named after its request. Many processes may share one.
type cache struct {
	dir string // if it is empty, nothing is kept
}

// openCache stores an entry, so that a folder that cannot take one is refused before anything is paid for.
func openCache(dir string) (cache, error) {
	c := cache{dir: dir}
	if _, err := c.store(cacheKey(nil, nil), reply{}); err != nil {
		return c, fmt.Errorf("--cache cannot be used: %w", err)
	}
	return c, nil
}

// cacheKey stands for everything that decides an answer.
func cacheKey(endpoint []byte, messages []message) string {
	digest := sha256.New()
	digest.Write(endpoint)
	for _, m := range messages {
		fmt.Fprintf(digest, "%q%q", m.Role, m.Content)
	}
	return hex.EncodeToString(digest.Sum(nil))
}

func (c cache) path(key string) string { return filepath.Join(c.dir, key[:2], key+".json") }

func (c cache) load(key string) (r reply, found bool) {
	if c.dir == "" {
		return reply{}, false
	}
	data, err := os.ReadFile(c.path(key))
	return r, err == nil && json.Unmarshal(data, &r) == nil
}

// store returns the reply to play. If the same request was answered meanwhile at another
// table, that is the earlier one, or a repeated run would not play the same hands.
func (c cache) store(key string, r reply) (reply, error) {
	if c.dir == "" {
		return r, nil
	}
	path := c.path(key)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return r, err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return r, err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.NewEncoder(file).Encode(r), file.Close()); err != nil {
		return r, err
	}
	// Unlike renaming, linking fails if the entry is there.
	err = os.Link(file.Name(), path)
	if !errors.Is(err, fs.ErrExist) {
		return r, err
	}
	if earlier, found := c.load(key); found {
		return earlier, nil
	}
	return r, os.Rename(file.Name(), path) // What was there is damaged.
}
