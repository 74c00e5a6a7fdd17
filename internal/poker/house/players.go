package house

import (
	"slices"
	"strconv"
	"strings"

	"cardroom/internal/contract/problem"
	"cardroom/observation"
)

// player is one style of house player.
type player struct {
	style string
	// version goes up whenever some Observation gets another policy or another
	// draw from this player. It has no effect on any other player. Hands that an
	// earlier version played can then no longer be checked against the policy, so
	// a better player is best added under a new style.
	version int
	policy  func(*observation.Observation) []Option
}

var players = []player{
	{style: "caller", version: 1, policy: callerPolicy},
	{style: "random", version: 1, policy: randomPolicy},
	{style: "aggressor", version: 1, policy: aggressorPolicy},
	{style: "solid", version: 1, policy: solidPolicy},
}

// find returns nil for an unknown style.
func find(style string) *player {
	for i := range players {
		if players[i].style == style {
			return &players[i]
		}
	}
	return nil
}

// Styles lists the kinds of house player.
func Styles() []string {
	var styles []string
	for _, p := range players {
		styles = append(styles, p.style)
	}
	return styles
}

// Names returns what the given players are called at one table, in the same
// order. It refuses a style that the house does not have.
func Names(styles []string) ([]string, error) {
	var names []string
	seated := map[string]int{}
	for _, style := range styles {
		if find(style) == nil {
			return nil, problem.Invalid("the house has no style %.40q; it has %s", style, strings.Join(Styles(), ", "))
		}
		seated[style]++
		names = append(names, Name(style, seated[style]))
	}
	return names, nil
}

// Version identifies how the given players decide, for a rules hash or a stored
// match. It is "1", followed by each of them that is past its first version, as
// in "1+solid.2". A player that is not among them cannot change it.
func Version(styles ...string) string {
	version := "1"
	for _, style := range slices.Compact(slices.Sorted(slices.Values(styles))) {
		p := find(style)
		if p != nil && p.version > 1 {
			version += "+" + style + "." + strconv.Itoa(p.version)
		}
	}
	return version
}

// callerPolicy always checks or calls.
func callerPolicy(o *observation.Observation) []Option {
	s := readSpot(o)
	return always(s.checkOrCall())
}

// randomPolicy folds, calls and raises equally often. It checks in place of a fold when that is free.
func randomPolicy(o *observation.Observation) []Option {
	s := readSpot(o)
	const third = 1.0 / 3
	return merge([]Option{
		{Action: s.legal.Passive(), P: third},
		{Action: s.checkOrCall(), P: third},
		{Action: s.raiseBy(0), P: third * 0.3},
		{Action: s.raiseBy(0.5), P: third * 0.3},
		{Action: s.raiseBy(1), P: third * 0.3},
		{Action: s.allIn(), P: third * 0.1},
	})
}

// aggressorPolicy always raises by the pot.
func aggressorPolicy(o *observation.Observation) []Option {
	s := readSpot(o)
	return always(s.raiseBy(1))
}

// solidPolicy plays by the strength of its cards, its position and the price.
func solidPolicy(o *observation.Observation) []Option {
	s := readSpot(o)
	if len(o.Board) == 0 {
		return s.solidPreflop(percentile(o.Hole[0], o.Hole[1]))
	}
	return s.solidPostflop(readHolding(o.Hole[0], o.Hole[1], o.Board))
}
