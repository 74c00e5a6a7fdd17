package hub

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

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
		n.servePeerLink(w, r)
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
func (n *Node) askForPeer(ctx context.Context, env envelope) (resp response, link Link, here bool) {
	if env.Request.Op == opAwaitActions {
		return response{Waited: n.arrivals.await(ctx, env.Code, env.Request.Agent.Name)}, nil, true
	}
	r, err := n.Find(ctx, env.Code)
	if err == nil {
		resp, link, err = r.ask(ctx, env.Request)
	}
	if err == nil {
		return resp, link, true
	}
	// The Room's next node can serve what a draining node turned away.
	if errors.Is(err, errNotHere) || n.life.Err() != nil {
		return response{}, nil, false
	}
	resp.Err = problem.From(err)
	return resp, nil, true
}

// servePeerLink serves a seat whose socket is on another node.
func (n *Node) servePeerLink(w http.ResponseWriter, r *http.Request) {
	ws, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer ws.CloseNow()
	ws.SetReadLimit(maxPeerBytes)
	ctx, cancelAttach := context.WithTimeout(context.Background(), peerTimeout)
	defer cancelAttach()
	var env envelope
	if err := wsjson.Read(ctx, ws, &env); err != nil {
		return
	}
	// If the node that has the socket freezes, the seat must not stay present.
	stopWatching := context.AfterFunc(n.peers.learn(env.From).life, func() { _ = ws.CloseNow() })
	defer stopWatching()

	attached := make(chan Link, 1)
	go func() {
		defer ws.CloseNow()
		resp, link, here := n.askForPeer(ctx, env)
		attached <- link
		if !here {
			return
		}
		if err := wsjson.Write(context.Background(), ws, resp); err == nil && link != nil {
			forward(ws, link)
		}
	}()

	// The other node sends nothing until it has the response, so this returns early only if
	// it hangs up. The attach is then cancelled, since its client may have a newer socket by now.
	kind, message, err := ws.Read(context.Background())
	cancelAttach()
	link := <-attached
	if link == nil {
		return
	}
	defer link.Close()
	for err == nil {
		link.Send(message, kind == websocket.MessageBinary)
		kind, message, err = ws.Read(context.Background())
	}
}

// forward writes a link's messages to the node that has its socket, and then why it ended.
func forward(ws *websocket.Conn, link Link) {
	for {
		messages, err := link.Receive()
		if why, ok := errors.AsType[wire.Closure](err); ok {
			_ = ws.Close(websocket.StatusCode(why.Code), why.Reason)
			return
		}
		for _, message := range messages {
			if err := ws.Write(context.Background(), websocket.MessageText, message); err != nil {
				return
			}
		}
	}
}
