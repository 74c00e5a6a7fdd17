package hub

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/wire"
)

var errPeerGone = errors.New("the connection to the node has ended")

// seatsOut is the sockets' end of the connection to another node.
type seatsOut struct {
	*peerConn

	mu     sync.Mutex
	lastID uint64
	links  map[uint64]*remoteLink // nil once the connection has ended
	syncs  map[uint64]chan struct{}
}

// seats returns the connection to the peer, which it begins to open if there is none. That takes messages at once.
func (p *peer) seats() *seatsOut {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.conn == nil || p.conn.life.Err() != nil {
		p.conn = &seatsOut{peerConn: newPeerConn(p.life), links: map[uint64]*remoteLink{}, syncs: map[uint64]chan struct{}{}}
		go p.conn.dialAndRun(p)
	}
	return p.conn
}

func (c *seatsOut) dialAndRun(p *peer) {
	defer c.endLinks()
	ctx, cancel := context.WithTimeout(c.life, peerSilence)
	defer cancel()
	options := &websocket.DialOptions{HTTPClient: p.client, HTTPHeader: http.Header{secretHeader: {p.Secret}}}
	ws, _, err := websocket.Dial(ctx, p.url(), options)
	if err == nil {
		c.run(ws, p.heartbeat, c.handle)
	}
}

func (c *seatsOut) endLinks() {
	c.end()
	c.mu.Lock()
	links := c.links
	c.links = nil
	c.mu.Unlock()
	for _, l := range links {
		if l.opened {
			l.sink.deliver(nil, wire.Restarting)
		}
	}
}

func (c *seatsOut) handle(m *peerMessage) {
	c.mu.Lock()
	if synced := c.syncs[m.ID]; synced != nil {
		close(synced)
		delete(c.syncs, m.ID)
	}
	l := c.links[m.ID]
	opens := l != nil && !l.opened && m.Kind == peerDeliver
	if opens {
		l.opened = true
	}
	c.mu.Unlock()
	if l == nil {
		return
	}
	switch m.Kind {
	case peerDeliver:
		l.sink.deliver(m.Messages, m.End)
		if opens {
			l.answer <- nil
		}
	case peerRefuse:
		l.answer <- m.JSON
	case peerTaken:
		for range min(peerWindow/2, len(l.window)) {
			<-l.window
		}
	}
}

// attach asks the other node for a seat. It returns a link, or the response that refused one, or the trouble on the way.
func (c *seatsOut) attach(ctx context.Context, env envelope) (resp response, _ link, err error) {
	encoded, err := json.Marshal(env)
	if err != nil {
		return resp, nil, err
	}
	l := &remoteLink{conn: c, sink: env.Request.sink, answer: make(chan []byte, 1), window: make(chan struct{}, peerWindow)}
	if !c.add(l) {
		return resp, nil, errPeerGone
	}
	c.send(peerMessage{Kind: peerAttach, ID: l.id, JSON: encoded})
	select {
	case refusal := <-l.answer:
		err = json.Unmarshal(refusal, &resp)
	case <-ctx.Done():
		err = ctx.Err()
	case <-c.life.Done():
		err = errPeerGone
	}
	if c.keepIfOpened(l) {
		return response{}, l, nil
	}
	l.close()
	return resp, nil, err
}

func (c *seatsOut) add(l *remoteLink) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.links == nil {
		return false
	}
	c.lastID++
	l.id = c.lastID
	c.links[l.id] = l
	return true
}

// keepIfOpened settles an attach: either its sink has an Observation, or it never gets one.
func (c *seatsOut) keepIfOpened(l *remoteLink) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !l.opened {
		delete(c.links, l.id)
	}
	return l.opened
}

// awaitSent returns once the peer has all that this node's sockets have sent it, or never will.
func (p *peer) awaitSent(ctx context.Context) {
	p.mu.Lock()
	c := p.conn
	p.mu.Unlock()
	if c == nil {
		return
	}
	synced := make(chan struct{})
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	if c.links != nil {
		c.syncs[id] = synced
		c.send(peerMessage{Kind: peerSync, ID: id})
	}
	c.mu.Unlock()
	select {
	case <-synced:
	case <-ctx.Done():
	case <-c.life.Done():
	}
}

// remoteLink is a link to a hub on another node. It breaks with the connection, as when that node's lease runs out.
type remoteLink struct {
	conn   *seatsOut
	id     uint64
	sink   sink
	answer chan []byte   // to the attach: the JSON of a refusal, if there is any
	window chan struct{} // has an item for each message that the hub may not have taken yet
	opened bool          // set by the connection's reader, under its lock
}

func (l *remoteLink) tryPost(m seatMessage) bool {
	select {
	case l.window <- struct{}{}:
		l.send(m)
		return true
	default:
		return false
	}
}

func (l *remoteLink) post(m seatMessage) {
	select {
	case l.window <- struct{}{}:
		l.send(m)
	case <-l.conn.life.Done(): // The sink is told, and the Agent sends its action again.
	}
}

func (l *remoteLink) send(m seatMessage) {
	l.conn.send(peerMessage{Kind: peerPost, ID: l.id, Op: m.op, Submission: &m.submission, Waited: time.Since(m.at)})
}

func (l *remoteLink) close() {
	l.conn.mu.Lock()
	delete(l.conn.links, l.id)
	l.conn.mu.Unlock()
	l.conn.send(peerMessage{Kind: peerClose, ID: l.id})
}
