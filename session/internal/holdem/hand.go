package holdem

import (
	"encoding/json"
	"fmt"
	"slices"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

// hand is one round, at a table of its own.
type hand struct {
	config *config
	deal   game.Deal
	table  *playout.Hand
	saved  saved
}

// saved has the house's actions too, so that resuming need not compute them again.
type saved struct {
	Stack   int64           `json:"stack"`
	Actions []holdem.Action `json:"actions"`
}

func (c *config) Begin(d game.Deal, effects *game.Effects) game.Round {
	h, dealt := c.open(d, effects.Available(c.Stack))
	h.publish(&dealt, 0, effects)
	h.playHouse(effects)
	return h
}

func (c *config) Resume(d game.Deal, data []byte) (game.Round, error) {
	var s saved
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, fmt.Errorf("read the saved hand: %w", err)
	}
	h, _ := c.open(d, s.Stack)
	for _, action := range s.Actions {
		if _, err := h.table.Act(action); err != nil {
			return nil, fmt.Errorf("resume the saved hand: %v", err)
		}
	}
	h.saved = s
	return h, nil
}

func (c *config) open(d game.Deal, stack int64) (*hand, room.Transition) {
	rules := c.rules()
	table, dealt := playout.Deal(rules, room.Opening{
		Hand:   d.Round,
		Button: c.button(d),
		Seats:  c.seats(stack),
		Cards:  room.CardsFrom(d.Seed),
	})
	return &hand{config: c, deal: d, table: table, saved: saved{Stack: stack}}, dealt
}

// Legal narrows the table's offer to the balance, which the Agent's other
// Sessions may have taken below its stack.
func (h *hand) Legal(balance int64) (offers []record.Offer) {
	for _, c := range observation.Choices(h.table.Legal()) {
		if c.Type == holdem.Raise {
			c.Max = min(c.Max, h.bet()+balance)
		}
		if c.Amount <= balance && c.Min <= c.Max {
			offers = append(offers, record.Offer{Type: string(c.Type), Amount: c.Amount, Min: c.Min, Max: c.Max})
		}
	}
	return offers
}

func (h *hand) Act(a attempt.Action, effects *game.Effects) error {
	action := holdem.Action{Type: holdem.Move(a.Type), To: a.To}
	legal := h.table.Legal()
	var wager int64
	if action.Type == holdem.Call {
		wager = legal.Call
	} else if action.Type == holdem.Raise && legal.MaxRaise > 0 {
		wager = action.To - h.bet()
	}
	if err := effects.CheckWager(wager); err != nil {
		return err
	}
	if err := legal.Allow(action); err != nil {
		return err
	}
	tr := mustBeLegal(h.table.Act(action))
	h.record(&tr, wager, effects)
	h.playHouse(effects)
	return nil
}

func (h *hand) PlayPassively(effects *game.Effects) {
	for !h.Over() {
		tr := mustBeLegal(h.table.TimeOut())
		h.record(&tr, 0, effects)
		h.playHouse(effects)
	}
}

// marks says how an action is shown. The table plays passively by timing the Agent
// out, but a Session has no turn clock.
func (h *hand) marks(timedOutAtTable bool) (timedOut, passive bool) {
	if h.deal.PassiveIsTimedOut {
		return timedOutAtTable, false
	}
	return false, timedOutAtTable
}

func (h *hand) Over() bool { return h.table.Over() }

func (h *hand) Table() any {
	o := h.table.Observe(agentSeat)
	history := slices.Clone(o.History)
	for i := range history {
		history[i].TimedOut, history[i].Passive = h.marks(history[i].TimedOut)
	}
	return record.HoldemTable{
		Seat: o.Seat, Hole: o.Hole, Hand: o.Hand, Street: o.Street, Button: o.Button, ToAct: o.ToAct,
		SmallBlind: o.SmallBlind, BigBlind: o.BigBlind, Board: o.Board, Pot: o.Pot,
		Seats: o.Seats, History: history, Result: o.Result,
	}
}

func (h *hand) Save() []byte {
	data, _ := json.Marshal(h.saved)
	return data
}

// bet is what the Agent has in front of it on this street.
func (h *hand) bet() int64 { return h.table.Observe(agentSeat).Seats[agentSeat].Bet }

// playHouse plays the house's turns, until the Agent must act or the hand is over.
func (h *hand) playHouse(effects *game.Effects) {
	for !h.Over() && h.table.ToAct() != agentSeat {
		seat := h.table.ToAct()
		o := h.table.Observe(seat)
		action := house.Choose(h.config.House[seat-1], &o, h.deal.Seed)
		tr := mustBeLegal(h.table.Act(action))
		h.record(&tr, 0, effects)
	}
}

// mustBeLegal panics if the table refused an action that was checked beforehand.
func mustBeLegal(tr room.Transition, err error) room.Transition {
	if err != nil {
		panic(fmt.Sprintf("the table refused a legal action: %v", err))
	}
	return tr
}

// record saves an action for Resume, and publishes what it caused.
func (h *hand) record(tr *room.Transition, wager int64, effects *game.Effects) {
	h.saved.Actions = append(h.saved.Actions, tr.Action)
	h.publish(tr, wager, effects)
}

// publish adds a Transition's events to effects, with an entry for each one that
// moves the Agent's chips. wager is what the Agent's own action put in, if it acted.
func (h *hand) publish(tr *room.Transition, wager int64, effects *game.Effects) {
	for _, e := range observation.AppendEvents(nil, tr) {
		if e.Seat != nil && *e.Seat == agentSeat {
			addEntry(&e, wager, effects)
		}
		e.Version = 0 // it was the table's version, which is not the Session's
		if e.Type == holdem.Acted {
			*e.TimedOut, e.Passive = h.marks(*e.TimedOut)
		}
		effects.AddEvent(e)
	}
}

func addEntry(e *observation.Event, wager int64, effects *game.Effects) {
	switch e.Type {
	case holdem.BlindPosted:
		effects.Wager(e.Amount)
	case holdem.Acted:
		effects.Wager(wager)
	case holdem.BetReturned:
		effects.Refund(e.Amount)
	case holdem.PotAwarded:
		effects.Settle(e.Amount)
	default: // the other events move no chips
	}
}
