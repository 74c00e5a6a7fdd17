package cards

import "math/bits"

// Set holds distinct cards as bits, sixteen to a suit. Join sets with |.
type Set uint64

// SetOf returns the set of the given cards.
func SetOf(cards ...Card) (set Set) {
	for _, c := range cards {
		set |= 1 << (uint(c&3)<<4 | uint(c>>2)&15)
	}
	return set
}

// Category is the kind of a poker hand.
type Category int

// The categories, weakest first.
const (
	HighCard Category = iota
	Pair
	TwoPair
	ThreeOfAKind
	Straight
	Flush
	FullHouse
	FourOfAKind
	StraightFlush
)

func (c Category) String() string {
	return [...]string{
		"high card", "pair", "two pair", "three of a kind", "straight",
		"flush", "full house", "four of a kind", "straight flush",
	}[c]
}

// Strength orders poker hands: the greater wins, and equals split.
type Strength uint32

// Category is the kind of hand that has this strength.
func (s Strength) Category() Category { return Category(s >> 26) }

// strength packs the ranks that make the category above those that break ties.
// Rank masks with equally many bits compare as the hands do.
func strength(c Category, made, kickers uint32) Strength {
	return Strength(uint32(c)<<26 | made<<13 | kickers)
}

// Strength ranks the best five of up to seven cards, with no table and no allocation.
func (set Set) Strength() Strength {
	// These are the ranks held in clubs, diamonds, hearts and spades.
	c := uint32(set) & 0xffff
	d := uint32(set) >> 16
	h := uint32(set>>32) & 0xffff
	s := uint32(set >> 48)

	// Seven cards that hold a flush cannot also hold a full house or four of a kind.
	for _, suit := range [...]uint32{c, d, h, s} {
		if bits.OnesCount32(suit) >= 5 {
			if top := straightTop(suit); top != 0 {
				return strength(StraightFlush, top, 0)
			}
			return strength(Flush, highest(suit, 5), 0)
		}
	}

	ranks := c | d | h | s
	twice := c&d | h&s | (c|d)&(h|s)
	thrice := c&d&(h|s) | h&s&(c|d)
	if quads := c & d & h & s; quads != 0 {
		return strength(FourOfAKind, quads, highest(ranks&^quads, 1))
	}
	trips := highest(thrice, 1)
	if trips != 0 && twice != trips {
		return strength(FullHouse, trips, highest(twice&^trips, 1))
	}
	if top := straightTop(ranks); top != 0 {
		return strength(Straight, top, 0)
	}
	switch {
	case trips != 0:
		return strength(ThreeOfAKind, trips, highest(ranks&^trips, 2))
	case twice&(twice-1) != 0:
		pairs := highest(twice, 2)
		return strength(TwoPair, pairs, highest(ranks&^pairs, 1))
	case twice != 0:
		return strength(Pair, twice, highest(ranks&^twice, 3))
	}
	return strength(HighCard, highest(ranks, 5), 0)
}

// straightTop returns one bit that orders the best straight in ranks, or 0.
func straightTop(ranks uint32) uint32 {
	r := ranks<<1 | ranks>>12 // the ace also plays below the deuce
	return highest(r&(r>>1)&(r>>2)&(r>>3)&(r>>4), 1)
}

// highest keeps the n highest ranks of a mask.
func highest(ranks uint32, n int) uint32 {
	for extra := bits.OnesCount32(ranks) - n; extra > 0; extra-- {
		ranks &= ranks - 1
	}
	return ranks
}
