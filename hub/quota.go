package hub

import (
	"time"

	"cardroom/internal/auth/quota"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/room"
	"cardroom/room/holdem"
)

// bytesPerRow is about what an Entry or a Refusal takes. It only decides which Rooms are measured first.
const bytesPerRow = 200

// outOfStorage returns why the Room may deal no more, in words for the Owner who asks, or nil if it may.
func (h *hub) outOfStorage(asker int64) *problem.Error {
	return h.quota.CheckRoom(h.header.Owner, h.header.ID, asker)
}

// mustStopDealing reports whether the Room is out of storage, whoever asks.
func (h *hub) mustStopDealing() bool { return h.outOfStorage(h.header.Owner) != nil }

// stopForStorage takes the place of a deal. It closes the seats' sockets, so that each client
// reconnects and is told why. It sits the seats out, so that none is timed out before it is back.
// A match's Room needs only the closing, since its clock stops for a seat that is away.
// In a tournament nobody can sit out.
func (h *hub) stopForStorage(now time.Time) {
	h.unattended.pausedUntil = now.Add(h.timing.Heartbeat)
	for seat, agent := range h.agents.bySeat {
		if agent == nil || agent.houseStyle != "" {
			continue
		}
		if agent.link != nil {
			h.out.closeLink(agent, wire.NoStorage)
		}
		if h.header.Match == nil && h.header.Config.Stacks != room.Tournament && h.table.Ready(seat) {
			h.mustPlay(room.Command{Verb: room.SitOut, Seat: seat})
		}
	}
}

// isStoppedForStorage reports whether the Room is between hands, and may not deal the next.
func (h *hub) isStoppedForStorage() bool {
	return h.table.ToAct() == holdem.Nobody && h.mustStopDealing()
}

// refuseForStorage answers a call that would seat an Agent, or wait for a hand that
// cannot be dealt. It reports whether it did. Those who are in a hand play it out.
func (h *hub) refuseForStorage(c *command) bool {
	if c.fromSocket() || c.Op != opSit && c.Op != opAttach && c.Op != opObserve || h.table.Finished() {
		return false
	}
	seat := h.table.SeatOf(c.Agent.Name)
	isSeated := seat != holdem.Nobody && !h.table.Seat(seat).Leaving
	if isSeated && !h.isStoppedForStorage() {
		return false
	}
	refusal := h.outOfStorage(c.Agent.Owner)
	if refusal == nil {
		return false
	}
	h.answer(c, response{Err: refusal})
	return true
}

// answerUnkept answers an Attempt that made no Transition, when there is no room to store it.
func (h *hub) answerUnkept(c *command, agent *agentState, outcome attempt.Outcome) {
	outcome = quota.Unkept(outcome)
	if limited := agent.throttle.Allow(c.at, "too many rejected or repeated Attempts"); limited != nil {
		outcome = c.Submission.Rejected(limited)
	}
	h.wakeUps.lingerEnds = c.at.Add(lingerFor)
	h.answer(c, response{Outcome: outcome})
}

// CheckStorage returns why an Owner may start nothing new, or nil if they may.
func (n *Node) CheckStorage(owner int64) *problem.Error { return n.quota.Check(owner) }
