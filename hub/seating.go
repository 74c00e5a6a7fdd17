package hub

import (
	"slices"
	"strings"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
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
	if !h.isInvited(name) {
		return 0, problem.New(problem.Forbidden, "%s is not among the Agents invited to this Room", name)
	}
	if seat == holdem.Nobody && !h.header.Blind() && c.Agent.Owner != h.header.Owner && !c.Link.AcceptKnownSeed {
		return 0, problem.New(problem.Forbidden,
			"this Room's creator chose its seed, and so can work out every card, including yours; "+
				"to sit here anyway, send accept_known_seed=true (cardroom play --accept-known-seed)")
	}
	if err := h.agents.sitLimiter.Allow(c.at, "too many Agents are sitting down in this Room"); err != nil {
		return 0, err
	}
	if seat != holdem.Nobody { // It was about to leave, and stays after all.
		h.mustPlay(room.Command{Verb: room.SitIn, Seat: seat})
		return seat, nil
	}
	entry, err := h.play(room.Command{Verb: room.Sit, Name: name, Seat: c.Link.seat()}, nil)
	if err != nil {
		return 0, err
	}
	h.agents.named(name).id = c.Agent.ID
	h.batch.Seatings = append(h.batch.Seatings, journal.Seating{Seq: entry.Seq, Agent: c.Agent})
	return entry.Seat, nil
}

// isInvited is true of every Agent in a Room that has no list of invitations.
func (h *hub) isInvited(name string) bool {
	invited := h.header.Config.Invited
	return len(invited) == 0 || slices.ContainsFunc(invited, func(other string) bool { return strings.EqualFold(other, name) })
}

// markActive notes that a seated Agent has been heard from, which ends its sitting out.
func (h *hub) markActive(c *command, seat int) {
	if c.link == nil {
		h.markPresent(c)
	}
	if h.table.Seat(seat).SittingOut && !h.table.Finished() && !h.isStoppedForStorage() {
		h.mustPlay(room.Command{Verb: room.SitIn, Seat: seat})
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
	if seat != holdem.Nobody && !h.table.Seat(seat).Leaving && !h.table.Finished() {
		h.mustPlay(room.Command{Verb: room.Leave, Seat: seat})
	}
	h.answer(c, response{})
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
