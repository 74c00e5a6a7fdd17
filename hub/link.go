package hub

import (
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/room/holdem"
)

// link takes a seat's messages to its hub, on this node or another. Its methods are called one at a time.
type link interface {
	// tryPost passes a message on, unless it would have to wait.
	tryPost(m seatMessage) bool
	// post passes a message on, however long that takes.
	post(m seatMessage)
	// close says that the socket has let go of the seat, which the Agent keeps. It may wait.
	close()
}

// sink takes what a hub sends to a seat.
type sink interface {
	// deliver must not block, or keep the bytes. The first call has an Observation, and
	// comes only if the attach succeeds. An end whose Code is not zero makes a call the last that counts.
	deliver(messages [][]byte, end wire.Closure)
}

// seatMessage is what an Agent sent on a socket.
type seatMessage struct {
	op         op
	submission attempt.Submission
	at         time.Time     // when this node had it
	waited     time.Duration // on another node, before that
}

// LinkOptions say where an Agent wants to sit, and what it wants to be sent.
type LinkOptions struct {
	Seat      *int // nil for the first free seat
	Resume    bool // only go back to a seat that the Agent has
	Rejoin    bool // as Resume, but sit again if the Record does not show that the Agent ever sat here
	TurnsOnly bool // send Observations only on its turn and at the end of a hand
	NoAcks    bool // do not acknowledge an accepted action, unless it is a retry
	// AcceptKnownSeed agrees to sit in another Owner's seeded Room, whose creator can work out every card.
	AcceptKnownSeed bool
	// Tab names the browser tab that a Room's own socket belongs to. Unless TakeOver is set, the attach
	// then fails with [wire.Replaced] if anything but that tab plays the seat.
	Tab      string `json:",omitzero"`
	TakeOver bool   `json:",omitzero"`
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
	claim   claim
	sink    sink

	// Only the hub's goroutine touches these. What is staged is flushed after the next commit.
	state     *agentState
	staged    [][]byte
	stagedEnd wire.Closure
	opened    bool // the sink has had its first Observation
}

func newLocalLink(h *hub, r request) *localLink {
	return &localLink{hub: h, agent: r.Agent, options: r.Link, claim: r.Claim, sink: r.sink}
}

func (l *localLink) command(m *seatMessage) command {
	return command{request: request{Op: m.op, Agent: l.agent, Submission: m.submission, Waited: m.waited}, at: m.at, link: l}
}

func (l *localLink) tryPost(m seatMessage) bool {
	select {
	case l.hub.inbox <- l.command(&m):
		return true
	default:
		return false
	}
}

// post waits for room in the hub's inbox. If the hub has ended, it makes room itself.
func (l *localLink) post(m seatMessage) {
	for {
		select {
		case l.hub.inbox <- l.command(&m):
			return
		case <-l.hub.done:
			l.hub.resubmitQueued()
		}
	}
}

func (l *localLink) close() {
	l.post(seatMessage{op: opDetach})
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
	l.opened = l.opened || len(l.staged) > 0
	if l.opened {
		l.sink.deliver(l.staged, l.stagedEnd)
	}
	clear(l.staged)
	l.staged = l.staged[:0]
}

// end tells the sink why the link has ended, without waiting for a commit.
func (l *localLink) end(why wire.Closure) {
	if l.opened {
		l.sink.deliver(nil, why)
	}
}
