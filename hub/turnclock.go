package hub

import (
	"time"

	"cardroom/observation"
)

// handEndPauses is how many of a Room's pauses the end of a hand is shown for.
const handEndPauses = 3

// minServerWait is the shortest wait for the server that a turn is given back.
const minServerWait = 10 * time.Millisecond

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

	stoppedFrom time.Time     // unless zero, the Agent waits for the server from then until the next commit
	resumedAt   time.Time     // the end of the latest such wait
	givenBack   time.Duration // in this turn, for all such waits

	// Before a time-out the hub checks that no action is held up. These are the
	// turnEnds for which it last began that check, and for which it last had the answer.
	checkingFor, checkedFor time.Time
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
	c.givenBack = 0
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
	case !c.stoppedFrom.IsZero():
		c.giveBackWait(now)
	}
	c.stoppedFrom = time.Time{}
}

// stopFrom keeps the time from then until the next commit off the turn.
func (c *turnClock) stopFrom(then time.Time) {
	if c.stoppedFrom.IsZero() || then.Before(c.stoppedFrom) {
		c.stoppedFrom = then
	}
}

// owed is the time that the turn gets back if the wait ends now. It has a limit,
// so that an Agent cannot hold up its table for ever with mistakes.
func (c *turnClock) owed(now time.Time) time.Duration {
	if c.stoppedFrom.IsZero() {
		return 0
	}
	wait := now.Sub(later(c.stoppedFrom, later(c.turnBegan, c.resumedAt)))
	wait = min(wait, maxServerWait+c.pace-c.givenBack)
	if wait < minServerWait {
		return 0
	}
	return wait
}

func (c *turnClock) giveBackWait(now time.Time) {
	wait := c.owed(now)
	if wait == 0 {
		return
	}
	c.resumedAt = now
	c.givenBack += wait
	c.turnEnds = c.turnEnds.Add(wait)
	c.statedDeadline = c.statedDeadline.Add(wait).Truncate(time.Millisecond)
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
	now := time.Now()
	c.stopFrom(now) // Otherwise a slow commit would make the answer untrue.
	return c.statedDeadline, c.turnEnds.Add(c.owed(now)).Sub(now)
}

func (c *turnClock) extendTurn(now time.Time) {
	c.turnEnds = now.Add(c.turn)
	c.statedDeadline = c.turnEnds.Truncate(time.Millisecond)
}

func (c *turnClock) expired(now time.Time) bool {
	return !c.turnEnds.IsZero() && !now.Before(c.turnEnds.Add(c.owed(now)))
}

// awaitsCheck reports whether the hub is finding out if an action is held up.
func (c *turnClock) awaitsCheck() bool {
	return c.checkingFor.Equal(c.turnEnds) && !c.checkedFor.Equal(c.turnEnds)
}

func (c *turnClock) pausing(now time.Time) bool { return now.Before(c.pauseEnds) }

func (c *turnClock) sinceTurnBegan(at time.Time) time.Duration {
	if c.turnBegan.IsZero() {
		return 0
	}
	return max(0, at.Sub(c.turnBegan))
}
