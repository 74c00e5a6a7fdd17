package estimate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"cardroom/internal/poker/estimate"
	"cardroom/room"
)

func headsUp(untilDecided bool) *estimate.Match {
	return estimate.NewMatch(estimate.Plan{
		Rules: room.DefaultRules(), Entrants: []string{"a", "b"}, UntilDecided: untilDecided,
		Estimators: []estimate.Estimator{estimate.Raw, estimate.Duplicate}, Headline: estimate.Duplicate,
	})
}

// deal has the first entrant win so many chips in each of its two seats.
func deal(first, second int64) []estimate.Outcomes {
	return []estimate.Outcomes{{{Net: first}, {Net: -first}}, {{Net: -second}, {Net: second}}}
}

func TestAnIntervalIsStudentsOverDeals(t *testing.T) {
	m := headsUp(false)
	for i := range int64(30) {
		if r := m.Results()[0]; r.Low != nil || r.HandsNeeded != nil || r.Verdict != estimate.NotYetKnown {
			t.Fatalf("%d deals gave %+v", i, r)
		}
		m.Add(deal(100+800*(i%2), -300)) // a deal is worth -1 or 3 big blinds a hand
	}
	a := m.Results()[0]
	b := m.Results()[1]
	margin := 100 * 2.04523 * math.Sqrt(4*30.0/29/30)
	if math.Abs(*a.Low-(100-margin)) > 0.01 || math.Abs(*a.High-(100+margin)) > 0.01 || a.Hands != 60 || a.Samples != 30 || a.Net != 6000 {
		t.Errorf("got %+v from %v to %v, want 100 ± %v", a, *a.Low, *a.High, margin)
	}
	if raw := a.Estimates[0]; math.Abs(raw.BBPer100-500) > 1e-9 || raw.Hands != 30 {
		t.Errorf("raw is %+v, want the first rotation's 500", raw)
	}
	if a.Verdict != estimate.Ahead || b.Verdict != estimate.Behind || *a.HandsNeeded != 0 || m.Decided() {
		t.Errorf("the verdicts are %s and %s", a.Verdict, b.Verdict)
	}
}

func TestHandsNeededIsWhenTheVerdictComes(t *testing.T) {
	for _, untilDecided := range []bool{false, true} {
		m := headsUp(untilDecided)
		forecast := int64(0)
		for n := int64(1); ; n++ {
			m.Add(deal(2100, -2000+8000*(n%2)-4000)) // 0.5 ± 20 big blinds a hand
			// Results is slow, so skip the deals at which any verdict would be too early. One that came then shows at the next look.
			if n%100 != 0 || float64(2*n) < 0.85*float64(forecast) {
				continue
			}
			r := m.Results()[0]
			if n == 100 {
				forecast = r.Hands + *r.HandsNeeded
			}
			if r.Verdict == estimate.Ahead {
				if ratio := float64(forecast) / float64(r.Hands); ratio < 0.95 || ratio > 1.15 || m.Decided() != untilDecided {
					t.Errorf("until decided %v: forecast %d hands, and took %d", untilDecided, forecast, r.Hands)
				}
				break
			}
		}
	}
}

func TestLookingAfterEveryDealRarelyNamesAFalseWinner(t *testing.T) {
	const matches, deals = 200, 1500
	for name, chips := range map[string]func(*rand.Rand) int64{
		"heavy tails": func(r *rand.Rand) int64 { return int64(max(-10000, min(10000, 300*r.NormFloat64()/r.NormFloat64()))) },
		"steals that a rare stack undoes": func(r *rand.Rand) int64 {
			if r.IntN(101) == 0 {
				return -10000
			}
			return 100
		},
	} {
		named := 0
		r := rand.New(rand.NewPCG(1, 2))
		for range matches {
			m := headsUp(true)
			for n := 0; n < deals && !m.Decided(); n++ {
				m.Add(deal(chips(r), chips(r)))
			}
			if m.Decided() {
				named++
			}
		}
		if named > matches/20 {
			t.Errorf("%s: %d of %d even matches had a winner", name, named, matches)
		}
	}
}

func TestTheCurveStaysSmallAndEndsAtTheResult(t *testing.T) {
	m := headsUp(false)
	for n := int64(1); n <= 5000; n++ {
		m.Add(deal(n%7*100, -200))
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
