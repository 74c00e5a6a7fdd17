package observation

import (
	"slices"

	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// View is a table as the public events tell it. It applies no rule of poker, so a
// change to the rules cannot change how an old Record reads.
// It can start from the first event, or from any hand_started.
type View struct {
	rules room.Rules
	blind bool

	seq, version, hand int64
	button, toAct      int
	blinds             room.Blinds
	seats              [room.MaxSeats]seatView
	board              []cards.Card
	pot                int64
	history            []HistoryItem
	shown              []Shown
	justEnded          bool // the latest hand is over, and nothing has happened since
	finished           bool
	places             []room.Place

	encoded encoded
}

type seatView struct {
	Seat
	net     int64 // over all hands
	handNet int64
	place   int // in a tournament, once it is out
}

// NewView returns the view of a table at which nothing has happened yet.
// It is blind if nobody knows the seed.
func NewView(rules room.Rules, blind bool) *View {
	return &View{
		rules: rules, blind: blind, toAct: holdem.Nobody, blinds: rules.BlindsAt(0),
		board: []cards.Card{}, history: []HistoryItem{},
	}
}

// Clone returns an independent copy of the view.
func (v *View) Clone() *View {
	clone := *v
	// With no spare capacity, the clone's first append to each slice makes a copy.
	clone.board = slices.Clip(v.board)
	clone.history = slices.Clip(v.history)
	clone.shown = slices.Clip(v.shown)
	clone.encoded = encoded{}
	return &clone
}

// Follow applies the public events of a Transition.
func (v *View) Follow(tr *room.Transition) {
	var scratch [4]Event
	events := AppendEvents(scratch[:0], tr)
	for i := range events {
		v.Apply(&events[i])
	}
}

// Apply takes in the next event.
func (v *View) Apply(e *Event) {
	v.seq = e.Seq
	v.version = max(v.version, e.Version)
	if e.Type == room.RoomFinished {
		v.finished = true
		v.places = e.Places
	}
	if e.Hand == 0 {
		v.applySeating(e)
		return
	}
	v.applyPlay(e)
	v.toAct = holdem.Nobody
	if e.ToAct != nil {
		v.toAct = *e.ToAct
	}
}

func (v *View) applySeating(e *Event) {
	v.justEnded = false
	if e.Seat == nil {
		return
	}
	s := &v.seats[*e.Seat]
	switch {
	case e.Type == room.SeatTaken:
		*s = seatView{Seat: Seat{Seat: *e.Seat, Agent: e.Agent, Stack: e.Stack, Status: SeatWaiting}, net: e.Net}
	case e.Type == room.SeatLeft:
		*s = seatView{}
	case e.Type == room.SatOut && s.Status != Out:
		s.Status = SittingOut
	case e.Type == room.SatIn && s.Status == SittingOut:
		s.Status = SeatWaiting
	}
}

func (v *View) applyPlay(e *Event) {
	switch e.Type {
	case room.HandStarted:
		v.startHand(e)
	case holdem.AntePosted:
		v.put(*e.Seat, e.Amount)
		v.seats[*e.Seat].Bet = 0 // An ante is in the pot, but is not a bet.
	case holdem.BlindPosted:
		v.put(*e.Seat, e.Amount)
	case holdem.Acted:
		v.act(*e.Seat, *e.Action, *e.TimedOut)
	case holdem.BetReturned:
		v.put(*e.Seat, -e.Amount)
	case holdem.BoardDealt:
		v.board = append(v.board, e.Cards...)
		v.clearBets()
	case holdem.CardsShown:
		v.shown = append(v.shown, Shown{Seat: *e.Seat, Cards: e.Cards})
	case holdem.PotAwarded:
		v.seats[*e.Seat].Stack += e.Amount
		v.clearBets()
	case room.HandEnded:
		v.endHand(e.Results)
	}
}

func (v *View) startHand(e *Event) {
	v.hand = e.Hand
	v.button = *e.Button
	v.blinds = v.rules.BlindsAt(e.Hand)
	v.pot = 0
	v.justEnded = false
	// Observations share these slices, so each hand gets its own.
	v.board = make([]cards.Card, 0, 5)
	v.history = make([]HistoryItem, 0, 4*len(e.Seats))
	v.shown = nil
	v.encoded.history = v.encoded.history[:0]
	v.encoded.items = 0
	v.seats = [room.MaxSeats]seatView{}
	for _, s := range e.Seats {
		v.seats[s.Seat] = seatView{Seat: Seat{Seat: s.Seat, Agent: s.Agent, Stack: s.Stack, Status: s.Status}, net: s.Net, place: s.Place}
	}
}

func (v *View) act(seat int, a holdem.Action, timedOut bool) {
	v.history = append(v.history, HistoryItem{Street: v.street(), Seat: seat, Action: a, TimedOut: timedOut})
	switch a.Type {
	case holdem.Fold:
		v.seats[seat].Status = Folded
	case holdem.Check:
	case holdem.Call:
		v.put(seat, a.Amount)
	case holdem.Raise:
		v.put(seat, a.To-v.seats[seat].Bet)
	}
}

// put moves chips from a seat to the pot, or back if they are negative.
func (v *View) put(seat int, chips int64) {
	s := &v.seats[seat]
	s.Stack -= chips
	s.Bet += chips
	v.pot += chips
	if s.Stack == 0 {
		s.Status = AllIn
	} else if s.Status == AllIn {
		s.Status = Active
	}
}

func (v *View) clearBets() {
	for i := range v.seats {
		v.seats[i].Bet = 0
	}
}

func (v *View) endHand(results []SeatResult) {
	v.justEnded = true
	for _, r := range results {
		s := &v.seats[r.Seat]
		s.Stack = r.Stack
		s.handNet = r.Net
		s.net += r.Net
		if r.Stack == 0 && v.rules.Stacks.Persist() {
			s.Status = Out
		}
	}
}

// Status is where the Room stands.
func (v *View) Status() Status {
	players := 0
	for s := range v.taken {
		if s.Status != SittingOut && s.Status != Out {
			players++
		}
	}
	switch {
	case v.finished:
		return Finished
	case v.hand == 0 || v.toAct == holdem.Nobody && players < 2:
		return Waiting
	}
	return Playing
}

// taken iterates over the seats that have a player.
func (v *View) taken(yield func(*seatView) bool) {
	for i := range v.seats {
		if s := &v.seats[i]; s.Agent != "" && !yield(s) {
			return
		}
	}
}

var streets = [...]string{"preflop", "flop", "turn", "river"}

func (v *View) street() string {
	return streets[max(0, len(v.board)-2)]
}

func (v *View) level() *Level {
	if v.rules.Stacks != room.Tournament {
		return nil
	}
	level := v.rules.LevelAt(v.hand)
	return &Level{Level: level, LastHand: level * v.rules.LevelHands}
}

func (v *View) turn() *int {
	if v.toAct == holdem.Nobody {
		return nil
	}
	return new(v.toAct)
}

func (v *View) result() *Result {
	if !v.justEnded {
		return nil
	}
	r := &Result{Shown: append([]Shown{}, v.shown...)}
	for s := range v.taken {
		r.Net = append(r.Net, s.handNet)
	}
	return r
}
