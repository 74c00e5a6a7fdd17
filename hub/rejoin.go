package hub

import (
	"context"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
)

// Rejoin is [Room.Attach] for an Agent that has had a seat. If the Record does not
// know that it ever sat here, Postgres has lost its seating, and it sits down again.
// An Agent that the Record shows to have left stays away.
func (r *Room) Rejoin(ctx context.Context, caller owner.Caller, name string, o LinkOptions) (Link, error) {
	o.Resume = true
	link, refusal := r.Attach(ctx, caller, name, o)
	if !problem.Is(refusal, problem.NotFound) {
		return link, refusal
	}
	agent, err := r.node.ownAgent(ctx, caller, name)
	if err != nil {
		return nil, err
	}
	seq, err := r.node.journal.FirstSeating(ctx, r.header.ID, agent.ID)
	if err != nil {
		return nil, explain(err)
	}
	if seq > 0 {
		return nil, refusal
	}
	o.Resume = false
	return r.Attach(ctx, caller, name, o)
}
