package hub

import (
	"sync"
	"time"

	"cardroom/internal/attempt"
	"cardroom/internal/owner"
	"cardroom/internal/wire"
	"cardroom/room/holdem"
)

// maxQueuedBytes is how far a seat's socket may fall behind. The Agent keeps its seat.
const maxQueuedBytes = 1 << 20

// Link carries the messages of a seat's socket, to a hub on this node or another.
type Link interface {
	// Send hands over a message from the Agent. It does not keep the bytes.
	Send(message []byte, binary bool)
	// Receive waits for the next messages to the Agent, which are good until it is
	// called again. After the last of them it returns why the link ended.
	Receive() ([][]byte, error)
	// Close says that the socket is gone. The Agent keeps its seat.
	Close()
}

// LinkOptions say where an Agent would sit, and what it wants to be sent.
type LinkOptions struct {
	Seat      *int // nil for the first that is free
	Resume    bool // only go back to a seat; never take one
	TurnsOnly bool // Observations only on its turn, and at the end of a hand
	NoAcks    bool // no accepted, unless for a retry
}

func (o LinkOptions) seat() int {
	if o.Seat == nil {
		return holdem.Nobody
	}
	return *o.Seat
}

type localLink struct {
	hub     *hub
	agent   owner.Agent
	options LinkOptions

	// The hub's own, until a commit lets them go.
	staged    [][]byte
	stagedEnd wire.Closure

	ready    chan struct{}
	mu       sync.Mutex
	queue    [][]byte
	bytes    int
	ended    error
	received [][]byte
}

func newLocalLink(h *hub, r request) *localLink {
	return &localLink{hub: h, agent: r.Agent, options: r.Link, ready: make(chan struct{}, 1)}
}

func (l *localLink) Send(message []byte, binary bool) {
	kind, submission := attempt.ReadMessage(message, binary, attempt.Holdem, l.hub.limits.Nesting, string(opTimeOut))
	l.post(request{Op: op(kind), Agent: l.agent, Submission: submission})
}

func (l *localLink) post(r request) {
	select {
	case l.hub.inbox <- command{request: r, at: time.Now(), link: l}:
	case <-l.hub.done:
	}
}

func (l *localLink) Receive() ([][]byte, error) {
	clear(l.received)
	for {
		l.mu.Lock()
		l.received, l.queue, l.bytes = l.queue, l.received[:0], 0
		ended := l.ended
		l.mu.Unlock()
		if len(l.received) > 0 {
			return l.received, nil
		}
		if ended != nil {
			return nil, ended
		}
		<-l.ready
	}
}

func (l *localLink) Close() {
	l.end(wire.Trouble)
	l.post(request{Op: opDetach})
}

// release queues what was staged, all at once, so that it goes out in one write.
// It never waits.
func (l *localLink) release() {
	l.mu.Lock()
	if l.ended == nil && l.bytes > maxQueuedBytes {
		l.ended = wire.TooSlow
	}
	if l.ended == nil {
		for _, m := range l.staged {
			l.queue, l.bytes = append(l.queue, m), l.bytes+len(m)
		}
		if l.stagedEnd.Code != 0 {
			l.ended = l.stagedEnd
		}
	}
	l.mu.Unlock()
	clear(l.staged)
	l.staged = l.staged[:0]
	l.wake()
}

func (l *localLink) end(why wire.Closure) {
	l.mu.Lock()
	if l.ended == nil {
		l.ended = why
	}
	l.mu.Unlock()
	l.wake()
}

func (l *localLink) wake() {
	select {
	case l.ready <- struct{}{}:
	default:
	}
}
