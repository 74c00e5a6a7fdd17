package hub

import (
	"time"

	"cardroom/observation"
)

// handEndPauses is how many of a Room's pauses the end of a hand is shown for.
const handEndPauses = 3

// turnClock times the current turn, and the pause that a paced Room makes after
// each move. Nothing in it is stored, so it starts afresh when a Room wakes.
type turnClock struct {
	turn time.Duration
	pace time.Duration

	// statedDeadline is what Observations say. They are encoded before the commit,
	// and the turn's time runs from after it, so turnEnds is never earlier.
	statedDeadline time.Time
	turnBegan      time.Time // zero until the turn has been committed
	turnEnds       time.Time // zero until then too, and while the turn is not timed
	pauseEnds      time.Time
}

func newTurnClock(c observation.Config) turnClock {
	return turnClock{
		turn: time.Duration(c.TurnMS) * time.Millisecond,
		pace: time.Duration(c.PaceMS) * time.Millisecond,
	}
}

// startTurn sets up the turn that follows a move. Its time starts to run at the commit.
func (c *turnClock) startTurn(now time.Time, handEnded bool) {
	c.statedDeadline = now.Add(c.turn).Truncate(time.Millisecond)
	c.turnBegan = time.Time{}
	c.turnEnds = time.Time{}
	if c.pace == 0 {
		return
	}
	pause := c.pace
	if handEnded {
		pause *= handEndPauses
	}
	c.pauseEnds = now.Add(pause)
}

// committed starts the time of a turn that has not begun yet. A turn that is not
// timed has no end, and gets its full time once it is timed again.
func (c *turnClock) committed(now time.Time, timed bool) {
	if c.turnBegan.IsZero() {
		c.turnBegan = now
	}
	switch {
	case !timed:
		c.turnEnds = time.Time{}
	case c.turnEnds.IsZero():
		c.turnEnds = now.Add(c.turn)
	}
}

// state returns the deadline and the time left, for an Observation that goes out after the next commit.
func (c *turnClock) state() (deadline time.Time, remaining time.Duration) {
	if c.turnBegan.IsZero() {
		return c.statedDeadline, c.turn
	}
	if c.turnEnds.IsZero() {
		c.statedDeadline = time.Now().Add(c.turn).Truncate(time.Millisecond)
		return c.statedDeadline, c.turn
	}
	return c.statedDeadline, time.Until(c.turnEnds)
}

func (c *turnClock) extendTurn(now time.Time) {
	c.turnEnds = now.Add(c.turn)
	c.statedDeadline = c.turnEnds.Truncate(time.Millisecond)
}

func (c *turnClock) expired(now time.Time) bool {
	return !c.turnEnds.IsZero() && !now.Before(c.turnEnds)
}

func (c *turnClock) pausing(now time.Time) bool { return now.Before(c.pauseEnds) }

func (c *turnClock) sinceTurnBegan(at time.Time) time.Duration {
	if c.turnBegan.IsZero() {
		return 0
	}
	return max(0, at.Sub(c.turnBegan))
}
