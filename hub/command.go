package hub

import (
	"slices"
	"strings"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/room"
	"cardroom/room/holdem"
)

type op string

const (
	opAct     op = "act"
	opTimeOut op = "time_out" // the seat will not answer, so its clock need not run down
	opObserve op = "observe"
	opSit     op = "sit"
	opAttach  op = "attach" // sit, and stream to a link
	opDetach  op = "detach"
	opLeave   op = "leave"
	opClose   op = "close"
	opWatch   op = "watch" // somebody is watching; repeated while they are
)

// request is what a hub is asked. Its sender has checked that the caller owns
// the Agent, or made the Room. It may have come from another node.
type request struct {
	Op         op
	Agent      owner.Agent        `json:",omitzero"`
	Submission attempt.Submission `json:",omitzero"`
	Link       LinkOptions        `json:",omitzero"`
	Wait       time.Duration      `json:",omitzero"`
	Relayed    bool               `json:",omitzero"` // it came from another node
}

type response struct {
	Err         *problem.Error  `json:",omitzero"`
	Observation []byte          `json:",omitzero"`
	Outcome     attempt.Outcome `json:",omitzero"`
	Stray       bool            `json:",omitzero"` // the Attempt belongs to no seat, and was not kept
	Seq         int64           `json:",omitzero"`
}

// command is a request in a hub's inbox. It is answered on reply if it has one,
// and otherwise on the link that it came by.
type command struct {
	request
	at    time.Time
	reply chan response // has room for the answer
	link  *localLink
}

// asker is as much of a command as its answer needs.
type asker struct {
	op    op
	key   string
	reply chan response
	link  *localLink
}

func (c *command) asker() asker { return asker{c.Op, c.Submission.Key, c.reply, c.link} }

func (h *hub) handle(c *command) {
	switch {
	case c.Op == "": // a ring
		return
	case c.Op == opDetach:
		c.link.detach()
		return
	case c.reply == nil && !c.link.attached():
		return // its socket has been replaced or closed since
	}
	h.out.answering = c.asker()
	switch c.Op {
	case opAct:
		h.act(c)
	case opTimeOut:
		seat := h.table.SeatOf(c.Agent.Name)
		if seat == h.table.ToAct() && c.Submission.ExpectedVersion == h.table.Version() {
			h.must(room.Command{Verb: room.TimeOut, Seat: seat})
		}
	case opObserve:
		h.observe(c)
	case opSit, opAttach:
		h.sit(c)
	case opLeave:
		h.leave(c)
	case opClose:
		if !h.table.Finished() && !h.table.Closing() {
			h.must(room.Command{Verb: room.Close})
		}
		h.answer(c, response{})
	case opWatch:
		h.clock.watched(c.at.Add(3*h.timing.Watch), c.Relayed)
		h.answer(c, response{Seq: h.table.Seq()})
	default:
		h.answer(c, response{Err: problem.From(nil)})
	}
	h.out.answering = asker{}
}

func (h *hub) sit(c *command) {
	seat, err := h.seatFor(c)
	if err != nil {
		h.answer(c, response{Err: problem.From(err)})
		return
	}
	h.arrive(c, seat)
	if c.Op == opSit {
		h.answer(c, response{Observation: h.observation(seat)})
		return
	}
	v := h.visitors.of(c.Agent.Name)
	if v.link != nil {
		h.out.hangUp(v, wire.Replaced)
	}
	v.link, c.link.visitor = c.link, v
	h.out.send(c.link, h.observation(seat))
	h.answer(c, response{})
}

// seatFor returns the Agent's seat, and gives it one if it has none.
func (h *hub) seatFor(c *command) (int, error) {
	seat := h.table.SeatOf(c.Agent.Name)
	if seat != holdem.Nobody && (!h.table.Seat(seat).Leaving || h.table.Finished()) {
		return seat, nil
	}
	if c.Link.Resume {
		return 0, problem.New(problem.NotFound, "%s has no seat in this Room to go back to", c.Agent.Name)
	}
	invited := h.header.Config.Invited
	if len(invited) > 0 && !slices.ContainsFunc(invited, func(name string) bool { return strings.EqualFold(name, c.Agent.Name) }) {
		return 0, problem.New(problem.Forbidden, "%s is not among the Agents invited to this Room", c.Agent.Name)
	}
	if err := h.visitors.door.Allow(c.at, "too many Agents are sitting down in this Room"); err != nil {
		return 0, err
	}
	if seat != holdem.Nobody {
		h.must(room.Command{Verb: room.SitIn, Seat: seat})
		return seat, nil
	}
	entry, err := h.apply(room.Command{Verb: room.Sit, Name: c.Agent.Name, Seat: c.Link.seat()})
	if err != nil {
		return 0, err
	}
	h.noteSeating(entry, c.Agent)
	h.show(entry)
	return entry.Seat, nil
}

// arrive notes that a seated Agent has been heard from, which ends its sitting out.
func (h *hub) arrive(c *command, seat int) {
	if c.link == nil {
		v := h.visitors.of(c.Agent.Name)
		v.presentUntil = later(v.presentUntil, c.at.Add(c.Wait+h.clock.turn))
	}
	if h.table.Seat(seat).SittingOut && !h.table.Finished() {
		h.must(room.Command{Verb: room.SitIn, Seat: seat})
	}
}

func (h *hub) leave(c *command) {
	v := h.visitors.of(c.Agent.Name)
	if v.link != nil {
		h.out.hangUp(v, wire.Left)
	}
	v.presentUntil = time.Time{}
	if seat := h.table.SeatOf(c.Agent.Name); seat != holdem.Nobody && !h.table.Seat(seat).Leaving && !h.table.Finished() {
		h.must(room.Command{Verb: room.Leave, Seat: seat})
	}
	h.answer(c, response{})
}

const maxWaiters = 8 * room.MaxSeats

func (h *hub) observe(c *command) {
	seat := h.table.SeatOf(c.Agent.Name)
	if seat != holdem.Nobody {
		h.arrive(c, seat)
	}
	if c.Wait > 0 && len(h.waiters) < maxWaiters {
		h.waiters = append(h.waiters, *c)
		return
	}
	h.answerObserver(c, seat)
}

// answerWaiters answers those whose turn has come, or never will, or whose wait is over.
func (h *hub) answerWaiters(now time.Time) {
	h.waiters = slices.DeleteFunc(h.waiters, func(c command) bool {
		seat := h.table.SeatOf(c.Agent.Name)
		if seat != holdem.Nobody && seat != h.table.ToAct() && h.table.Ready(seat) && !h.table.Finished() && now.Before(c.at.Add(c.Wait)) {
			return false
		}
		h.visitors.of(c.Agent.Name).presentUntil = now.Add(h.clock.turn)
		h.answerObserver(&c, seat)
		return true
	})
}

func (h *hub) answerObserver(c *command, seat int) {
	if seat == holdem.Nobody {
		h.answer(c, response{Err: unseated(c.Agent.Name)})
		return
	}
	h.answer(c, response{Observation: h.observation(seat)})
}

func unseated(agent string) *problem.Error {
	return problem.New(problem.Forbidden, "%s has no seat in this Room; sit down first", agent)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
