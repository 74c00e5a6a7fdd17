package rooms

import (
	"cmp"
	"net/netip"

	lru "github.com/hashicorp/golang-lru/v2"

	"cardroom/hub"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
	"cardroom/web/internal/ratelimit"
)

const maxKnownCodes = 200_000

// Finder looks codes up, and keeps anybody from guessing them. After too many wrong
// codes an address is refused for right ones too, so guessing tells it nothing.
// It can still reach listed Rooms, and those that it had already found.
type Finder struct {
	node   *hub.Node
	misses *ratelimit.Allowance
	known  *lru.Cache[knownCode, struct{}]
}

// knownCode is an unlisted Room's code that an address has found, or was given.
type knownCode struct {
	address netip.Addr
	code    string
}

// NewFinder allows each address perMinute unknown codes.
func NewFinder(node *hub.Node, perMinute int) *Finder {
	known, _ := lru.New[knownCode, struct{}](maxKnownCodes) // It fails only for a size below 1.
	return &Finder{node: node, misses: ratelimit.New(perMinute, "too many unknown Room codes from this address"), known: known}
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
	key := knownCode{address: c.Address(), code: room.Code()}
	if _, ok := f.known.Get(key); ok {
		return room, nil
	}
	if err := f.misses.Check(key.address); err != nil {
		return nil, err
	}
	f.known.Add(key, struct{}{})
	return room, nil
}

// Told notes that the caller was given a code, and so cannot be guessing it.
func (f *Finder) Told(c *api.Call, code string) {
	f.known.Add(knownCode{address: c.Address(), code: code}, struct{}{})
}
