package cards

import (
	"crypto/sha256"
	"encoding/binary"
)

// ShuffleVersion names the algorithm of [Shuffle] and [Derive]. Stored games
// depend on it, so another algorithm must take another name.
const ShuffleVersion = "sha256-fisher-yates/1"

// Seed is the 256 bits that decide one shuffle.
type Seed [32]byte

// Derive returns the nth seed of the family that secret names. It is the
// SHA-256 of n as eight big-endian bytes, followed by secret.
func Derive(secret string, n int64) Seed {
	return sha256.Sum256(append(binary.BigEndian.AppendUint64(nil, uint64(n)), secret...))
}

// Deck returns the 52 cards, from 2c, 2d, 2h up to As, shuffled by seed.
func Deck(seed Seed) (deck [52]Card) {
	for i := range deck {
		deck[i] = Card(i)
	}
	Shuffle(seed, deck[:])
	return deck
}

// Shuffle puts up to 65,536 cards in the order that seed decides. From the
// front, each place swaps with a uniformly drawn place at or after it.
func Shuffle(seed Seed, deck []Card) {
	s := stream{seed: seed}
	for i := range len(deck) - 1 {
		j := i + s.below(len(deck)-i)
		deck[i], deck[j] = deck[j], deck[i]
	}
}

// stream is SHA-256(seed, counter) for a 32-bit big-endian counter from 0,
// read as big-endian 16-bit numbers.
type stream struct {
	seed    Seed
	counter uint32
	block   [sha256.Size]byte
	left    int // unread bytes of block
}

func (s *stream) next() int {
	if s.left == 0 {
		var input [len(s.seed) + 4]byte
		copy(input[:], s.seed[:])
		binary.BigEndian.PutUint32(input[len(s.seed):], s.counter)
		s.block = sha256.Sum256(input[:])
		s.left = len(s.block)
		s.counter++
	}
	s.left -= 2
	return int(binary.BigEndian.Uint16(s.block[len(s.block)-s.left-2:]))
}

// below draws uniformly from 0 to n-1. It skips the highest numbers of the
// stream, whose remainders would favour small results.
func (s *stream) below(n int) int {
	const values = 1 << 16
	limit := values - values%n
	for {
		if x := s.next(); x < limit {
			return x % n
		}
	}
}
