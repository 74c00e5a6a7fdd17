// Package history reads a Room's finished hands and its audits from the Record, as
// one viewer may see them. It uses only stored events and cards, and applies no rule,
// so a later change to the rules cannot alter the past. It knows no running hub.
package history

import (
	"context"
	"slices"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
)

// maxAuditItems bounds the items read for one page, in a Room that went on long after the Agent left.
const maxAuditItems = 50_000

// Each Attempt comes with an Observation that holds its hand's history, so the audit of a
// long hand grows with the square of its length. These bound the JSON of what is shown at once.
const (
	maxHandAuditBytes = 1 << 20
	maxPageAuditBytes = 4 << 20
)

// Room is the history of one Room.
type Room struct {
	Journal *journal.Journal
	Owners  *owner.Store
	Header  *journal.Header
}

// Viewer is who reads hands, and what they want besides the public events and their own cards.
type Viewer struct {
	Caller     owner.Caller
	Audit      bool // the Attempts of their own seats
	ShortAudit bool // no more of them in a hand than maxHandAuditBytes
	HouseCards bool // the house's cards, in hands where they own every other seat
}

// Hands passes each finished hand after the given one to yield, until yield returns false.
func (r Room) Hands(ctx context.Context, viewer Viewer, after int64, yield func(observation.Hand) bool) error {
	var hand observation.Hand
	var ownAgents []string
	var auditBytes int
	owned := map[string]bool{}
	for it, err := range r.items(ctx, journal.DealOfHand(after+1), viewer.Audit) {
		if err != nil {
			return err
		}
		entry := it.entry
		if entry != nil && entry.Verb == room.Deal {
			hand = observation.Hand{Hand: entry.Hand, StartedAt: entry.At}
			auditBytes = 0
			ownAgents, hand.Hole, err = r.visibleSeats(ctx, viewer, entry.Opening(), owned)
			if err != nil {
				return err
			}
		}
		if hand.Hand <= after {
			continue
		}
		if viewer.Audit && hand.AuditNext == nil && slices.Contains(ownAgents, it.agent()) {
			item := it.auditItem()
			auditBytes += maxEncodedSize(&item)
			if viewer.ShortAudit && auditBytes > maxHandAuditBytes {
				hand.AuditNext = new(it.id() - 1)
			} else {
				hand.Audit = append(hand.Audit, item)
			}
		}
		if entry == nil || !entry.IsPlay() {
			continue
		}
		hand.Events = observation.AppendEvents(hand.Events, &entry.Transition)
		if !entry.EndsHand() {
			continue
		}
		hand.Events = slices.DeleteFunc(hand.Events, func(e observation.Event) bool { return e.Type == room.RoomFinished })
		if !yield(hand) {
			return nil
		}
		hand = observation.Hand{}
	}
	return nil
}

// visibleSeats returns the viewer's Agents in a hand, and the hole cards that the viewer may know.
// owned remembers, by name, whether each Agent is the viewer's.
func (r Room) visibleSeats(
	ctx context.Context, viewer Viewer, opening room.Opening, owned map[string]bool,
) ([]string, []observation.Shown, error) {
	var ownAgents []string
	var houseCards []observation.Shown
	visible := []observation.Shown{}
	ownsEveryAgent := true
	for i, seat := range opening.Seats {
		if viewer.Caller.Owner == 0 || !seat.DealtIn() {
			continue
		}
		hole := opening.Cards.Hole(i)
		shown := observation.Shown{Seat: i, Cards: hole[:]}
		if _, isHouse := house.StyleOf(seat.Name); isHouse {
			houseCards = append(houseCards, shown)
			continue
		}
		if _, known := owned[seat.Name]; !known {
			var err error
			owned[seat.Name], err = r.owns(ctx, viewer.Caller, seat.Name)
			if err != nil {
				return nil, nil, err
			}
		}
		if !owned[seat.Name] {
			ownsEveryAgent = false
			continue
		}
		ownAgents = append(ownAgents, seat.Name)
		visible = append(visible, shown)
	}
	if viewer.HouseCards && ownsEveryAgent {
		visible = append(visible, houseCards...)
	}
	return ownAgents, visible, nil
}

// owns reports whether a seat's Agent is the caller's. The Record has the last word,
// since a cache may still give the name to an Agent that was lost in a restore.
func (r Room) owns(ctx context.Context, caller owner.Caller, name string) (bool, error) {
	agent, err := r.Owners.Agent(ctx, name)
	if err != nil || !caller.Owns(agent) {
		return false, err
	}
	seatedAt, err := r.Journal.FirstSeating(ctx, r.Header.ID, agent.ID)
	return seatedAt > 0, err
}

// Audit returns up to limit of an Agent's Attempts with IDs above after, and fewer if they are large.
// The caller has checked that the viewer owns the Agent.
func (r Room) Audit(ctx context.Context, agent owner.Agent, after int64, limit int) (wire.Page[observation.AuditItem, int64], error) {
	page := wire.Page[observation.AuditItem, int64]{Items: []observation.AuditItem{}}
	seatedAt, err := r.Journal.FirstSeating(ctx, r.Header.ID, agent.ID)
	if err != nil || seatedAt == 0 {
		return page, err
	}
	read := 0
	size := 0
	from := journal.DealBeforeSeq(max(seatedAt, after/journal.IDsPerSeq))
	for it, err := range r.items(ctx, from, true) {
		if err != nil {
			return page, err
		}
		if it.id() <= after {
			continue
		}
		byAgent := it.agent() == agent.Name
		if read == maxAuditItems || byAgent && (len(page.Items) == limit || size >= maxPageAuditBytes) {
			page.Next = &after
			break
		}
		if byAgent {
			item := it.auditItem()
			size += maxEncodedSize(&item)
			page.Items = append(page.Items, item)
		}
		after = it.id()
		read++
	}
	return page, nil
}

// maxEncodedSize is an upper estimate of an item's JSON, which is much cheaper than encoding it.
func maxEncodedSize(item *observation.AuditItem) int {
	const (
		fixedBytes  = 1000
		seatBytes   = 130
		actionBytes = 80
		eventBytes  = 200
		escapeBytes = 6 // the most that one byte of text can become
	)
	attempt := &item.Attempt
	// The key, the action and an error's detail all repeat parts of the request.
	size := fixedBytes + 2*escapeBytes*(len(attempt.Request)+len(attempt.RequestBase64))
	if o := item.Observation; o != nil {
		size += seatBytes*len(o.Seats) + actionBytes*len(o.History)
	}
	if item.Result != nil {
		size += eventBytes * len(item.Result.Events)
	}
	return size
}
