package hub

import (
	"slices"
	"time"

	"cardroom/room"
	"cardroom/room/holdem"
)

// maxLongPolls bounds the calls that wait in one Room. Any more are answered at once.
const maxLongPolls = 8 * room.MaxSeats

// observe answers with the Agent's Observation, or holds the call if it asked to wait for its turn.
func (h *hub) observe(c *command) {
	seat := h.table.SeatOf(c.Agent.Name)
	if seat != holdem.Nobody {
		h.markActive(c, seat)
	}
	if c.Wait > 0 && len(h.longPolls) < maxLongPolls {
		h.longPolls = append(h.longPolls, *c)
		return
	}
	h.answerObserve(c, seat)
}

// answerLongPolls answers the calls whose turn has come, or cannot come, or whose time is up.
func (h *hub) answerLongPolls(now time.Time) {
	h.longPolls = slices.DeleteFunc(h.longPolls, func(c command) bool {
		seat := h.table.SeatOf(c.Agent.Name)
		if h.turnIsStillToCome(seat) && now.Before(c.at.Add(c.Wait)) {
			return false
		}
		h.agents.named(c.Agent.Name).presentUntil = now.Add(h.clock.turn)
		h.answerObserve(&c, seat)
		return true
	})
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
