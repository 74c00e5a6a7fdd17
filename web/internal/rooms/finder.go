package rooms

import (
	"cmp"

	lru "github.com/hashicorp/golang-lru/v2"

	"cardroom/hub"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
	"cardroom/web/internal/ratelimit"
)

const maxKnownCodes = 200_000

// Finder looks codes up, and keeps anybody from guessing them. After too many wrong
// codes an address is refused for right ones too, so guessing tells it nothing. A caller
// there can still reach listed Rooms, those that they had already found, and those that
// they made or have sat in.
type Finder struct {
	node   *hub.Node
	misses *ratelimit.Limiter
	known  *lru.Cache[knownCode, struct{}]
}

// knownCode is an unlisted Room's code that a caller has found, or was given. What an
// Owner finds is not put down to their address, or strangers there could guess it freely.
type knownCode struct {
	party share.Party
	code  string
}

// NewFinder allows each address perMinute unknown codes.
func NewFinder(node *hub.Node, perMinute int) *Finder {
	known, _ := lru.New[knownCode, struct{}](maxKnownCodes) // It fails only for a size below 1.
	misses := ratelimit.New(perMinute, "too many unknown Room codes from this address for its --max-unknown-codes")
	return &Finder{node: node, misses: misses, known: known}
}

// Find returns the Room with a code, as people type it.
func (f *Finder) Find(c *api.Call, code string) (*hub.Room, error) {
	room, err := f.node.Find(c.Context(), code)
	// A pruned Room's code counts as a wrong one, so it tells a guesser no more than a live Room's would.
	if err != nil && !problem.Is(err, problem.NotFound) && !problem.Is(err, problem.Pruned) {
		return nil, err
	}
	if err == nil && room.Config().Visibility == "listed" {
		return room, nil
	}
	party := c.Party()
	if err == nil {
		if _, ok := f.known.Get(knownCode{party: party, code: room.Code()}); ok {
			return room, nil
		}
	}
	// From here a right code and a wrong one take the same steps until the caller is let through.
	if refusal := f.admit(c, party, code); refusal != nil {
		return nil, refusal
	}
	if err != nil {
		return nil, cmp.Or(f.misses.Take(c.Address()), err)
	}
	f.known.Add(knownCode{party: party, code: room.Code()}, struct{}{})
	return room, nil
}

// admit refuses a caller whose address has used up its wrong codes, unless the Room is one of their own.
func (f *Finder) admit(c *api.Call, party share.Party, code string) error {
	refusal := f.misses.Check(c.Address())
	if refusal == nil || party.Owner == 0 {
		return refusal
	}
	belongs, err := f.node.MadeOrSatIn(c.Context(), party.Owner, code)
	if err != nil || belongs {
		return err
	}
	return refusal
}

// Told notes that the caller was given a new Room's code, and so cannot be guessing it. Their
// address is noted too, because a program may create a Room and then watch it with no token.
func (f *Finder) Told(c *api.Call, code string) {
	f.known.Add(knownCode{party: c.Party(), code: code}, struct{}{})
	f.known.Add(knownCode{party: share.Party{Address: c.Address()}, code: code}, struct{}{})
}
