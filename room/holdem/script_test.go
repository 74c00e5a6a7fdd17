package holdem_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// script plays a hand written as statements, split by newlines or semicolons.
// Players are a, b, c and so on from the button's left.
//
//	deal 100:AsAd 40:KsKd   stacks and cards; blinds are 5 and 10, and the board helps nobody
//	board CARDS, blinds N..., antes N..., pooled, mucks a   change the setup
//	a raise 30              a legal action
//	a cannot raise 15 CODE  an action that is refused
//	a may call 5 raise 20-100   the turn, and all that is offered but the fold
//	returned a 20, shown a b, stacks N...   what the hand came to
type script struct {
	t       *testing.T
	setup   holdem.Setup
	hand    holdem.Hand
	events  []holdem.Event
	started bool
}

func play(t *testing.T, text string) {
	s := script{t: t, setup: holdem.Setup{MinBet: 10}}
	s.do([]string{"board", "2c3d7h8s4c"})
	for _, statement := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == ';' }) {
		if words := strings.Fields(statement); len(words) > 0 {
			if got, want := s.do(words); got != want {
				t.Fatalf("at %q: got %q, want %q", strings.TrimSpace(statement), got, want)
			}
		}
	}
}

func (s *script) do(words []string) (got, want string) {
	args := words[1:]
	switch words[0] {
	case "deal":
		for i, arg := range args {
			stack, hole, _ := strings.Cut(arg, ":")
			s.setup.Players = append(s.setup.Players, holdem.Player{Seat: i, Stack: s.number(stack), Hole: [2]cards.Card(s.cards(hole))})
		}
		if len(args) == 2 {
			return s.do([]string{"blinds", "10", "5"})
		}
		return s.do([]string{"blinds", "5", "10"})
	case "board":
		s.setup.Board = [5]cards.Card(s.cards(args[0]))
	case "blinds":
		for i, arg := range args {
			s.setup.Players[i].Blind = s.number(arg)
		}
	case "antes":
		for i, arg := range args {
			s.setup.Players[i].Ante = s.number(arg)
		}
	case "pooled":
		s.setup.PooledAntes = true
	case "mucks":
		s.setup.Players[args[0][0]-'a'].Mucks = true
	default:
		if !s.started {
			s.hand, s.events = holdem.Start(s.setup)
			s.started = true
		}
		if len(words[0]) == 1 {
			return s.turn(words[0], args)
		}
		return strings.Join(s.outcome(words[0]), " "), strings.Join(args, " ")
	}
	return "", ""
}

func (s *script) turn(player string, args []string) (got, want string) {
	if turn := letter(s.hand.ToAct()); turn != player {
		return "the turn of " + turn, "the turn of " + player
	}
	switch args[0] {
	case "may":
		l := s.hand.Legal()
		got = "check"
		if l.Call > 0 {
			got = fmt.Sprint("call ", l.Call)
		}
		if l.MaxRaise > 0 {
			got += fmt.Sprintf(" raise %d-%d", l.MinRaise, l.MaxRaise)
		}
		return got, strings.Join(args[1:], " ")
	case "cannot":
		if _, err := s.hand.Act(s.action(args[1 : len(args)-1])); err != nil {
			got = string(problem.From(err).Code)
		}
		return got, args[len(args)-1]
	}
	events, err := s.hand.Act(s.action(args))
	s.events = append(s.events, events...)
	return fmt.Sprint(err), "<nil>"
}

func (s *script) outcome(kind string) (words []string) {
	if !slices.Contains([]string{"stacks", "returned", "shown"}, kind) || s.hand.ToAct() != holdem.Nobody {
		s.t.Fatalf("no %s, with %s to act", kind, letter(s.hand.ToAct()))
	}
	for _, e := range s.events {
		if kind == "returned" && e.Type == holdem.BetReturned {
			words = append(words, letter(e.Seat), fmt.Sprint(e.Amount))
		}
		if kind == "shown" && e.Type == holdem.CardsShown {
			words = append(words, letter(e.Seat))
		}
	}
	if kind == "stacks" {
		for i := range s.setup.Players {
			words = append(words, fmt.Sprint(s.hand.Stack(i)))
		}
	}
	return words
}

func (s *script) action(words []string) holdem.Action {
	a := holdem.Action{Type: holdem.Move(words[0])}
	if len(words) > 1 {
		a.To = s.number(words[1])
	}
	return a
}

func (s *script) number(word string) int64 {
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil {
		s.t.Fatal(err)
	}
	return n
}

func (s *script) cards(word string) []cards.Card {
	run, err := cards.Parse(word)
	if err != nil {
		s.t.Fatal(err)
	}
	return run
}

func letter(seat int) string {
	if seat == holdem.Nobody {
		return "nobody"
	}
	return string(rune('a' + seat))
}
