package estimate_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cardroom/internal/poker/calibrate"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// scripted plays a hand with the button on seat 0, from each seat's stack, the
// hole cards followed by the board, and the actions. It returns its public events.
func scripted(t *testing.T, stacks []int64, dealt string, actions ...holdem.Action) (room.Rules, *observation.Hand) {
	t.Helper()
	run, err := cards.Parse(dealt)
	if err != nil {
		t.Fatal(err)
	}
	rules := room.DefaultRules()
	opening := room.Opening{}
	for seat, stack := range stacks {
		opening.Seats = append(opening.Seats, room.Seat{Name: string(rune('a' + seat)), Stack: stack})
	}
	copy(opening.Cards[:], run[:2*len(stacks)])
	copy(opening.Cards[2*room.MaxSeats:], run[2*len(stacks):])
	table, tr := playout.Deal(rules, opening)
	hand := &observation.Hand{Hand: 1, Events: observation.AppendEvents(nil, &tr)}
	for _, action := range actions {
		tr, err = table.Act(action)
		if err != nil {
			t.Fatal(err)
		}
		hand.Events = observation.AppendEvents(hand.Events, &tr)
	}
	return rules, hand
}

func TestAllInPotsAreSharedByEquity(t *testing.T) {
	raise := func(to int64) holdem.Action { return holdem.Action{Type: holdem.Raise, To: to} }
	call := holdem.Action{Type: holdem.Call}
	check := holdem.Action{Type: holdem.Check}
	fold := holdem.Action{Type: holdem.Fold}
	for _, c := range []struct {
		name    string
		stacks  []int64
		cards   string
		actions []holdem.Action
		raw     []float64 // in big blinds
		allIn   []float64
		within  float64
		noted   bool
	}{
		{
			name:   "aces are 81.3% against kings of the other suits",
			stacks: []int64{10000, 10000}, cards: "AsAh KdKc Ks7h2d9c3s",
			actions: []holdem.Action{raise(10000), call},
			raw:     []float64{-100, 100}, allIn: []float64{62.5, -62.5}, within: 5,
		},
		{
			name:   "two outs in 44 on the turn",
			stacks: []int64{10000, 10000}, cards: "AsAh KdKc 7h2d9c3sKs",
			actions: []holdem.Action{call, check, check, check, raise(9900), call},
			raw:     []float64{-100, 100}, allIn: []float64{90.9, -90.9}, within: 3,
		},
		{
			name:   "nothing is left to luck on the river",
			stacks: []int64{10000, 10000}, cards: "AsAh KdKc 7h2d9c3sKs",
			actions: []holdem.Action{call, check, check, check, check, check, raise(9900), call},
			raw:     []float64{-100, 100}, allIn: []float64{-100, 100}, within: 0,
		},
		{
			name:   "the short stack cannot lose, and the side pot is 2 in 42",
			stacks: []int64{1000, 10000, 10000}, cards: "7s7c AsAh KdKc 7h7d2c3sKs",
			actions: []holdem.Action{call, call, check, check, check, check, raise(9900), call, call},
			raw:     []float64{20, -100, 80}, allIn: []float64{20, 71.4, -91.4}, within: 3,
		},
		{
			name:   "unseen folded cards are noted",
			stacks: []int64{10000, 10000, 10000}, cards: "8s4c AsAh KdKc AdAc2c3sKs",
			actions: []holdem.Action{fold, call, check, raise(9900), call},
			raw:     []float64{0, 100, -100}, allIn: []float64{0, 100, -100}, within: 0.001, noted: true,
		},
	} {
		rules, hand := scripted(t, c.stacks, c.cards, c.actions...)
		sum := estimate.NewRoom(rules)
		if err := sum.Add(hand); err != nil {
			t.Fatal(err)
		}
		for seat, r := range sum.Results() {
			raw := r.Estimates[0].BBPer100 / 100
			allIn := r.Estimates[1].BBPer100 / 100
			if raw != c.raw[seat] || math.Abs(allIn-c.allIn[seat]) > c.within {
				t.Errorf("%s: seat %d has raw %v and all-in %v, want %v and %v", c.name, seat, raw, allIn, c.raw[seat], c.allIn[seat])
			}
			if r.Low != nil || r.Verdict != estimate.NotYetKnown || !strings.Contains(r.Note, "too few") {
				t.Errorf("%s: one hand gave %+v", c.name, r.Estimate)
			}
			if noted := strings.Contains(r.Estimates[1].Note, "folded"); noted != c.noted {
				t.Errorf("%s: the all-in note is %q", c.name, r.Estimates[1].Note)
			}
		}
	}
}

// Any weights are unbiased only if each term by itself has a mean of zero.
func TestEveryTermHasMeanZero(t *testing.T) {
	for name, players := range map[string][]calibrate.Player{
		"a black box and the house": {calibrate.BlackBox(calibrate.Crowd), calibrate.House("solid")},
		"against the expert":        {calibrate.BlackBox(calibrate.Crowd), calibrate.House("expert")},
		"two black boxes":           {calibrate.BlackBox("solid"), calibrate.BlackBox(calibrate.Outsider)},
		"the house alone":           {calibrate.House("solid"), calibrate.House("caller")},
		"four seats":                {calibrate.BlackBox("solid"), calibrate.House("solid"), calibrate.House("solid"), calibrate.House("random")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			table := calibrate.NewTable(name, players...)
			samples := map[int][]float64{}
			for deal := range int64(1600 / len(players) / estimate.Rotations(len(players))) {
				hands, err := table.Deal(deal + 1)
				if err != nil {
					t.Fatal(err)
				}
				for term, value := range estimate.Terms(table.Seatings(deal+1), hands) {
					samples[term] = append(samples[term], value)
				}
			}
			for term, values := range samples {
				mean, deviation := stat.MeanStdDev(values, nil)
				if limit := 3.3 * deviation / math.Sqrt(float64(len(values))); math.Abs(mean) > limit {
					t.Errorf("term %d averages %.2f big blinds, outside ±%.2f", term, mean, limit)
				}
			}
		})
	}
}

func playMatch(t *testing.T, table calibrate.Table, deals int64) *estimate.Match {
	match := estimate.NewMatch(table.Plan())
	for deal := range deals {
		hands, err := table.Deal(deal + 1)
		if err != nil {
			t.Fatal(err)
		}
		match.Add(table.Seatings(deal+1), hands)
	}
	return match
}

func TestTwinsScoreExactlyZero(t *testing.T) {
	for _, twin := range []calibrate.Player{calibrate.BlackBox(calibrate.CardBlind), calibrate.House("random")} {
		result := playMatch(t, calibrate.NewTable("twins", twin, twin), 60).Results()[0]
		for _, e := range result.Estimates[1:] {
			if e.BBPer100 != 0 || e.Deviation != 0 || result.Verdict != estimate.NotYetKnown {
				t.Errorf("%s: %+v", twin, e)
			}
		}
	}
}

// The two differ only once every card is out, so there is no luck to correct, and all that is left of the terms is rounding.
func TestVersionsThatDifferOnlyOnTheRiverScoreAsInDuplicate(t *testing.T) {
	t.Parallel()
	table := calibrate.NewTable("test", calibrate.BlackBox(calibrate.RiverBettor), calibrate.BlackBox(calibrate.Opener))
	match := playMatch(t, table, 1000)
	got := match.Estimate(0, estimate.Regression).BBPer100
	if want := match.Estimate(0, estimate.Duplicate).BBPer100; want == 0 || math.Abs(got-want) > 0.001 {
		t.Errorf("the headline is %v, and duplicate %v", got, want)
	}
}

func TestAStyleIsSaidToIgnoreItsCardsOnlyIfItDoes(t *testing.T) {
	t.Parallel()
	table := calibrate.NewTable("ignoring", calibrate.BlackBox("random"), calibrate.BlackBox("random"))
	for _, style := range house.Styles() {
		looks := false
		for deal := range int64(100) {
			record := play(t, table, deal+1, 0)
			hand, _ := playout.Reopen(table.Rules, record)
			for _, e := range record.Events {
				if e.Type != holdem.Acted {
					continue
				}
				o := hand.Observe(*e.Seat)
				otherCards := [2]cards.Card(record.Hole[0].Cards)
				looks = looks || !slices.Equal(house.Policy(style, &o), house.NewDecision(style, &o).Policy(otherCards))
				if _, err := hand.Replay(&e); err != nil {
					t.Fatal(err)
				}
			}
		}
		if looks == house.IgnoresCards(style) {
			t.Errorf("%s looks at its cards: %v", style, looks)
		}
	}
}

func TestEqualsAroundAnAggressorScoreTheSame(t *testing.T) {
	solid := calibrate.House("solid")
	match := playMatch(t, calibrate.NewTable("neighbours", solid, solid, calibrate.House("aggressor")), 30)
	results := match.Results()
	pair := match.Pairs()[0]
	if results[0].BBPer100 != results[1].BBPer100 || results[0].BBPer100 == 0 || pair.BBPer100 != 0 || pair.Hands != 180 {
		t.Errorf("the two score %v and %v, and their pair is %+v", results[0].BBPer100, results[1].BBPer100, pair)
	}
}

func TestAnUnknownHouseIsScoredAsAgentsAre(t *testing.T) {
	table := calibrate.NewTable("unknown", calibrate.BlackBox("caller"), calibrate.BlackBox("aggressor"))
	hand := play(t, table, 1, 0)
	want, err := estimate.Scorer{Rules: table.Rules}.Score(hand, 1)
	if err != nil {
		t.Fatal(err)
	}
	hand.Events[0].Seats[1].Agent = "house:caller"
	got, err := estimate.Scorer{Rules: table.Rules, UnknownHouse: true}.Score(hand, 1)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestScoreRefusesWhatItCannotValue(t *testing.T) {
	table := calibrate.NewTable("refusals", calibrate.BlackBox("caller"), calibrate.House("aggressor"))
	for want, spoil := range map[string]func(*observation.Hand){
		"are not known": func(h *observation.Hand) {
			h.Hole = nil
			h.Events = slices.DeleteFunc(h.Events, isShown)
		},
		"does not run":    func(h *observation.Hand) { h.Events = h.Events[:3] },
		"another version": func(h *observation.Hand) { h.Events[0].Seats[1].Agent = "house:caller" },
	} {
		hand := play(t, table, 1, 0)
		spoil(hand)
		if _, err := (estimate.Scorer{Rules: table.Rules}).Score(hand, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func isShown(e observation.Event) bool { return e.Type == holdem.CardsShown }

// Ranges ask the policy once for all the starting hands that differ only in suits.
func TestTheHouseIgnoresWhichSuitsItHoldsBeforeTheFlop(t *testing.T) {
	table := calibrate.NewTable("suits", calibrate.BlackBox("random"), calibrate.BlackBox("random"), calibrate.BlackBox("solid"))
	for deal := range int64(200) {
		hand, _ := playout.Reopen(table.Rules, play(t, table, deal+1, 0))
		o := hand.Observe(hand.ToAct())
		twin := o
		twin.Hole = []cards.Card{o.Hole[1] ^ cards.Card(1+deal%3), o.Hole[0] ^ cards.Card(1+deal%3)}
		for _, style := range house.Styles() {
			if !slices.Equal(house.Policy(style, &o), house.Policy(style, &twin)) {
				t.Fatalf("%s plays %v and %v differently", style, o.Hole, twin.Hole)
			}
		}
	}
}

// Cached values are kept for as long as Version and house.Version stand, so a hand must score the same until then.
func TestThisVersionsValuesAreFrozen(t *testing.T) {
	table := calibrate.NewTable("frozen", calibrate.BlackBox("random"), calibrate.House("solid"), calibrate.House("caller"))
	result := playMatch(t, table, 30).Results()[0]
	want := map[string][3]float64{"4/1": {-471.207, -356.870, -353.153}}[estimate.Version+"/"+house.Version("random", "solid", "caller")]
	for i, e := range result.Estimates[2:] {
		if math.Abs(e.BBPer100-want[i]) > 0.01 {
			t.Errorf("%s is %.3f, not %.3f; that takes a new Version", e.Estimator, e.BBPer100, want[i])
		}
	}
}
