package probe

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/internal/poker/ranges"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// program is an Entrant that can only be asked what it would do. It forfeits by returning nil.
type program func(o *observation.Observation) *holdem.Action

func (p program) Act(_ context.Context, turn *observation.Observation, _ cards.Seed) (*holdem.Action, error) {
	return p(turn), nil
}

func (program) See(context.Context, *observation.Observation) error { return nil }

func (p program) Chances(_ context.Context, turn *observation.Observation, action holdem.Action, holdings []ranges.Holding) (
	[]float32, error,
) {
	if len(turn.Hole) > 0 {
		return nil, errors.New("the responder knows the entrant's cards")
	}
	chances := make([]float32, len(holdings))
	for i := range holdings {
		question := *turn
		question.Hole = holdings[i].Cards[:]
		if answer := p(&question); answer != nil && playout.Alike(*answer, action) {
			chances[i] = 1
		}
	}
	return chances, nil
}

func alwaysFolds(o *observation.Observation) *holdem.Action { return new(playout.LegalOf(o).Passive()) }

func alwaysShoves(o *observation.Observation) *holdem.Action {
	if raise, ok := o.Choice(holdem.Raise); ok {
		return &holdem.Action{Type: holdem.Raise, To: raise.Max}
	}
	return &holdem.Action{Type: o.Legal[1].Type}
}

func planFor(style string, deals int64) Plan {
	plan := Plan{Entrant: "mine", House: style, Rules: room.DefaultRules(), Deals: deals, From: FromTurn, Seed: "probe", MaxForfeits: 1}
	plan.Rules.Seats = seats
	if style == "" {
		plan.Samples = 40
	}
	return plan
}

func run(t *testing.T, plan Plan, entrant Entrant) Result {
	t.Helper()
	p := New(plan)
	if err := p.Play(t.Context(), [seats]Entrant{entrant, entrant}, func() error { return nil }); err != nil {
		t.Fatal(err)
	}
	return p.Result()
}

func TestItWinsTheBlindsFromAPlayerWhoAlwaysFolds(t *testing.T) {
	t.Parallel()
	for _, from := range []string{FromTurn, FromPreflop} {
		plan := planFor("", 40)
		plan.Rules.Stack = 20_000
		plan.From = from
		r := run(t, plan, program(alwaysFolds))
		if math.Abs(r.BBPer100-75) > 1e-9 || len(r.Lines) != 2 || r.Lines[0].BBPer100 != 50 || *r.Lines[0].Folded != 40 {
			t.Errorf("from the %s it won %v, with the lines %+v", from, r.BBPer100, r.Lines)
		}
	}
}

func TestItWinsThePublishedFigureFromAPlayerWhoAlwaysCalls(t *testing.T) {
	t.Parallel()
	plan := planFor("caller", 300)
	plan.Rules.Stack = 20_000
	r := run(t, plan, House("caller"))
	if *r.Low > 4900 || *r.High < 4900 || *r.High-*r.Low > 1200 {
		t.Errorf("it won %.0f to %.0f", *r.Low, *r.High)
	}
	var inLines float64
	for _, line := range r.Lines {
		inLines += line.BBPer100
	}
	if won := r.Estimates[1]; won.Estimator != estimate.Duplicate || math.Abs(inLines-won.BBPer100) > 1e-6 {
		t.Errorf("the lines add up to %v, but it won %+v", inLines, won)
	}
}

func TestOnlyRespondingFromTheStartBeatsAPlayerWhoIsAlwaysAllIn(t *testing.T) {
	t.Parallel()
	plan := planFor("", 150)
	if waiting := run(t, plan, program(alwaysShoves)); waiting.Verdict != estimate.NotYetKnown {
		t.Errorf("waiting for the turn won %v", waiting.BBPer100)
	}
	plan.From = FromPreflop
	if r := run(t, plan, program(alwaysShoves)); r.BBPer100 < 300 {
		t.Errorf("responding from the start won %v", r.BBPer100)
	}
}

// Each hand is dealt twice, with other cards for the entrant. As long as it acts alike, so must the responder.
func TestTheResponderDoesNotDependOnTheEntrantsCards(t *testing.T) {
	t.Parallel()
	plan := planFor("", 0)
	calls := program(func(o *observation.Observation) *holdem.Action { return &holdem.Action{Type: o.Legal[1].Type} })
	history := func(deal int64, swapped bool) []observation.HistoryItem {
		table := plan.deal(deal, 0, calls)
		opening := playout.OpeningOf(plan.Rules, table.hand.Recorded())
		opening.Cards = room.CardsFrom(table.seed)
		if swapped {
			copy(opening.Cards[2:4], opening.Cards[4:6]) // those of an empty seat
		}
		table.hand = playout.Record(plan.Rules, opening)
		if _, err := table.play(t.Context()); err != nil {
			t.Fatal(err)
		}
		return table.hand.Observe(0).History
	}
	for deal := range int64(40) {
		if dealt, other := history(deal+1, false), history(deal+1, true); !slices.Equal(dealt, other) {
			t.Errorf("deal %d went %v, and with other cards %v", deal+1, dealt, other)
		}
	}
}

func TestASampleOfHoldingsBeatsAProgramNearlyAsKnownProbabilitiesDo(t *testing.T) {
	t.Parallel()
	solid := program(func(o *observation.Observation) *holdem.Action {
		return new(house.Choose("solid", o, cards.Derive(o.Hole[0].String()+o.Hole[1].String(), o.Hand)))
	})
	if r := run(t, planFor("", 300), solid); r.BBPer100 < 100 {
		t.Errorf("it won %v", r.BBPer100)
	}
}

func TestAResumedProbeEndsAsIfItHadNeverStopped(t *testing.T) {
	t.Parallel()
	plan := planFor("solid", houseDeals+20)
	entrants := [seats]Entrant{House("solid"), House("solid")}
	stopped := New(plan)
	stop := errors.New("stop")
	if err := stopped.Play(t.Context(), entrants, func() error { return stop }); !errors.Is(err, stop) || stopped.Result().Complete {
		t.Fatalf("it did not stop: %v", err)
	}
	encoded, err := stopped.Save()
	if err != nil {
		t.Fatal(err)
	}
	redrawn := plan
	redrawn.Seed = "another"
	resumed, err := Resume(redrawn, encoded)
	if err == nil {
		err = resumed.Play(t.Context(), entrants, func() error { return nil })
	}
	if want := run(t, plan, House("solid")); err != nil || !reflect.DeepEqual(resumed.Result(), want) {
		t.Errorf("got %+v, %v; want %+v", resumed.Result(), err, want)
	}
}

func TestAnEntrantThatForfeitsGetsNoResult(t *testing.T) {
	t.Parallel()
	r := run(t, planFor("", 1000), program(func(*observation.Observation) *holdem.Action { return nil }))
	if r.Verdict != estimate.Withheld || r.Complete || r.Forfeits != 22 {
		t.Errorf("got %+v", r)
	}
}
