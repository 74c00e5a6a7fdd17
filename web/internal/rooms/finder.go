package rooms

import (
	"cmp"
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"cardroom/hub"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/league"
	"cardroom/web/internal/api"
	"cardroom/web/internal/ratelimit"
)

const maxKnownCodes = 200_000

// Finder looks codes up, and keeps anybody from guessing them. After too many wrong
// codes an address is refused for right ones too, so guessing tells it nothing. A caller
// there can still reach listed Rooms, those that they had already found, and those that
// they made or have sat in. The same goes for leagues.
type Finder struct {
	node    *hub.Node
	leagues *league.Store
	misses  *ratelimit.Limiter
	known   *lru.Cache[knownCode, struct{}]
}

// knownCode is an unlisted Room's or league's code that a caller has found, or was given. What an
// Owner finds is not put down to their address, or strangers there could guess it freely.
type knownCode struct {
	party share.Party
	code  string
}

// NewFinder allows each address perMinute unknown codes, of Rooms and leagues together.
func NewFinder(node *hub.Node, leagues *league.Store, perMinute int) *Finder {
	known, _ := lru.New[knownCode, struct{}](maxKnownCodes) // It fails only for a size below 1.
	misses := ratelimit.New(perMinute, "too many unknown Room codes or league codes from this address for its --max-unknown-codes")
	return &Finder{node: node, leagues: leagues, misses: misses, known: known}
}

// Find returns the Room with a code, as people type it.
func (f *Finder) Find(c *api.Call, typed string) (*hub.Room, error) {
	room, err := f.node.Find(c.Context(), typed)
	l := lookup{typed: typed, err: err, belongs: f.node.MadeOrSatIn}
	if err == nil {
		l.code = room.Code()
		l.visibility = room.Config().Visibility
	}
	if err := f.guard(c, l); err != nil {
		return nil, err
	}
	return room, nil
}

// FindLeague returns the league with a code, as people type it.
func (f *Finder) FindLeague(c *api.Call, typed string) (matchapi.LeagueSummary, error) {
	found, err := f.leagues.Summary(c.Context(), typed)
	l := lookup{typed: typed, err: err, belongs: f.leagues.Includes, code: found.Code, visibility: found.Settings.Visibility}
	if err := f.guard(c, l); err != nil {
		return matchapi.LeagueSummary{}, err
	}
	return found, nil
}

// lookup is what came of looking a code up.
type lookup struct {
	typed            string
	err              error
	code, visibility string // of what was found
	// belongs reports whether an Owner has a part in whatever has the code.
	belongs func(ctx context.Context, owner int64, typed string) (bool, error)
}

// guard returns the error that the caller is to be given for a lookup, or nil if they may have what it found.
func (f *Finder) guard(c *api.Call, l lookup) error {
	// A pruned Room's code counts as a wrong one, so it tells a guesser no more than a live Room's would.
	if l.err != nil && !problem.Is(l.err, problem.NotFound) && !problem.Is(l.err, problem.Pruned) {
		return l.err
	}
	if l.err == nil && l.visibility == "listed" {
		return nil
	}
	party := c.Party()
	if l.err == nil {
		if _, ok := f.known.Get(knownCode{party: party, code: l.code}); ok {
			return nil
		}
	}
	// From here a right code and a wrong one take the same steps until the caller is let through.
	if refusal := f.admit(c, party, l); refusal != nil {
		return refusal
	}
	if l.err != nil {
		return cmp.Or(f.misses.Take(c.Address()), l.err)
	}
	f.known.Add(knownCode{party: party, code: l.code}, struct{}{})
	return nil
}

// admit refuses a caller whose address has used up its wrong codes, unless the Room or the league is one of their own.
func (f *Finder) admit(c *api.Call, party share.Party, l lookup) error {
	refusal := f.misses.Check(c.Address())
	if refusal == nil || party.Owner == 0 {
		return refusal
	}
	belongs, err := l.belongs(c.Context(), party.Owner, l.typed)
	if err != nil || belongs {
		return err
	}
	return refusal
}

// Told notes that the caller was given a new Room's or league's code, and so cannot be guessing it. Their
// address is noted too, because a program may create a Room and then watch it with no token.
func (f *Finder) Told(c *api.Call, code string) {
	f.known.Add(knownCode{party: c.Party(), code: code}, struct{}{})
	f.known.Add(knownCode{party: share.Party{Address: c.Address()}, code: code}, struct{}{})
}
