package journal

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// This file is the stored form of an Entry. Each function both writes and reads
// its part, so the two cannot drift. Stored Records depend on every line: add to
// the ends of the lists, and give any other change a new format number.
//
// An Entry is written in the first format unless it needs a field that only the second has.
const (
	firstFormat  = 1
	secondFormat = 2
)

// ErrUnreadable means that a Room's Record is damaged, or from a later format.
var ErrUnreadable = errors.New("the Record cannot be read")

var (
	moves      = []holdem.Move{holdem.Fold, holdem.Check, holdem.Call, holdem.Raise}
	eventTypes = []holdem.EventType{
		holdem.AntePosted, holdem.BlindPosted, holdem.Acted, holdem.BetReturned, holdem.BoardDealt,
		holdem.CardsShown, holdem.PotAwarded, room.SeatTaken, room.SeatLeaving, room.SeatLeft, room.SatOut,
		room.SatIn, room.HandStarted, room.HandEnded, room.RoomClosing, room.RoomFinished, room.EngineChanged,
		room.SeatRemoved,
	}
)

func appendEntry(b []byte, e *Entry) []byte {
	c := coder{data: b, format: formatOf(e)}
	c.entry(e)
	return c.data
}

func formatOf(e *Entry) int {
	if e.Net != 0 || e.WaitsForBlind {
		return secondFormat
	}
	waitsOrPlaced := func(s room.Seat) bool { return s.Waiting || s.Place != 0 }
	for i := range e.Events {
		if len(e.Events[i].Places) > 0 || slices.ContainsFunc(e.Events[i].Seats, waitsOrPlaced) {
			return secondFormat
		}
	}
	return firstFormat
}

func readEntry(seq int64, body []byte) (e Entry, err error) {
	c := coder{data: body, reading: true}
	c.entry(&e)
	if c.failed || len(c.data) > 0 || len(e.Events) == 0 {
		return Entry{}, fmt.Errorf("%w: the Transition at seq %d", ErrUnreadable, seq)
	}
	e.Seq = seq
	return e, nil
}

func (c *coder) entry(e *Entry) {
	bounded(c, &c.format, firstFormat, secondFormat)
	at := e.At.UnixMicro()
	number(c, &at)
	if c.reading {
		e.At = time.UnixMicro(at).UTC()
	}
	bounded(c, &e.Verb, room.Sit, room.Remove)
	number(c, &e.Version)
	number(c, &e.Hand)
	bounded(c, &e.ToAct, holdem.Nobody, room.MaxSeats-1)
	c.seat(&e.Seat)
	switch {
	case e.Verb == room.Deal:
		c.raw(e.Seed[:])
		for i := range e.Cards {
			c.card(&e.Cards[i])
		}
	case e.IsTurn():
		c.action(&e.Action)
		number(c, &e.Offered.Call)
		number(c, &e.Offered.MinRaise)
		number(c, &e.Offered.MaxRaise)
		optional(c, &e.Attempt, (*coder).accepted)
	default:
		text(c, &e.Name)
		if c.format >= secondFormat {
			number(c, &e.Net)
			c.flag(&e.WaitsForBlind)
		}
	}
	list(c, &e.Events, (*coder).event)
}

func (c *coder) accepted(a *Accepted) {
	text(c, &a.Key)
	c.request(a)
	number(c, &a.Delivered)
	number(c, &a.Took)
	c.usage(a)
}

// How much of an Attempt's usage is stored.
const (
	noUsage    = iota
	basicUsage // the model, and the tokens in and out
	fullUsage
)

func usageKind(u *attempt.Usage) int {
	switch {
	case u == nil:
		return noUsage
	case u.ReasoningTokens == 0 && u.Cost == 0 && u.LatencyMS == 0:
		return basicUsage
	}
	return fullUsage
}

func (c *coder) usage(a *Accepted) {
	kind := usageKind(a.Usage)
	bounded(c, &kind, noUsage, fullUsage)
	if kind == noUsage {
		return
	}
	if c.reading {
		a.Usage = &attempt.Usage{}
	}
	text(c, &a.Usage.Model)
	number(c, &a.Usage.InputTokens)
	number(c, &a.Usage.OutputTokens)
	if kind == basicUsage {
		return
	}
	number(c, &a.Usage.ReasoningTokens)
	number(c, &a.Usage.LatencyMS)
	// Floats from 0 to the largest are in the same order as their bits, so the bounds keep out NaN.
	bits := int64(math.Float64bits(a.Usage.Cost))
	bounded(c, &bits, 0, int64(math.Float64bits(math.MaxFloat64)))
	if c.reading {
		a.Usage.Cost = math.Float64frombits(uint64(bits))
	}
}

func (c *coder) request(a *Accepted) {
	if !c.reading {
		var scratch [128]byte
		packed := appendPacked(scratch[:0], a.Raw, a.Key)
		c.length(len(packed))
		c.raw(packed)
		return
	}
	var packed []byte
	text(c, &packed)
	raw, ok := unpack(packed, a.Key)
	a.Raw = raw
	c.failed = c.failed || !ok
}

func (c *coder) event(e *room.Event) {
	oneOf(c, &e.Type, eventTypes)
	c.seat(&e.Seat)
	number(c, &e.Amount)
	switch e.Type {
	case holdem.Acted:
		c.action(&e.Action)
	case holdem.BoardDealt, holdem.CardsShown:
		list(c, &e.Cards, (*coder).card)
	case holdem.PotAwarded:
		number(c, &e.Pot)
	case room.HandStarted:
		list(c, &e.Seats, (*coder).seatAtDeal)
	case room.HandEnded:
		list(c, &e.Results, (*coder).result)
	case room.SeatTaken, room.SeatLeft, room.SeatRemoved, room.EngineChanged:
		text(c, &e.Text)
	case room.RoomFinished:
		text(c, &e.Text)
		if c.format >= secondFormat {
			list(c, &e.Places, (*coder).place)
		}
	}
}

func (c *coder) action(a *holdem.Action) {
	oneOf(c, &a.Type, moves)
	number(c, &a.To)
	number(c, &a.Amount)
}

// seatAtDeal does not store Leaving or Removed, because no hand is dealt while a seat is about to go.
func (c *coder) seatAtDeal(s *room.Seat) {
	text(c, &s.Name)
	number(c, &s.Stack)
	number(c, &s.Net)
	number(c, &s.TimeOuts)
	c.flag(&s.SittingOut)
	if c.format >= secondFormat {
		c.flag(&s.Waiting)
		number(c, &s.Place)
	}
}

func (c *coder) place(p *room.Place) {
	number(c, &p.Place)
	text(c, &p.Agent)
	number(c, &p.Stack)
}

func (c *coder) result(r *room.Result) {
	c.seat(&r.Seat)
	number(c, &r.Net)
	number(c, &r.Stack)
}

func (c *coder) seat(seat *int) { bounded(c, seat, 0, room.MaxSeats-1) }

func (c *coder) card(card *cards.Card) { bounded(c, card, 0, 51) }
