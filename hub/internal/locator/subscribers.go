package locator

import (
	"maps"
	"slices"
	"sync"
)

// subscribers is who on this node listens to which Room.
type subscribers struct {
	mu sync.Mutex
	// A Room's slice is replaced, never changed, so delivery needs no lock.
	byRoom map[int64][]*subscriber
}

type subscriber struct{ deliver func([]byte) }

func (s *subscribers) add(room int64, deliver func([]byte)) (remove func()) {
	added := &subscriber{deliver}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byRoom == nil {
		s.byRoom = map[int64][]*subscriber{}
	}
	s.byRoom[room] = append(slices.Clip(s.byRoom[room]), added)

	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		rest := slices.DeleteFunc(slices.Clone(s.byRoom[room]), func(other *subscriber) bool { return other == added })
		if len(rest) == 0 {
			delete(s.byRoom, room)
		} else {
			s.byRoom[room] = rest
		}
	}
}

func (s *subscribers) of(room int64) []*subscriber {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byRoom[room]
}

func (s *subscribers) rooms() []int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.byRoom))
}
