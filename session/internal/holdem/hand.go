package holdem

import (
	"encoding/json"
	"fmt"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/poker/house"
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
	table  *room.Table
	view   *observation.View
	saved  saved
}

// saved has the house's actions too, so that resuming need not think them out again.
type saved struct {
	Stack   int64           `json:"stack"`
	Actions []holdem.Action `json:"actions"`
}

func (c *config) Begin(d game.Deal, tab *game.Tab) game.Round {
	h, dealt := c.open(d, tab.UpTo(c.Stack))
	h.publish(&dealt, tab)
	h.playHouse(tab)
	return h
}

func (c *config) Resume(d game.Deal, data []byte) (game.Round, error) {
	var s saved
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, fmt.Errorf("read the saved hand: %w", err)
	}
	h, dealt := c.open(d, s.Stack)
	h.view.Follow(&dealt)
	for _, a := range s.Actions {
		tr, err := h.table.Apply(room.Command{Verb: room.Act, Seat: h.table.ToAct(), Action: a})
		if err != nil {
			return nil, fmt.Errorf("resume the saved hand: %v", err)
		}
		h.view.Follow(&tr)
	}
	h.saved = s
	return h, nil
}

func (c *config) open(d game.Deal, stack int64) (*hand, room.Transition) {
	rules := c.rules()
	table, dealt := room.Open(rules, room.Opening{
		Seq: 1, Version: 1, Hand: d.Round, Button: int(d.Round-1) % rules.Seats,
		Seats: c.seats(stack), Cards: room.CardsFrom(d.Seed),
	})
	return &hand{config: c, deal: d, table: table, view: observation.NewView(rules, true), saved: saved{Stack: stack}}, dealt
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

func (h *hand) Act(a attempt.Action, tab *game.Tab) error {
	action, legal := holdem.Action{Type: holdem.Move(a.Type), To: a.To}, h.table.Legal()
	var wager int64
	if action.Type == holdem.Call {
		wager = legal.Call
	} else if action.Type == holdem.Raise && legal.MaxRaise > 0 {
		wager = action.To - h.bet()
	}
	if err := tab.Afford(wager); err != nil {
		return err
	}
	if err := legal.Allow(action); err != nil {
		return err
	}
	h.play(room.Command{Verb: room.Act, Seat: agentSeat, Action: action}, tab)
	h.playHouse(tab)
	return nil
}

func (h *hand) Yield(tab *game.Tab) {
	for !h.Over() {
		h.play(room.Command{Verb: room.TimeOut, Seat: agentSeat}, tab)
		h.playHouse(tab)
	}
}

func (h *hand) Over() bool { return h.table.ToAct() == holdem.Nobody }

func (h *hand) Table() any {
	o := h.observe(agentSeat)
	return record.HoldemTable{
		Seat: o.Seat, Hole: o.Hole, Hand: o.Hand, Street: o.Street, Button: o.Button, ToAct: o.ToAct,
		SmallBlind: o.SmallBlind, BigBlind: o.BigBlind, Board: o.Board, Pot: o.Pot,
		Seats: o.Seats, History: o.History, Result: o.Result,
	}
}

func (h *hand) Save() []byte {
	data, _ := json.Marshal(h.saved)
	return data
}

func (h *hand) observe(seat int) observation.Observation {
	return h.view.Observe(observation.PrivateOf(h.table, seat))
}

// bet is what the Agent has in front of it on this street.
func (h *hand) bet() int64 { return h.observe(agentSeat).Seats[agentSeat].Bet }

func (h *hand) playHouse(tab *game.Tab) {
	for seat := h.table.ToAct(); seat > agentSeat; seat = h.table.ToAct() {
		o := h.observe(seat)
		h.play(room.Command{Verb: room.Act, Seat: seat, Action: house.Choose(h.config.House[seat-1], &o, h.deal.Seed)}, tab)
	}
}

// play applies a command that is known to be legal.
func (h *hand) play(c room.Command, tab *game.Tab) {
	tr, err := h.table.Apply(c)
	if err != nil {
		panic(fmt.Sprintf("the table refused a legal command of seat %d: %v", c.Seat, err))
	}
	h.saved.Actions = append(h.saved.Actions, tr.Action)
	h.publish(&tr, tab)
}

// publish tells a Transition's events, and books those that move the Agent's chips.
func (h *hand) publish(tr *room.Transition, tab *game.Tab) {
	for _, e := range observation.AppendEvents(nil, tr) {
		if e.Seat != nil && *e.Seat == agentSeat {
			h.book(&e, tab)
		}
		h.view.Apply(&e)
		e.Version = 0 // the table's, which is not the Session's
		tab.Tell(e)
	}
}

func (h *hand) book(e *observation.Event, tab *game.Tab) {
	switch {
	case e.Type == holdem.BlindPosted:
		tab.Wager(e.Amount)
	case e.Type == holdem.Acted && e.Action.Type == holdem.Call:
		tab.Wager(e.Action.Amount)
	case e.Type == holdem.Acted && e.Action.Type == holdem.Raise:
		tab.Wager(e.Action.To - h.bet())
	case e.Type == holdem.BetReturned:
		tab.Refund(e.Amount)
	case e.Type == holdem.PotAwarded:
		tab.Settle(e.Amount)
	}
}
