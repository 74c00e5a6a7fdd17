package hub

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/invitation"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/text"
	"cardroom/observation"
	"cardroom/room/holdem"
)

// This file decides who may take a seat. A match's Room only has a list of names, which the match has checked.

func targetOf(header *journal.Header) invitation.Target {
	return invitation.Target{Kind: invitation.Room, Code: header.Code, Host: header.Owner}
}

// isUninvited reports whether a Room's invitations keep an Agent out. It runs before the
// request reaches the hub, so that strangers cannot hold a table up with queries.
func (r *Room) isUninvited(ctx context.Context, agent owner.Agent) (bool, error) {
	config := &r.header.Config
	switch {
	case !config.InvitationOnly:
		return false, nil
	case r.header.Match != nil:
		return !slices.ContainsFunc(config.Invited, func(name string) bool { return strings.EqualFold(name, agent.Name) }), nil
	case agent.Owner == r.header.Owner && len(config.Invited) == 0:
		return false, nil
	}
	admitted, err := r.node.invitations.Admits(ctx, targetOf(r.header), agent)
	return !admitted, err
}

// checkTerms refuses a newcomer that is not invited, or has not agreed to what it must.
func (h *hub) checkTerms(c *command) error {
	if c.Uninvited {
		return problem.New(problem.Forbidden,
			"%s is not invited to this Room; ask its creator for a link, and open that or give it to cardroom play", c.Agent.Name)
	}
	if !h.header.Blind() && c.Agent.Owner != h.header.Owner && !c.Link.AcceptKnownSeed {
		return problem.New(problem.Forbidden,
			"this Room's creator chose its seed, and so can work out every card, including yours; "+
				"to sit here anyway, send accept_known_seed=true (cardroom play --accept-known-seed)")
	}
	return nil
}

// admit returns the net that a newcomer had when it last left, unless its Owner may have no more seats.
func (h *hub) admit(agent owner.Agent) (net int64, err error) {
	isCreator := agent.Owner == h.header.Owner
	if h.header.Match != nil || h.table.Finished() || h.table.SeatingClosed() || isCreator && h.table.Hands() == 0 {
		return 0, nil
	}
	nets, err := h.agentsOf(agent.Owner)
	if err != nil {
		return 0, err
	}
	if isCreator {
		return nets[agent.Name], nil
	}
	var holders []string
	for name, net := range nets {
		// Where stacks carry, another name would be a way to a new stack.
		keepsSeat := net != 0 && h.header.Config.Stacks.Persist()
		if name != agent.Name && (keepsSeat || h.table.SeatOf(name) != holdem.Nobody) {
			holders = append(holders, name)
		}
	}
	if most := h.header.Config.SeatsPerOwner; len(holders) >= most {
		slices.Sort(holders)
		return 0, problem.New(problem.Forbidden, "this Room allows an Owner %s (seats_per_owner), so play here as %s",
			text.Plural(int64(most), "seat"), strings.Join(holders, " or "))
	}
	return nets[agent.Name], nil
}

// agentsOf is [journal.Journal.AgentsOf], with what the commit under way will add.
func (h *hub) agentsOf(ownerID int64) (map[string]int64, error) {
	ctx, cancel := context.WithTimeout(context.Background(), h.timing.PostgresTimeout)
	defer cancel()
	nets, err := h.store.AgentsOf(ctx, h.header.ID, ownerID)
	if err != nil {
		return nil, err
	}
	for _, seating := range h.batch.Seatings {
		if _, known := nets[seating.Agent.Name]; !known && seating.Agent.Owner == ownerID {
			nets[seating.Agent.Name] = 0
		}
	}
	for _, departed := range h.batch.Departures {
		if _, known := nets[departed.Agent]; known {
			nets[departed.Agent] = departed.Net
		}
	}
	return nets, nil
}

// departedFrom lists the players who have left and are not seated again, the largest winner first.
func departedFrom(departures []observation.Departed, seats []observation.PublicSeat) []observation.Departed {
	departures = slices.DeleteFunc(departures, func(d observation.Departed) bool {
		return slices.ContainsFunc(seats, func(s observation.PublicSeat) bool { return s.Agent == d.Agent })
	})
	departures = departures[:min(len(departures), journal.MaxDeparted)]
	slices.SortStableFunc(departures, func(a, b observation.Departed) int { return cmp.Compare(b.Net, a.Net) })
	return departures
}
