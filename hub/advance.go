package hub

import (
	"crypto/rand"
	"time"

	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// maxEntries bounds one commit, so that house players alone cannot keep a hub from its inbox.
const maxEntries = 320

// advance makes every move that needs no Agent: deals, house players' actions and
// time-outs. They share a commit with the action that led to them. It reports
// whether it stopped because the commit was full.
func (h *hub) advance(now time.Time) (busy bool) {
	h.noteAbsences(now)
	for !busy && h.step(now) {
		busy = len(h.batch.Entries) >= maxEntries
	}
	h.answerLongPolls(now)
	if h.wakeUps.lingerIsOver(now) {
		h.wakeUps.lingerEnds = time.Time{}
		for _, agent := range h.agents.byName {
			h.recordRateLimited(agent, now)
		}
	}
	return busy
}

// step makes one move, and reports whether there was one to make.
func (h *hub) step(now time.Time) bool {
	if h.clock.pausing(now) && !h.table.Finished() {
		return false
	}
	if len(h.early) > 0 {
		c := h.early[0]
		h.early = h.early[1:]
		h.handle(&c)
		return true
	}
	move, ok := h.nextMove(now)
	if ok {
		h.mustPlay(move)
	}
	return ok
}

func (h *hub) nextMove(now time.Time) (move room.Command, ok bool) {
	if move, due := h.table.Due(); due {
		return move, true
	}
	if h.clearsAbsentSeats(now) {
		if removal, ok := h.removalOfAbsent(now); ok {
			return removal, true
		}
	}
	seat := h.table.ToAct()
	if seat == holdem.Nobody && h.header.League() != "" {
		return h.nextLeagueMove(now)
	}
	if seat == holdem.Nobody {
		if !h.shouldDeal(now) || h.firstHandWaits(now) {
			return room.Command{}, false
		}
		return h.nextDeal(now)
	}
	if style := h.agents.bySeat[seat].houseStyle; style != "" {
		seen := h.view.Observe(observation.PrivateOf(h.table, seat))
		return room.Command{Verb: room.Act, Seat: seat, Action: house.Choose(style, &seen, h.seed)}, true
	}
	atOnce := h.isPlayedAtOnce(seat, now)
	if !atOnce && (!h.clock.expired(now) || !h.turnIsTimed()) {
		return room.Command{}, false
	}
	if !h.host.healthy() || h.leaseInDoubt.Load() {
		// The Agent may have been unable to act. After the outage the hub loads
		// the Room again, which gives the turn its full time.
		h.clock.extendTurn(now)
		return room.Command{}, false
	}
	return room.Command{Verb: room.TimeOut, Seat: seat}, atOnce || h.noActionIsWaiting(seat)
}

// turnIsTimed reports whether the server's clock runs for the seat to act. In a match's Room
// nothing is played for a seat that is away, unless the hand must end because the Room is closing.
func (h *hub) turnIsTimed() bool {
	seat := h.table.ToAct()
	if h.header.Match == nil || h.header.League() != "" || h.table.Closing() || seat == holdem.Nobody {
		return true
	}
	agent := h.agents.bySeat[seat]
	return !h.header.Match.RunnerClock && (agent.link != nil || agent.fetched == h.table.Version())
}

// shouldDeal keeps a Room from playing for nobody, which would fill the disk.
func (h *hub) shouldDeal(now time.Time) bool {
	if !h.table.CanDeal() {
		return false
	}
	if m := h.header.Match; m != nil && m.FirstDeal > 0 && !h.table.Full() {
		return false // The button would move, and the hand would not be the deal that its number names.
	}
	if h.table.SeatingClosed() {
		return true // Otherwise a player could hold up the places by staying away. The blinds end it soon enough.
	}
	var anyAbsent, anySittingOut bool
	for seat, agent := range h.agents.bySeat {
		if agent == nil || agent.houseStyle != "" {
			continue
		}
		switch {
		case !h.table.Ready(seat):
			anySittingOut = anySittingOut || h.table.Seat(seat).SittingOut
		case agent.present(now):
			return true
		default:
			anyAbsent = true
		}
	}
	return !anyAbsent && h.housePlaysAlone(now, anySittingOut)
}

// housePlaysAlone reports whether a hand is dealt to house players only.
func (h *hub) housePlaysAlone(now time.Time, agentSittingOut bool) bool {
	rules := &h.header.Config.Rules
	watched := h.clock.pace > 0 && now.Before(h.wakeUps.watchEnds)
	if h.table.Hands() == 0 && h.hasFreeSeat() {
		// They wait for an Agent, unless it would find the Room no different for their having played.
		return watched && rules.Hands == 0 && rules.Stacks == room.Reset
	}
	// They play to the Room's end, unless an Agent that is sitting out may come back for its hands.
	return watched || hasAnEnd(rules) && !agentSittingOut
}

func hasAnEnd(rules *room.Rules) bool { return rules.Hands > 0 || rules.Stacks == room.Tournament }

func (h *hub) nextSeed() cards.Seed {
	if h.header.Seed != nil {
		return cards.Derive(*h.header.Seed, h.header.DealOf(h.table.Hands()+1))
	}
	var seed cards.Seed
	_, _ = rand.Read(seed[:]) // It never fails.
	return seed
}
