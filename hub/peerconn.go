package hub

import (
	"bytes"
	"context"
	"encoding/gob"
	"net"
	"runtime"
	"sync"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
)

// All the seats whose sockets are on one node, and whose Rooms are on another, share one
// connection. This file has what its two ends have in common. The sockets' end is in
// peerout.go, and the Rooms' end in peerin.go. Neither end's reader ever waits for a seat.

const (
	// peerSilence is how long a connection may bring nothing before it counts as broken. Each end sends at every heartbeat.
	peerSilence = 10 * time.Second
	// maxPeerQueuedBytes is how far a connection may fall behind before it is closed.
	maxPeerQueuedBytes = 256 << 20
	// peerWindow is how many of a seat's messages may be on their way to its hub.
	// The Rooms' end says when the hub has taken half as many.
	peerWindow = 16
)

// peerMessage is about one seat. It travels in batches, encoded with gob.
type peerMessage struct {
	Kind string
	ID   uint64 // of the attachment or the sync, chosen by the sockets' end

	JSON       []byte // an attach's envelope, or the response that refuses it
	Op         op
	Submission *attempt.Submission
	Waited     time.Duration
	Messages   [][]byte
	End        wire.Closure
}

// The kinds of peerMessage that the sockets' end sends.
const (
	peerAttach = "attach"
	peerPost   = "post"
	peerClose  = "close" // it also calls off an attach that is under way
	peerSync   = "sync"
)

// The kinds that the Rooms' end sends.
const (
	peerDeliver = "deliver" // the first also says that the attach succeeded
	peerRefuse  = "refuse"  // with no JSON, the Room is not there
	peerTaken   = "taken"
	peerSynced  = "synced"
)

// peerConn is one end of the connection.
type peerConn struct {
	life    context.Context
	end     context.CancelFunc
	changed chan struct{}

	queueLock   sync.Mutex
	queue       []peerMessage
	queuedBytes int
}

func newPeerConn(ctx context.Context) *peerConn {
	c := &peerConn{changed: make(chan struct{}, 1)}
	c.life, c.end = context.WithCancel(ctx)
	return c
}

// send queues a message, which it keeps. It never blocks.
func (c *peerConn) send(m peerMessage) {
	c.queueLock.Lock()
	defer c.queueLock.Unlock()
	if c.queuedBytes > maxPeerQueuedBytes {
		c.end()
		return
	}
	c.queue = append(c.queue, m)
	for _, message := range m.Messages {
		c.queuedBytes += len(message)
	}
	if len(c.queue) == 1 {
		select {
		case c.changed <- struct{}{}:
		default:
		}
	}
}

// run sends what is queued, and passes each message that comes to handle. It returns when the connection has ended.
func (c *peerConn) run(ws *websocket.Conn, heartbeat time.Duration, handle func(*peerMessage)) {
	defer c.end()
	context.AfterFunc(c.life, func() { _ = ws.CloseNow() })
	conn := websocket.NetConn(context.Background(), ws, websocket.MessageBinary)
	go c.keepSending(conn, heartbeat)

	silence := time.AfterFunc(peerSilence, c.end)
	defer silence.Stop()
	decoder := gob.NewDecoder(conn)
	for {
		var batch []peerMessage
		if err := decoder.Decode(&batch); err != nil {
			return
		}
		silence.Reset(peerSilence)
		for i := range batch {
			handle(&batch[i])
		}
	}
}

func (c *peerConn) keepSending(conn net.Conn, heartbeat time.Duration) {
	defer c.end()
	ticker := time.NewTicker(min(heartbeat, peerSilence/4))
	defer ticker.Stop()
	var encoded bytes.Buffer
	encoder := gob.NewEncoder(&encoded)
	for {
		select {
		case <-c.changed:
			runtime.Gosched() // The other hubs of the same commit are about to send too.
		case <-ticker.C:
		case <-c.life.Done():
			return
		}
		c.queueLock.Lock()
		batch := c.queue
		c.queue = nil
		c.queuedBytes = 0
		c.queueLock.Unlock()

		encoded.Reset()
		if err := encoder.Encode(batch); err != nil {
			return
		}
		if _, err := conn.Write(encoded.Bytes()); err != nil {
			return
		}
	}
}
