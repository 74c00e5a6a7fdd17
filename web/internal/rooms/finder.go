package rooms

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"cardroom/hub"
	"cardroom/internal/problem"
	"cardroom/web/internal/api"
)

const maxRemembered = 100_000

// Finder looks codes up, and keeps anybody from guessing them. An address that
// has missed too often is told nothing of any unlisted Room that it has not found
// before, or else the refusals would single out its hits.
type Finder struct {
	node      *hub.Node
	perMinute int

	mu     sync.Mutex
	misses recent[netip.Addr, *rate.Limiter]
	found  recent[sighting, bool]
}

type sighting struct {
	by   netip.Addr
	code string
}

// NewFinder allows each address perMinute unknown codes.
func NewFinder(node *hub.Node, perMinute int) *Finder {
	return &Finder{node: node, perMinute: perMinute}
}

// Find returns the Room with a code, as people type it.
func (f *Finder) Find(c *api.Call, code string) (*hub.Room, error) {
	room, err := f.node.Find(c.Context(), code)
	if err != nil && !problem.Is(err, problem.NotFound) || err == nil && room.Config().Visibility == "listed" {
		return room, err
	}
	address := c.Address()
	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil && f.found.get(sighting{address, room.Code()}) {
		return room, nil
	}
	misses := f.misses.get(address)
	if misses != nil && misses.Tokens() < 1 {
		wait := (1 - misses.Tokens()) / float64(misses.Limit())
		return nil, problem.Limited(time.Duration(wait*float64(time.Second)), "too many unknown Room codes from this address")
	}
	if err == nil {
		f.found.put(sighting{address, room.Code()}, true)
		return room, nil
	}
	if misses == nil {
		misses = rate.NewLimiter(rate.Limit(f.perMinute)/60, f.perMinute)
		f.misses.put(address, misses)
	}
	misses.Allow()
	return nil, err
}

// Told notes that the caller was given a code, and so cannot be guessing it.
func (f *Finder) Told(c *api.Call, code string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.found.put(sighting{c.Address(), code}, true)
}

// recent is a bounded map that forgets what has gone unused for longest.
type recent[K comparable, V any] struct{ newer, older map[K]V }

func (r *recent[K, V]) get(key K) V {
	v, ok := r.newer[key]
	if !ok {
		if v, ok = r.older[key]; ok {
			r.put(key, v)
		}
	}
	return v
}

func (r *recent[K, V]) put(key K, v V) {
	if r.newer == nil || len(r.newer) >= maxRemembered {
		r.newer, r.older = map[K]V{}, r.newer
	}
	r.newer[key] = v
}
