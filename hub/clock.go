package hub

import (
	"time"

	"cardroom/observation"
	"cardroom/room/holdem"
)

const (
	// lingerFor keeps a hub, and so its throttles, for as long as they take to fill again.
	lingerFor = 5 * time.Second
	// A hand's end is shown for this many of a Room's pauses.
	handEndPauses = 3
)

// clock holds every time that matters to a hub. None of them is stored, so each
// starts afresh when a Room wakes.
type clock struct {
	turn, pace time.Duration

	promised   time.Time // the deadline that Observations state
	turnBegan  time.Time // when the turn was committed; zero until it is
	turnEnds   time.Time // never before promised
	pauseEnds  time.Time
	graceEnds  time.Time
	watchEnds  time.Time
	relayEnds  time.Time
	lingerEnds time.Time

	timer *time.Timer
	armed time.Time
}

func newClock(c observation.Config, ring func()) clock {
	timer := time.AfterFunc(time.Hour, ring)
	timer.Stop()
	return clock{turn: time.Duration(c.TurnMS) * time.Millisecond, pace: time.Duration(c.PaceMS) * time.Millisecond, timer: timer}
}

// played starts the next turn, whose time runs from its commit.
func (c *clock) played(now time.Time, handEnded bool) {
	c.promised, c.turnBegan, c.turnEnds = now.Add(c.turn).Truncate(time.Millisecond), time.Time{}, time.Time{}
	if c.pace > 0 {
		if c.pauseEnds = now.Add(c.pace); handEnded {
			c.pauseEnds = now.Add(handEndPauses * c.pace)
		}
	}
}

func (c *clock) committed(now time.Time) {
	if c.turnBegan.IsZero() {
		c.turnBegan, c.turnEnds = now, now.Add(c.turn)
	}
}

func (c *clock) sinceTurn(at time.Time) time.Duration {
	if c.turnBegan.IsZero() {
		return 0
	}
	return max(0, at.Sub(c.turnBegan))
}

// timedOut holds a time-out back while the node is not healthy. Once it is
// again, the Room is loaded anew and the turn gets its full time.
func (c *clock) timedOut(now time.Time, healthy func() bool) bool {
	if c.turnEnds.IsZero() || now.Before(c.turnEnds) {
		return false
	}
	if !healthy() {
		c.turnEnds = now.Add(c.turn)
		return false
	}
	return true
}

func (c *clock) pausing(now time.Time) bool { return now.Before(c.pauseEnds) }

func (c *clock) watched(until time.Time, relayed bool) {
	if c.watchEnds = until; relayed {
		c.relayEnds = c.watchEnds
	}
}

func (c *clock) isWatched(now time.Time) bool { return now.Before(c.watchEnds) }

func (c *clock) isRelayed(now time.Time) bool { return now.Before(c.relayEnds) }

func (c *clock) linger(now time.Time) { c.lingerEnds = now.Add(lingerFor) }

// lingerIsOver is true once for each time that the hub has lingered.
func (c *clock) lingerIsOver(now time.Time) bool {
	over := !c.lingerEnds.IsZero() && !now.Before(c.lingerEnds)
	if over {
		c.lingerEnds = time.Time{}
	}
	return over
}

// setAlarm rings at the given time or before. An early ring is harmless, and spares
// the timer a change with each action.
func (c *clock) setAlarm(at time.Time) {
	if !at.IsZero() && (at.Before(c.armed) || time.Until(c.armed) <= 0) {
		c.armed = at
		c.timer.Reset(time.Until(at))
	}
}

// nextAlarm is the first time at which the hub has something to do unasked, given
// that it has done all that was due at now. It is zero if there is no such time.
func (h *hub) nextAlarm(now time.Time) (next time.Time) {
	consider := func(t time.Time) {
		if t.After(now) && (next.IsZero() || t.Before(next)) {
			next = t
		}
	}
	consider(h.clock.lingerEnds)
	if h.table.Finished() {
		return next
	}
	consider(h.clock.pauseEnds)
	consider(h.clock.watchEnds)
	if h.table.Hands() == 0 {
		consider(h.clock.graceEnds)
	}
	if h.table.ToAct() != holdem.Nobody {
		consider(h.clock.turnEnds)
	}
	for i := range h.waiters {
		consider(h.waiters[i].at.Add(h.waiters[i].Wait))
	}
	for _, v := range h.visitors.bySeat {
		if v != nil {
			consider(v.presentUntil)
		}
	}
	return next
}
