package hub

import (
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// sit seats an Agent. For an attach it also makes the command's link the seat's only one.
func (h *hub) sit(c *command) {
	seat, err := h.seatFor(c)
	if err != nil {
		h.answer(c, response{Err: problem.From(err)})
		return
	}
	h.markActive(c, seat)
	if c.Op == opSit {
		h.answerWithObservation(c, seat)
		return
	}
	agent := h.agents.named(c.Agent.Name)
	if agent.link != nil {
		h.out.closeLink(agent, wire.Replaced)
	}
	agent.link = c.link
	agent.playsByCalls = false
	if c.Claim.Tab != "" {
		agent.presentUntil = time.Time{} // The call by which the tab sat down must not keep the seat present once it has gone.
	}
	c.link.state = agent
	h.out.send(c.link, h.observation(seat))
	h.answer(c, response{})
}

// seatFor returns the Agent's seat, and gives it one if it has none.
func (h *hub) seatFor(c *command) (int, error) {
	name := c.Agent.Name
	seat := h.table.SeatOf(name)
	if seat != holdem.Nobody && (!h.table.Seat(seat).Leaving || h.table.Finished()) {
		return seat, nil
	}
	if c.Link.Resume {
		return 0, problem.New(problem.NotFound, "%s has no seat in this Room to go back to", name)
	}
	if seat == holdem.Nobody {
		if err := h.checkTerms(c); err != nil {
			return 0, err
		}
	}
	if err := h.agents.sitLimiter.Allow(c.at, "too many Agents are sitting down in this Room"); err != nil {
		return 0, err
	}
	if seat != holdem.Nobody { // It was about to leave, and stays after all.
		h.mustPlay(room.Command{Verb: room.SitIn, Seat: seat})
		return seat, nil
	}
	return h.seatNewcomer(c)
}

func (h *hub) seatNewcomer(c *command) (int, error) {
	net, err := h.admit(c.Agent)
	if err != nil {
		return 0, err
	}
	if removal, ok := h.removalOfAbsent(c.at); ok && !h.hasFreeSeat() {
		h.mustPlay(removal)
	}
	sit := room.Command{Verb: room.Sit, Name: c.Agent.Name, Seat: c.Link.seat(), Net: net, WaitsForBlind: h.newcomersWait()}
	entry, err := h.play(sit, nil)
	if err != nil {
		return 0, err
	}
	h.agents.named(c.Agent.Name).id = c.Agent.ID
	h.batch.Seatings = append(h.batch.Seatings, journal.Seating{Seq: entry.Seq, Agent: c.Agent})
	return entry.Seat, nil
}

func (h *hub) hasFreeSeat() bool { return h.table.SeatOf("") != holdem.Nobody }

// newcomersWait reports whether a player who comes or comes back waits for the big blind.
// In a match's Room it must not, since a deal's number says who is dealt in and where the button is.
func (h *hub) newcomersWait() bool { return h.header.Match == nil && h.table.Hands() > 0 }

// markActive notes that a seated Agent has been heard from, which ends its sitting out.
func (h *hub) markActive(c *command, seat int) {
	if c.link == nil {
		h.markPresent(c)
	}
	h.agents.bySeat[seat].askedToLeave = false
	if h.table.Seat(seat).SittingOut && !h.table.Finished() && !h.isStoppedForStorage() {
		h.mustPlay(room.Command{Verb: room.SitIn, Seat: seat, WaitsForBlind: h.newcomersWait()})
	}
}

// markPresent counts an Agent as connected while its call waits, and for one turn's time after.
func (h *hub) markPresent(c *command) {
	agent := h.agents.named(c.Agent.Name)
	agent.presentUntil = later(agent.presentUntil, c.at.Add(c.Wait+h.clock.turn))
}

func (h *hub) leave(c *command) {
	agent := h.agents.named(c.Agent.Name)
	if agent.link != nil {
		h.out.closeLink(agent, wire.Left)
	}
	agent.presentUntil = time.Time{}
	seat := h.table.SeatOf(agent.name)
	switch {
	case seat == holdem.Nobody || h.table.Seat(seat).Leaving || h.table.Finished():
	case h.keepsSeats():
		agent.askedToLeave = true
	default:
		h.mustPlay(room.Command{Verb: room.Leave, Seat: seat})
	}
	h.answer(c, response{})
}

// noteDeparture keeps the net of a player whose seat has just been freed, and closes its socket if it was removed.
func (h *hub) noteDeparture(seat *room.Seat) {
	agent := h.agents.named(seat.Name)
	agent.absentSince = time.Time{}
	if agent.link != nil {
		h.out.closeLink(agent, wire.Left)
	}
	if h.header.Match == nil && h.table.Hands() > 0 {
		h.batch.Departures = append(h.batch.Departures, observation.Departed{Agent: seat.Name, Net: seat.Net})
	}
}

func errNoSeat(agent string) *problem.Error {
	return problem.New(problem.Forbidden, "%s has no seat in this Room; sit down first", agent)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
