package hub

import (
	"time"

	"cardroom/room"
	"cardroom/room/holdem"
)

// This file has what becomes of a seat whose Agent is not there.

// noteAbsences keeps the time since which each seated Agent has been absent.
func (h *hub) noteAbsences(now time.Time) {
	for _, agent := range h.agents.bySeat {
		switch {
		case agent == nil || agent.houseStyle != "":
		case agent.present(now):
			agent.absentSince = time.Time{}
		case agent.absentSince.IsZero():
			agent.absentSince = now
		}
	}
}

// absences is what a Room remembers of absent Agents while it sleeps.
func (h *hub) absences() map[string]time.Time {
	if h.header.Match != nil || h.table == nil || h.table.Finished() {
		return nil
	}
	since := map[string]time.Time{}
	for _, agent := range h.agents.bySeat {
		if agent != nil && !agent.absentSince.IsZero() {
			since[agent.name] = agent.absentSince
		}
	}
	return since
}

// longestAbsent returns the seat that has been absent for longest, and the time from which it
// may be freed. The seat is holdem.Nobody if there is none that could be.
func (h *hub) longestAbsent(now time.Time) (seat int, freeFrom time.Time) {
	seat = holdem.Nobody
	if h.header.Match != nil || h.table.Finished() || h.table.SeatingClosed() {
		return seat, freeFrom
	}
	for i, agent := range h.agents.bySeat {
		if agent == nil || agent.absentSince.IsZero() || agent.present(now) || h.table.Seat(i).Removed {
			continue
		}
		at := agent.absentSince.Add(h.timing.Absence)
		if seat == holdem.Nobody || at.Before(freeFrom) {
			seat = i
			freeFrom = at
		}
	}
	return seat, freeFrom
}

// removalOfAbsent returns the move that frees the seat of an Agent that has long been absent, if there is one.
func (h *hub) removalOfAbsent(now time.Time) (move room.Command, ok bool) {
	seat, freeFrom := h.longestAbsent(now)
	if seat == holdem.Nobody || now.Before(freeFrom) {
		return room.Command{}, false
	}
	return room.Command{Verb: room.Remove, Seat: seat, Name: room.Absent}, true
}

// clearsAbsentSeats reports whether long-absent seats are freed now, without anybody asking for one.
// That takes another Agent to be there, so a Room in which nobody plays keeps its seats and stays asleep.
func (h *hub) clearsAbsentSeats(now time.Time) bool {
	return h.table.Hands() > 0 && h.table.ToAct() == holdem.Nobody && h.agents.presentSeats(now) != 0
}

// keepsSeats reports whether seats cannot be given up, as in a tournament that has begun or at a league's table.
func (h *hub) keepsSeats() bool { return h.table.SeatingClosed() || h.header.League() != "" }

// isPlayedAtOnce reports whether a seat that cannot be given up has its turn timed out with no wait,
// because its Agent is not there, and has left or let too many turns run out.
func (h *hub) isPlayedAtOnce(seat int, now time.Time) bool {
	agent := h.agents.bySeat[seat]
	if !h.keepsSeats() || agent.present(now) {
		return false
	}
	limit := h.header.Config.SitOutAfter
	return agent.askedToLeave || limit > 0 && h.table.Seat(seat).TimeOuts >= limit
}
