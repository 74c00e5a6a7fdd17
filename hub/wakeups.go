package hub

import (
	"time"

	"cardroom/room/holdem"
)

// lingerFor keeps a hub awake after a refusal until its rate limiters have refilled.
// A hub that slept sooner would forget them, and so lift the limit.
const lingerFor = 5 * time.Second

// wakeUps holds a hub's one timer, and its deadlines other than the turn's. None is stored.
type wakeUps struct {
	watchEnds  time.Time // until then, the Room has spectators
	relayEnds  time.Time // until then, some of them are on other nodes
	lingerEnds time.Time // zero unless the hub is staying awake after a refusal

	timer   *time.Timer
	firesAt time.Time
}

func newWakeUps(wakeUp func()) wakeUps {
	timer := time.AfterFunc(time.Hour, wakeUp)
	timer.Stop()
	return wakeUps{timer: timer}
}

func (w *wakeUps) lingerIsOver(now time.Time) bool {
	return !w.lingerEnds.IsZero() && !now.Before(w.lingerEnds)
}

// schedule wakes the hub no later than at, unless that is zero. Waking early is
// harmless, so a timer that will fire sooner is left alone. That saves a reset on every action.
func (w *wakeUps) schedule(at time.Time) {
	if at.IsZero() {
		return
	}
	if at.Before(w.firesAt) || time.Until(w.firesAt) <= 0 {
		w.firesAt = at
		w.timer.Reset(time.Until(at))
	}
}

// isWaiting reports whether another goroutine will wake the hub, which therefore must not sleep.
func (h *hub) isWaiting() bool {
	timeIsUp := h.table.ToAct() != holdem.Nobody && !h.clock.turnEnds.IsZero()
	return timeIsUp || h.unattended.ticket != nil
}

// nextWakeUp is the first time after now at which the hub has something to do
// without being asked. It is zero if there is no such time.
func (h *hub) nextWakeUp(now time.Time) time.Time {
	var next time.Time
	consider := func(t time.Time) {
		if t.After(now) && (next.IsZero() || t.Before(next)) {
			next = t
		}
	}
	consider(h.wakeUps.lingerEnds)
	if h.table.Finished() {
		return next
	}
	consider(h.clock.pauseEnds)
	consider(h.wakeUps.watchEnds)
	if h.clearsAbsentSeats(now) {
		_, freeFrom := h.longestAbsent(now)
		consider(freeFrom)
	}
	if h.table.ToAct() != holdem.Nobody {
		consider(h.clock.turnEnds)
		if h.clock.expired(now) && !h.clock.pausing(now) && !h.clock.awaitsCheck() {
			return now // The commit has moved the turn's end, and it is still in the past.
		}
	}
	consider(h.unattended.pausedUntil)
	for i := range h.longPolls {
		consider(h.longPolls[i].at.Add(h.longPolls[i].Wait))
	}
	for _, agent := range h.agents.bySeat {
		if agent != nil {
			consider(agent.presentUntil)
		}
	}
	return next
}
