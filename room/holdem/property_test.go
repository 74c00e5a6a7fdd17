package holdem_test

import (
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"cardroom/internal/testkit/tabletest"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

func anySetup(t *rapid.T) holdem.Setup {
	deck := cards.Deck(tabletest.Seed(t))
	big := rapid.Int64Range(1, 12).Draw(t, "big blind")
	s := holdem.Setup{Board: [5]cards.Card(deck[47:]), MinBet: big, PooledAntes: rapid.Bool().Draw(t, "pooled")}
	ante := rapid.Int64Range(0, 6).Draw(t, "ante")
	everyone := rapid.Bool().Draw(t, "everyone antes")
	for i, stack := range rapid.SliceOfN(rapid.Int64Range(1, 250), 2, holdem.MaxPlayers).Draw(t, "stacks") {
		s.Players = append(s.Players, holdem.Player{Seat: i, Stack: stack, Hole: [2]cards.Card(deck[2*i:])})
		if everyone {
			s.Players[i].Ante = ante
		}
	}
	// The big blind always pays an ante.
	small := &s.Players[0]
	bigBlind := &s.Players[1]
	if len(s.Players) == 2 {
		small, bigBlind = bigBlind, small
	}
	small.Blind = rapid.Int64Range(1, big).Draw(t, "small blind")
	bigBlind.Blind = big
	bigBlind.Ante = ante
	return s
}

// chipCount follows the chips by events alone.
type chipCount struct {
	stack, bet, paid, won [holdem.MaxPlayers]int64
	folded                [holdem.MaxPlayers]bool
}

func (b *chipCount) follow(t *rapid.T, events []holdem.Event) {
	for _, e := range events {
		chips := e.Amount + e.Action.Amount
		switch {
		case e.Type == holdem.BoardDealt:
			clear(b.bet[:])
		case e.Type == holdem.BetReturned:
			chips = -chips
		case e.Type == holdem.PotAwarded:
			b.won[e.Seat] += chips
			chips = 0
		case e.Action.Type == holdem.Raise:
			chips = e.Action.To - b.bet[e.Seat]
		}
		if b.folded[e.Seat] && e.Type != holdem.BoardDealt && e.Type != holdem.BetReturned {
			t.Fatalf("%+v is of a folded seat", e)
		}
		b.folded[e.Seat] = b.folded[e.Seat] || e.Action.Type == holdem.Fold
		if e.Type != holdem.AntePosted {
			b.bet[e.Seat] += chips
		}
		b.paid[e.Seat] += chips
		b.stack[e.Seat] -= chips
		if b.stack[e.Seat] < 0 {
			t.Fatalf("%+v overdraws a stack", e)
		}
	}
}

// onlyTheOfferIsAccepted tries the edges of every range on copies of the hand.
func onlyTheOfferIsAccepted(t *rapid.T, h holdem.Hand) {
	l := h.Legal()
	offered := map[holdem.Action]bool{
		{Type: holdem.Fold}: true, {Type: holdem.Check}: l.Call == 0, {Type: holdem.Call}: l.Call > 0, {Type: "bet"}: false, {}: false,
	}
	for _, to := range []int64{
		math.MinInt64, -1, 0, 1, l.MinRaise - 1, l.MinRaise, (l.MinRaise + l.MaxRaise) / 2, l.MaxRaise, l.MaxRaise + 1, math.MaxInt64,
	} {
		offered[holdem.Action{Type: holdem.Raise, To: to}] = l.MaxRaise > 0 && l.MinRaise <= to && to <= l.MaxRaise
	}
	for a, want := range offered {
		trial := h
		if _, err := trial.Act(a); (err == nil) != want {
			t.Fatalf("offered %+v, %+v gives %v", l, a, err)
		}
		if !want && !reflect.DeepEqual(trial, h) {
			t.Fatalf("refusing %+v changed the hand", a)
		}
	}
}

func TestRandomHands(t *testing.T) {
	tabletest.Check(t, 400, func(t *rapid.T) {
		s := anySetup(t)
		b := chipCount{}
		var chips int64
		for i, p := range s.Players {
			b.stack[i] = p.Stack
			chips += p.Stack
		}
		h, events := holdem.Start(s)
		b.follow(t, events)
		// Every action but a check or a fold costs a chip, so this bounds any hand.
		for left := chips + 5*holdem.MaxPlayers; h.ToAct() != holdem.Nobody; left-- {
			if seat := h.ToAct(); left == 0 || b.stack[seat] == 0 || b.stack[seat] != h.Stack(seat) {
				t.Fatalf("seat %d is to act with %d chips, by the events %d, and %d actions left", seat, h.Stack(seat), b.stack[seat], left)
			}
			onlyTheOfferIsAccepted(t, h)
			events, err := h.Act(tabletest.Action(t, h.Legal()))
			if err != nil {
				t.Fatal(err)
			}
			b.follow(t, events)
		}
		for i := range s.Players {
			chips -= h.Stack(i)
			if h.Stack(i) != b.stack[i]+b.won[i] {
				t.Fatalf("seat %d ends with %d, but the events give %d", i, h.Stack(i), b.stack[i]+b.won[i])
			}
			if most := int64(len(s.Players)) * (b.paid[i] + 6); b.won[i] > most {
				t.Fatalf("seat %d wins %d for %d", i, b.won[i], b.paid[i])
			}
		}
		if _, err := h.Act(holdem.Action{Type: holdem.Fold}); chips != 0 || err == nil {
			t.Fatalf("%d chips are lost, and a fold after the end gives %v", chips, err)
		}
	})
}
