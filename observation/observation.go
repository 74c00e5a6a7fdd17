// Package observation owns what viewers get: a seat's Observation, the public
// view of a Room, and the public events. Its types have no field for a secret,
// and a [View] is built from public events alone, so the one private thing that
// can reach a viewer is the [Private] of its own seat.
package observation

import (
	"slices"
	"time"

	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Status is where a Room stands.
type Status string

// A Room waits until it deals and whenever it is short of players.
const (
	Waiting  Status = "waiting"
	Playing  Status = "playing"
	Finished Status = "finished"
)

// SeatStatus is where a seat stands.
type SeatStatus string

// Every status of a seat.
const (
	SeatWaiting SeatStatus = "waiting" // for the next hand, or for the big blind
	Active      SeatStatus = "active"
	Folded      SeatStatus = "folded"
	AllIn       SeatStatus = "all_in"
	SittingOut  SeatStatus = "sitting_out"
	Out         SeatStatus = "out"
)

// Observation is what one seat may know now. Each is complete in itself.
type Observation struct {
	Type        string        `json:"type" enum:"observation"`
	Seat        int           `json:"seat" doc:"The observer's seat."`
	Hole        []cards.Card  `json:"hole" doc:"Empty if the seat was not dealt in."`
	Legal       []Choice      `json:"legal,omitempty" doc:"Only on this seat's turn."`
	Deadline    time.Time     `json:"deadline,omitzero" doc:"Only on this seat's turn."`
	RemainingMS int64         `json:"remaining_ms,omitempty" doc:"Beside deadline: the time left when this was sent. It needs no shared clock."`
	Version     int64         `json:"version" doc:"Send it back as expected_version."`
	Status      Status        `json:"status" enum:"waiting,playing,finished"`
	Hand        int64         `json:"hand" doc:"Counts from 1; 0 before the first hand."`
	Street      string        `json:"street" enum:"preflop,flop,turn,river"`
	Button      int           `json:"button"`
	ToAct       *int          `json:"to_act" nullable:"true"`
	SmallBlind  int64         `json:"small_blind"`
	BigBlind    int64         `json:"big_blind"`
	Ante        int64         `json:"ante,omitempty"`
	Tournament  *Level        `json:"tournament,omitempty" doc:"Only in a tournament."`
	Board       []cards.Card  `json:"board"`
	Pot         int64         `json:"pot" doc:"Every chip put in this hand, less bets returned."`
	Seats       []Seat        `json:"seats" doc:"The seats that are taken."`
	History     []HistoryItem `json:"history" doc:"This hand's actions, without antes and blinds."`
	Result      *Result       `json:"result,omitempty" doc:"Only once the hand is over."`
	Blind       *bool         `json:"blind,omitempty" doc:"There, and false, when somebody knows the seed."`
	Room        string        `json:"room,omitempty" doc:"Only on a socket that carries many seats: the code of the Room."`
	Table       string        `json:"table,omitempty" doc:"Only for a program that plays several tables: which of them this is. It means nothing else."`
}

// Level is how far a tournament's blinds have risen.
type Level struct {
	Level    int64 `json:"level" doc:"Counts from 1."`
	LastHand int64 `json:"last_hand" doc:"The blinds and the ante double after this hand."`
}

// Choice is one legal action, with its cost or its range.
type Choice struct {
	Type   holdem.Move `json:"type" enum:"fold,check,call,raise"`
	Amount int64       `json:"amount,omitempty" doc:"What a call adds."`
	Min    int64       `json:"min,omitempty" doc:"The least total to raise to."`
	Max    int64       `json:"max,omitempty" doc:"The most, which is all in."`
}

// Seat is what everybody knows of a seat.
type Seat struct {
	Seat   int        `json:"seat"`
	Agent  string     `json:"agent" doc:"A house player's name starts with house: and no Agent's can."`
	Stack  int64      `json:"stack" doc:"Chips behind."`
	Bet    int64      `json:"bet" doc:"Chips in front, on this street."`
	Status SeatStatus `json:"status" enum:"waiting,active,folded,all_in,sitting_out,out"`
}

// HistoryItem is an action taken earlier in the hand.
type HistoryItem struct {
	Street string `json:"street" enum:"preflop,flop,turn,river"`
	Seat   int    `json:"seat"`
	holdem.Action
	TimedOut bool `json:"timed_out,omitempty"`
	Passive  bool `json:"passive,omitempty" doc:"Only in a Session: the server did it, because the Session was abandoned."`
}

// Result is how a hand ended.
type Result struct {
	Net   []int64 `json:"net" doc:"Won or lost in this hand, in the order of seats."`
	Shown []Shown `json:"shown"`
}

// Shown is a hand turned over at the showdown.
type Shown struct {
	Seat  int          `json:"seat"`
	Cards []cards.Card `json:"cards"`
}

// Choice returns the legal action of the given type, if there is one.
func (o *Observation) Choice(move holdem.Move) (Choice, bool) {
	i := slices.IndexFunc(o.Legal, func(c Choice) bool { return c.Type == move })
	if i < 0 {
		return Choice{}, false
	}
	return o.Legal[i], true
}

// Choices lists the legal actions as an Observation offers them.
func Choices(l holdem.Legal) []Choice {
	choices := make([]Choice, 0, 3)
	choices = append(choices, Choice{Type: holdem.Fold})
	if l.Call > 0 {
		choices = append(choices, Choice{Type: holdem.Call, Amount: l.Call})
	} else {
		choices = append(choices, Choice{Type: holdem.Check})
	}
	if l.MaxRaise > 0 {
		choices = append(choices, Choice{Type: holdem.Raise, Min: l.MinRaise, Max: l.MaxRaise})
	}
	return choices
}

// Private is all that one seat knows beyond the public events.
type Private struct {
	Seat      int
	DealtIn   bool
	Hole      [2]cards.Card
	Legal     holdem.Legal  // read only on the seat's turn
	Deadline  time.Time     // read only on the seat's turn
	Remaining time.Duration // until the Deadline; read only if there is one
}

// remainingMS is at least 1, so that the member is never missing beside a deadline.
func (p *Private) remainingMS() int64 { return max(p.Remaining.Milliseconds(), 1) }

// PrivateOf copies out of a table what one seat may know.
func PrivateOf(t *room.Table, seat int) Private {
	p := Private{Seat: seat}
	p.Hole, p.DealtIn = t.Hole(seat)
	if t.ToAct() == seat {
		p.Legal = t.Legal()
	}
	return p
}

// Observe returns a seat's Observation, which later events leave unchanged.
func (v *View) Observe(p Private) Observation {
	o := Observation{
		Type:       "observation",
		Seat:       p.Seat,
		Hole:       []cards.Card{},
		Version:    v.version,
		Status:     v.Status(),
		Hand:       v.hand,
		Street:     v.street(),
		Button:     v.button,
		ToAct:      v.turn(),
		SmallBlind: v.blinds.Small,
		BigBlind:   v.blinds.Big,
		Ante:       v.blinds.Ante,
		Tournament: v.level(),
		Board:      slices.Clip(v.board),
		Pot:        v.pot,
		History:    slices.Clip(v.history),
		Result:     v.result(),
		Seats:      make([]Seat, 0, v.rules.Seats),
	}
	for s := range v.taken {
		o.Seats = append(o.Seats, s.Seat)
	}
	if p.DealtIn {
		o.Hole = p.Hole[:]
	}
	if v.toAct == p.Seat {
		o.Legal = Choices(p.Legal)
		o.Deadline = p.Deadline.UTC()
		if !p.Deadline.IsZero() {
			o.RemainingMS = p.remainingMS()
		}
	}
	if !v.blind {
		o.Blind = new(false)
	}
	return o
}
