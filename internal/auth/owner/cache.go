package owner

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// cache is an LRU cache in which a slow reader cannot put back a value that was
// dropped while it was reading Postgres. It is safe for concurrent use.
type cache[K comparable, V any] struct {
	mu      sync.Mutex
	entries *simplelru.LRU[K, V]
	drops   uint64 // how many times drop has been called
}

func newCache[K comparable, V any](size int) *cache[K, V] {
	entries, err := simplelru.NewLRU[K, V](size, nil)
	if err != nil {
		panic(err) // the size is not positive
	}
	return &cache[K, V]{entries: entries}
}

// get also returns a mark, which the caller passes to put after a miss.
func (c *cache[K, V]) get(key K) (value V, mark uint64, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	value, ok = c.entries.Get(key)
	return value, c.drops, ok
}

// put stores nothing if there has been a drop since the mark was taken. The value
// might be a token that was read just before it was revoked.
func (c *cache[K, V]) put(key K, value V, mark uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if mark == c.drops {
		c.entries.Add(key, value)
	}
}

func (c *cache[K, V]) remove(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
}

// drop removes every entry that matches.
func (c *cache[K, V]) drop(matches func(K, V) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drops++
	for _, key := range c.entries.Keys() {
		value, _ := c.entries.Peek(key)
		if matches(key, value) {
			c.entries.Remove(key)
		}
	}
}
