package hub

import (
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/contract/attempt"
	"cardroom/room"
	"cardroom/room/holdem"
)

// maxEarly bounds the actions that wait for a Room's pace. Any more are judged at once.
const maxEarly = 16

// act judges an Attempt, and either plays it or refuses it. The Record keeps it both ways.
func (h *hub) act(c *command) {
	agent := h.agents.named(c.Agent.Name)
	seat := h.table.SeatOf(agent.name)
	if seat != holdem.Nobody {
		h.markActive(c, seat)
		if h.isEarly(seat) && len(h.early) < maxEarly {
			h.early = append(h.early, *c)
			return
		}
	}

	submission := &c.Submission
	prior, err := h.findPrior(c, agent, seat)
	if err != nil {
		h.refuse(c, agent, submission.Rejected(err))
		return
	}
	outcome, decided := attempt.Judge(*submission, prior, h.table.Version())
	if decided {
		h.refuse(c, agent, outcome)
		return
	}
	action := holdem.Action{Type: holdem.Move(submission.Action.Type), To: submission.Action.To}
	if _, err := h.play(room.Command{Verb: room.Act, Seat: seat, Action: action}, c); err != nil {
		h.refuse(c, agent, submission.Rejected(err))
		return
	}
	h.noteTurnTaken(c)
	h.recordRateLimited(agent, c.at)
}

// noteTurnTaken records that an Agent is playing, in this Room and on this node.
func (h *hub) noteTurnTaken(c *command) {
	h.unattended.silentHands = 0
	h.house.noteAction(c.at)
}

// isEarly reports whether it is the seat's turn, but the Room is still pausing for its spectators.
func (h *hub) isEarly(seat int) bool {
	return h.clock.pace > 0 && seat == h.table.ToAct() && h.clock.pausing(time.Now())
}

// accept stores an Attempt with the Entry that it made, uses up its key, and acknowledges it.
func (h *hub) accept(c *command, entry *journal.Entry) {
	submission := &c.Submission
	entry.Attempt = &journal.Accepted{
		Key:       submission.Key,
		Raw:       submission.Raw,
		Delivered: h.agents.bySeat[entry.Seat].delivered,
		Took:      h.clock.sinceTurnBegan(c.at),
		Usage:     submission.Usage,
	}
	h.keys.use(c.Agent.Name, submission.Key, priorOf(entry))
	h.answer(c, response{Outcome: submission.Accepted(h.table.Version())})
}

// refuse answers an Attempt that made no Transition: a rejection, or a retry of an earlier Attempt.
func (h *hub) refuse(c *command, agent *agentState, outcome attempt.Outcome) {
	if h.table.SeatOf(agent.name) == holdem.Nobody && !outcome.Replayed {
		// An Agent with no seat is charged too, because its Attempt may have cost a database read.
		limited := agent.throttle.Allow(c.at, "")
		if limited == nil && c.fromSocket() {
			h.host.resubmit(h.header, c.request) // It came after a leave, and belongs among its Owner's strays.
		}
		h.answer(c, response{Outcome: outcome, Stray: true})
		return
	}
	if !h.quota.KeepsRoomRefusals(h.header.Owner, c.Agent.Owner) {
		h.answerUnkept(c, agent, outcome)
		return
	}
	outcome, keep := agent.throttle.Review(c.at, outcome)
	h.answer(c, response{Outcome: outcome})
	h.wakeUps.lingerEnds = c.at.Add(lingerFor)
	if keep {
		if h.table.SeatOf(agent.name) == h.table.ToAct() {
			h.clock.stopFrom(c.at.Add(-c.Waited)) // It could not try again until it had this answer.
		}
		h.recordRateLimited(agent, c.at)
		took := h.clock.sinceTurnBegan(c.at)
		h.recordRefusal(agent.name, attempt.NewRecord(c.Submission, outcome, c.at, agent.delivered, took))
	}
}

// recordRefusal adds an Attempt that made no Transition to the commit under way.
func (h *hub) recordRefusal(agent string, record attempt.Record) {
	record.ID = max(h.keys.lastID, h.table.Seq()*journal.IDsPerSeq) + 1
	if record.ID%journal.IDsPerSeq == 0 {
		return // At most 99,999 Refusals are stored between two events, so this one is dropped.
	}
	h.keys.lastID = record.ID
	refusal := journal.Refusal{Agent: agent, Attempt: record}
	if seat := h.table.ToAct(); seat != holdem.Nobody && h.table.Seat(seat).Name == agent {
		refusal.Offered = h.table.Legal()
	}
	h.batch.Refusals = append(h.batch.Refusals, refusal)
	if prior := record.Prior(); prior != nil {
		h.keys.use(agent, record.Key, *prior)
	}
}

// recordRateLimited stores one Refusal that counts the Attempts which the rate limit has turned away.
func (h *hub) recordRateLimited(agent *agentState, now time.Time) {
	if summary, ok := agent.throttle.Flood(now); ok {
		h.recordRefusal(agent.name, summary)
	}
}
