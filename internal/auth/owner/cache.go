package owner

import (
	"maps"
	"sync"
)

// cache is a bounded map. When it is full, an arbitrary entry makes room.
type cache[K comparable, V any] struct {
	mu      sync.RWMutex
	size    int
	entries map[K]V
	drops   uint64
}

func newCache[K comparable, V any](size int) *cache[K, V] {
	return &cache[K, V]{size: size, entries: map[K]V{}}
}

// get also returns a mark, for the put that follows a miss.
func (c *cache[K, V]) get(key K) (value V, mark uint64, ok bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	value, ok = c.entries[key]
	return value, c.drops, ok
}

// put stores nothing if there has been a drop since the mark: the value may have
// been read just before the change that the drop was about.
func (c *cache[K, V]) put(key K, value V, mark uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if mark != c.drops {
		return
	}
	if len(c.entries) >= c.size {
		for victim := range c.entries {
			delete(c.entries, victim)
			break
		}
	}
	c.entries[key] = value
}

func (c *cache[K, V]) drop(matches func(K, V) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drops++
	maps.DeleteFunc(c.entries, matches)
}
