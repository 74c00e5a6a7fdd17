package report

import (
	"slices"

	"cardroom/observation"
)

// position is a seat's place relative to the button.
type position int

const (
	anywhere position = iota // all positions together, or a game that has none
	early
	middle
	cutoff
	button
	smallBlind
	bigBlind
	numPositions
)

var positionNames = [numPositions]string{"all", "early", "middle", "cutoff", "button", "small_blind", "big_blind"}

// positionOf places a seat among those dealt in, which are in ascending order.
func positionOf(dealtIn []int, buttonSeat, seat int) position {
	n := len(dealtIn)
	from := slices.Index(dealtIn, buttonSeat)
	to := slices.Index(dealtIn, seat)
	if from < 0 || to < 0 {
		return anywhere
	}
	after := (to - from + n) % n // places after the button
	switch {
	case after == 0:
		return button
	case after == 2 || n == 2:
		return bigBlind
	case after == 1:
		return smallBlind
	case after == n-1:
		return cutoff
	case 2*(after-3) < n-4: // the first half of the seats between the big blind and the cutoff
		return early
	}
	return middle
}

func positionIn(seats []observation.Seat, buttonSeat, seat int) position {
	var dealtIn []int
	for _, s := range seats {
		if s.Status == observation.Active || s.Status == observation.Folded || s.Status == observation.AllIn {
			dealtIn = append(dealtIn, s.Seat)
		}
	}
	return positionOf(dealtIn, buttonSeat, seat)
}
