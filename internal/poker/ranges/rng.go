package ranges

import (
	"math/bits"
	"math/rand/v2"

	"cardroom/room/cards"
)

// RNG is a source of random numbers for sampling. It never depends on a card.
type RNG struct {
	source     rand.PCG
	spare      uint64 // unused random bits, of which a card takes about six
	spareDraws int
}

// Stream names one of the things that are sampled for a deal. Each has numbers of
// its own, so that two hands which part ways still sample alike wherever they can.
type Stream uint64

// Every Stream. The scorer's values depend on the numbers of the first two.
const (
	AllInStream Stream = iota
	SegmentStream
	ProbeStream
	ReviewStream
)

// NewRNG returns the start of one of a deal's streams.
func NewRNG(deal int64, stream Stream) *RNG {
	r := &RNG{}
	r.source.Seed(uint64(deal)*0x9e3779b97f4a7c15, uint64(stream))
	return r
}

// Uint64 implements [rand.Source].
func (r *RNG) Uint64() uint64 { return r.source.Uint64() }

// Fraction is uniform on [0, 1).
func (r *RNG) Fraction() float64 { return float64(r.source.Uint64()>>11) / (1 << 53) }

// Card draws uniformly from the cards that are not out.
func (r *RNG) Card(out cards.Set) cards.Set {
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

// Hole draws two cards that are not out.
func (r *RNG) Hole(out cards.Set) cards.Set {
	first := r.Card(out)
	return first | r.Card(out|first)
}

// Cards draws so many cards that are not out.
func (r *RNG) Cards(count int, out cards.Set) (drawn cards.Set) {
	for range count {
		drawn |= r.Card(out | drawn)
	}
	return drawn
}
