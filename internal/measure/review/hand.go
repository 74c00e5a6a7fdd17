package review

import (
	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// hand is all that a review keeps of one of the Agent's hands.
type hand struct {
	deal     int64
	room     string
	number   int64 // in that Room
	seat     int   // the Agent's
	button   int
	entrants [room.MaxSeats]uint8 // who is in each seat
	cards    room.Cards
	turns    []turn
}

type turn struct {
	action   holdem.Action
	timedOut bool
}

// Add takes in a hand with every seat's cards. Seats has the seat of each entrant, or a negative number if it has none.
// A hand that the review does not need is ignored.
func (r *Reviewer) Add(record *observation.Hand, deal int64, roomCode string, seats []int) {
	if deal > r.Deals() || seats[r.plan.Agent] < 0 {
		return
	}
	opening := playout.OpeningOf(r.plan.Rules, record)
	h := hand{deal: deal, room: roomCode, number: record.Hand, seat: seats[r.plan.Agent], button: opening.Button, cards: opening.Cards}
	for entrant, seat := range seats {
		if seat >= 0 {
			h.entrants[seat] = uint8(entrant)
		}
	}
	for i := range record.Events {
		if e := &record.Events[i]; e.Type == holdem.Acted {
			h.turns = append(h.turns, turn{action: *e.Action, timedOut: *e.TimedOut})
		}
	}
	r.hands = append(r.hands, h)
}

func (h *hand) hole(seat int) cards.Set {
	hole := h.cards.Hole(seat)
	return cards.SetOf(hole[:]...)
}

// The two halves of the deals. All the hands of a deal are in one half, since they have the same cards.
const (
	pricingHalf  = 0
	choosingHalf = 1
)

// decision is a turn of any seat that did not time out.
type decision struct {
	hand   *hand
	table  *playout.Hand // before the action
	seen   *observation.Observation
	action holdem.Action
}

// eachDecision plays one half of the deals again.
func (r *Reviewer) eachDecision(half int64, pause func() error, visit func(*decision) error) error {
	seats := make([]room.Seat, r.plan.Rules.Seats)
	for i := range seats {
		seats[i] = room.Seat{Name: "player", Stack: r.plan.Rules.Stack}
	}
	for i := range r.hands {
		h := &r.hands[i]
		if h.deal%2 != half {
			continue
		}
		if err := pause(); err != nil {
			return err
		}
		table, _ := playout.Deal(r.plan.Rules, room.Opening{Button: h.button, Seats: seats, Cards: h.cards})
		for _, t := range h.turns {
			if !t.timedOut {
				if err := visit(&decision{hand: h, table: table, seen: new(table.Observe(table.ToAct())), action: t.action}); err != nil {
					return err
				}
			}
			if _, err := table.Act(t.action); err != nil {
				return err
			}
		}
	}
	return nil
}
