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

// straightOuts returns the missing ranks that would each complete a straight.
func (t *texture) straightOuts() (outs uint) {
	withLowAce := t.ranks<<1 | t.ranks>>ace
	for five := uint(0b11111); five < 1<<14; five <<= 1 {
		if missing := five &^ withLowAce; missing&(missing-1) == 0 {
			outs |= missing
		}
	}
	return outs>>1 | outs&1<<ace
}

func readHolding(a, b cards.Card, board []cards.Card) holding {
	var table texture
	table.add(board...)
	all := table
	all.add(a, b)
	shared := cards.SetOf(board...)
	own := (shared | cards.SetOf(a, b)).Strength()
	common := shared.Strength()

	percent := madePercent(own, common, &all, &table)
	if percent == 0 {
		percent = pairPercent(max(a.Rank(), b.Rank()), min(a.Rank(), b.Rank()), table.ranks)
	}
	h := holding{beats: float64(percent) / 100 * safety(own.Category(), &table), toCome: 5 - len(board)}
	if h.toCome == 0 {
		return h
	}
	if own.Category() < cards.Straight {
		h.outs = 4 * bits.OnesCount(all.straightOuts()&^table.straightOuts())
	}
	if suit, length := all.longest(); length == 4 && all.suits[suit] != table.suits[suit] {
		h.outs += 9 - h.outs/4
	}
	return h
}

// madePercent rates three of a kind or better. It is 0 for less, and for a
// kicker to what the board has made.
func madePercent(own, common cards.Strength, all, table *texture) int {
	suit, suited := table.longest()
	category := own.Category()
	switch {
	case category < cards.ThreeOfAKind:
		return 0
	case own == common && category >= cards.Straight:
		return 75 // the board plays, so most pots are split
	case category == cards.Flush && suited >= 4:
		best := bits.Len(all.suits[suit] &^ table.suits[suit])
		return 100 - 4*(ace+1-best-bits.OnesCount(table.suits[suit]>>best))
	case category == cards.FullHouse && common.Category() >= cards.TwoPair:
		return 92
	case category == common.Category() && category != cards.Straight:
		return 0
	case category >= cards.FullHouse:
		return 99
	case category == cards.Flush:
		return 98
	case category == cards.Straight && table.straightOuts() != 0,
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
func safety(own cards.Category, table *texture) float64 {
	safe := 1.0
	if own < cards.Flush {
		_, suited := table.longest()
		safe = [...]float64{1, 1, 1, 0.96, 0.68, 0.68}[min(suited, 5)]
	}
	if own < cards.Straight {
		safe *= power(0.87, bits.OnesCount(table.straightOuts()))
	}
	return safe
}
