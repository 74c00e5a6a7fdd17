package hub

import (
	"slices"
	"time"

	"cardroom/room/holdem"
)

// maxLongPolls bounds the calls that wait for one seat. One more has the oldest answered at once,
// since that is the likeliest to have been abandoned on a connection that nobody has seen close.
const maxLongPolls = 8

// observe answers with the Agent's Observation, or holds the call if it asked to wait for its turn.
func (h *hub) observe(c *command) {
	seat := h.table.SeatOf(c.Agent.Name)
	if seat != holdem.Nobody {
		h.markActive(c, seat)
		agent := h.agents.bySeat[seat]
		agent.playsByCalls = agent.link == nil
	}
	if c.Wait == 0 || seat == holdem.Nobody {
		h.answerObserve(c, seat)
		return
	}
	h.longPolls = append(h.longPolls, *c)
	h.endOldestLongPoll(c.Agent.Name, seat)
}

// endOldestLongPoll answers one of an Agent's calls, if it has too many waiting.
func (h *hub) endOldestLongPoll(agent string, seat int) {
	var waiting []int
	for i := range h.longPolls {
		if c := &h.longPolls[i]; c.Agent.Name == agent && !c.abandoned() {
			waiting = append(waiting, i)
		}
	}
	if len(waiting) > maxLongPolls {
		oldest := waiting[0]
		h.answerObserve(&h.longPolls[oldest], seat)
		h.longPolls = slices.Delete(h.longPolls, oldest, oldest+1)
	}
}

// answerLongPolls answers the calls whose turn has come, or cannot come, or whose time is up.
// It lets go of those that are abandoned.
func (h *hub) answerLongPolls(now time.Time) {
	h.longPolls = slices.DeleteFunc(h.longPolls, func(c command) bool {
		seat := h.table.SeatOf(c.Agent.Name)
		abandoned := c.abandoned()
		if !abandoned && h.turnIsStillToCome(seat) && now.Before(c.at.Add(c.Wait)) {
			return false
		}
		h.agents.named(c.Agent.Name).presentUntil = now.Add(h.clock.turn)
		if !abandoned {
			h.answerObserve(&c, seat)
		}
		return true
	})
	for i := range h.longPolls {
		h.markPresent(&h.longPolls[i])
	}
}

func (c *command) abandoned() bool {
	select {
	case <-c.gone:
		return true
	default:
		return false
	}
}

func (h *hub) turnIsStillToCome(seat int) bool {
	return seat != holdem.Nobody && seat != h.table.ToAct() && h.table.Ready(seat) && !h.table.Finished()
}

func (h *hub) answerObserve(c *command, seat int) {
	if seat == holdem.Nobody {
		h.answer(c, response{Err: errNoSeat(c.Agent.Name)})
		return
	}
	h.answerWithObservation(c, seat)
}
