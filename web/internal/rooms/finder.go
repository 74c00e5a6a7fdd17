package rooms

import (
	"cmp"
	"net/netip"
	"sync"

	"cardroom/hub"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
	"cardroom/web/internal/ratelimit"
)

// Finder looks codes up, and keeps anybody from guessing them. An address that
// has missed too often is told nothing of any unlisted Room that it has not found
// before, or else the refusals would single out its hits.
type Finder struct {
	node   *hub.Node
	misses *ratelimit.Allowance

	mu    sync.Mutex
	found ratelimit.Recent[sighting, bool]
}

type sighting struct {
	by   netip.Addr
	code string
}

// NewFinder allows each address perMinute unknown codes.
func NewFinder(node *hub.Node, perMinute int) *Finder {
	return &Finder{node: node, misses: ratelimit.New(perMinute, "too many unknown Room codes from this address")}
}

// Find returns the Room with a code, as people type it.
func (f *Finder) Find(c *api.Call, code string) (*hub.Room, error) {
	room, err := f.node.Find(c.Context(), code)
	if problem.Is(err, problem.NotFound) {
		return nil, cmp.Or(f.misses.Take(c.Address()), err)
	}
	if err != nil || room.Config().Visibility == "listed" {
		return room, err
	}
	seen := sighting{c.Address(), room.Code()}
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.found.Get(seen) {
		if err := f.misses.Check(seen.by); err != nil {
			return nil, err
		}
		f.found.Put(seen, true)
	}
	return room, nil
}

// Told notes that the caller was given a code, and so cannot be guessing it.
func (f *Finder) Told(c *api.Call, code string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.found.Put(sighting{c.Address(), code}, true)
}
