package hub

import (
	"bytes"
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// PeerPath is where [Node.ServePeer] must be served.
const PeerPath = "/internal/peer"

const (
	secretHeader = "Cardroom-Node-Secret"
	peerPatience = 30 * time.Second
	maxPeerBytes = 16 << 20
)

// envelope is a request on its way from one node to another. A call is one POST.
// An attach is a WebSocket: the envelope, the response, then the seat's own messages.
type envelope struct {
	Code    string
	From    journal.Node
	Request request
}

// ask passes a request to the peer's hub. Any failure on the way is errNotHere.
func (p *peer) ask(ctx context.Context, code string, req request) (resp response, link Link, err error) {
	ctx, cancel := context.WithTimeout(ctx, peerPatience+req.Wait)
	defer cancel()
	defer context.AfterFunc(p.life, cancel)()
	req.Relayed = true
	if env := (envelope{code, p.from, req}); req.Op == opAttach {
		link, err = p.attach(ctx, env, &resp)
	} else {
		err = p.post(ctx, env, &resp)
	}
	if err != nil {
		return resp, nil, errors.Join(errNotHere, err)
	}
	return resp, link, nil
}

func (p *peer) url() string { return "http://" + p.Address + PeerPath }

func (p *peer) post(ctx context.Context, env envelope, resp *response) error {
	body, err := json.Marshal(env)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, p.url(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set(secretHeader, p.Secret)
	reply, err := p.client.Do(req)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if body, err = io.ReadAll(reply.Body); err != nil || reply.StatusCode != http.StatusOK {
		return errors.Join(err, fmt.Errorf("node %d answered %s", p.ID, reply.Status))
	}
	return json.Unmarshal(body, resp)
}

func (p *peer) attach(ctx context.Context, env envelope, resp *response) (Link, error) {
	options := &websocket.DialOptions{HTTPClient: p.client, HTTPHeader: http.Header{secretHeader: {p.Secret}}}
	ws, _, err := websocket.Dial(ctx, p.url(), options)
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(maxPeerBytes)
	if err = wsjson.Write(ctx, ws, env); err == nil {
		err = wsjson.Read(ctx, ws, resp)
	}
	if err != nil || resp.Err != nil {
		_ = ws.CloseNow()
		return nil, err
	}
	return &remoteLink{ws: ws, forget: context.AfterFunc(p.life, func() { _ = ws.CloseNow() })}, nil
}

// remoteLink is a link to a hub on another node. It breaks when that node's lease runs out.
type remoteLink struct {
	ws     *websocket.Conn
	forget func() bool
}

func (l *remoteLink) Send(message []byte, binary bool) {
	kind := websocket.MessageText
	if binary {
		kind = websocket.MessageBinary
	}
	_ = l.ws.Write(context.Background(), kind, message) // Receive reports a broken link
}

func (l *remoteLink) Receive() ([][]byte, error) {
	_, message, err := l.ws.Read(context.Background())
	if closed, ok := errors.AsType[websocket.CloseError](err); ok {
		return nil, wire.Closure{Code: int(closed.Code), Reason: closed.Reason}
	} else if err != nil {
		return nil, wire.Restarting
	}
	return [][]byte{message}, nil
}

// Bypass does nothing: the hub is on another node.
func (l *remoteLink) Bypass(func([][]byte) (taken, sent bool)) {}

func (l *remoteLink) Close() {
	l.forget()
	_ = l.ws.CloseNow()
}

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
	if json.NewDecoder(io.LimitReader(r.Body, maxPeerBytes)).Decode(&env) != nil || env.Request.Op == opAttach {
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

func (n *Node) askForPeer(ctx context.Context, env envelope) (resp response, link Link, here bool) {
	r, err := n.Find(ctx, env.Code)
	if err == nil {
		resp, link, err = r.ask(ctx, env.Request)
	}
	if err != nil {
		resp.Err = problem.From(err)
	}
	// What a draining node turned away, the Room's next node can serve.
	return resp, link, !errors.Is(err, errNotHere) && (err == nil || n.life.Err() == nil)
}

func (n *Node) servePeerLink(w http.ResponseWriter, r *http.Request) {
	ws, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer ws.CloseNow()
	ws.SetReadLimit(maxPeerBytes)
	ctx, cancel := context.WithTimeout(context.Background(), peerPatience)
	defer cancel()
	var env envelope
	if wsjson.Read(ctx, ws, &env) != nil {
		return
	}
	// If the node that has the socket freezes, the seat must not stay present.
	defer context.AfterFunc(n.peers.learn(env.From).life, func() { _ = ws.CloseNow() })()
	attached := make(chan Link, 1)
	go func() {
		defer ws.CloseNow()
		resp, link, here := n.askForPeer(ctx, env)
		if attached <- link; here && wsjson.Write(context.Background(), ws, resp) == nil && link != nil {
			forward(ws, link)
		}
	}()
	// Nothing comes before the response but a hang-up. That calls the attach off,
	// since its client may have a newer socket by now.
	kind, message, err := ws.Read(context.Background())
	cancel()
	link := <-attached
	if link == nil {
		return
	}
	defer link.Close()
	for ; err == nil; kind, message, err = ws.Read(context.Background()) {
		link.Send(message, kind == websocket.MessageBinary)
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
		for _, m := range messages {
			if ws.Write(context.Background(), websocket.MessageText, m) != nil {
				return
			}
		}
	}
}
