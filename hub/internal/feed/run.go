package feed

import (
	"errors"

	"cardroom/observation"
)

// ErrInDoubt means that the events so far may not be the Record's, because Postgres has gone
// backwards. A Reader that fails with it must be checked against the Record, and replaced.
var ErrInDoubt = errors.New("the events may be from a history that was lost")

// Position is the place in a Room's stream just after one event. Its zero value is the beginning.
// When commits are lost a seq is used again, but never with the same Stamp.
type Position struct {
	Seq   int64
	Stamp int64 // of the Transition that holds the event
}

// Run is events that follow one another.
type Run struct {
	After  Position // just before the first of them
	Events []observation.Event
	Stamps []int64 // one for each event
}
