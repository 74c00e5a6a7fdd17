// Package position owns the names of the places at a table, which go by the button. It knows no cards and no betting.
package position

import "slices"

// Position is a seat's place relative to the button.
type Position int

// The positions, in the order in which they act before the flop. Heads-up, the button is the small blind too.
const (
	Anywhere Position = iota // all positions together, or a game that has none
	Early
	Middle
	Cutoff
	Button
	SmallBlind
	BigBlind
	Count
)

var names = [Count]string{"all", "early", "middle", "cutoff", "button", "small_blind", "big_blind"}

func (p Position) String() string { return names[p] }

// Of places a seat among those dealt in, which are in ascending order.
func Of(dealtIn []int, buttonSeat, seat int) Position {
	n := len(dealtIn)
	from := slices.Index(dealtIn, buttonSeat)
	to := slices.Index(dealtIn, seat)
	if from < 0 || to < 0 {
		return Anywhere
	}
	after := (to - from + n) % n // places after the button
	switch {
	case after == 0:
		return Button
	case after == 2 || n == 2:
		return BigBlind
	case after == 1:
		return SmallBlind
	case after == n-1:
		return Cutoff
	case 2*(after-3) < n-4: // the first half of the seats between the big blind and the cutoff
		return Early
	}
	return Middle
}
