package review

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/poker/playout"
	"cardroom/internal/poker/ranges"
	"cardroom/internal/testkit/leaky"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

var headsUp = []string{"solid"}

func TestAPlantedLeakIsNamedFirstAtAboutItsCost(t *testing.T) {
	t.Parallel()
	// The costs are those that `cardroom compare` measures, as in docs/reference/probe-and-review.md.
	for street, cost := range map[string]float64{"preflop": 47, "flop": 139, "turn": 117, "river": 60} {
		t.Run(street, func(t *testing.T) {
			t.Parallel()
			agent := leaky.Player{Fault: leaky.Shoves, Street: street}
			review := game{agent: agent, opponents: []string{"expert"}, deals: 1000, seed: "planted"}.review(t)
			if len(review.Leaks) == 0 {
				t.Fatalf("got %+v", review)
			}
			first := review.Leaks[0]
			if first.Street != street || first.BBPer100 < cost/2 || first.BBPer100 > 2*cost || first.Low <= 0 {
				t.Errorf("the first leak is %+v", first)
			}
			for _, example := range first.Hands {
				if example.Deal%2 != pricingHalf || example.Action.Type != holdem.Raise || len(example.Board) != boardSizes[street] {
					t.Errorf("an example is %+v", example)
				}
			}
		})
	}
}

func TestNoLargeLeakIsClaimedOfTheExpertAgainstItself(t *testing.T) {
	t.Parallel()
	review := game{opponents: []string{"expert"}, deals: 1000, seed: "planted"}.review(t)
	if review.Hands != 2000 || slices.ContainsFunc(review.Leaks, func(l Leak) bool { return l.Low > 5 }) {
		t.Errorf("got %+v", review)
	}
}

func TestALeakInOnlyOneHalfOfTheDealsIsNotClaimed(t *testing.T) {
	t.Parallel()
	for half := range int64(2) {
		review := game{
			agent: leaky.Player{Fault: leaky.Shoves, Street: "flop"}, opponents: headsUp, deals: 500,
			soundIn: func(deal int64) bool { return deal%2 == half },
		}.review(t)
		if slices.ContainsFunc(review.Leaks, func(l Leak) bool { return l.Street == "flop" && l.Hands[0].Action.To > 5000 }) {
			t.Errorf("half %d: got %+v", half, review.Leaks)
		}
	}
}

func TestAProgramIsModelledByTheStyleThatPlaysMostLikeIt(t *testing.T) {
	t.Parallel()
	agent := leaky.Player{Fault: leaky.Checks, Street: "river"}
	review := game{agent: agent, opponents: []string{"caller"}, asProgram: true, deals: 500}.review(t)
	said := strings.Join(review.Assumptions, " ")
	if !strings.Contains(said, "as house:caller does, which makes the same move in 100%") {
		t.Errorf("it assumes: %s", said)
	}
	first := review.Leaks[0]
	if !strings.HasPrefix(first.Spot, "checks the river") || first.Better != "bet three quarters of the pot" || first.DoesSo != 1 ||
		strings.Contains(first.Holding, "no pair") || !strings.Contains(first.Holding, "top pair") {
		t.Errorf("the first leak is %+v", first)
	}
}

func TestALeakIsFoundAtALargerTable(t *testing.T) {
	t.Parallel()
	agent := leaky.Player{Fault: leaky.Shoves, Street: "flop"}
	review := game{agent: agent, opponents: []string{"solid", "caller", "solid"}, deals: 250}.review(t)
	if len(review.Leaks) == 0 || review.Leaks[0].Street != "flop" || review.Leaks[0].Hands[0].Action.To < 5000 {
		t.Errorf("got %+v", review.Leaks)
	}
}

func TestAShortMatchSaysHowManyHandsItNeeds(t *testing.T) {
	t.Parallel()
	review := game{opponents: headsUp, deals: 499}.review(t)
	if want := "match m is too short for a review: mine played 998 hands, and it takes about 1000"; review.TooShort() != want {
		t.Errorf("got %q", review.TooShort())
	}
	if none := (game{opponents: headsUp}).review(t); none.HandsNeeded != minHands {
		t.Errorf("with no hands, got %+v", none)
	}
}

func TestAReviewStopsWhenItsPauseFails(t *testing.T) {
	t.Parallel()
	reviewer := game{opponents: headsUp, deals: 500}.play(t)
	stop := errors.New("stop")
	if _, err := reviewer.Review(func() error { return stop }); !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

// With the real cards, a hand that was played out is worth what the engine paid, at any size of table.
func TestWinningsAreThoseOfTheEngine(t *testing.T) {
	t.Parallel()
	for _, opponents := range [][]string{{"random"}, {"random", "caller", "solid", "random"}} {
		g := game{opponents: opponents}
		v := valuer{reviewer: &Reviewer{plan: Plan{Rules: g.rules()}}, rng: ranges.NewRNG(1, ranges.ReviewStream)}
		showdowns := 0
		for deal := range int64(600) {
			record := g.hand(t, deal+1, 0)
			table, dealt := playout.Reopen(g.rules(), record)
			for i := range record.Events {
				if e := &record.Events[i]; e.Type == holdem.Acted {
					if _, err := table.Replay(e); err != nil {
						t.Fatal(err)
					}
				}
			}
			w := world{board: dealt.Cards.Board()}
			for seat := range g.rules().Seats {
				w.holes[seat] = dealt.Cards.Hole(seat)
			}
			for seat := range g.rules().Seats {
				end := table.Observe(seat)
				if len(end.Result.Shown) > 0 && end.History[len(end.History)-1].Street != "river" {
					continue // An earlier all-in is shared out over many boards.
				}
				showdowns += len(end.Result.Shown)
				if got := v.winnings(&end, &w); math.Abs(got-float64(end.Result.Net[seat])) >= 1 {
					t.Fatalf("deal %d: seat %d is given %v, and won %d", deal+1, seat, got, end.Result.Net[seat])
				}
			}
		}
		if showdowns == 0 {
			t.Error("no hand was shown down")
		}
	}
}

func TestSpotsInWords(t *testing.T) {
	t.Parallel()
	check := holdem.Action{Type: holdem.Check}
	call := holdem.Action{Type: holdem.Call}
	fold := holdem.Action{Type: holdem.Fold}
	to := func(total int64) holdem.Action { return holdem.Action{Type: holdem.Raise, To: total} }
	for want, actions := range map[string][]holdem.Action{
		"limps before the flop in position":                      {call},
		"makes a huge bet or raise on the flop":                  {call, check, to(5000)},
		"folds to a flop bet or raise":                           {call, check, to(100), fold},
		"opens with a huge raise":                                {to(10_000)},
		"calls a re-raise before the flop":                       {to(300), to(900), call},
		"bets the flop in a limped pot":                          {call, check, to(100)},
		"checks the flop after raising before the flop":          {to(300), call, check, check},
		"raises a flop bet of up to half the pot":                {to(300), call, to(200), to(700)},
		"folds to a turn bet after calling the flop":             {to(300), call, check, to(400), call, check, to(900), fold},
		"overbets the turn after the flop was checked through":   {call, check, check, check, to(400)},
		"folds the river when it could check out of position":    {call, check, check, check, check, check, fold},
		"calls a river raise after the turn was checked through": {call, check, check, check, check, check, to(100), to(400), call},
	} {
		g := game{opponents: headsUp}
		seats := slices.Repeat([]room.Seat{{Name: "player", Stack: g.rules().Stack}}, 2)
		table, _ := playout.Deal(g.rules(), room.Opening{Seats: seats, Cards: room.CardsFrom(cards.Seed{})})
		var seen observation.Observation
		for _, action := range actions {
			seen = table.Observe(table.ToAct())
			if _, err := table.Act(action); err != nil {
				t.Fatalf("%s: %v", want, err)
			}
		}
		spots := spotsOf(&decision{seen: &seen, action: actions[len(actions)-1]})
		if !slices.ContainsFunc(spots, func(s spot) bool { return s.String() == want }) {
			t.Errorf("%q is not among %q", want, spots)
		}
	}
}

func TestClassesOfHoldings(t *testing.T) {
	t.Parallel()
	for run, want := range map[string]string{
		"Ah5h Kh9h2c": "a draw", "8c7d 9h6s2c": "a draw", "8c7d 9h5s2c": "no pair", "Ah5h Kh9h2c3d8s": "no pair", "Ac2d 9h8s7c6d": "no pair",
		"9c8d Kh9h2c": "a weak pair", "AcAd Kh9h2c": "top pair", "2d2h Kh9h2c": "a strong hand",
	} {
		parsed, err := cards.Parse(run)
		if err != nil {
			t.Fatal(err)
		}
		if got := postflopClasses[classOf(parsed[:2], parsed[2:])]; got != want {
			t.Errorf("%s is %s, not %s", run, got, want)
		}
	}
}

func TestAStepwiseReviewGrowsOnlyWhenTheMatchHasDoubled(t *testing.T) {
	for deals, want := range map[int64]int64{499: 0, 500: 500, 999: 500, 1000: 1000, 9999: 8000, 10_000: 10_000, 500_000: 10_000} {
		if got := New(Plan{Deals: deals, HandsPerDeal: 2, Stepwise: true}).Deals(); got != want {
			t.Errorf("of %d deals it reads %d, want %d", deals, got, want)
		}
	}
}
