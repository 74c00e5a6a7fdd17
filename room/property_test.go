package room_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"cardroom/internal/testkit/tabletest"
	"cardroom/room"
	"cardroom/room/holdem"
)

func TestRandomTablesKeepTheirBooks(t *testing.T) {
	tabletest.Check(t, 120, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		if err := rules.Validate(); err != nil {
			t.Fatal(err)
		}
		var seq, version, departed int64
		before := *room.New(rules)
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			if tr.IsPlay() {
				version++
			}
			if tr.Seq != seq+1 || len(tr.Events) == 0 || tr.Version != version {
				t.Fatalf("%+v follows event %d, and should have version %d", tr, seq, version)
			}
			if tr.Verb == room.Deal && rules.Stacks == room.Reset && tr.EndsHand() {
				t.Fatal("a hand with fresh stacks had no decision")
			}
			if tr.FreesSeat() {
				departed += before.Seat(tr.Seat).Net
			}
			net := departed
			for i := range rules.Seats {
				s := table.Seat(i)
				net += s.Net
				if rules.Stacks.Persist() && s.Name != "" && s.Stack != rules.Stack+s.Net {
					t.Fatalf("seat %d is %+v", i, s)
				}
			}
			if net != 0 {
				t.Fatalf("the seats have won %d in all", net)
			}
			seq = tr.LastSeq()
			before = *table
		})
	})
}

func TestTheBigBlindPassesNobodyOver(t *testing.T) {
	tabletest.Check(t, 120, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		previous := holdem.Nobody
		rules.Stacks = room.Reset // so that both blinds are always posted
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			if tr.Verb != room.Deal {
				return
			}
			big := tr.Events[len(tr.Events)-1].Seat
			next := (previous + 1) % rules.Seats
			for !table.Ready(next) {
				next = (next + 1) % rules.Seats
			}
			if previous != holdem.Nobody && (big != next || big == previous) {
				t.Fatalf("the big blind went from seat %d to %d, not %d", previous, big, next)
			}
			previous = big
		})
	})
}

// This also tests that the same inputs give the same game.
func TestOpenEqualsTheTableThatItWasTakenFrom(t *testing.T) {
	tabletest.Check(t, 60, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		twin := room.New(rules)
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			again, err := twin.Apply(tr.Command)
			if err != nil || !reflect.DeepEqual(&again, tr) {
				t.Fatalf("again it is %+v, %v; want %+v", again, err, tr)
			}
			if tr.Verb == room.Deal {
				twin, again = room.Open(rules, tr.Opening())
				again.Seed = tr.Seed
			}
			if !reflect.DeepEqual(twin, table) || !reflect.DeepEqual(&again, tr) {
				t.Fatalf("opened as\n%+v by %+v, want\n%+v by %+v", twin, again, table, tr)
			}
		})
	})
}
