package hub

import (
	"context"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/invitation"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// This file has what a Room's creator does to run it, and what the first hand waits for.

// mayRun refuses anybody but the Room's creator, and refuses a match's Room, which its match runs.
func (r *Room) mayRun(caller owner.Caller, what string) error {
	if caller.Owner != r.header.Owner {
		return problem.New(problem.Forbidden, "only the Room's creator may %s", what)
	}
	if r.header.Match != nil {
		return problem.New(problem.Forbidden, "this Room is part of a match or a league, so nobody may %s", what)
	}
	return mayManage(caller)
}

// IsRunBy reports whether the caller may start the Room, invite to it, remove its players and close it.
func (r *Room) IsRunBy(caller owner.Caller) bool { return r.mayRun(caller, "run it") == nil }

// Start deals the first hand now, to whoever is seated. It does nothing to a Room that has begun.
func (r *Room) Start(ctx context.Context, caller owner.Caller) error {
	if err := r.mayRun(caller, "start it"); err != nil {
		return err
	}
	_, _, err := r.ask(ctx, request{Op: opStart})
	return err
}

func (h *hub) start() *problem.Error {
	switch {
	case h.table.Hands() > 0:
		return nil
	case h.table.Finished():
		return problem.New(problem.Finished, "the Room was closed before its first hand; create another")
	case h.mustStopDealing():
		return h.outOfStorage(h.header.Owner)
	case !h.table.CanDealEarly():
		return problem.Invalid("a hand needs two players; start the Room once they have sat down")
	}
	h.mustPlay(room.Command{Verb: room.Deal, Seed: h.nextSeed()})
	return nil
}

// Remove frees the seat of an Agent or a house player, once it has played out any hand under way.
func (r *Room) Remove(ctx context.Context, caller owner.Caller, name string) error {
	if err := r.mayRun(caller, "remove another's seat"); err != nil {
		return err
	}
	if _, isHouse := house.StyleOf(name); !isHouse {
		agent, err := r.node.owners.Agent(ctx, name)
		if err != nil {
			return err
		}
		name = agent.Name
	}
	_, _, err := r.ask(ctx, request{Op: opRemove, Agent: owner.Agent{Name: name}})
	return err
}

func (h *hub) remove(name string) *problem.Error {
	seat := h.table.SeatOf(name)
	if seat == holdem.Nobody || h.table.Seat(seat).Removed {
		return nil
	}
	if _, err := h.play(room.Command{Verb: room.Remove, Seat: seat, Name: room.ByCreator}, nil); err != nil {
		return problem.From(err)
	}
	return nil
}

// Invitations returns what the Room's invitations are kept under. Only its creator may ask.
func (r *Room) Invitations(caller owner.Caller) (invitation.Target, error) {
	if err := r.mayRun(caller, "see or change its invitations"); err != nil {
		return invitation.Target{}, err
	}
	if !r.header.Config.InvitationOnly {
		return invitation.Target{}, problem.Invalid(
			"anybody who has this Room's code may sit, so send them that; for invitations, create a Room with invite or invitation_only")
	}
	return targetOf(r.header), nil
}

// InvitationWithdrawn lets the first hand begin, if that invitation was all that it waited for.
func (r *Room) InvitationWithdrawn(ctx context.Context) error {
	_, _, err := r.ask(ctx, request{Op: opInvitationWithdrawn})
	return err
}

// firstHandWaits reports whether a Room that could deal its first hand is waiting for its creator or for an invited Owner.
func (h *hub) firstHandWaits(now time.Time) bool {
	config := &h.header.Config
	switch {
	case h.table.Hands() > 0 || h.header.Match != nil:
		return false
	case config.Start == observation.StartHost:
		return true
	case !config.InvitationOnly || !h.hasFreeSeat():
		return false
	case h.awaitingGuests || now.Before(h.unattended.pausedUntil):
		return true
	}
	var seated []string
	for _, agent := range h.agents.bySeat {
		if agent != nil {
			seated = append(seated, agent.name)
		}
	}
	awaiting, err := h.host.awaitsGuests(h.header, seated)
	if err != nil {
		h.unattended.pausedUntil = time.Now().Add(h.timing.Retry)
		return true
	}
	h.awaitingGuests = awaiting
	return awaiting
}

func (n *Node) awaitsGuests(header *journal.Header, seated []string) (bool, error) {
	ctx, cancel := context.WithTimeout(n.life, n.timing.PostgresTimeout)
	defer cancel()
	return n.invitations.Awaits(ctx, targetOf(header), seated)
}
