package house

import (
	"slices"
	"strconv"
	"strings"

	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/blueprint"
	"cardroom/room/cards"
)

// player is one style of house player.
type player struct {
	style string
	// version goes up whenever some Observation gets another policy or another
	// draw from this player. It has no effect on any other player. Hands that an
	// earlier version played can then no longer be checked against the policy, so
	// a better player is best added under a new style.
	version int
	policy  func(s *spot, hole [2]cards.Card) []Option
	// strategy is what a trained policy follows. It is called only for a player that is used, and loads on the first call.
	strategy func() *blueprint.Strategy
	// ignoresCards promises that the policy never reads the hole cards, which makes scoring much faster.
	ignoresCards bool
}

var players = []player{
	{style: "caller", version: 1, policy: callerPolicy, ignoresCards: true},
	{style: "random", version: 1, policy: randomPolicy, ignoresCards: true},
	{style: "aggressor", version: 1, policy: aggressorPolicy, ignoresCards: true},
	{style: "solid", version: 1, policy: solidPolicy},
	// The expert falls back on solidPolicy, so a new version of that is one of the expert's too.
	{style: "expert", version: 1, policy: trainedPolicy, strategy: blueprint.Shipped},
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

// Prepare loads the strategies of the given players now, so that their first decisions are as quick as the rest.
func Prepare(styles ...string) {
	for _, style := range styles {
		if p := find(style); p != nil && p.strategy != nil {
			p.strategy()
		}
	}
}

// IgnoresCards reports whether a style plays alike whatever it holds, so that its actions say nothing of its cards.
func IgnoresCards(style string) bool {
	p := find(style)
	return p != nil && p.ignoresCards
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
func callerPolicy(s *spot, _ [2]cards.Card) []Option {
	return s.always(s.checkOrCall())
}

// randomPolicy folds, calls and raises equally often. It checks in place of a fold when that is free.
func randomPolicy(s *spot, _ [2]cards.Card) []Option {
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
func aggressorPolicy(s *spot, _ [2]cards.Card) []Option {
	return s.always(s.raiseBy(1))
}

// solidPolicy plays by the strength of its cards, its position and the price.
func solidPolicy(s *spot, hole [2]cards.Card) []Option {
	if s.board.size == 0 {
		return s.solidPreflop(percentile(hole[0], hole[1]))
	}
	return s.solidPostflop(s.board.holding(hole[0], hole[1]))
}
