package hub

import (
	"context"
	"errors"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

const (
	rerouteEvery   = 50 * time.Millisecond
	staleDialDelay = 250 * time.Millisecond
	hintTTL        = time.Hour
)

// errNotHere means that a request should be routed again. That is always safe, because an action has its key.
var errNotHere = errors.New("the Room's hub is not there")

// ask takes a request to the Room's hub, on whichever node that is. For an attach it also returns the link.
func (r *Room) ask(ctx context.Context, req request) (response, link, error) {
	n := r.node
	if req.Op == opAttach && n.stalledRecently() {
		// After a stall, the connections that queued up may be dead. Wait until their
		// closing is noticed, so that one of them cannot replace a live socket.
		time.Sleep(staleDialDelay)
	}
	var holder *peer // nil to try this node
	if !req.Relayed && n.running(r.header.ID) == nil {
		holder = n.hint(ctx, r.header.Code)
	}
	// This is longer than a lease, so that a call survives the death of its Room's node.
	deadline := time.Now().Add(n.timing.Lease + 2*n.timing.Heartbeat)
	for {
		resp, attached, err := r.askAt(ctx, holder, req)
		held, heldElsewhere := errors.AsType[journal.HeldError](err)
		draining := n.life.Err() != nil
		switch {
		case err == nil && resp.Err != nil:
			return resp, nil, resp.Err
		case err == nil && resp.Yielded:
			return resp, nil, wire.Replaced
		case err == nil:
			return resp, attached, nil
		case req.Relayed && (heldElsewhere || draining):
			return resp, nil, errNotHere // A request is relayed only once. The node that sent it will look again.
		case !heldElsewhere && !errors.Is(err, errNotHere):
			return resp, nil, explain(err)
		case draining, time.Now().After(deadline), ctx.Err() != nil:
			return resp, nil, problem.From(nil)
		case heldElsewhere && held.By.ID != 0:
			holder = n.peers.learn(held.By)
			n.remember(r.header, held.By.ID)
		case holder != nil || heldElsewhere:
			holder = nil // Trying to claim the Room here makes Postgres say who holds it.
			time.Sleep(rerouteEvery)
		}
	}
}

func (r *Room) askAt(ctx context.Context, holder *peer, req request) (response, link, error) {
	if !req.arrivedAt.IsZero() {
		req.Waited = time.Since(req.arrivedAt)
	}
	if holder != nil {
		return holder.ask(ctx, r.header.Code, req)
	}
	h := r.node.wake(r.header)
	if h == nil {
		return response{}, nil, errNotHere
	}
	return h.ask(ctx, req)
}

// ask puts a request in this hub's inbox, and waits for the response. If the hub ends first, the error says why.
func (h *hub) ask(ctx context.Context, req request) (response, link, error) {
	c := command{request: req, at: time.Now(), reply: make(chan response, 1), gone: ctx.Done()}
	var attached link
	if req.Op == opAttach {
		// A client that has given up may have a newer socket, which this one must not replace.
		if err := ctx.Err(); err != nil {
			return response{}, nil, err
		}
		c.link = newLocalLink(h, req)
		attached = c.link
		ctx = context.WithoutCancel(ctx) // The caller must get the link, since nobody else would close it.
	}
	inbox := h.inbox
	for {
		select {
		case inbox <- c:
			inbox = nil // It is sent, and a nil channel is never selected.
		case resp := <-c.reply:
			return resp, attached, nil
		case <-ctx.Done():
			h.wakeUp() // If the request is a long poll, the hub lets go of it.
			return response{}, nil, ctx.Err()
		case <-h.done:
			if len(c.reply) > 0 {
				return <-c.reply, attached, nil
			}
			if h.err == nil || errors.Is(h.err, errDraining) || errors.Is(h.err, errRewound) {
				return response{}, nil, errNotHere
			}
			return response{}, nil, h.err
		}
	}
}

// explain turns the journal's errors into what a client may be told.
func explain(err error) error {
	switch {
	case errors.Is(err, journal.ErrPruned):
		return problem.New(problem.Pruned, "this Room has been pruned, and nothing of its Record remains")
	case errors.Is(err, journal.ErrNoRoom):
		return problem.New(problem.NotFound, "no Room has that code; check it with whoever gave it to you")
	case isFault(err):
		return problem.New(problem.Unavailable, "this Room has been stopped by a fault; the server's log says more")
	}
	return err
}

// hint returns the node that the locator names for a code, if that node is alive.
func (n *Node) hint(ctx context.Context, code string) *peer {
	if n.peers.none() {
		return nil
	}
	node, _ := n.locator.Find(ctx, code) // With no hint, Postgres is asked.
	return n.peers.find(node)
}

// remember tells the locator where a Room is, in the background.
func (n *Node) remember(header *journal.Header, node int64) {
	go func() {
		_ = n.locator.Remember(n.life, header.Code, node, hintTTL)
	}()
}
