package hub

import (
	"encoding/json"
	"slices"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
)

const maxArenaBytes = 64 << 10 // that a hub keeps between commits

// outbox holds everything that a hub has to say until the commit that makes it true.
type outbox struct {
	links     []*localLink // those with something staged
	answers   []answer
	events    []observation.Event
	answering asker  // taken from the inbox, and in no list yet; it has no op if there is none
	arena     []byte // the Observations among them, end to end
}

type answer struct {
	to asker
	response
}

func (o *outbox) send(l *localLink, message []byte) {
	o.enlist(l)
	l.staged = append(l.staged, message)
}

// hangUp takes a visitor's link away, and closes it after what it is owed.
func (o *outbox) hangUp(v *visitor, why wire.Closure) {
	o.enlist(v.link)
	v.link.stagedEnd, v.link = why, nil
}

func (o *outbox) enlist(l *localLink) {
	if !slices.Contains(o.links, l) {
		o.links = append(o.links, l)
	}
}

func (h *hub) answer(c *command, r response) {
	h.out.answers = append(h.out.answers, answer{c.asker(), r})
	h.out.answering = asker{}
	switch {
	case c.reply != nil:
	case c.Op == opObserve:
		h.out.send(c.link, r.Observation)
	case c.Op == opAct && (!c.link.options.NoAcks || !r.Outcome.Moved()):
		h.out.send(c.link, encode(r.Outcome))
	}
}

// commit is the one way out of a hub: nothing leaves until Postgres has it.
func (h *hub) commit() error {
	h.batch.Lease = h.lease
	if !h.batch.Empty() {
		if err := h.record.Commit(&h.batch); err != nil {
			return err
		}
		h.batch.Reset()
	}
	now := time.Now()
	h.clock.committed(now)
	if h.table.Finished() {
		h.visitors.hangUpAll(&h.out, wire.Finished)
	}
	if seats, changed := h.visitors.presence(now); changed {
		h.present(h.header.ID, seats)
	}
	if len(h.out.events) > 0 {
		h.publish(h.header.ID, h.out.events, h.clock.isRelayed(now))
	}
	for _, l := range h.out.links {
		l.release()
	}
	for i := range h.out.answers {
		a := &h.out.answers[i]
		if a.to.op == opAct && !a.Stray {
			h.judged(a.Outcome)
		}
		if a.to.reply != nil {
			a.Observation = slices.Clone(a.Observation)
			a.to.reply <- a.response
		}
	}
	h.out.reset()
	return nil
}

func (o *outbox) reset() {
	clear(o.links)
	clear(o.answers)
	if o.arena = o.arena[:0]; cap(o.arena) > maxArenaBytes {
		o.arena = nil
	}
	o.links, o.answers, o.events, o.answering = o.links[:0], o.answers[:0], o.events[:0], asker{}
}

// abandon drops all that was not committed, and tells those who were waiting on it.
func (h *hub) abandon() {
	for _, l := range h.out.links {
		l.staged = nil
		if l.stagedEnd == wire.Left || l.stagedEnd == wire.Finished {
			l.stagedEnd = wire.Trouble // it may not have happened
		}
		l.release()
	}
	for _, c := range slices.Concat(h.parked, h.waiters) {
		h.turnAway(c.asker())
	}
	for _, a := range h.out.answers {
		h.turnAway(a.to)
	}
	h.turnAway(h.out.answering)
	h.parked, h.waiters = nil, nil
	h.out.reset()
	h.batch.Reset()
}

// turnAway answers a command with unavailable, which states nothing about the Room.
func (h *hub) turnAway(c asker) {
	outcome := attempt.Outcome{Key: c.key, Err: problem.From(nil)}
	if c.op == opAct {
		h.judged(outcome)
	}
	if c.op == opAttach || c.op == opDetach {
		c.link.detach()
	}
	switch {
	case c.reply != nil:
		select {
		case c.reply <- response{Err: outcome.Err}:
		default: // a panic left it in two lists
		}
	case c.op == opAct:
		c.link.staged = append(c.link.staged, encode(outcome))
		c.link.release()
	case c.op == opLeave:
		c.link.detach()
		c.link.end(wire.Trouble)
	}
}

// dismiss closes every link of a hub that is ending.
func (h *hub) dismiss(broken bool) {
	why := wire.Restarting
	if broken {
		why = wire.Trouble
	}
	for _, v := range h.visitors.byName {
		if v.link != nil {
			v.link.end(why)
		}
	}
	h.present(h.header.ID, 0)
}

func encode(o attempt.Outcome) []byte {
	message, _ := json.Marshal(o.Message()) // strings and numbers only
	return message
}
