package hub

import (
	"slices"
	"sync"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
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
	// Bypass lets the hub write to the socket itself, while Receive is waiting and
	// the socket can take the messages at once. That saves waking a goroutine. If
	// they were taken and not all sent, Receive returns with none.
	Bypass(tryWrite func(messages [][]byte) (taken, sent bool))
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

	// The hub's own. A commit lets go of what is staged.
	visitor   *visitor
	staged    [][]byte // in the outbox's arena
	stagedEnd wire.Closure

	ready    chan struct{}
	mu       sync.Mutex
	queue    [][]byte
	bytes    int
	ended    error
	bypass   func([][]byte) (taken, sent bool)
	waiting  bool // Receive is, so all that it returned before has been written
	unsent   bool // the bypass left some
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
	c := command{request: r, at: time.Now(), link: l}
	select {
	case l.hub.inbox <- c: // nearly always, and far cheaper than the select below
		return
	default:
	}
	select {
	case l.hub.inbox <- c:
	case <-l.hub.done:
	}
}

func (l *localLink) Receive() ([][]byte, error) {
	clear(l.received)
	for {
		l.mu.Lock()
		l.received, l.queue, l.bytes = l.queue, l.received[:0], 0
		ended, due := l.ended, len(l.received) > 0 || l.unsent
		l.waiting, l.unsent = !due, false
		l.mu.Unlock()
		if due {
			return l.received, nil
		}
		if ended != nil {
			return nil, ended
		}
		<-l.ready
	}
}

func (l *localLink) Bypass(tryWrite func([][]byte) (taken, sent bool)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bypass = tryWrite
}

func (l *localLink) Close() {
	l.end(wire.Trouble)
	l.post(request{Op: opDetach})
}

func (l *localLink) attached() bool { return l.visitor != nil && l.visitor.link == l }

func (l *localLink) detach() {
	if l.attached() {
		l.visitor.link = nil
	}
}

// release sends or queues what was staged, all at once, so that it goes out in
// one write. It never waits.
func (l *localLink) release() {
	l.mu.Lock()
	if l.ended == nil && l.bytes > maxQueuedBytes {
		l.ended = wire.TooSlow
	}
	if l.ended == nil {
		l.pass(l.staged)
		if l.stagedEnd.Code != 0 {
			l.ended = l.stagedEnd
		}
	}
	if !l.waiting || l.ended != nil {
		l.wake()
	}
	l.mu.Unlock()
	clear(l.staged)
	l.staged = l.staged[:0]
}

func (l *localLink) pass(messages [][]byte) {
	if l.waiting && l.bypass != nil {
		if taken, sent := l.bypass(messages); taken {
			l.waiting, l.unsent = sent, !sent
			return
		}
	}
	for _, m := range messages {
		l.queue, l.bytes, l.waiting = append(l.queue, slices.Clone(m)), l.bytes+len(m), false
	}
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
