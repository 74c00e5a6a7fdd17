package hub

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// ServePeer serves other nodes, which prove themselves with a secret that they read in Postgres.
func (n *Node) ServePeer(w http.ResponseWriter, r *http.Request) {
	if subtle.ConstantTimeCompare([]byte(r.Header.Get(secretHeader)), []byte(n.journal.Self().Secret)) != 1 {
		http.NotFound(w, r)
		return
	}
	if r.Method != http.MethodPost {
		n.serveSeats(w, r)
		return
	}
	var env envelope
	err := json.NewDecoder(io.LimitReader(r.Body, maxPeerBytes)).Decode(&env)
	if err != nil || env.Request.Op == opAttach {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	resp, _, here := n.askForPeer(r.Context(), env)
	if !here {
		w.WriteHeader(http.StatusMisdirectedRequest)
		return
	}
	_ = json.NewEncoder(w).Encode(resp)
}

// askForPeer puts another node's request to a hub on this one. If here is false, that node should look elsewhere.
func (n *Node) askForPeer(ctx context.Context, env envelope) (resp response, attached link, here bool) {
	switch env.Request.Op {
	case opAwaitActions:
		waited := n.arrivals.await(ctx, env.Code, env.Request.Agent.Name)
		if asker := n.peers.find(env.From.ID); asker != nil {
			asker.awaitSent(ctx)
		}
		return response{Waited: waited}, nil, true
	case opOfferSeat:
		n.sharedSockets.offer(env.Request.Agent.Name, env.Code)
		return response{}, nil, true
	}
	r, err := n.Find(ctx, env.Code)
	if err == nil {
		resp, attached, err = r.ask(ctx, env.Request)
	}
	if err == nil {
		return resp, attached, true
	}
	if errors.Is(err, wire.Replaced) {
		return response{Yielded: true}, nil, true
	}
	// The Room's next node can serve what a draining node turned away.
	if errors.Is(err, errNotHere) || n.life.Err() != nil {
		return response{}, nil, false
	}
	resp.Err = problem.From(err)
	return resp, nil, true
}
