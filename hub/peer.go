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

	"cardroom/hub/internal/journal"
)

// PeerPath is where [Node.ServePeer] must be served.
const PeerPath = "/internal/peer"

const (
	secretHeader = "Cardroom-Node-Secret"
	peerTimeout  = 30 * time.Second
	maxPeerBytes = 16 << 20
)

// envelope is a request on its way from one node to another. A call is one POST.
// An attach goes by the connection that all the seats share, in peerconn.go.
type envelope struct {
	Code    string
	From    journal.Node
	Request request
}

// ask passes a request to the peer's hub. Any failure on the way is errNotHere.
func (p *peer) ask(ctx context.Context, code string, req request) (resp response, attached link, err error) {
	ctx, cancel := context.WithTimeout(ctx, peerTimeout+req.Wait)
	defer cancel()
	stopWatching := context.AfterFunc(p.life, cancel)
	defer stopWatching()
	req.Relayed = true
	env := envelope{Code: code, From: p.from, Request: req}
	if req.Op == opAttach {
		resp, attached, err = p.seats().attach(ctx, env)
	} else {
		err = p.post(ctx, env, &resp)
	}
	if err != nil {
		return resp, nil, errors.Join(errNotHere, err)
	}
	return resp, attached, nil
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
