package share

import (
	"context"
	"time"

	"cardroom/internal/contract/problem"
)

// gatePatience is how long a call waits at a Gate before it is refused.
const gatePatience = 2 * time.Second

// Gate bounds one kind of bulk work that holds much memory for as long as it runs. Parties
// pass in rotation, and one may have half of the places, rounded up. It is safe for concurrent use.
type Gate struct {
	line *line
	busy string
}

// NewGate returns a Gate with some places. busy is the reason that its refusals give.
func NewGate(places int, busy string) *Gate {
	g := &Gate{line: newLine(places), busy: busy}
	g.line.mayTake = func(_, takenByParty int) bool { return 2*takenByParty < places }
	return g
}

// Do runs work once the Party has a place. If that takes long, it refuses the work as rate_limited.
func (g *Gate) Do(ctx context.Context, p Party, work func() error) error {
	waiting, cancel := context.WithTimeoutCause(ctx, gatePatience, problem.Limited(time.Second, g.busy))
	defer cancel()
	Pause(ctx)
	place, err := g.line.take(waiting, p)
	if err != nil {
		return err
	}
	defer place.leave()
	if err := Yield(ctx); err != nil {
		return err
	}
	return work()
}
