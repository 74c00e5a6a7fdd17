package estimate

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cardroom/observation"
	"cardroom/room"
)

func headsUpPlan() Plan {
	return Plan{Rules: room.DefaultRules(), Entrants: []string{"a", "b"}, Headline: Regression}
}

// handOf is a heads-up hand in which seat 0 wins some chips.
func handOf(net int64) Values {
	return Values{seats: []seatValues{{net: net}, {net: -net}}, wagered: max(net, -net)}
}

// dealOf has the first entrant win so many chips in each of its two seats.
func dealOf(first, second int64) []Values { return []Values{handOf(first), handOf(-second)} }

func noise(r *rand.Rand, deviation float64) int64 { return int64(deviation * r.NormFloat64()) }

func TestAnIntervalIsStudentsOverDealsWithPadding(t *testing.T) {
	plan := headsUpPlan()
	plan.Rules.Stack = 900
	m := NewMatch(plan)
	for i := range int64(30) {
		if r := m.Results()[0]; r.Low != nil || r.HandsNeeded != nil || r.Verdict != NotYetKnown {
			t.Fatalf("%d deals gave %+v", i, r)
		}
		m.Add(headsUp, dealOf(100+800*(i%2), -300)) // A deal is worth -1 or 3 big blinds a hand, and the largest result is 9.
	}
	a := m.Results()[0]
	b := m.Results()[1]
	// The ordinary noise is more than half a stack would add, so the padding is a quarter of the largest result.
	margin := 100 * 2.04523 * math.Sqrt((4*30.0/29+2.25*2.25/30)/30)
	if math.Abs(*a.Low-(100-margin)) > 0.01 || math.Abs(*a.High-(100+margin)) > 0.01 || a.Hands != 60 || a.Samples != 30 || a.Net != 6000 {
		t.Errorf("got %+v from %v to %v, want 100 ± %v", a, *a.Low, *a.High, margin)
	}
	if raw := a.Estimates[0]; math.Abs(raw.BBPer100-500) > 1e-9 || raw.Hands != 30 {
		t.Errorf("raw is %+v, want the first rotation's 500", raw)
	}
	if a.Verdict != Ahead || b.Verdict != Behind || *a.HandsNeeded != 0 || m.Decided() {
		t.Errorf("the verdicts are %s and %s", a.Verdict, b.Verdict)
	}
	if pair := m.Pairs()[0]; pair.A != "a" || pair.B != "b" || pair.Verdict != Ahead || math.Abs(*pair.Low-2**a.Low) > 1e-9 {
		t.Errorf("the pair is %+v, want twice a's result", pair)
	}
}

func TestTinyPotsArePaddedWithHalfAStackUntilThatFades(t *testing.T) {
	m := NewMatch(headsUpPlan())
	for _, c := range []struct {
		deals   int64
		padding float64 // in big blinds
	}{{deals: 200, padding: 50}, {deals: 750, padding: 50}, {deals: 1125, padding: 25}, {deals: 1500, padding: 0.25}} {
		for m.Deals() < c.deals {
			m.Add(headsUp, dealOf(100, -100))
		}
		want := 100 * 1.96 * c.padding / float64(c.deals)
		if got := *m.Estimate(0, Regression).High; math.Abs(got/want-1) > 0.01 {
			t.Errorf("%d even deals give ±%.3f, want ±%.3f", c.deals, got, want)
		}
		if got := *m.Pairs()[0].High; math.Abs(got/want-2) > 0.02 {
			t.Errorf("%d even deals give the pair ±%.3f, want ±%.3f", c.deals, got, 2*want)
		}
	}
}

func TestARoomsIntervalIsPadded(t *testing.T) {
	sum := NewRoom(room.DefaultRules())
	for range 40 {
		hand := &observation.Hand{Events: []observation.Event{
			{Type: room.HandStarted, Seats: []observation.Standing{{Seat: 0, Agent: "a"}}}, {Type: room.HandEnded},
		}}
		ended := &hand.Events[1]
		ended.Results = slices.Grow(ended.Results, 1)[:1]
		ended.Results[0].Net = 400
		if err := sum.Add(hand); err != nil {
			t.Fatal(err)
		}
	}
	r := sum.Results()[0]
	if want := 100 * 2.02269 * 100 / 40; math.Abs(*r.High-400-want) > 0.01 { // as if one more hand had been for a whole stack
		t.Errorf("40 equal hands give %v to %v, want 400 ± %v", *r.Low, *r.High, want)
	}
}

func TestHandsNeededIsWhenTheVerdictComes(t *testing.T) {
	for _, untilDecided := range []bool{false, true} {
		plan := headsUpPlan()
		plan.UntilDecided = untilDecided
		m := NewMatch(plan)
		var forecast int64
		for n := int64(1); n <= 100 || *m.Estimate(0, Regression).Low <= 0; n++ {
			m.Add(headsUp, dealOf(2200, 8000*(n%2)-6000)) // 1 ± 20 big blinds a hand
			if n == 100 {
				forecast = 2*n + *m.Results()[0].HandsNeeded
			}
		}
		if ratio := float64(forecast) / float64(2*m.Deals()); ratio < 0.95 || ratio > 1.15 || m.Decided() != untilDecided {
			t.Errorf("until decided %v: forecast %d hands, and took %d", untilDecided, forecast, 2*m.Deals())
		}
	}
}

func TestLookingAfterEveryDealRarelyNamesAFalseWinner(t *testing.T) {
	t.Parallel()
	const matches, deals = 200, 2500
	plan := headsUpPlan()
	plan.UntilDecided = true
	for name, deal := range map[string]func(*rand.Rand) []Values{
		"heavy tails": func(r *rand.Rand) []Values {
			return dealOf(int64(max(-10000, min(10000, 300*r.NormFloat64()/r.NormFloat64()))), noise(r, 300))
		},
		"all-in steals that a rare call undoes": func(r *rand.Rand) []Values {
			steal := func() int64 {
				if r.IntN(101) == 0 {
					return -10000
				}
				return 100
			}
			hands := dealOf(steal(), steal())
			hands[0].wagered = 10000
			return hands
		},
	} {
		named := 0
		r := rand.New(rand.NewPCG(1, 2))
		for range matches {
			m := NewMatch(plan)
			for m.Deals() < deals && !m.Decided() {
				m.Add(headsUp, deal(r))
			}
			if m.Decided() {
				named++
			}
		}
		if named > risk*matches {
			t.Errorf("%s: %d of %d even matches had a winner", name, named, matches)
		}
	}
}

func TestALearnerIsJudgedOnWholeLives(t *testing.T) {
	plan := headsUpPlan()
	plan.UntilDecided = true
	plan.LifeDeals = 500
	m := NewMatch(plan)
	for m.Deals() < 2000 && !m.Decided() {
		won := int64(200)
		if m.Deals()%plan.LifeDeals < 150 {
			won = -100
		}
		m.Add(headsUp, dealOf(won, won))
	}
	if r := m.Results()[0]; r.Verdict != Ahead || m.Deals() != 500 {
		t.Errorf("it is %s after %d deals", r.Verdict, m.Deals())
	}
}

func TestBlocksThatDifferWidenTheInterval(t *testing.T) {
	const matches, blocks, blockDeals = 200, 10, 20
	for _, c := range []struct {
		name        string
		life, round int64
		least, most int
	}{
		{name: "lives", life: blockDeals, least: 180, most: 198},
		{name: "rounds", round: blockDeals, least: 180, most: 198},
		{name: "unaware of either", least: 0, most: 130},
	} {
		plan := headsUpPlan()
		plan.LifeDeals = c.life
		plan.RoundDeals = c.round
		r := rand.New(rand.NewPCG(3, 4))
		covered := 0
		for range matches {
			m := NewMatch(plan)
			for range blocks {
				edge := noise(r, 200)
				for range blockDeals {
					m.Add(headsUp, dealOf(edge+noise(r, 300), edge+noise(r, 300)))
				}
			}
			if e := m.Estimate(0, Regression); *e.Low <= 0 && *e.High >= 0 {
				covered++
			}
		}
		if covered < c.least || covered > c.most {
			t.Errorf("%s: %d of %d intervals hold zero", c.name, covered, matches)
		}
	}
}

func TestACurvesBandDoesNotSwellWhileThereAreFewLives(t *testing.T) {
	plan := headsUpPlan()
	plan.LifeDeals = 500
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 5))
		m := NewMatch(plan)
		for range 2000 {
			m.Add(headsUp, dealOf(noise(r, 800), noise(r, 800)))
		}
		result := m.Results()[0]
		curve := result.Curve[10:] // The first points have too few deals for a steady variance.
		for i, at := range curve[1:] {
			before := *curve[i].High - *curve[i].Low
			if growth := (*at.High - *at.Low) / before; growth < 0.9 || growth > 1.25 {
				t.Fatalf("with seed %d, the band grows %.2f times at hand %d", seed, growth, at.Hands)
			}
		}
		last := curve[len(curve)-1]
		if perHundred := 100 * *last.High / float64(last.Hands); math.Abs(perHundred-*result.High) > 1e-9 {
			t.Fatalf("with seed %d, the band ends at %v, and the interval at %v", seed, perHundred, *result.High)
		}
	}
}

func TestTooManyForfeitsWithholdEveryVerdict(t *testing.T) {
	plan := headsUpPlan()
	plan.UntilDecided = true
	plan.MaxForfeits = 1
	m := NewMatch(plan)
	for range 99 {
		m.Add(headsUp, dealOf(1000, 1000))
	}
	forfeited := dealOf(1000, 1000)
	forfeited[0].timedOut = seats(0).with(1)
	m.Add(headsUp, forfeited)
	m.Add(headsUp, forfeited)
	if r := m.Results(); r[0].Verdict != Ahead || r[1].Forfeits != 2 || !m.Decided() {
		t.Errorf("2 forfeits in 202 hands gave %s", r[0].Verdict)
	}
	m.Add(headsUp, forfeited)
	if r := m.Results(); r[0].Verdict != Withheld || r[1].Verdict != Withheld || m.Pairs()[0].Verdict != Withheld || m.Decided() {
		t.Errorf("3 forfeits in 204 hands gave %s and %s", r[0].Verdict, r[1].Verdict)
	}
}

// luckyDeal is worth 1 big blind a hand, plus some luck that one term overstates threefold.
func luckyDeal(r *rand.Rand) []Values {
	luck := noise(r, 1000)
	hands := dealOf(200+luck, 0)
	hands[0].setTerm(bettingTerm, &chips{float64(-3 * luck)}, 100)
	return hands
}

func TestWeightsComeFromEarlierDealsOnly(t *testing.T) {
	m := NewMatch(headsUpPlan())
	r := rand.New(rand.NewPCG(5, 6))
	for range refitDeals {
		m.Add(headsUp, luckyDeal(r))
	}
	if fitted, fixed := m.Estimate(0, Regression), m.Estimate(0, ControlVariate); fitted.BBPer100 != fixed.BBPer100 {
		t.Errorf("before the first fit the regression gives %v, and weights of 1 give %v", fitted.BBPer100, fixed.BBPer100)
	}
	for range 2000 {
		m.Add(headsUp, luckyDeal(r))
	}
	fitted := m.Estimate(0, Regression)
	if *fitted.Low > 100 || *fitted.High < 100 || fitted.Deviation > m.Estimate(0, Duplicate).Deviation/2 {
		t.Errorf("got %+v from %v to %v", fitted, *fitted.Low, *fitted.High)
	}
}

func TestAResumedSumGoesOnAsIfItHadNotStopped(t *testing.T) {
	plan := headsUpPlan()
	plan.LifeDeals = 50
	whole := NewMatch(plan)
	resumed := NewMatch(plan)
	r := rand.New(rand.NewPCG(7, 8))
	for deal := range 450 {
		if deal%110 == 0 {
			saved, err := resumed.Save()
			if err != nil {
				t.Fatal(err)
			}
			resumed, err = ResumeMatch(plan, saved)
			if err != nil {
				t.Fatal(err)
			}
		}
		hands := luckyDeal(r)
		whole.Add(headsUp, hands)
		resumed.Add(headsUp, hands)
	}
	if !reflect.DeepEqual(resumed.Results(), whole.Results()) || !reflect.DeepEqual(resumed.Pairs(), whole.Pairs()) {
		t.Errorf("got %+v, want %+v", resumed.Pairs(), whole.Pairs())
	}
}

func TestTheCurveStaysSmallAndEndsAtTheResult(t *testing.T) {
	m := NewMatch(headsUpPlan())
	for n := int64(1); n <= 5000; n++ {
		m.Add(headsUp, dealOf(n%7*100, -200))
		// Results is slow, so look where the curve starts, gets its interval and is halved, and now and then.
		nearHalving := n <= 810 && (n%200 >= 197 || n%200 <= 4)
		if n > 35 && !nearHalving && n%997 != 0 {
			continue
		}
		r := m.Results()[0]
		last := r.Curve[len(r.Curve)-1]
		if len(r.Curve) > 200 || len(r.Curve) < int(min(n, 100)) || last.Hands != 2*n || last.Won != float64(r.Net)/100 {
			t.Fatalf("after %d deals the curve has %d points, and ends at %+v", n, len(r.Curve), last)
		}
		if r.Low != nil && math.Abs(*last.Low-*r.Low*float64(2*n)/100) > 1e-6 {
			t.Fatalf("after %d deals the curve's interval starts at %v, and the result's at %v", n, *last.Low, *r.Low)
		}
	}
}

func TestSeatingsGiveEverybodyEverySeatAndBothSidesOfEachNeighbour(t *testing.T) {
	for n := 2; n <= room.MaxSeats; n++ {
		seatings := Seatings(n, "seed", 1)
		var held, ahead [room.MaxSeats][room.MaxSeats]int
		for _, seating := range seatings {
			for entrant, seat := range seating {
				held[entrant][seat]++
				ahead[entrant][slices.Index(seating, (seat+1)%n)]++
			}
		}
		for a := range n {
			for b := range n {
				if held[a][b] != Rotations(n)/n || ahead[a][b] != ahead[b][a] {
					t.Fatalf("%d entrants get %v", n, seatings)
				}
			}
		}
		if differs := !reflect.DeepEqual(seatings, Seatings(n, "seed", 2)); differs != SeatingsAreDrawn(n) {
			t.Errorf("for %d entrants the next round differs: %v", n, differs)
		}
	}
}

func TestDamagedValuesAreRefused(t *testing.T) {
	data := AppendValues(nil, luckyDeal(rand.New(rand.NewPCG(1, 1)))[0])
	for size := 1; size < len(data); size++ {
		if _, err := ParseValues(data[:size]); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%d bytes of %d gave %v", size, len(data), err)
		}
	}
}
