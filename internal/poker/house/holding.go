package house

import (
	"math/bits"

	"cardroom/room/cards"
)

const ace = 12

// holding is what two cards are worth on a board.
type holding struct {
	beats  float64 // roughly, the share of other hands that it is ahead of
	outs   int     // cards that would give it a straight or a flush of its own
	toCome int     // how many cards of the board are still to be dealt
}

// texture holds the ranks of some cards as bits, both overall and for each suit.
type texture struct {
	ranks uint
	suits [4]uint
}

func (t *texture) add(run ...cards.Card) {
	for _, c := range run {
		t.ranks |= 1 << c.Rank()
		t.suits[c.Suit()] |= 1 << c.Rank()
	}
}

// longest returns the suit that has the most cards, and how many.
func (t *texture) longest() (suit, length int) {
	for i, ranks := range t.suits {
		if n := bits.OnesCount(ranks); n > length {
			suit = i
			length = n
		}
	}
	return suit, length
}

// straightOuts has, for each set of ranks, the missing ranks that would each complete a straight.
var straightOuts = func() (table [1 << 13]uint16) {
	for ranks := range uint16(len(table)) {
		var outs uint16
		withLowAce := ranks<<1 | ranks>>ace
		for five := uint16(0b11111); five < 1<<14; five <<= 1 {
			if missing := five &^ withLowAce; missing&(missing-1) == 0 {
				outs |= missing
			}
		}
		table[ranks] = outs>>1 | outs&1<<ace
	}
	return table
}()

// board is what every holding's worth needs to know of the shared cards.
type board struct {
	texture
	set          cards.Set
	size         int
	strength     cards.Strength
	suit, suited int // the suit that has the most cards, and how many
	straightOuts uint16
}

func readBoard(run []cards.Card) board {
	b := board{set: cards.SetOf(run...), size: len(run)}
	b.add(run...)
	b.strength = b.set.Strength()
	b.suit, b.suited = b.longest()
	b.straightOuts = straightOuts[b.ranks]
	return b
}

func (b *board) holding(first, second cards.Card) holding {
	all := b.texture
	all.add(first, second)
	own := (b.set | cards.SetOf(first, second)).Strength()

	percent := b.madePercent(own, &all)
	if percent == 0 {
		percent = pairPercent(max(first.Rank(), second.Rank()), min(first.Rank(), second.Rank()), b.ranks)
	}
	h := holding{beats: float64(percent) / 100 * b.safety(own.Category()), toCome: 5 - b.size}
	if h.toCome == 0 {
		return h
	}
	if own.Category() < cards.Straight {
		h.outs = 4 * bits.OnesCount16(straightOuts[all.ranks]&^b.straightOuts)
	}
	if suit, length := all.longest(); length == 4 && all.suits[suit] != b.suits[suit] {
		h.outs += 9 - h.outs/4
	}
	return h
}

// madePercent rates three of a kind or better. It is 0 for less, and for a
// kicker to what the board has made.
func (b *board) madePercent(own cards.Strength, all *texture) int {
	common := b.strength
	category := own.Category()
	switch {
	case category < cards.ThreeOfAKind:
		return 0
	case own == common && category >= cards.Straight:
		return 75 // the board plays, so most pots are split
	case category == cards.Flush && b.suited >= 4:
		best := bits.Len(all.suits[b.suit] &^ b.suits[b.suit])
		return 100 - 4*(ace+1-best-bits.OnesCount(b.suits[b.suit]>>best))
	case category == cards.FullHouse && common.Category() >= cards.TwoPair:
		return 92
	case category == common.Category() && category != cards.Straight:
		return 0
	case category >= cards.FullHouse:
		return 99
	case category == cards.Flush:
		return 98
	case category == cards.Straight && b.straightOuts != 0,
		category == cards.ThreeOfAKind && common.Category() == cards.Pair:
		return 94
	}
	return 97
}

// pairPercent rates the pairs that the hole cards make, by the board's ranks above them.
func pairPercent(high, low int, board uint) int {
	pair := high
	kicker := low
	hitsHigh := board>>high&1 == 1
	hitsLow := board>>low&1 == 1
	switch {
	case high == low:
		kicker = ace + 4
	case hitsHigh && hitsLow:
		return 94 - 2*bits.OnesCount(board>>(high+1))
	case hitsLow:
		pair = low
		kicker = high
	case !hitsHigh:
		return 10 + 5*high/2 + low/2
	}
	overcards := min(5, bits.OnesCount(board>>(pair+1)))
	return [...]int{83, 72, 64, 58, 53, 48}[overcards] + kicker/2
}

// safety discounts a hand for the straights and flushes that the board offers others.
func (b *board) safety(own cards.Category) float64 {
	safe := 1.0
	if own < cards.Flush {
		safe = [...]float64{1, 1, 1, 0.96, 0.68, 0.68}[min(b.suited, 5)]
	}
	if own < cards.Straight {
		safe *= power(0.87, bits.OnesCount16(b.straightOuts))
	}
	return safe
}
