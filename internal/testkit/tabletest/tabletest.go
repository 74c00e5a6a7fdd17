// Package tabletest owns random play for property tests: rules, seating
// changes and legal actions. It must know nothing of what a test asserts.
package tabletest

import (
	"flag"
	"fmt"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Check tries a property on a number of cases from a fixed seed, unless
// -rapid.checks or -rapid.seed says otherwise. It is not for parallel tests.
func Check(t *testing.T, cases int, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.checks": strconv.Itoa(cases), "rapid.seed": "1", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(value)
			defer func() { _ = f.Value.Set(f.DefValue) }()
		}
	}
	rapid.Check(t, property)
}

// Seed draws the seed of a hand.
func Seed(t *rapid.T) cards.Seed { return cards.Derive("", rapid.Int64().Draw(t, "seed")) }

// Rules draws valid rules, with stacks short enough for all-ins to be common.
func Rules(t *rapid.T) room.Rules {
	r := room.Rules{MinPlayers: 2, Seats: rapid.IntRange(2, room.MaxSeats).Draw(t, "seats")}
	r.BigBlind = rapid.Int64Range(1, 10).Draw(t, "big blind")
	r.SmallBlind = rapid.Int64Range(1, r.BigBlind).Draw(t, "small blind")
	r.Ante = rapid.Int64Range(0, 4).Draw(t, "ante")
	r.Stack = r.Ante + r.BigBlind + rapid.Int64Range(1, 200).Draw(t, "depth")
	r.Stacks = rapid.SampledFrom([]room.Stacks{room.Carry, room.Reset, room.Tournament}).Draw(t, "stacks")
	if r.Stacks == room.Tournament {
		r.LevelHands = rapid.Int64Range(1, 3).Draw(t, "level hands")
		r.MinPlayers = min(r.Seats, 4)
	}
	r.Hands = rapid.SampledFrom([]int64{0, 0, 0, 5}).Draw(t, "hands")
	r.SitOutAfter = rapid.IntRange(0, 2).Draw(t, "sit out after")
	return r
}

// Action draws a legal action.
func Action(t *rapid.T, l holdem.Legal) holdem.Action {
	n := roll(t, 10)
	switch {
	case n == 9:
		return holdem.Action{Type: holdem.Fold}
	case n == 8 && l.MaxRaise > 0:
		return holdem.Action{Type: holdem.Raise, To: l.MaxRaise}
	case n >= 6 && l.MaxRaise > 0:
		return holdem.Action{Type: holdem.Raise, To: rapid.Int64Range(l.MinRaise, l.MaxRaise).Draw(t, "to")}
	case l.Call > 0:
		return holdem.Action{Type: holdem.Call}
	}
	return holdem.Action{Type: holdem.Check}
}

// Command draws a command that an unfinished table must accept.
func Command(t *rapid.T, table *room.Table, rules room.Rules) room.Command {
	if due, ok := table.Due(); ok {
		return due
	}
	n := roll(t, 400)
	turn := table.ToAct()
	switch {
	case n == 399:
		return room.Command{Verb: room.Close}
	case n >= 396:
		return room.Command{Verb: room.Upgrade, Name: "next"}
	case !table.SeatingClosed() && (n >= 350 || table.Seq() < int64(rules.Seats)), turn == holdem.Nobody && !table.CanDeal():
		return seatingCommand(t, table, rules)
	case turn == holdem.Nobody:
		return room.Command{Verb: room.Deal, Seed: Seed(t)}
	case n >= 330:
		return room.Command{Verb: room.TimeOut, Seat: turn}
	}
	return room.Command{Verb: room.Act, Seat: turn, Action: Action(t, table.Legal())}
}

func seatingCommand(t *rapid.T, table *room.Table, rules room.Rules) room.Command {
	c := room.Command{Verb: room.Leave, Seat: roll(t, rules.Seats), WaitsForBlind: table.Hands() > 0}
	seat := table.Seat(c.Seat)
	switch {
	case seat.Name == "":
		awkward := []string{"", "", ":2", ` "é" <\&>`, "\n[9]\x7f'''"}
		c.Verb = room.Sit
		c.Name = fmt.Sprint("p", table.Seq(), rapid.SampledFrom(awkward).Draw(t, "name"))
	case seat.SittingOut || roll(t, 2) == 0:
		c.Verb = room.SitIn
	case roll(t, 4) == 0:
		c.Verb = room.Remove
		c.Name = room.ByCreator
	}
	return c
}

// roll draws uniformly from 0 to sides-1, whereas rapid's own ranges favour their ends. It still shrinks to 0.
func roll(t *rapid.T, sides int) int {
	n := rapid.Uint64().Draw(t, "roll")
	if n == 0 {
		return 0
	}
	s := cards.Derive("", int64(n))
	return (int(s[0])<<16 | int(s[1])<<8 | int(s[2])) % sides
}

// Play applies up to 150 random commands to a new table, and shows each result to visit.
func Play(t *rapid.T, rules room.Rules, visit func(*room.Table, *room.Transition)) {
	table := room.New(rules)
	for step := 0; step < 150 && !table.Finished(); step++ {
		c := Command(t, table, rules)
		tr, err := table.Apply(c)
		if err != nil {
			t.Fatalf("%+v is refused: %v", c, err)
		}
		visit(table, &tr)
	}
}
