package acpc

import (
	"testing"

	"cardroom/room/holdem"
)

func TestActionsAreCorrectedAsTheDealerCorrectsThem(t *testing.T) {
	const flop, facingBet, facingAllIn = "300 call", "300 call 200", "10000"
	raise := func(to int64) holdem.Action { return holdem.Action{Type: holdem.Raise, To: to} }
	check := holdem.Action{Type: holdem.Check}
	call := holdem.Action{Type: holdem.Call}
	for _, c := range []struct {
		before, sent string
		want         holdem.Action
		corrected    bool
	}{
		{flop, "c", check, false},
		{flop, "f", check, true},
		{flop, "r400", raise(100), false},
		{flop, "B1000.0", raise(700), false},
		{flop, "r10000", raise(9700), false},
		{flop, "r100", raise(100), true},
		{flop, "r-9223372036854775808", raise(100), true},
		{flop, "r99999999999999999999", raise(9700), true},
		{facingBet, "k", call, false},
		{facingBet, "f", holdem.Action{Type: holdem.Fold}, false},
		{facingBet, "r699", raise(400), true},
		{facingBet, "r", call, true},
		{facingBet, "", call, true},
		{facingAllIn, "r10000", call, true},
	} {
		tb := newTable(t, 2, 2)
		tb.play(c.before)
		got, note := tb.now(tb.ToAct()).action(c.sent, tb.observe(tb.ToAct()))
		if got != c.want || (note != "") != c.corrected {
			t.Errorf("%q after %q: got %+v (%q), want %+v", c.sent, c.before, got, note, c.want)
		}
	}
}

func TestOnlyAnAnswerToTheStateCounts(t *testing.T) {
	s := state{line: "MATCHSTATE:0:7:r300:AsKd|"}
	for line, want := range map[string]bool{
		"MATCHSTATE:0:7:r300:AsKd|:c":   true,
		"MATCHSTATE:0:7:r300:KdAs|:c":   true,
		"MATCHSTATE:0:6:r300:AsKd|:c":   false,
		"MATCHSTATE:0:7:r300c/:AsKd|:c": false,
		"MATCHSTATE:0:7:r300":           false,
		"c":                             false,
	} {
		if action, ok := s.answer(line); ok != want || ok && action != "c" {
			t.Errorf("%s: got %q, %v", line, action, ok)
		}
	}
}

// Whatever a bot sends, it is either ignored or becomes an action that the table allows.
func FuzzLine(f *testing.F) {
	var tables []*table
	for _, before := range []string{"", "call call", "300 call call", "300 call call 200 9000", "10000"} {
		tb := newTable(f, 3, 3)
		tb.play(before)
		tables = append(tables, tb)
		for _, action := range []string{":c", ":f", ":r450", ":r-1", ":r99999999999999999999", ":", "", ":\xff:"} {
			f.Add(tb.now(tb.ToAct()).line + action)
		}
	}
	f.Add("VERSION:2.0.0")
	f.Fuzz(func(t *testing.T, line string) {
		_ = checkVersion(line)
		for _, tb := range tables {
			now := tb.now(tb.ToAct())
			sent, answers := now.answer(line)
			if !answers {
				sent = line
			}
			action, _ := now.action(sent, tb.observe(tb.ToAct()))
			if err := tb.Legal().Allow(action); err != nil {
				t.Fatalf("%q became %+v: %v", line, action, err)
			}
		}
	})
}
