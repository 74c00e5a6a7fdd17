package hub

import (
	"context"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
)

// Room is a handle on one Room, whichever node holds it. WebSocket, HTTP and MCP all use it.
type Room struct {
	node   *Node
	header *journal.Header
}

// Code is the Room's code.
func (r *Room) Code() string { return r.header.Code }

// Config is the Room's settings. Its lists are shared, and must not be changed.
func (r *Room) Config() observation.Config { return r.header.Config }

// Act submits an Attempt for an Agent's seat. It is stored whether it is accepted or not,
// and even if the caller does not wait for the answer.
func (r *Room) Act(ctx context.Context, caller owner.Caller, agent string, s attempt.Submission) attempt.Outcome {
	pace := time.Duration(r.header.Config.PaceMS) * time.Millisecond
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), maxServerWait+pace)
	defer cancel()
	req := request{Op: opAct, Submission: s, arrivedAt: time.Now()}
	if a, ok := ctx.Value(arrivalKey{}).(*arrival); ok {
		defer a.finish()
		req.arrivedAt = a.at
	}
	resp, _, err := r.askAs(ctx, caller, agent, req)
	switch {
	case problem.Is(err, problem.NotFound):
		err = errNotYours(agent)
	case err == nil && resp.Stray && resp.Outcome.Err.Code != problem.Unavailable:
		err = errNoSeat(agent)
	case err == nil:
		return resp.Outcome
	}
	if !problem.Is(err, problem.Forbidden) {
		return attempt.Outcome{Key: s.Key, Err: problem.From(err)}
	}
	// The Attempt belongs to no seat, so it is kept with its Owner's strays and not in the Room's Record.
	target := "Room " + r.header.Code
	if wire.CheckName(agent) == nil {
		target += ", Agent " + agent
	}
	return r.node.strays.Refuse(ctx, caller.Owner, target, s, problem.From(err))
}

func (n *Node) resubmit(header *journal.Header, req request) {
	r := &Room{node: n, header: header}
	go r.Act(n.life, owner.Caller{Owner: req.Agent.Owner}, req.Agent.Name, req.Submission)
}

// SeatOptions say where an Agent wants to sit, and on what terms. They mean the same as in [LinkOptions].
type SeatOptions struct {
	Seat            *int
	AcceptKnownSeed bool
}

// Sit gives an Agent a seat, and returns its Observation as JSON. An Agent that has a seat keeps it.
// Its shared sockets are offered the seat.
func (r *Room) Sit(ctx context.Context, caller owner.Caller, agent string, o SeatOptions) ([]byte, error) {
	resp, _, err := r.askAs(ctx, caller, agent, request{Op: opSit, Link: LinkOptions{Seat: o.Seat, AcceptKnownSeed: o.AcceptKnownSeed}})
	if err == nil {
		r.node.OfferSeat(agent, r.header.Code)
	}
	return resp.Observation, err
}

// Observe returns an Agent's Observation as JSON, having waited up to wait for its turn.
func (r *Room) Observe(ctx context.Context, caller owner.Caller, agent string, wait time.Duration) ([]byte, error) {
	resp, _, err := r.askAs(ctx, caller, agent, request{Op: opObserve, Wait: wait})
	return resp.Observation, err
}

// Leave gives up an Agent's seat. A hand under way is folded when its turn comes.
// If the Room's creator names a player that is not theirs, it is [Room.Remove].
func (r *Room) Leave(ctx context.Context, caller owner.Caller, agent string) error {
	_, _, err := r.askAs(ctx, caller, agent, request{Op: opLeave})
	if caller.Owner == r.header.Owner && (problem.Is(err, problem.Forbidden) || problem.Is(err, problem.NotFound)) {
		return r.Remove(ctx, caller, agent)
	}
	return err
}

// Close ends the Room after the current hand. Only its creator may.
func (r *Room) Close(ctx context.Context, caller owner.Caller) error {
	if caller.Owner != r.header.Owner {
		return problem.New(problem.Forbidden, "only the Room's creator may close it")
	}
	if err := mayManage(caller); err != nil {
		return err
	}
	if league := r.header.League(); league != "" {
		return problem.New(problem.Forbidden, "this Room is a table of league %s, and ends by itself; close the league instead", league)
	}
	_, _, err := r.ask(ctx, request{Op: opClose})
	return err
}

// askAs sends a request in an Agent's name, once it has checked that the caller owns the Agent.
func (r *Room) askAs(ctx context.Context, caller owner.Caller, name string, req request) (response, link, error) {
	agent, err := r.node.ownAgent(ctx, caller, name)
	if err != nil {
		return response{}, nil, err
	}
	req.Agent = agent
	if seat := req.Link.Seat; seat != nil && (*seat < 0 || *seat >= r.header.Config.Seats) {
		return response{}, nil, problem.Invalid("seat is %d; this Room's seats are 0 to %d", *seat, r.header.Config.Seats-1)
	}
	if (req.Op == opSit || req.Op == opAttach) && !req.Link.Resume {
		req.Uninvited, err = r.isUninvited(ctx, agent)
		if err != nil {
			return response{}, nil, err
		}
	}
	return r.ask(ctx, req)
}

func (n *Node) ownAgent(ctx context.Context, caller owner.Caller, name string) (owner.Agent, error) {
	switch {
	case caller.Owner == 0:
		return owner.Agent{}, problem.New(problem.Unauthenticated, "this needs the token of the Agent's Owner")
	case name == "":
		return owner.Agent{}, problem.Invalid("agent is missing; give the name of one of your Agents")
	}
	agent, err := n.owners.AgentFor(ctx, caller, name)
	if err == nil && !caller.Owns(agent) {
		return owner.Agent{}, errNotYours(name)
	}
	return agent, err
}

func errNotYours(agent string) error {
	return problem.New(problem.Forbidden, "this token may not act as the Agent %.40q", agent)
}
