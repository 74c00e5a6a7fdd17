package ratelimit

const maxRemembered = 100_000

// Recent is a bounded map that forgets what has gone unused for longest. Its zero
// value is empty. It is not safe for concurrent use.
type Recent[K comparable, V any] struct{ newer, older map[K]V }

// Get returns the zero value for a key that is not remembered.
func (r *Recent[K, V]) Get(key K) V {
	v, ok := r.newer[key]
	if !ok {
		v, ok = r.older[key]
		if ok {
			r.Put(key, v)
		}
	}
	return v
}

// Put remembers a value.
func (r *Recent[K, V]) Put(key K, v V) {
	if r.newer == nil || len(r.newer) >= maxRemembered {
		r.newer, r.older = map[K]V{}, r.newer
	}
	r.newer[key] = v
}
