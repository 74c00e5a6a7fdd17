package hub

import (
	"slices"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
)

// maxKeptBytes is the largest buffer that an outbox keeps for the next commit.
const maxKeptBytes = 64 << 10

// outbox holds everything that a hub has to say, until the commit that makes it true.
type outbox struct {
	links   []*localLink // those that have something staged
	answers []answer
	events  []observation.Event
	stamps  []int64      // one for each event
	after   journal.Tail // what the events follow
	buffer  []byte       // the bytes of all staged Observations
	// unanswered sent the command that is being handled, and must be told if that panics.
	unanswered sender
}

type answer struct {
	to sender
	response
}

// answer stages the response to a command.
func (h *hub) answer(c *command, r response) {
	h.out.answers = append(h.out.answers, answer{to: c.sender(), response: r})
	h.out.unanswered = sender{}
	if !c.fromSocket() {
		return
	}
	switch {
	case c.Op == opObserve:
		h.out.send(c.link, r.Observation)
	case c.Op == opAct && (!c.link.options.NoAcks || !r.Outcome.Moved()):
		h.out.send(c.link, encodeOutcome(r.Outcome))
	}
}

// send stages a message for a seat's socket.
func (o *outbox) send(link *localLink, message []byte) {
	o.addLink(link)
	link.staged = append(link.staged, message)
}

// closeLink takes an Agent's link away now, and closes it after the messages that are staged for it.
func (o *outbox) closeLink(agent *agentState, why wire.Closure) {
	o.addLink(agent.link)
	agent.link.stagedEnd = why
	agent.link = nil
}

func (o *outbox) addLink(link *localLink) {
	if !slices.Contains(o.links, link) {
		o.links = append(o.links, link)
	}
}

func (o *outbox) reset() {
	clear(o.links)
	clear(o.answers)
	o.links = o.links[:0]
	o.answers = o.answers[:0]
	o.events = o.events[:0]
	o.stamps = o.stamps[:0]
	o.unanswered = sender{}
	o.buffer = o.buffer[:0]
	if cap(o.buffer) > maxKeptBytes {
		o.buffer = nil
	}
}

func encodeOutcome(outcome attempt.Outcome) []byte { return encodeMessage(outcome.Message()) }
