package hub

import (
	"maps"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/house"
	"cardroom/room"
	"cardroom/room/holdem"
)

// maxAgents is how many Agents a hub remembers before it forgets those with no seat.
const maxAgents = 64

// agentState is what a hub knows about an Agent or a house player, beyond what the Record holds.
type agentState struct {
	name         string
	id           int64  // the Agent's, once the hub knows that it is the one who sat down
	houseStyle   string // empty for an Agent
	seated       bool
	link         *localLink // nil unless it has a socket
	presentUntil time.Time  // after an HTTP call, it counts as connected for one turn's time
	playsByCalls bool       // it has observed by HTTP or MCP while it had no socket, and has opened none since
	delivered    int64      // the newest version that it was sent, or -1
	fetched      int64      // the newest version that it was sent in answer to a call, and not on a socket
	throttle     *attempt.Throttle

	absentSince  time.Time // zero while it is present
	askedToLeave bool      // it asked to leave a seat that it cannot give up, and has not been heard from since
	hasHadLink   bool      // at a league's table, before the first hand
}

func (a *agentState) present(now time.Time) bool { return a.link != nil || now.Before(a.presentUntil) }

// agents are all those whom a hub has seated or heard from.
type agents struct {
	refusalsPerSecond int
	sitLimiter        *attempt.Throttle
	byName            map[string]*agentState
	bySeat            [room.MaxSeats]*agentState
	announced         uint16 // the presentSeats that the node was last told
}

func newAgents(refusalsPerSecond int) agents {
	return agents{
		refusalsPerSecond: refusalsPerSecond,
		sitLimiter:        attempt.NewThrottle(max(refusalsPerSecond, room.MaxSeats)),
		byName:            map[string]*agentState{},
	}
}

// named returns an Agent's state, which it creates if the Agent is new.
func (all *agents) named(name string) *agentState {
	if agent, ok := all.byName[name]; ok {
		return agent
	}
	if len(all.byName) >= maxAgents {
		maps.DeleteFunc(all.byName, func(_ string, a *agentState) bool { return !a.seated && a.link == nil })
	}
	agent := &agentState{name: name, delivered: -1, throttle: attempt.NewThrottle(all.refusalsPerSecond)}
	agent.houseStyle, _ = house.StyleOf(name)
	all.byName[name] = agent
	return agent
}

// matchSeats brings seated and bySeat up to date with the table.
func (all *agents) matchSeats(table *room.Table) {
	for _, agent := range all.byName {
		agent.seated = table.SeatOf(agent.name) != holdem.Nobody
	}
	for seat := range all.bySeat {
		all.bySeat[seat] = nil
		if name := table.Seat(seat).Name; name != "" {
			all.bySeat[seat] = all.named(name)
			all.bySeat[seat].seated = true
		}
	}
}

// anyLinked reports whether any seat has a socket.
func (all *agents) anyLinked() bool {
	for _, agent := range all.bySeat {
		if agent != nil && agent.link != nil {
			return true
		}
	}
	return false
}

func (all *agents) disconnectAll(out *outbox, why wire.Closure) {
	for _, agent := range all.byName {
		agent.presentUntil = time.Time{}
		if agent.link != nil {
			out.closeLink(agent, why)
		}
	}
}

// presentSeats has a bit for each seat whose Agent is connected.
func (all *agents) presentSeats(now time.Time) uint16 {
	var seats uint16
	for seat, agent := range all.bySeat {
		if agent != nil && agent.present(now) {
			seats |= 1 << seat
		}
	}
	return seats
}
