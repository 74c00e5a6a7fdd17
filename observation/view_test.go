package observation_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	"pgregory.net/rapid"

	"cardroom/internal/testkit/tabletest"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

func marshal(t rapid.TB, value any) []byte {
	b, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func same(t rapid.TB, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAppendObservationEqualsMarshalling(t *testing.T) {
	deadlines := []time.Time{{}, time.Unix(1_800_000_000, 0), time.Unix(1_800_000_000, 120_000_000).In(time.FixedZone("", 3600))}
	tabletest.Check(t, 25, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		view := observation.NewView(rules, rapid.Bool().Draw(t, "blind"))
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			view.Follow(tr)
			if tr.Seq%5 == 0 {
				return // the cache must also catch up over Transitions that nobody observed
			}
			for seat := range rules.Seats {
				p := observation.PrivateOf(table, seat)
				p.Deadline = deadlines[tr.Seq%3]
				p.Remaining = time.Duration(tr.Seq%5) * time.Second
				same(t, view.AppendObservation([]byte("kept"), p), append([]byte("kept"), marshal(t, view.Observe(p))...))
			}
		})
	})
}

func TestTheViewAgreesWithTheTable(t *testing.T) {
	tabletest.Check(t, 120, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		view := observation.NewView(rules, true)
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			view.Follow(tr)
			public := view.Public()
			turn := holdem.Nobody
			if public.ToAct != nil {
				turn = *public.ToAct
			}
			if public.Seq != table.Seq() || public.Version != table.Version() || public.Hand != table.Hands() || turn != table.ToAct() ||
				(public.Status == observation.Finished) != table.Finished() || tr.EndsHand() && public.Result == nil {
				t.Fatalf("after %+v the view is %s", tr, marshal(t, public))
			}
			pot := public.Pot
			taken := 0
			for _, s := range public.Seats {
				seat := table.Seat(s.Seat.Seat)
				if s.Agent != seat.Name || s.Net != seat.Net || turn == holdem.Nobody && s.Stack != seat.Stack ||
					s.Status != observation.Out && (s.Status == observation.SittingOut) != seat.SittingOut {
					t.Fatalf("%+v is seen as %+v", seat, s)
				}
				if l := table.Legal(); s.Seat.Seat == turn && (s.Status != observation.Active || l.MaxRaise > 0 && l.MaxRaise != s.Stack+s.Bet) {
					t.Fatalf("%+v is offered %+v", s, l)
				}
				pot -= seat.Stack - s.Stack
			}
			for i := range rules.Seats {
				if table.Seat(i).Name != "" {
					taken++
				}
			}
			if turn != holdem.Nobody && pot != 0 || taken != len(public.Seats) {
				t.Fatalf("the pot is out by %d, with %d seats taken: %s", pot, taken, marshal(t, public))
			}
		})
	})
}

func TestAViewMayStartAtAnyHandFromStoredEvents(t *testing.T) {
	tabletest.Check(t, 30, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		whole := observation.NewView(rules, true)
		late := observation.NewView(rules, true)
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			whole.Follow(tr)
			if tr.Verb == room.Deal {
				late = observation.NewView(rules, true)
			}
			var stored []observation.Event
			if err := json.Unmarshal(marshal(t, observation.AppendEvents(nil, tr)), &stored); err != nil {
				t.Fatal(err)
			}
			for i := range stored {
				late.Apply(&stored[i])
			}
			p := observation.PrivateOf(table, max(0, table.ToAct()))
			same(t, marshal(t, late.Public()), marshal(t, whole.Public()))
			same(t, late.AppendObservation(nil, p), whole.AppendObservation(nil, p))
		})
	})
}

func TestLaterEventsLeaveAnObservationUnchanged(t *testing.T) {
	tabletest.Check(t, 20, func(t *rapid.T) {
		rules := tabletest.Rules(t)
		view := observation.NewView(rules, true)
		var kept []observation.Observation
		var then [][]byte
		tabletest.Play(t, rules, func(table *room.Table, tr *room.Transition) {
			view.Follow(tr)
			o := view.Observe(observation.PrivateOf(table, 0))
			kept = append(kept, o)
			then = append(then, marshal(t, o))
		})
		for i := range kept {
			same(t, marshal(t, kept[i]), then[i])
		}
	})
}

// raisedPot seats players, deals, and has everybody call a raise to 300.
func raisedPot(t testing.TB, names ...string) (*room.Table, []room.Transition) {
	table := room.New(room.DefaultRules())
	var history []room.Transition
	apply := func(c room.Command) {
		tr, err := table.Apply(c)
		if err != nil {
			t.Fatal(err)
		}
		history = append(history, tr)
	}
	for seat, name := range names {
		apply(room.Command{Verb: room.Sit, Seat: seat, Name: name})
	}
	apply(room.Command{Verb: room.Deal, Seed: cards.Derive("golden", 1)})
	apply(room.Command{Verb: room.Act, Seat: table.ToAct(), Action: holdem.Action{Type: holdem.Raise, To: 300}})
	for range names[1:] {
		apply(room.Command{Verb: room.Act, Seat: table.ToAct(), Action: holdem.Action{Type: holdem.Call}})
	}
	return table, history
}

func follow(history []room.Transition) *observation.View {
	view := observation.NewView(room.DefaultRules(), true)
	for i := range history {
		view.Follow(&history[i])
	}
	return view
}

func TestTheWireFormOfAnObservation(t *testing.T) {
	table, history := raisedPot(t, "ada", "bo")
	p := observation.PrivateOf(table, 1)
	p.Deadline = time.Date(2027, 1, 1, 0, 0, 30, 0, time.UTC)
	p.Remaining = 30 * time.Second
	same(t, follow(history).AppendObservation(nil, p), []byte(`{"type":"observation","seat":1,"hole":["2d","9c"],`+
		`"legal":[{"type":"fold"},{"type":"check"},{"type":"raise","min":100,"max":9700}],"deadline":"2027-01-01T00:00:30Z",`+
		`"remaining_ms":30000,"version":3,"status":"playing","hand":1,"street":"flop","button":0,"to_act":1,"small_blind":50,"big_blind":100,`+
		`"board":["7d","4s","Ks"],"pot":600,"seats":[{"seat":0,"agent":"ada","stack":9700,"bet":0,"status":"active"},`+
		`{"seat":1,"agent":"bo","stack":9700,"bet":0,"status":"active"}],"history":[`+
		`{"street":"preflop","seat":0,"type":"raise","to":300},{"street":"preflop","seat":1,"type":"call","amount":200}]}`))
}

// BenchmarkObservations follows six seats to the flop, with an Observation for each after every Transition.
func BenchmarkObservations(b *testing.B) {
	table, history := raisedPot(b, "a", "b", "c", "d", "e", "f")
	var buffer []byte
	for name, encode := range map[string]func(*observation.View, observation.Private){
		"append":  func(v *observation.View, p observation.Private) { buffer = v.AppendObservation(buffer[:0], p) },
		"marshal": func(v *observation.View, p observation.Private) { buffer, _ = json.Marshal(v.Observe(p)) },
	} {
		b.Run(name, func(b *testing.B) {
			view := follow(nil)
			play := history[6:]
			for b.Loop() {
				for i := range play {
					view.Follow(&play[i])
					for seat := range 6 {
						encode(view, observation.PrivateOf(table, seat))
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(play)*6), "ns/observation")
		})
	}
}
