package estimate

// Terms is what one deal's corrections were worth to its first entrant.
func Terms(seatings []Seating, hands []Values) []float64 {
	won := winningsOf(0, seatings, hands, 0, 1)
	return won.sample.terms[:]
}
