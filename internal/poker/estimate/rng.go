package estimate

import (
	"math/bits"
	"math/rand/v2"

	"cardroom/room/cards"
)

// rng is the estimators' own source of random numbers. It never depends on a card.
type rng struct {
	source     rand.PCG
	spare      uint64 // unused random bits, of which a card takes about six
	spareDraws int
}

// A deal has a stream of numbers for each thing that is sampled, so that two
// hands which part ways still sample alike wherever they can.
const (
	allInStream = iota
	segmentStream
)

func newRNG(deal int64, stream int) *rng {
	r := &rng{}
	r.source.Seed(uint64(deal)*0x9e3779b97f4a7c15, uint64(stream))
	return r
}

// fraction is uniform on [0, 1).
func (r *rng) fraction() float64 { return float64(r.source.Uint64()>>11) / (1 << 53) }

// card draws uniformly from the cards that are not out.
func (r *rng) card(out cards.Set) cards.Set {
	for {
		if r.spareDraws == 0 {
			r.spare = r.source.Uint64()
			r.spareDraws = 4 // So few leave the last one uniform to a part in a million million.
		}
		var number uint64
		number, r.spare = bits.Mul64(r.spare, 52)
		card := cards.SetOf(cards.Card(number))
		r.spareDraws--
		if card&out == 0 {
			return card
		}
	}
}

// hole draws two cards that are not out.
func (r *rng) hole(out cards.Set) cards.Set {
	first := r.card(out)
	return first | r.card(out|first)
}
