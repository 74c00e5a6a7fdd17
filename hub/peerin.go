package hub

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/wire"
)

// seatsIn is the Rooms' end of a connection from another node. Only its reader touches its fields.
type seatsIn struct {
	*peerConn
	node     *Node
	seats    map[uint64]*relayedSeat
	watching bool // the other node's lease
}

// relayedSeat is a seat whose socket is on the other node. It is the sink of its own link.
type relayedSeat struct {
	seat
	conn   *peerConn
	id     uint64
	cancel context.CancelFunc // calls the attach off
}

// serveSeats serves the seats whose sockets are on another node.
func (n *Node) serveSeats(w http.ResponseWriter, r *http.Request) {
	ws, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	c := &seatsIn{peerConn: newPeerConn(n.peers.life), node: n, seats: map[uint64]*relayedSeat{}}
	c.run(ws, n.timing.Heartbeat, c.handle)
	for _, s := range c.seats {
		s.close()
	}
}

func (c *seatsIn) handle(m *peerMessage) {
	s := c.seats[m.ID]
	switch {
	case m.Kind == peerAttach:
		c.attach(m)
	case m.Kind == peerSync:
		c.send(peerMessage{Kind: peerSynced, ID: m.ID})
	case m.Kind == peerPost && s != nil:
		// The window is smaller than a backlog, so there is always room.
		s.send(seatMessage{op: m.Op, submission: *m.Submission, at: time.Now(), waited: m.Waited})
	case m.Kind == peerClose && s != nil:
		s.close()
		delete(c.seats, m.ID)
	}
}

func (c *seatsIn) attach(m *peerMessage) {
	var env envelope
	if err := json.Unmarshal(m.JSON, &env); err != nil || env.Request.Op != opAttach {
		c.end()
		return
	}
	if !c.watching {
		// If the node that has the sockets freezes, its seats must not stay present.
		c.watching = true
		stopWatching := context.AfterFunc(c.node.peers.learn(env.From).life, c.end)
		context.AfterFunc(c.life, func() { stopWatching() })
	}
	// An attach that the other node has given up on must do nothing, since its client may have a newer socket by now.
	ctx, cancel := context.WithTimeout(c.life, peerTimeout)
	s := &relayedSeat{conn: c.peerConn, id: m.ID, cancel: cancel}
	s.seat = seat{code: env.Code, agent: env.Request.Agent.Name, arrivals: &c.node.arrivals}
	c.seats[m.ID] = s
	env.Request.sink = s
	s.add(func() {
		defer cancel()
		resp, attached, here := c.node.askForPeer(ctx, env)
		switch {
		case attached != nil:
			s.link = &countedLink{link: attached, seat: s}
		case here:
			s.conn.send(peerMessage{Kind: peerRefuse, ID: s.id, JSON: encodeMessage(resp)})
		default:
			s.conn.send(peerMessage{Kind: peerRefuse, ID: s.id})
		}
	})
}

func (s *relayedSeat) close() {
	s.cancel()
	s.add(s.unlink)
}

func (s *relayedSeat) deliver(messages [][]byte, end wire.Closure) {
	kept := make([][]byte, len(messages))
	for i, message := range messages {
		kept[i] = slices.Clone(message)
	}
	s.conn.send(peerMessage{Kind: peerDeliver, ID: s.id, Messages: kept, End: end})
}

// countedLink tells the other node each time that the hub has taken half a window of messages.
type countedLink struct {
	link
	seat  *relayedSeat
	taken int
}

func (l *countedLink) tryPost(m seatMessage) bool {
	posted := l.link.tryPost(m)
	if posted {
		l.count()
	}
	return posted
}

func (l *countedLink) post(m seatMessage) {
	l.link.post(m)
	l.count()
}

func (l *countedLink) count() {
	l.taken++
	if l.taken%(peerWindow/2) == 0 {
		l.seat.conn.send(peerMessage{Kind: peerTaken, ID: l.seat.id})
	}
}
