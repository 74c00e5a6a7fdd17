package hub

import (
	"context"
	"time"

	"cardroom/internal/contract/wire"
	"cardroom/room"
)

// This file has what sets a league's table apart from other Rooms. Its players cannot get out of it
// for nothing: once both have seen it, a hand is always under way, and the clock always runs.
// The first hand that ends on a time-out is the last.

// nextLeagueMove is the move between two hands.
func (h *hub) nextLeagueMove(now time.Time) (move room.Command, ok bool) {
	started := h.table.Hands() > 0
	switch {
	case h.table.Finished():
		return room.Command{}, false
	case started && !h.table.Full(), h.mustStopDealing():
		return room.Command{Verb: room.Close}, true
	case !started && !h.everybodyHasCome():
		return room.Command{}, false
	}
	return h.nextDeal(now)
}

// everybodyHasCome notes who has a socket at the table, and reports whether each Agent has had one.
// Nobody then forfeits a hand of a table that was opened just as they went away.
func (h *hub) everybodyHasCome() bool {
	all := h.table.Full()
	for _, agent := range h.agents.bySeat {
		if agent != nil && agent.houseStyle == "" {
			agent.hasHadLink = agent.hasHadLink || agent.link != nil
			all = all && agent.hasHadLink
		}
	}
	return all
}

// CloseForLeague ends a league's table after its current hand.
func (r *Room) CloseForLeague(ctx context.Context) error {
	_, _, err := r.ask(ctx, request{Op: opClose})
	return err
}

// Attendee is an Agent with a shared socket that would take a seat in a league.
type Attendee struct {
	Agent  int64
	League string // the code of the one league that the socket keeps to, or ""
}

func (s *SharedSocket) attendee() Attendee {
	return Attendee{Agent: s.agent.ID, League: s.options.League}
}

// Attendees returns those on this node, and whether each can play.
func (n *Node) Attendees() map[Attendee]bool {
	attendees := map[Attendee]bool{}
	for _, s := range n.sharedSockets.all() {
		a := s.attendee()
		attendees[a] = attendees[a] || s.canPlayInLeague()
	}
	return attendees
}

// canPlayInLeague is false of a socket whose limits on seats are all used up by Rooms of other kinds.
func (s *SharedSocket) canPlayInLeague() bool {
	limits := &s.node.limits
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.seats) < limits.SocketSeats && s.node.sharedSockets.placesOf(s.caller.Owner) < limits.OwnerSockets {
		return true
	}
	for _, a := range s.seats {
		if a.inLeague {
			return true
		}
	}
	return false
}

// Dismiss ends an Attendee's sockets on this node.
func (n *Node) Dismiss(a Attendee, why wire.Closure) {
	for _, s := range n.sharedSockets.all() {
		if s.attendee() == a {
			s.out.end(why)
		}
	}
}
