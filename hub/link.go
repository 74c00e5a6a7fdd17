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

// maxQueuedBytes is how far a socket may fall behind before it is closed. The Agent keeps its seat.
const maxQueuedBytes = 1 << 20

// Link carries messages between a seat's socket and its hub, on this node or another.
type Link interface {
	// Send passes on a message from the Agent. It does not keep the bytes.
	Send(message []byte, binary bool)
	// Receive waits for the next messages to the Agent, which are valid until the
	// next Receive. After the last message it returns why the link ended.
	Receive() ([][]byte, error)
	// SetDirectWrite lets the hub write to the socket itself while Receive is
	// waiting, which saves waking a goroutine. If tryWrite buffers part of a write,
	// Receive returns an empty batch so that its caller flushes the rest.
	SetDirectWrite(tryWrite TryWrite)
	// Close says that the socket is gone. The Agent keeps its seat.
	Close()
}

// TryWrite writes messages to a socket without blocking. It reports whether it
// took them and, if so, whether it sent them all or had to buffer some.
type TryWrite func(messages [][]byte) (taken, sent bool)

// LinkOptions say where an Agent wants to sit, and what it wants to be sent.
type LinkOptions struct {
	Seat      *int // nil for the first free seat
	Resume    bool // only go back to a seat that the Agent has
	TurnsOnly bool // send Observations only on its turn and at the end of a hand
	NoAcks    bool // do not acknowledge an accepted action, unless it is a retry
	// AcceptKnownSeed agrees to sit in another Owner's seeded Room, whose creator can work out every card.
	AcceptKnownSeed bool
}

func (o LinkOptions) seat() int {
	if o.Seat == nil {
		return holdem.Nobody
	}
	return *o.Seat
}

// localLink is a link to a hub on this node.
type localLink struct {
	hub     *hub
	agent   owner.Agent
	options LinkOptions

	// Only the hub's goroutine touches these. What is staged is flushed after the next commit.
	state     *agentState
	staged    [][]byte
	stagedEnd wire.Closure

	changed chan struct{} // wakes Receive

	mu           sync.Mutex
	queue        [][]byte
	queuedBytes  int
	ended        error
	tryWrite     TryWrite
	receiverIdle bool     // Receive is waiting, so everything that it returned has been written
	needsFlush   bool     // tryWrite buffered part of a write
	received     [][]byte // what Receive last returned
}

func newLocalLink(h *hub, r request) *localLink {
	return &localLink{hub: h, agent: r.Agent, options: r.Link, changed: make(chan struct{}, 1)}
}

func (l *localLink) Send(message []byte, binary bool) {
	kind, submission := attempt.ReadMessage(message, binary, attempt.Holdem, l.hub.limits.Nesting, string(opTimeOut))
	l.post(request{Op: op(kind), Agent: l.agent, Submission: submission})
}

// post puts a request in the hub's inbox, and waits for room there. If the hub has ended, it makes room itself.
func (l *localLink) post(r request) {
	c := command{request: r, at: time.Now(), link: l}
	// There is nearly always room, and this is much cheaper than the select with two cases below.
	select {
	case l.hub.inbox <- c:
		return
	default:
	}
	select {
	case l.hub.inbox <- c:
	case <-l.hub.done:
		l.hub.resubmitQueued()
		l.post(r)
	}
}

func (l *localLink) Receive() ([][]byte, error) {
	clear(l.received)
	for {
		l.mu.Lock()
		emptied := l.received[:0]
		l.received = l.queue
		l.queue = emptied
		l.queuedBytes = 0
		hasWork := len(l.received) > 0 || l.needsFlush
		l.needsFlush = false
		l.receiverIdle = !hasWork
		ended := l.ended
		l.mu.Unlock()

		if hasWork {
			return l.received, nil
		}
		if ended != nil {
			return nil, ended
		}
		<-l.changed
	}
}

func (l *localLink) SetDirectWrite(tryWrite TryWrite) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tryWrite = tryWrite
}

func (l *localLink) Close() {
	l.end(wire.Trouble)
	l.post(request{Op: opDetach})
	select {
	case <-l.hub.done:
		l.hub.resubmitQueued() // The socket may have sent something after its hub had ended.
	default:
	}
}

// attached reports whether this is still its Agent's link.
func (l *localLink) attached() bool { return l.state != nil && l.state.link == l }

func (l *localLink) detach() {
	if l.attached() {
		l.state.link = nil
	}
}

// flush passes on all the staged messages together, so that they go out in one write. It never blocks.
func (l *localLink) flush() {
	l.mu.Lock()
	if l.ended == nil && l.queuedBytes > maxQueuedBytes {
		l.ended = wire.TooSlow
	}
	if l.ended == nil {
		l.writeOrQueue(l.staged)
		if l.stagedEnd.Code != 0 {
			l.ended = l.stagedEnd
		}
	}
	if !l.receiverIdle || l.ended != nil {
		l.wakeReceiver()
	}
	l.mu.Unlock()
	clear(l.staged)
	l.staged = l.staged[:0]
}

// writeOrQueue writes directly only while Receive is idle, which keeps the messages in order.
func (l *localLink) writeOrQueue(messages [][]byte) {
	if l.receiverIdle && l.tryWrite != nil {
		if taken, sent := l.tryWrite(messages); taken {
			l.receiverIdle = sent
			l.needsFlush = !sent
			return
		}
	}
	for _, message := range messages {
		l.queue = append(l.queue, slices.Clone(message))
		l.queuedBytes += len(message)
		l.receiverIdle = false
	}
}

// end makes Receive return why, after the messages that are queued. Only the first reason counts.
func (l *localLink) end(why wire.Closure) {
	l.mu.Lock()
	if l.ended == nil {
		l.ended = why
	}
	l.mu.Unlock()
	l.wakeReceiver()
}

func (l *localLink) wakeReceiver() {
	select {
	case l.changed <- struct{}{}:
	default:
	}
}
