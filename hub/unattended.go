package hub

import (
	"context"
	"errors"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/room"
)

// maxSilentHands is how many hands may pass with no word from an Agent that is dealt in,
// before the Room counts as unattended. Otherwise one that always timed out would lift the limits.
const maxSilentHands = 100

var errOwnerRevoked = errors.New("the Room's Owner has been revoked")

// unattended is a hub's state for dealing while no Agent is playing. None of it is stored.
type unattended struct {
	silentHands int          // dealt since an Agent last took its turn
	ticket      *houseTicket // nil unless the hub is waiting for a slot, or has one
	slotSeen    bool         // a pass of the loop has ended with the slot unused
	usedFrom    time.Time    // when the hub began to use its slot; zero until then
	pausedUntil time.Time    // when to ask again whether the Owner may store more
}

func (h *hub) isUnattended() bool {
	for seat, agent := range h.agents.bySeat {
		if agent != nil && agent.houseStyle == "" && h.table.Ready(seat) {
			return h.unattended.silentHands >= maxSilentHands
		}
	}
	return true
}

// nextDeal returns the deal that is due, unless the Room is out of storage, or is unattended and must wait or stop.
func (h *hub) nextDeal(now time.Time) (move room.Command, ok bool) {
	if h.mustStopDealing() {
		// Only a finished Room can be pruned, and a revoked Owner cannot close it.
		if h.isUnattended() && errors.Is(h.host.mayPlayUnattended(h.header), errOwnerRevoked) {
			return room.Command{Verb: room.Close}, true
		}
		h.stopForStorage(now)
		return room.Command{}, false
	}
	if h.isUnattended() {
		if now.Before(h.unattended.pausedUntil) || !h.hasSlot() {
			return room.Command{}, false
		}
		err := h.host.mayPlayUnattended(h.header)
		if errors.Is(err, errOwnerRevoked) {
			return room.Command{Verb: room.Close}, true
		}
		if err != nil {
			h.unattended.pausedUntil = now.Add(h.timing.Heartbeat)
			return room.Command{}, false
		}
	}
	h.unattended.silentHands++
	return room.Command{Verb: room.Deal, Seed: h.nextSeed()}, true
}

// hasSlot asks for a slot if need be, and reports whether the hub has one with room for another hand.
func (h *hub) hasSlot() bool {
	u := &h.unattended
	if u.ticket == nil {
		u.ticket = h.house.ask(h.header.Owner, h.wakeUp)
	}
	entries := int(u.ticket.entries.Load())
	if entries == 0 {
		return false
	}
	if u.usedFrom.IsZero() {
		u.usedFrom = time.Now()
		return true
	}
	return len(h.batch.Entries) < entries
}

// endSlot gives back a slot after the commit that it paid for, or one that is no longer needed.
// It reports whether there was one, in which case the Room may have more to deal.
func (h *hub) endSlot() bool {
	if h.unattended.ticket == nil || h.unattended.ticket.entries.Load() == 0 {
		return false
	}
	if h.unattended.usedFrom.IsZero() && !h.unattended.slotSeen {
		// The slot came during this pass, which has woken the hub for the next.
		h.unattended.slotSeen = true
		return true
	}
	h.giveBackTicket()
	return true
}

func (h *hub) giveBackTicket() {
	u := &h.unattended
	if u.ticket == nil {
		return
	}
	var used time.Duration
	if !u.usedFrom.IsZero() {
		used = time.Since(u.usedFrom)
	}
	h.house.giveBack(u.ticket, used)
	u.ticket = nil
	u.slotSeen = false
	u.usedFrom = time.Time{}
}

// maxCachedStandings bounds the Owners whose standing a node remembers.
const maxCachedStandings = 10_000

// standing is what decides whether an Owner's Rooms may play unattended.
type standing struct {
	revokedAt time.Time
	err       error
	expires   time.Time
}

func (n *Node) mayPlayUnattended(header *journal.Header) error {
	s, ok := n.standings.Get(header.Owner)
	if !ok || time.Now().After(s.expires) {
		s = n.readStanding(header.Owner)
		n.standings.Add(header.Owner, s)
	}
	if s.revokedAt.After(header.CreatedAt) {
		return errOwnerRevoked
	}
	return s.err
}

func (n *Node) readStanding(owner int64) (s standing) {
	ctx, cancel := context.WithTimeout(n.life, n.timing.PostgresTimeout)
	defer cancel()
	s.revokedAt, s.err = n.owners.RevokedAt(ctx, owner)
	s.expires = time.Now().Add(n.timing.Heartbeat)
	return s
}
