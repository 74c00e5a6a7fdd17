package hub

import (
	"context"
	"errors"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// claim decides which of two sockets has a seat. Its zero value is that of a Room's own socket.
//
// The latest attachment that a client asks for wins. But the server also attaches seats by itself,
// perhaps for a socket whose client is gone, and that must not take a seat from the client's next socket.
// A browser's tab connects by itself too, after a reload or a dropped connection, and must not displace a program.
type claim struct {
	Socket int64  // when the shared socket opened, by Postgres's clock
	Tab    string `json:",omitzero"` // the browser tab that the socket belongs to
	Found  bool   // the server found the seat, and the client did not name it
	Yields bool   // the client did not ask for this attachment just now
}

// isTentative reports whether this is a tab that was not told to take the seat over.
func (c claim) isTentative() bool { return c.Tab != "" && c.Yields }

// yieldsTo is for the claim of a shared socket.
func (c claim) yieldsTo(holder claim) bool {
	if !c.Yields || holder.Socket == c.Socket || holder.isTentative() {
		return false
	}
	return holder.Socket == 0 || holder.Socket > c.Socket || c.Found && !holder.Found
}

// yieldSeat answers an attach that must leave the seat with whoever plays it, and reports whether it did.
func (h *hub) yieldSeat(c *command) bool {
	if c.Op != opAttach {
		return false
	}
	agent := h.agents.byName[c.Agent.Name]
	if agent == nil {
		return false
	}
	if c.Claim.isTentative() && agent.isPlayedOutside(c.Claim.Tab, c.at) {
		h.answer(c, response{Yielded: true})
		return true
	}
	if c.Claim.Socket == 0 || agent.link == nil {
		return false
	}
	if c.Claim.yieldsTo(agent.link.claim) {
		h.answer(c, response{Yielded: true})
		return true
	}
	if agent.link.claim.Socket == c.Claim.Socket {
		// A socket's own attach may arrive after its next one, and must not end the seat for good.
		h.out.closeLink(agent, wire.Restarting)
	}
	return false
}

// isPlayedOutside reports whether anything but the given tab plays the Agent's seat, on a socket or by calls.
func (a *agentState) isPlayedOutside(tab string, now time.Time) bool {
	if a.link != nil {
		return a.link.claim.Tab != tab
	}
	return a.playsByCalls && a.present(now)
}

// attach sits an Agent down, if need be, and sends the seat's messages to a sink from then on.
// A refusal to rejoin an Agent that has left is also [wire.Left].
func (r *Room) attach(ctx context.Context, caller owner.Caller, name string, o LinkOptions, c claim, to sink) (link, error) {
	req := request{Op: opAttach, Link: o, Claim: c, sink: to}
	req.Link.Resume = o.Resume || o.Rejoin
	_, attached, refusal := r.askAs(ctx, caller, name, req)
	if !o.Rejoin || !problem.Is(refusal, problem.NotFound) {
		return attached, refusal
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
		return nil, errors.Join(refusal, wire.Left)
	}
	// The Record does not know that the Agent ever sat here, so Postgres has lost its seating.
	req.Link.Resume = false
	_, attached, err = r.askAs(ctx, caller, name, req)
	return attached, err
}
