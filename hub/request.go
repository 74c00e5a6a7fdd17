package hub

import (
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/room"
)

// op is what a request asks for. The values travel between nodes, so they must not change.
type op string

// A seat's socket can send these four. Each is spelled as the type of its message.
const (
	opAct     op = "act"
	opObserve op = "observe"
	opLeave   op = "leave"
	opTimeOut op = attempt.TypeTimeOut // the seat will not answer, so its clock need not run down
)

const (
	opSit    op = "sit"
	opAttach op = "attach" // sit, and send the seat's messages to a link
	opDetach op = "detach" // the link's socket is gone
	opClose  op = "close"
	opStart  op = "start"
	opRemove op = "remove"  // the seat of the Agent, of which only the name is set
	opWatch  op = "watch"   // the Room has spectators; repeated for as long as it has
	opWakeUp op = "wake_up" // only run the loop

	opInvitationWithdrawn op = "invitation_withdrawn"

	opAwaitActions   op = "await_actions"   // for a node, not a hub: answer once the Agent's actions there are answered
	opOfferSeat      op = "offer_seat"      // for a node, not a hub: the Agent has a seat that its shared sockets should carry
	opActionsAwaited op = "actions_awaited" // every node has done so; the command's time is the turn's end that it was for
)

// request is what a hub is asked, by this node or another. Whoever made it has
// already checked that the caller owns the Agent, or created the Room.
type request struct {
	Op         op
	Agent      owner.Agent        `json:",omitzero"`
	Submission attempt.Submission `json:",omitzero"`
	Link       LinkOptions        `json:",omitzero"`
	Claim      claim              `json:",omitzero"`
	Wait       time.Duration      `json:",omitzero"`
	Waited     time.Duration      `json:",omitzero"` // how long the server had held it up already
	Uninvited  bool               `json:",omitzero"` // the Agent may keep a seat, but not take one
	Relayed    bool               `json:",omitzero"` // it came from another node

	arrivedAt time.Time // at this node, if it is an action; Waited is what other nodes learn of that
	sink      sink      // for an attach: where the seat's messages go
}

// response is a hub's answer to a request.
type response struct {
	Err         *problem.Error  `json:",omitzero"`
	Observation []byte          `json:",omitzero"`
	Outcome     attempt.Outcome `json:",omitzero"`
	Stray       bool            `json:",omitzero"` // the Attempt belongs to no seat, and was not kept
	Yielded     bool            `json:",omitzero"` // the attach left the seat with the socket that has it
	Seq         int64           `json:",omitzero"`
	Waited      time.Duration   `json:",omitzero"` // for opAwaitActions
}

// command is a request in a hub's inbox, with the way back to its sender.
type command struct {
	request
	at    time.Time
	reply chan response // buffered; nil for a socket's message, which is answered on link
	link  *localLink
	gone  <-chan struct{} // closed once the caller no longer waits for the reply
}

// sender is the part of a command that the outbox keeps in order to answer it.
type sender struct {
	op    op
	key   string
	reply chan response
	link  *localLink
}

func (c *command) sender() sender {
	return sender{op: c.Op, key: c.Submission.Key, reply: c.reply, link: c.link}
}

func (c *command) fromSocket() bool { return c.reply == nil }

// handle carries out one command. Its answer waits in the outbox for the commit.
func (h *hub) handle(c *command) {
	switch {
	case c.Op == opWakeUp:
		return
	case c.Op == opDetach:
		c.link.detach()
		return
	case c.Op == opActionsAwaited:
		h.actionsAwaited(c)
		return
	case c.Op != opAct && c.fromSocket() && !c.link.attached():
		return // The socket has been replaced or closed since it sent this. Only an Attempt still counts.
	}
	if h.refuseNamesake(c) || h.refuseForStorage(c) || h.yieldSeat(c) {
		return
	}
	h.out.unanswered = c.sender()
	switch c.Op {
	case opAct:
		h.act(c)
	case opTimeOut:
		h.giveUpTurn(c)
	case opObserve:
		h.observe(c)
	case opSit, opAttach:
		h.sit(c)
	case opLeave:
		h.leave(c)
	case opClose:
		h.closeRoom(c)
	case opStart:
		h.answer(c, response{Err: h.start()})
	case opRemove:
		h.answer(c, response{Err: h.remove(c.Agent.Name)})
	case opInvitationWithdrawn:
		h.awaitingGuests = false
		h.answer(c, response{})
	case opWatch:
		h.noteSpectators(c)
	default:
		h.answer(c, response{Err: problem.From(nil)})
	}
	h.out.unanswered = sender{}
}

func (h *hub) giveUpTurn(c *command) {
	seat := h.table.SeatOf(c.Agent.Name)
	if seat != h.table.ToAct() || c.Submission.ExpectedVersion != h.table.Version() {
		return
	}
	if h.isEarly(seat) && len(h.early) > 0 && len(h.early) < maxEarly {
		h.early = append(h.early, *c) // It must not overtake an action that is waiting for the pace.
		return
	}
	h.noteTurnTaken(c)
	h.mustPlay(room.Command{Verb: room.TimeOut, Seat: seat})
}

func (h *hub) closeRoom(c *command) {
	if !h.table.Finished() && !h.table.Closing() {
		h.mustPlay(room.Command{Verb: room.Close})
	}
	h.answer(c, response{})
}

// noteSpectators counts the Room as watched for long enough that a late call or two does no harm.
func (h *hub) noteSpectators(c *command) {
	h.wakeUps.watchEnds = c.at.Add(3 * h.timing.Watch)
	if c.Relayed {
		h.wakeUps.relayEnds = h.wakeUps.watchEnds
	}
	h.answer(c, response{Seq: h.table.Seq()})
}
