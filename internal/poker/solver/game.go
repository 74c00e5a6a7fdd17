// Package solver owns Monte Carlo counterfactual regret minimisation, for any
// poker game of two players whose betting is a tree and whose cards fall into
// buckets. It must know no particular game.
package solver

// MaxActions bounds the actions at one node, and MaxRounds the rounds of betting.
const (
	MaxActions = 6
	MaxRounds  = 4
)

// Nobody is the Player of a node at which the hand is over.
const Nobody = -1

// Node is one point in the betting.
type Node struct {
	Player int8 // 0, 1 or Nobody
	Round  uint8
	// Once the hand is over, player 0 wins the Stake. At a Showdown, the better hand does.
	Showdown bool
	Stake    float32

	// Build fills in the rest.
	Actions uint8
	First   int32 // the node that the first action leads to, with the others after it
	offset  int32 // where this node's entries start in a row
}

// Deal is all that the cards decide.
type Deal struct {
	// Buckets is what each player knows of the cards in each round.
	Buckets [2][MaxRounds]uint8
	// Showdown is 1 if player 0 has the better hand, -1 if player 1 has, and 0 for a tie.
	Showdown float32
}

// Game is a betting tree, whose root is node 0.
//
// A table has an entry for each action of each node with each bucket. The entries of one player, round and
// bucket make a row, in the order in which the tree is walked. A deal thus reads a few rows from front to
// back, which matters because the solver's speed is that of the memory.
type Game struct {
	Nodes []Node
	rows  [2][MaxRounds]struct{ first, length int32 }
	size  int // of a table
}

// State is a game's own account of a point in the betting.
type State[S any] interface {
	Node() Node
	// Next returns the state after each action. It is not called once the hand is over.
	Next() []S
}

// Build returns the tree that grows from a root, and the state at each of its nodes. Each round has its number of buckets.
func Build[S State[S]](root S, buckets []int) (*Game, []S) {
	game := &Game{Nodes: []Node{root.Node()}}
	states := []S{root}
	var grow func(at int)
	grow = func(at int) {
		node := &game.Nodes[at]
		if node.Player == Nobody {
			return
		}
		next := states[at].Next()
		first := len(states)
		row := &game.rows[node.Player][node.Round]
		node.Actions = uint8(len(next))
		node.First = int32(first)
		node.offset = row.length
		row.length += int32(len(next))
		states = append(states, next...)
		for _, state := range next {
			game.Nodes = append(game.Nodes, state.Node())
		}
		for action := range next {
			grow(first + action)
		}
	}
	grow(0)
	for player := range game.rows {
		for round, count := range buckets {
			row := &game.rows[player][round]
			row.first = int32(game.size)
			game.size += count * int(row.length)
		}
	}
	return game, states
}

// entries is where those of a node and a bucket start in a table.
func (g *Game) entries(node *Node, bucket uint8) int32 {
	row := &g.rows[node.Player][node.Round]
	return row.first + int32(bucket)*row.length + node.offset
}

// payoff is what player 0 wins at a node where the hand is over.
func (n *Node) payoff(deal *Deal) float32 {
	if n.Showdown {
		return n.Stake * deal.Showdown
	}
	return n.Stake
}

// Mix is the probability of each of a node's actions.
type Mix [MaxActions]float32

// Policy is how a player acts at a node, with cards of a bucket.
type Policy func(node int32, bucket uint8) Mix

// Value is what player 0 wins from one deal, on average over both players' choices.
func (g *Game) Value(deal *Deal, policies [2]Policy) float32 { return g.value(0, deal, &policies) }

func (g *Game) value(at int32, deal *Deal, policies *[2]Policy) float32 {
	node := &g.Nodes[at]
	if node.Player == Nobody {
		return node.payoff(deal)
	}
	mix := policies[node.Player](at, deal.Buckets[node.Player][node.Round])
	var value float32
	for action, p := range mix[:node.Actions] {
		if p > 0 {
			value += p * g.value(node.First+int32(action), deal, policies)
		}
	}
	return value
}
