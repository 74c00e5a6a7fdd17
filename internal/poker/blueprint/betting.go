// Package blueprint owns the simplified game of heads-up Hold'em that the solver
// can learn: its buckets of cards, its few bet sizes, a trained strategy for it,
// and the translation of a real hand into it. It must know no table and no Room.
package blueprint

import (
	"sync"

	"cardroom/internal/poker/solver"
	"cardroom/room/holdem"
)

// The simplified game's amounts are in big blinds. Player 0 has the button.
const (
	stack      = 100
	smallBlind = 0.5
)

// Preflop and River are the first and last of the four streets.
const (
	Preflop = 0
	River   = 3
)

// sizes has the raises on offer besides going all in, for each street and each number of raises made on it so far.
// A size is the share of the pot, as it would be after a call, that the raise adds.
var sizes = [River + 1][][]float64{
	{{0.6, 1.5}, {0.6, 1.3}, {0.7}},
	{{0.3, 0.7, 1.4}, {0.8}, {0.7}},
	{{0.3, 0.7, 1.4}, {0.8}, {0.7}},
	{{0.3, 0.7, 1.4}, {0.8}, {0.7}},
}

// A raise that would put in more than this share of the stack is left out, since going all in is much the same.
const committed = 0.65

// betting is a point in the simplified game.
type betting struct {
	wagered [2]float64 // in the whole hand
	street  uint8
	player  int8 // who is to act, or who folded
	raises  uint8
	opened  bool // whether anybody has acted on this street
	over    bool

	// The action that led here.
	move  holdem.Move // Fold, Call or Raise, where a check is a call of nothing
	size  float64
	allIn bool
}

// Node implements [solver.State].
func (b betting) Node() solver.Node {
	switch {
	case !b.over:
		return solver.Node{Player: b.player, Round: b.street}
	case b.move == holdem.Call:
		return solver.Node{Player: solver.Nobody, Showdown: true, Stake: float32(b.wagered[0])}
	case b.player == 0:
		return solver.Node{Player: solver.Nobody, Stake: -float32(b.wagered[0])}
	}
	return solver.Node{Player: solver.Nobody, Stake: float32(b.wagered[1])}
}

// Next implements [solver.State]. A fold comes first, then a call, then the raises from the smallest up.
func (b betting) Next() []betting {
	var next []betting
	toMatch := b.wagered[1-b.player]
	if toMatch > b.wagered[b.player] {
		next = append(next, betting{wagered: b.wagered, player: b.player, over: true, move: holdem.Fold})
	}
	next = append(next, b.call())
	if toMatch == stack {
		return next
	}
	pot := 2 * toMatch
	if offered := sizes[b.street]; int(b.raises) < len(offered) {
		for _, size := range offered[b.raises] {
			// Every conversion of a product here forbids a fused multiply-add, so that all processors round alike.
			added := max(float64(size*pot), 1)
			if toMatch+added <= committed*stack {
				next = append(next, b.raise(toMatch+added, added/pot))
			}
		}
	}
	return append(next, b.raise(stack, (stack-toMatch)/pot))
}

func (b betting) call() betting {
	matched := b.wagered[1-b.player]
	next := betting{wagered: [2]float64{matched, matched}, street: b.street, move: holdem.Call}
	switch {
	case !b.opened:
		next.player = 1 - b.player
		next.opened = true
	case b.street == River || matched == stack:
		next.over = true
	default:
		next.street++
		next.player = 1
	}
	return next
}

func (b betting) raise(to, size float64) betting {
	next := betting{wagered: b.wagered, street: b.street, player: 1 - b.player, raises: b.raises + 1, opened: true}
	next.wagered[b.player] = to
	next.move = holdem.Raise
	next.size = size
	next.allIn = to == stack
	return next
}

// tree is the whole simplified game.
type tree struct {
	*solver.Game
	states []betting
	oddsAt []int32 // where each node's probabilities start in a Strategy
	odds   int     // how many bytes they all take
}

// theTree is built when it is first needed.
var theTree = sync.OnceValue(newTree)

func newTree() *tree {
	t := &tree{}
	t.Game, t.states = solver.Build(betting{wagered: [2]float64{smallBlind, 1}}, BucketCounts[:])
	for _, node := range t.Nodes {
		t.oddsAt = append(t.oddsAt, int32(t.odds))
		t.odds += max(int(node.Actions)-1, 0) * BucketCounts[node.Round]
	}
	return t
}

// Game returns the simplified game, for the solver.
func Game() *solver.Game { return theTree().Game }
