package acpc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

var (
	errTwoLeft = errors.New("only two players are left, and heads-up they act in an order that the bot's game file does not describe")
	errTooLong = errors.New("this betting round has more raises than ACPC has room for")
)

// state is one MATCHSTATE line, without its ending.
type state struct {
	line  string
	asks  bool  // the bot is to act
	floor int64 // what each player had spent before this street, which ACPC's raises include
}

// stateBuilder turns one Observation's hand into the states that ACPC's dealer would have sent.
//
// Two things happen in a Room that a bot would refuse to read: a seat is empty,
// and a player folds when a check is free. Either becomes a placeholder,
// which checks until it faces a bet and then folds. That changes no pot and no turn.
type stateBuilder struct {
	*betting
	o            *observation.Observation
	seats        []int // by position
	placeholders []bool
	states       []state
}

// states returns every state of the hand so far. The last is the present, unless
// the hand has ended with a placeholder still in it, which ACPC has no way to say.
func (g game) states(o *observation.Observation) ([]state, error) {
	seats, err := g.positions(o)
	if err != nil {
		return nil, err
	}
	t := &stateBuilder{betting: newBetting(g), o: o, seats: seats}
	for _, seat := range seats {
		t.placeholders = append(t.placeholders, seat == holdem.Nobody)
	}
	t.addStates()
	for _, item := range o.History {
		if t.finished || seats[t.toAct] != item.Seat {
			return nil, fmt.Errorf("seat %d acted out of ACPC's order in hand %d", item.Seat, o.Hand)
		}
		switch {
		case item.Type == holdem.Raise && !t.canRaise():
			return t.states, errTooLong
		case item.Type == holdem.Raise:
			t.raise(item.To)
		case item.Type == holdem.Fold && t.facesBet():
			t.fold()
		default:
			t.placeholders[t.toAct] = item.Type == holdem.Fold
			t.call()
		}
		t.addStates()
	}
	return t.states, nil
}

// positions lists the seats from the button's left. Empty ones go just after the
// blinds, where they fold before anyone else has acted.
func (g game) positions(o *observation.Observation) ([]int, error) {
	var seats []int
	for _, s := range o.Seats {
		if s.Status == observation.Active || s.Status == observation.Folded || s.Status == observation.AllIn {
			seats = append(seats, s.Seat)
		}
	}
	if len(seats) < min(3, g.players) {
		return nil, errTwoLeft
	}
	first := slices.Index(seats, o.Button) + 1
	seats = slices.Concat(seats[first:], seats[:first])
	return slices.Insert(seats, 2, slices.Repeat([]int{holdem.Nobody}, g.players-len(seats))...), nil
}

// addStates adds the present state, and one for each placeholder's action that follows.
func (t *stateBuilder) addStates() {
	for t.round <= max(0, len(t.o.Board)-2) {
		asks := !t.finished && t.seats[t.toAct] == t.o.Seat
		t.states = append(t.states, state{line: t.line(), asks: asks, floor: t.floor})
		switch {
		case t.finished || !t.placeholders[t.toAct]:
			return
		case t.facesBet():
			t.fold()
		default:
			t.call()
		}
	}
}

func (t *stateBuilder) line() string {
	position := slices.Index(t.seats, t.o.Seat)
	holes := make([]string, len(t.seats))
	holes[position] = joinCards(t.o.Hole)
	if t.finished && t.o.Result != nil {
		for _, shown := range t.o.Result.Shown {
			holes[slices.Index(t.seats, shown.Seat)] = joinCards(shown.Cards)
		}
	}
	var board strings.Builder
	for _, street := range [][2]int{{0, 3}, {3, 4}, {4, 5}}[:t.round] {
		board.WriteString("/" + joinCards(t.o.Board[street[0]:street[1]]))
	}
	return fmt.Sprintf("MATCHSTATE:%d:%d:%s:%s%s", position, t.o.Hand-1, t.text, strings.Join(holes, "|"), &board)
}

func joinCards(hand []cards.Card) (text string) {
	for _, c := range hand {
		text += c.String()
	}
	return text
}
