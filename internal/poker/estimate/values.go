package estimate

import (
	"encoding/binary"
	"errors"
	"math"

	"cardroom/room"
)

// The terms are corrections to the chips that a seat won. Each has a mean of zero
// whatever the players do, so any multiple of it can be added without bias.
const (
	allInTerm     = iota // equity in all-in pots, less what was taken from them
	payoutTerm           // the payout expected before the hand's last chance event, less the all-in value
	checkDownTerm        // the luck in what the hand would pay with no more betting
	bettingTerm          // the luck in the betting still to come
	wholeTerms           // The rest are parts of the betting term.

	partCount = (river + 1) * roles * grades
	termCount = wholeTerms + partCount
)

// partOf divides the betting to come by what an Agent holds on a street, and by whether that will win. Agents
// differ most in what they do with each kind of hand, so the regression can give each part a weight of its own.
func partOf(street, role int, held grade) int { return (street*roles+role)*grades + int(held) }

// termUnits is how many of a stored term's units make a big blind. Terms are whole
// numbers, so that what should cancel between rotations cancels exactly.
const termUnits = 10_000

// Values is all that the sums need of one hand.
type Values struct {
	seats    []seatValues
	timedOut seats
	wagered  int64  // the most chips that a seat bet or won
	actions  uint32 // a checksum, which tells whether two hands were played alike
}

type seatValues struct {
	net   int64
	terms [termCount]int64
}

// setTerm rounds one term for every seat. The last seat takes up the rounding, so that the seats still sum to zero.
func (v *Values) setTerm(term int, amounts *chips, bigBlind int64) {
	last := len(v.seats) - 1
	for seat := range last {
		units := int64(math.Round(amounts[seat] / float64(bigBlind) * termUnits))
		v.seats[seat].terms[term] = units
		v.seats[last].terms[term] -= units
	}
}

// AppendValues appends the encoding of some hands, which takes about 40 bytes for each
// seat but one. Encodings may be joined end to end. Only the same [Version] can read them.
func AppendValues(data []byte, hands ...Values) []byte {
	for _, v := range hands {
		for _, number := range []int64{int64(len(v.seats)), int64(v.timedOut), v.wagered, int64(v.actions)} {
			data = binary.AppendVarint(data, number)
		}
		for _, seat := range v.seats[:len(v.seats)-1] { // The seats sum to zero, so the last is left out.
			data = binary.AppendVarint(data, seat.net)
			var present int64 // Most terms of a hand are zero, and are left out.
			for i, term := range seat.terms {
				if term != 0 {
					present |= 1 << i
				}
			}
			data = binary.AppendVarint(data, present)
			for _, term := range seat.terms {
				if term != 0 {
					data = binary.AppendVarint(data, term)
				}
			}
		}
	}
	return data
}

var errDamagedValues = errors.New("the encoded values of a hand are damaged")

// ParseValues undoes [AppendValues].
func ParseValues(data []byte) ([]Values, error) {
	var hands []Values
	damaged := false
	next := func() int64 {
		number, size := binary.Varint(data)
		damaged = damaged || size <= 0
		data = data[max(size, 0):]
		return number
	}
	for len(data) > 0 {
		count := next()
		if count < 2 || count > room.MaxSeats {
			return nil, errDamagedValues
		}
		v := Values{seats: make([]seatValues, count), timedOut: seats(next()), wagered: next(), actions: uint32(next())}
		last := &v.seats[count-1]
		for i := range count - 1 {
			seat := &v.seats[i]
			seat.net = next()
			last.net -= seat.net
			present := next()
			for term := range seat.terms {
				if present>>term&1 == 1 {
					seat.terms[term] = next()
					last.terms[term] -= seat.terms[term]
				}
			}
		}
		if damaged {
			return nil, errDamagedValues
		}
		hands = append(hands, v)
	}
	return hands, nil
}
