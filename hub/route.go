package hub

import (
	"context"
	"errors"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/hub/internal/locator"
	"cardroom/internal/contract/problem"
)

const (
	rerouteEvery = 50 * time.Millisecond
	hangUpShows  = 250 * time.Millisecond
	rememberFor  = time.Hour
)

// errNotHere sends a request round again. Doing so is always safe: an action has its key.
var errNotHere = errors.New("the Room's hub is not there")

// ask takes a request to the Room's hub, wherever that is. For an attach it also returns the link.
func (r *Room) ask(ctx context.Context, req request) (response, Link, error) {
	n := r.node
	if req.Op == opAttach && !n.steady() {
		// A node that thaws finds dials whose clients gave up long ago, and have newer
		// sockets that these would replace. It takes a moment to see them hang up.
		time.Sleep(hangUpShows)
	}
	var holder *peer
	if !req.Relayed && n.running(r.header.ID) == nil {
		holder = n.hint(ctx, r.header.Code)
	}
	for giveUp := time.Now().Add(n.timing.Lease + 2*n.timing.Heartbeat); ; {
		resp, link, err := r.askAt(ctx, holder, req)
		held, elsewhere := errors.AsType[journal.HeldError](err)
		switch {
		case err == nil && resp.Err != nil:
			return resp, nil, resp.Err
		case err == nil:
			return resp, link, nil
		case req.Relayed && (elsewhere || n.life.Err() != nil):
			return resp, nil, errNotHere // one hop only: the node that asked will look again
		case !elsewhere && !errors.Is(err, errNotHere):
			return resp, nil, explain(err)
		case n.life.Err() != nil, time.Now().After(giveUp), ctx.Err() != nil:
			return resp, nil, problem.From(nil)
		case elsewhere && held.By.ID != 0:
			holder = n.peers.learn(held.By)
			n.remember(r.header, held.By.ID)
		case holder != nil || elsewhere:
			holder = nil // ask Postgres next, by trying to take the Room
			time.Sleep(rerouteEvery)
		}
	}
}

func (r *Room) askAt(ctx context.Context, holder *peer, req request) (response, Link, error) {
	if holder != nil {
		return holder.ask(ctx, r.header.Code, req)
	}
	h := r.node.wake(r.header)
	if h == nil {
		return response{}, nil, errNotHere
	}
	return h.ask(ctx, req)
}

// ask puts a request to this hub. If the hub ends first, the error says why.
func (h *hub) ask(ctx context.Context, req request) (response, Link, error) {
	c := command{request: req, at: time.Now(), reply: make(chan response, 1)}
	var link Link
	if req.Op == opAttach {
		if err := ctx.Err(); err != nil {
			return response{}, nil, err // its client has given up, and may have a newer socket that this would replace
		}
		c.link = newLocalLink(h, req)
		link, ctx = c.link, context.WithoutCancel(ctx) // somebody must be left to close it
	}
	for inbox := h.inbox; ; {
		select {
		case inbox <- c:
			inbox = nil
		case resp := <-c.reply:
			return resp, link, nil
		case <-ctx.Done():
			return response{}, nil, ctx.Err()
		case <-h.done:
			if len(c.reply) > 0 {
				return <-c.reply, link, nil
			}
			if h.err == nil || errors.Is(h.err, errDraining) {
				return response{}, nil, errNotHere
			}
			return response{}, nil, h.err
		}
	}
}

// explain turns the journal's errors into what a client may be told.
func explain(err error) error {
	switch {
	case errors.Is(err, journal.ErrNoRoom):
		return problem.New(problem.NotFound, "no Room has that code; check it with whoever gave it to you")
	case errors.Is(err, journal.ErrUnreadable), errors.Is(err, errPanicked):
		return problem.New(problem.Unavailable, "this Room has been stopped by a fault; the server's log says more")
	}
	return err
}

// hint returns the node that the locator names for a code, if that node is alive.
func (n *Node) hint(ctx context.Context, code string) *peer {
	if n.peers.none() {
		return nil
	}
	place, _, _ := n.locator.Find(ctx, code) // with no hint, Postgres is asked
	return n.peers.find(place.Node)
}

func (n *Node) announce(header *journal.Header) { n.remember(header, n.journal.Self().ID) }

// remember tells the locator where a Room is, without waiting to hear that it knows.
func (n *Node) remember(header *journal.Header, node int64) {
	go func() {
		_ = n.locator.Remember(n.life, header.Code, locator.Place{Room: header.ID, Node: node}, rememberFor)
	}()
}
