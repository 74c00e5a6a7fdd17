package preflop

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// handOf deals the holes to seats 0, 1 and so on, with the button in seat 0. An action is a seat and a move,
// which may end in "!" for a time-out. The word "flop" deals the board.
func handOf(t *testing.T, holes, actions string) *observation.Hand {
	t.Helper()
	hand := &observation.Hand{Events: []observation.Event{{Type: room.HandStarted, Button: new(0)}}}
	for seat, text := range strings.Fields(holes) {
		hole, err := cards.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		hand.Hole = append([]observation.Shown{{Seat: seat, Cards: hole}}, hand.Hole...)
	}
	for word := range strings.FieldsSeq(actions) {
		if word == "flop" {
			hand.Events = append(hand.Events, observation.Event{Type: holdem.BoardDealt})
			continue
		}
		move, timedOut := strings.CutSuffix(word[1:], "!")
		hand.Events = append(hand.Events, observation.Event{
			Type: holdem.Acted, Seat: new(int(word[0] - '0')), Action: &holdem.Action{Type: holdem.Move(move)}, TimedOut: &timedOut,
		})
	}
	return hand
}

func describe(c *Counts) string {
	var parts []string
	for _, g := range c.Grids() {
		for _, cell := range g.Cells {
			if cell.Fold+cell.Call+cell.Raise > 0 {
				parts = append(parts, fmt.Sprintf("%s %s %s %d/%d/%d", g.Position, g.Facing, cell.Holding, cell.Fold, cell.Call, cell.Raise))
			}
		}
	}
	return strings.Join(parts, ", ")
}

func TestDecisionsAreCountedByPositionAndByWhatTheyFace(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		holes, actions string
		seat           int
		want           string // folds, calls and raises
	}{
		{"AsKs 7h2d", "0raise 1fold", 0, "button unopened AKs 0/0/1"},
		{"AsKs 2d7h", "0raise 1fold", 1, "big_blind raise 72o 1/0/0"},
		{"AsKs TdTh", "0call 1check flop 1raise 0fold", 1, "big_blind limp TT 0/1/0"},
		{"KdAs TdTh", "0call 1raise 0fold", 0, "button unopened AKo 0/1/0, button raise AKo 1/0/0"},
		{"AsAd TdTh", "0raise 1raise 0raise 1raise 0call", 0, "button unopened AA 0/0/1, button reraise AA 0/0/1"},
		{"AsAd TdTh", "0fold!", 0, ""},
		{"AsAd 3c2c 9d9h 8s4d", "3fold 0fold 1raise 2call", 1, "small_blind unopened 32s 0/0/1"},
		{"AsAd 3c2c 9d9h 8s4d", "3raise 0call 1call 2fold", 2, "big_blind raise 99 1/0/0"},
	} {
		var counts Counts
		counts.Add(Decisions(handOf(t, c.holes, c.actions)), c.seat)
		if got := describe(&counts); got != c.want {
			t.Errorf("with %s and %q, seat %d has %q, want %q", c.holes, c.actions, c.seat, got, c.want)
		}
	}
}

func TestTheGridHasEveryHoldingWithItsCombinations(t *testing.T) {
	t.Parallel()
	combinations := map[string]int{}
	for a := range cards.Card(52) {
		for b := range a {
			combinations[holdingOf([]cards.Card{a, b}).String()]++
		}
	}
	for h := range Holding(holdings) {
		name := h.String()
		if want := map[string]int{"": 6, "s": 4, "o": 12}[name[2:]]; combinations[name] != want {
			t.Errorf("%s has %d combinations, want %d", name, combinations[name], want)
		}
	}
	if got := fmt.Sprint(Holding(0), Holding(1), Holding(13), Holding(168)); got != "AA AKs AKo 22" || len(combinations) != 169 {
		t.Errorf("the corners are %s, among %d holdings", got, len(combinations))
	}
}

func TestEncodingsAreReadBackWholeOrRefused(t *testing.T) {
	t.Parallel()
	decisions := Decisions(handOf(t, "KdAs TdTh", "0call 1raise 0fold"))
	var counts Counts
	for range 300 {
		counts.Add(decisions, 0)
	}
	encoded := AppendDecisions(nil, decisions)
	if got, rest, err := CutDecisions(append(encoded, 7)); err != nil || len(rest) != 1 || !reflect.DeepEqual(got, decisions) {
		t.Errorf("the decisions are %v, with %v left: %v", got, rest, err)
	}
	if _, _, err := CutDecisions(encoded[:len(encoded)-1]); err == nil {
		t.Error("decisions that were cut short were read")
	}
	encoded = counts.Append(nil)
	if got, rest, err := CutCounts(append(encoded, 7)); err != nil || len(rest) != 1 || describe(&got) != describe(&counts) {
		t.Errorf("the counts are %s, with %v left: %v", describe(&got), rest, err)
	}
	if _, _, err := CutCounts(encoded[:len(encoded)-1]); err == nil {
		t.Error("counts that were cut short were read")
	}
}
