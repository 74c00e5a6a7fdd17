package observation_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cardroom/internal/testkit/tabletest"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

const spectator = holdem.Nobody

// rerun plays a hand's Transitions again with the given cards, and returns every byte that a viewer gets.
func rerun(t *rapid.T, rules room.Rules, hand []room.Transition, dealt room.Cards, viewer int) (sent []byte) {
	opening := hand[0].Opening()
	opening.Cards = dealt
	table, tr := room.Open(rules, opening)
	tr.Seed = cards.Derive(string(marshal(t, dealt)), 0) // the seed differs whenever the cards do
	view := observation.NewView(rules, true)
	for rest := hand[1:]; ; rest = rest[1:] {
		view.Follow(&tr)
		sent = append(sent, marshal(t, observation.AppendEvents(nil, &tr))...)
		sent = append(sent, marshal(t, view.Public())...)
		if viewer != spectator {
			sent = view.AppendObservation(sent, observation.PrivateOf(table, viewer))
		}
		if len(rest) == 0 {
			return sent
		}
		var err error
		tr, err = table.Apply(rest[0].Command)
		if err != nil {
			t.Fatalf("other hidden cards make %+v illegal: %v", rest[0].Command, err)
		}
	}
}

// seenBy works out from the betting alone, not from what was published, which cards a viewer may know.
func seenBy(hand []room.Transition, viewer int) (seen []cards.Card) {
	dealt := hand[0].Cards
	var live []int
	for seat, s := range hand[0].Opening().Seats {
		if s.Name != "" && s.Stack > 0 && !s.SittingOut {
			live = append(live, seat)
		}
	}
	if slices.Contains(live, viewer) {
		hole := dealt.Hole(viewer)
		seen = hole[:]
	}
	streets := 0
	over := false
	for _, tr := range hand {
		if tr.IsTurn() && tr.Action.Type == holdem.Fold {
			live = slices.DeleteFunc(live, func(seat int) bool { return seat == tr.Seat })
		}
		for _, e := range tr.Events {
			if e.Type == holdem.BoardDealt && len(live) > 1 {
				streets++
			}
		}
		over = over || tr.EndsHand()
	}
	board := dealt.Board()
	seen = append(seen, board[:[]int{0, 3, 4, 5}[streets]]...)
	if over && len(live) > 1 {
		for _, seat := range live {
			hole := dealt.Hole(seat)
			seen = append(seen, hole[:]...)
		}
	}
	return seen
}

// disguise replaces every card but those seen with another.
func disguise(dealt room.Cards, seen []cards.Card, seed cards.Seed) room.Cards {
	deck := cards.Deck(seed)
	spare := slices.DeleteFunc(deck[:], func(c cards.Card) bool { return slices.Contains(dealt[:], c) })
	for i, c := range dealt {
		if !slices.Contains(seen, c) {
			dealt[i] = spare[i]
		}
	}
	return dealt
}

// Two deals that differ only in what a viewer may not know give that viewer the same bytes.
func TestHiddenCardsChangeNoByte(t *testing.T) {
	tabletest.Check(t, 20, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		var hands [][]room.Transition
		tabletest.Play(t, rules, func(_ *room.Table, tr *room.Transition) {
			if tr.Verb == room.Deal {
				hands = append(hands, nil)
			}
			if n := len(hands); n > 0 {
				hands[n-1] = append(hands[n-1], *tr)
			}
		})
		for _, hand := range hands[max(0, len(hands)-4):] {
			// Stopping early also checks that cards which are shown later do not leak before then.
			for _, part := range [][]room.Transition{hand, hand[:rapid.IntRange(1, len(hand)).Draw(t, "stop")]} {
				for viewer := spectator; viewer < rules.Seats; viewer++ {
					other := disguise(part[0].Cards, seenBy(part, viewer), tabletest.Seed(t))
					same(t, rerun(t, rules, part, other, viewer), rerun(t, rules, part, part[0].Cards, viewer))
				}
			}
		}
	})
}
