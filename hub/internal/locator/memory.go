package locator

import (
	"bytes"
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"
)

// Memory is the Locator of a single node.
func Memory() Locator {
	return &memory{places: map[string]expiring[Place]{}, presence: map[int64]map[int64]expiring[Presence]{}}
}

type memory struct {
	subscribers subscribers
	closed      atomic.Bool

	mu         sync.Mutex
	places     map[string]expiring[Place]
	presence   map[int64]map[int64]expiring[Presence] // by Room, then node
	untilSweep int                                    // in writes
}

type expiring[T any] struct {
	value T
	until time.Time
}

func (e expiring[T]) expired(now time.Time) bool { return !now.Before(e.until) }

func (m *memory) refusal(ctx context.Context) error {
	if m.closed.Load() {
		return errClosed
	}
	return ctx.Err()
}

func (m *memory) Remember(ctx context.Context, code string, p Place, ttl time.Duration) error {
	if err := m.refusal(ctx); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	m.places[code] = expiring[Place]{p, now.Add(ttl)}
	m.sweep(now, 1)
	return nil
}

func (m *memory) Find(ctx context.Context, code string) (Place, bool, error) {
	if err := m.refusal(ctx); err != nil {
		return Place{}, false, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	entry := m.places[code]
	if entry.expired(time.Now()) {
		return Place{}, false, nil
	}
	return entry.value, true, nil
}

func (m *memory) Announce(ctx context.Context, node int64, rooms map[int64]Presence, ttl time.Duration) error {
	if err := m.refusal(ctx); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	for room, p := range rooms {
		if p == (Presence{}) {
			delete(m.presence[room], node)
			continue
		}
		if m.presence[room] == nil {
			m.presence[room] = map[int64]expiring[Presence]{}
		}
		m.presence[room][node] = expiring[Presence]{p, now.Add(ttl)}
	}
	m.sweep(now, len(rooms))
	return nil
}

func (m *memory) Present(ctx context.Context, room int64) (map[int64]Presence, error) {
	if err := m.refusal(ctx); err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	present := map[int64]Presence{}
	for node, entry := range m.presence[room] {
		if !entry.expired(now) {
			present[node] = entry.value
		}
	}
	return present, nil
}

// sweep drops what has expired, after as many writes as there were entries the
// last time. That bounds memory at a constant cost a write, with no goroutine.
func (m *memory) sweep(now time.Time, writes int) {
	if m.untilSweep -= writes; m.untilSweep > 0 {
		return
	}
	maps.DeleteFunc(m.places, func(_ string, e expiring[Place]) bool { return e.expired(now) })
	for room, nodes := range m.presence {
		maps.DeleteFunc(nodes, func(_ int64, e expiring[Presence]) bool { return e.expired(now) })
		if len(nodes) == 0 {
			delete(m.presence, room)
		}
	}
	m.untilSweep = len(m.places) + len(m.presence)
}

func (m *memory) Publish(ctx context.Context, room int64, message []byte) error {
	if err := m.refusal(ctx); err != nil {
		return err
	}
	listeners := m.subscribers.of(room)
	if len(listeners) > 0 {
		message = bytes.Clone(message) // as with Redis, the publisher may reuse its buffer
	}
	for _, listener := range listeners {
		listener.deliver(message)
	}
	return nil
}

func (m *memory) Subscribe(room int64, deliver func([]byte)) (cancel func()) {
	return m.subscribers.add(room, deliver)
}

func (m *memory) Close() error {
	m.closed.Store(true)
	return nil
}
