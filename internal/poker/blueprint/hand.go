package blueprint

import (
	"cmp"
	"slices"

	"cardroom/internal/poker/solver"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

const (
	maxReadings = 4
	// A raise that is this near to a size of the simplified game is that size, rounded to whole chips.
	leastShare = 0.02
)

// RaiseKinds bounds the sizes of raise at one decision. The last kind is the simplified game's all-in.
const RaiseKinds = solver.MaxActions - 2

// Hand follows a real hand's betting through the simplified game, for one of its two players.
//
// A raise between two of the game's sizes is taken for either, with the probabilities of Ganzfried
// and Sandholm's pseudo-harmonic mapping. A Hand draws nothing, but keeps each *reading* of the betting
// with its weight, so the probabilities that it advises are exact.
type Hand struct {
	strategy *Strategy
	player   int8
	boards   [River + 1]Board
	readings []reading // the likeliest first
}

// reading is one path through the simplified game.
type reading struct {
	node   int32
	weight float64
	own    []step // the player's own actions on the way

	// The latest raise may have been outside the game's sizes. One that is too small spares
	// this share of the folds. One that is too large leaves this share of the decision open.
	spared, open float64
}

type step struct {
	node   int32
	action uint8
}

// NewHand starts at the first action. The board is all that has been dealt by the decision in question.
func (s *Strategy) NewHand(hasButton bool, board []cards.Card) *Hand {
	h := &Hand{strategy: s, player: 1, readings: []reading{{weight: 1}}}
	if hasButton {
		h.player = 0
	}
	for shown := 3; shown <= len(board); shown++ {
		h.boards[shown-2] = ReadBoard(board[:shown])
	}
	return h
}

// choices returns the states that a node's actions lead to.
func (h *Hand) choices(node int32) []betting {
	t := h.strategy.tree
	return t.states[t.Nodes[node].First:][:t.Nodes[node].Actions]
}

func (h *Hand) firstChoice(node int32, move holdem.Move) int {
	return slices.IndexFunc(h.choices(node), func(b betting) bool { return b.move == move })
}

// after returns a share of a reading, one action later.
func (h *Hand) after(r *reading, action int, share float64) reading {
	node := &h.strategy.tree.Nodes[r.node]
	next := reading{node: node.First + int32(action), weight: float64(r.weight * share), own: r.own}
	if node.Player == h.player {
		next.own = append(slices.Clip(r.own), step{node: r.node, action: uint8(action)})
	}
	return next
}

// Call follows a check or a call by whoever is to act. A reading ends if it has no chips left to bet.
func (h *Hand) Call() {
	for i := range h.readings {
		r := &h.readings[i]
		*r = h.after(r, h.firstChoice(r.node, holdem.Call), 1)
	}
	h.readings = slices.DeleteFunc(h.readings, func(r reading) bool { return h.strategy.tree.states[r.node].over })
}

// Raise follows a bet or a raise by whoever is to act. Its size is what it adds, as a share of the pot after a call.
func (h *Hand) Raise(size float64) {
	var next []reading
	for i := range h.readings {
		next = h.appendRaised(next, &h.readings[i], size)
	}
	slices.SortStableFunc(next, func(a, b reading) int { return cmp.Compare(b.weight, a.weight) })
	h.readings = next[:min(len(next), maxReadings)]
}

func (h *Hand) appendRaised(readings []reading, r *reading, size float64) []reading {
	choices := h.choices(r.node)
	smallest := h.firstChoice(r.node, holdem.Raise)
	above := slices.IndexFunc(choices, func(b betting) bool { return b.move == holdem.Raise && b.size >= size })
	switch {
	case smallest < 0:
		return readings
	case above < 0:
		next := h.after(r, len(choices)-1, 1)
		next.open = beyondRounding(1 - (1+choices[len(choices)-1].size)/(1+size))
		return append(readings, next)
	case above == smallest:
		// A bluff of size x must win x/(1+x) of the time, so folding less by that ratio gives it no more than before.
		next := h.after(r, smallest, 1)
		least := choices[smallest].size
		next.spared = beyondRounding(1 - (size/(1+size))/(least/(1+least)))
		return append(readings, next)
	}
	low := choices[above-1].size
	high := choices[above].size
	lowShare := (high - size) * (1 + low) / ((high - low) * (1 + size))
	if lowShare >= leastShare {
		readings = append(readings, h.after(r, above-1, lowShare))
	}
	if 1-lowShare >= leastShare {
		readings = append(readings, h.after(r, above, 1-lowShare))
	}
	return readings
}

func beyondRounding(share float64) float64 {
	if share < leastShare {
		return 0
	}
	return share
}

// Lost reports whether the simplified game has nothing to say of the hand any more.
func (h *Hand) Lost() bool { return len(h.readings) == 0 }

// RaiseSizes gives each kind of raise its size, as [Hand.Raise] takes it. The Hand must not be lost.
func (h *Hand) RaiseSizes() (kinds [RaiseKinds]float64) {
	likeliest := h.readings[0].node
	now := &h.strategy.tree.states[likeliest]
	if offered := sizes[now.street]; int(now.raises) < len(offered) {
		copy(kinds[:], offered[now.raises])
	}
	// The real pot may have grown less than the simplified one, and then going all in would be a far larger bet.
	for _, r := range h.readings {
		choices := h.choices(r.node)
		if last := &choices[len(choices)-1]; last.allIn {
			kinds[RaiseKinds-1] = last.size
			break
		}
	}
	return kinds
}

// Advice is the probability of each thing that the player might do. They add up to 1.
type Advice struct {
	Fold, Call float64
	Raise      [RaiseKinds]float64
	// Open is the share of the decision that the strategy cannot answer for, since the bet is larger than any that it knows.
	Open float64
}

// Advise says what the player, who is to act, does with some hole cards. The Hand must not be lost.
func (h *Hand) Advise(hole [2]cards.Card) (advice Advice) {
	var weights [maxReadings]float64
	var total float64
	for i := range h.readings {
		weights[i] = h.weigh(&h.readings[i], hole)
		total += weights[i]
	}
	for i := range h.readings {
		r := &h.readings[i]
		weight := weights[i] / total
		open := float64(weight * r.open)
		advice.Open += open
		unit := (weight - open) / whole
		shares := h.shares(r.node, hole)
		raises := 0
		choices := h.choices(r.node)
		for action := range choices {
			p := float64(unit * float64(shares[action]))
			switch choice := &choices[action]; {
			case choice.allIn:
				advice.Raise[RaiseKinds-1] += p
			case choice.size > 0:
				advice.Raise[raises] += p
				raises++
			case choice.move == holdem.Call:
				advice.Call += p
			default:
				spared := float64(p * r.spared)
				advice.Fold += p - spared
				advice.Call += spared
			}
		}
	}
	return advice
}

// weigh favours the readings under which the player would have acted as it did. The effect
// is as if it had drawn one reading of each raise, and kept to that for the rest of the hand.
func (h *Hand) weigh(r *reading, hole [2]cards.Card) float64 {
	if len(h.readings) == 1 {
		return 1
	}
	weight := r.weight
	for _, s := range r.own {
		// No reading is ruled out altogether, since a time-out or a spared fold fits none.
		weight = float64(weight * (float64(h.shares(s.node, hole)[s.action]) + 1))
	}
	return weight
}

func (h *Hand) shares(node int32, hole [2]cards.Card) [solver.MaxActions]uint8 {
	board := &h.boards[h.strategy.tree.Nodes[node].Round]
	return h.strategy.shares(node, h.strategy.buckets.Of(board, hole))
}
