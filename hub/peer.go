package hub

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/wire"
)

// PeerPath is where [Node.ServePeer] must be served.
const PeerPath = "/internal/peer"

const (
	secretHeader = "Cardroom-Node-Secret"
	peerTimeout  = 30 * time.Second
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
	ctx, cancel := context.WithTimeout(ctx, peerTimeout+req.Wait)
	defer cancel()
	stopWatching := context.AfterFunc(p.life, cancel)
	defer stopWatching()
	req.Relayed = true
	env := envelope{Code: code, From: p.from, Request: req}
	if req.Op == opAttach {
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
	body, err = io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode != http.StatusOK {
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
	err = wsjson.Write(ctx, ws, env)
	if err == nil {
		err = wsjson.Read(ctx, ws, resp)
	}
	if err != nil || resp.Err != nil {
		_ = ws.CloseNow()
		return nil, err
	}
	stopWatching := context.AfterFunc(p.life, func() { _ = ws.CloseNow() })
	return &remoteLink{ws: ws, stopWatching: stopWatching}, nil
}

// remoteLink is a link to a hub on another node. It breaks when that node's lease runs out.
type remoteLink struct {
	ws           *websocket.Conn
	stopWatching func() bool // stops watching that node's lease
}

func (l *remoteLink) Send(message []byte, binary bool) {
	kind := websocket.MessageText
	if binary {
		kind = websocket.MessageBinary
	}
	_ = l.ws.Write(context.Background(), kind, message) // Receive reports a broken link.
}

func (l *remoteLink) Receive() ([][]byte, error) {
	_, message, err := l.ws.Read(context.Background())
	if closed, ok := errors.AsType[websocket.CloseError](err); ok {
		return nil, wire.Closure{Code: int(closed.Code), Reason: closed.Reason}
	}
	if err != nil {
		return nil, wire.Restarting
	}
	return [][]byte{message}, nil
}

// SetDirectWrite does nothing, because the hub is on another node.
func (l *remoteLink) SetDirectWrite(TryWrite) {}

func (l *remoteLink) Close() {
	l.stopWatching()
	_ = l.ws.CloseNow()
}
