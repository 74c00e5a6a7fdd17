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
	"cardroom/room/cards"
)

// edges holds what one player wins from another, in big blinds a hand. A copy has its original's name and an apostrophe.
type edges map[[2]string]float64

func (e edges) of(a, b string) float64 {
	a = strings.TrimRight(a, "'")
	b = strings.TrimRight(b, "'")
	return e[[2]string{a, b}] - e[[2]string{b, a}]
}

// unevenField cannot be fitted by ratings: mine does far better against the fish than the shark does.
var unevenField = edges{{"shark", "mine"}: 3, {"shark", "fish"}: 2, {"mine", "fish"}: 4}

var circularField = edges{{"rock", "scissors"}: 3, {"scissors", "paper"}: 2, {"paper", "rock"}: 1}

func ratingOf(s Standings, name string) Rating {
	return s.Ratings[slices.IndexFunc(s.Ratings, func(r Rating) bool { return r.Name == name })]
}

func namesOf(s Standings) []string {
	var names []string
	for _, r := range s.Ratings {
		names = append(names, r.Name)
	}
	return names
}

// playRoundRobin gives every pair the same luck in a deal, as sharing the cards does.
func playRoundRobin(sum *RoundRobin, field edges, r *rand.Rand, deals int) {
	names := sum.plan.Entrants
	for range deals {
		luck := noise(r, 600)
		var hands []Values
		for _, pair := range RoundRobinPairs(len(names)) {
			edge := field.of(names[pair[0]], names[pair[1]])
			won := int64(100 * edge)
			if edge != 0 {
				won += luck * int64(math.Copysign(1, edge))
			}
			hands = append(hands, dealOf(won+300, won-300)...)
		}
		sum.Add(hands)
	}
}

func roundRobinOf(names ...string) *RoundRobin {
	return NewRoundRobin(Plan{Rules: room.DefaultRules(), Entrants: names, Headline: Regression})
}

func TestARoundRobinRatesByTheMeanOfThePairs(t *testing.T) {
	t.Parallel()
	sum := roundRobinOf("fish", "mine", "mine'", "shark")
	r := rand.New(rand.NewPCG(1, 1))
	playRoundRobin(sum, unevenField, r, MinSamples-1)
	if early := sum.Standings().Ratings[0]; early.Place != nil || early.Low != nil || !strings.Contains(early.Unrated, "60 hands") {
		t.Errorf("too few deals gave %+v", early)
	}
	playRoundRobin(sum, unevenField, r, 3000)
	s := sum.Standings()
	if got := namesOf(s); !slices.Equal(got, []string{"shark", "mine", "mine'", "fish"}) {
		t.Fatalf("the order is %v", got)
	}
	for i, want := range []float64{200, 25, 25, -250} {
		if got := s.Ratings[i]; *got.Low > want || *got.High < want || *got.High-*got.Low > 40 || *got.Place != i+1 || got.Played != 6*3029 {
			t.Errorf("%+v is from %v to %v, want %v", got, *got.Low, *got.High, want)
		}
	}
	if !slices.Equal(s.Ratings[1].LevelWith, []string{"mine'"}) || len(s.Ratings[0].LevelWith) > 0 || len(s.Circles) > 0 {
		t.Errorf("mine is level with %v, the shark with %v, and the circles are %v", s.Ratings[1].LevelWith, s.Ratings[0].LevelWith, s.Circles)
	}
	p := s.Pairs[2]
	if p.A != "shark" || p.B != "fish" || p.Verdict != Ahead || *p.Low > 200 || *p.High < 200 || math.Abs(*p.Departure+250) > 15 {
		t.Errorf("the third pair is %+v, with a departure of %v", p, *p.Departure)
	}
}

func TestARoundRobinsIntervalsAllowForSharedCards(t *testing.T) {
	t.Parallel()
	const runs = 150
	r := rand.New(rand.NewPCG(2, 2))
	covered := 0
	for range runs {
		sum := roundRobinOf("shark", "mine", "mine'", "fish")
		playRoundRobin(sum, unevenField, r, 60)
		if shark := ratingOf(sum.Standings(), "shark"); *shark.Low < 200 && 200 < *shark.High {
			covered++
		}
	}
	if covered < runs*90/100 || covered > runs*99/100 {
		t.Errorf("%d of %d intervals held the truth", covered, runs)
	}
}

func TestARoundRobinFindsACircleAndResumes(t *testing.T) {
	t.Parallel()
	sum := roundRobinOf("paper", "rock", "scissors")
	playRoundRobin(sum, circularField, rand.New(rand.NewPCG(3, 3)), 500)
	saved, err := sum.Save()
	if err != nil {
		t.Fatal(err)
	}
	resumed, err := ResumeRoundRobin(sum.plan, saved)
	if err != nil {
		t.Fatal(err)
	}
	for _, each := range []*RoundRobin{sum, resumed} {
		playRoundRobin(each, circularField, rand.New(rand.NewPCG(4, 4)), 500)
	}
	if got := sum.Standings().Circles; !reflect.DeepEqual(got, [][]string{{"rock", "scissors", "paper"}}) {
		t.Errorf("the circles are %v", got)
	}
	if !reflect.DeepEqual(sum.Standings(), resumed.Standings()) {
		t.Error("the resumed sum has other standings")
	}
}

func TestForfeitsLeaveARoundRobinUnrated(t *testing.T) {
	t.Parallel()
	sum := roundRobinOf("a", "b")
	for range 100 {
		deal := dealOf(-50, -100)
		deal[0].timedOut = deal[0].timedOut.with(0)
		sum.Add(deal)
	}
	s := sum.Standings()
	if a := s.Ratings[0]; a.Place != nil || a.Low != nil || a.Forfeits != 100 || s.Pairs[0].Verdict != Withheld {
		t.Errorf("got %+v", s)
	}
}

// freshTable plays made-up hands of a hosted league, in which the button is worth a big blind.
type freshTable struct {
	FreshLeague
	field  edges
	random *rand.Rand
}

func newFreshTable(field edges, seed uint64, names ...string) *freshTable {
	f := &freshTable{field: field, random: rand.New(rand.NewPCG(seed, seed))}
	f.FreshLeague = FreshLeague{Rules: room.DefaultRules(), Pairs: map[[2]int]*FreshPair{}, MinHands: 100, MaxForfeits: 5}
	for _, name := range names {
		f.Entrants = append(f.Entrants, FreshEntrant{Name: name, Version: 1})
	}
	return f
}

func (f *freshTable) pair(a, b int) *FreshPair {
	if f.Pairs[[2]int{a, b}] == nil {
		f.Pairs[[2]int{a, b}] = &FreshPair{Wagered: 20}
	}
	return f.Pairs[[2]int{a, b}]
}

// hand returns what a, who must come before b, has won.
func (f *freshTable) hand(a, b, button int) float64 {
	won := f.field.of(f.Entrants[a].Name, f.Entrants[b].Name) + float64(1-2*button) + 5*f.random.NormFloat64()
	p := f.pair(a, b)
	p.add(button, won, [2]bool{})
	for side := range p.Conduct {
		p.Conduct[side].include(Conduct{Attempts: 1, Accepted: 1, Seconds: 0.01})
	}
	return won
}

func (f *freshTable) play(a, b, hands int) {
	for i := range hands {
		f.hand(a, b, i%2)
	}
}

func TestNoTrickBeatsAnHonestCopy(t *testing.T) {
	t.Parallel()
	const trickster, honest, shark, fish = 0, 1, 2, 3
	const hands = 2000
	tricks := map[string]struct {
		play    func(f *freshTable, opponent int)
		unrated string
	}{
		"away when the shark is there": {unrated: "0 of the 500 hands that it needs with shark", play: func(f *freshTable, opponent int) {
			f.Entrants[trickster].Away = 1
			if opponent != shark {
				f.play(trickster, opponent, 2*hands)
			}
		}},
		"away after a start": {unrated: "200 of the 500 hands", play: func(f *freshTable, opponent int) { f.play(trickster, opponent, 200) }},
		"mostly plays the fish": {play: func(f *freshTable, opponent int) {
			f.play(trickster, opponent, map[int]int{honest: hands / 2, shark: hands / 2, fish: 5 * hands}[opponent])
		}},
		"leaves before the big blind": {play: func(f *freshTable, opponent int) {
			for i := range 2 * hands {
				f.hand(trickster, opponent, i%4/3)
			}
		}},
		"leaves a table at which it is losing": {play: func(f *freshTable, opponent int) {
			for first := 0; f.pair(trickster, opponent).hands() < hands; first++ {
				var won float64
				for i := 0; i < 100 && won >= 0; i++ {
					won += f.hand(trickster, opponent, (first+i)%2)
				}
			}
		}},
		"times out as often as it may": {play: func(f *freshTable, opponent int) {
			f.play(trickster, opponent, hands)
			for i := 0; opponent == shark && i < hands/20; i++ {
				f.pair(trickster, shark).add(i%2, -0.75, [2]bool{true, false})
			}
		}},
		"refuses the shark's tables": {unrated: "forfeited 20 of 20 hands with shark", play: func(f *freshTable, opponent int) {
			for i := 0; opponent == shark && i < 20; i++ {
				f.pair(trickster, shark).add(i%2, -0.75, [2]bool{true, false})
			}
			if opponent != shark {
				f.play(trickster, opponent, 2*hands)
			}
		}},
		"stalls against the shark": {unrated: "far more slowly with shark", play: func(f *freshTable, opponent int) {
			if opponent != shark {
				f.play(trickster, opponent, 2*hands)
				return
			}
			f.play(trickster, shark, 120)
			f.pair(trickster, shark).Conduct[0].Seconds = 120 * 29
		}},
	}
	for name, trick := range tricks {
		runs := uint64(20)
		if trick.unrated != "" {
			runs = 1
		}
		var gain float64
		for seed := range runs {
			f := newFreshTable(unevenField, seed, "mine'", "mine", "shark", "fish")
			f.play(honest, shark, hands)
			f.play(honest, fish, hands)
			f.play(shark, fish, hands)
			for opponent := honest; opponent <= fish; opponent++ {
				trick.play(f, opponent)
			}
			s := f.Standings()
			own := ratingOf(s, "mine'")
			if !strings.Contains(own.Unrated, trick.unrated) || (own.Low == nil) != (trick.unrated != "") || *ratingOf(s, "shark").Place != 1 {
				t.Fatalf("%s: the standings are %+v", name, s.Ratings)
			}
			gain += (own.BBPer100 - ratingOf(s, "mine").BBPer100) / float64(runs)
		}
		// The mean gain has a standard error of about 2.
		if trick.unrated == "" && gain > 5 {
			t.Errorf("%s: it gains %.1f bb/100", name, gain)
		}
	}
}

func TestAForfeitIsNeverWorthMoreThanAHandThatWasPlayedOut(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		usual, forfeited float64
		timedOut         [2]bool
		want             float64
	}{
		{usual: -3, forfeited: -1, timedOut: [2]bool{true, false}, want: -3},
		{usual: 3, forfeited: -1, timedOut: [2]bool{true, false}, want: 1},
		{usual: 3, forfeited: 1, timedOut: [2]bool{false, true}, want: 3},
		{usual: -3, forfeited: 1, timedOut: [2]bool{false, true}, want: -1},
	} {
		var played, forfeited FreshPair
		played.add(0, c.usual, [2]bool{})
		forfeited.add(0, c.forfeited, c.timedOut)
		played.Include(&forfeited)
		if got := played.Buttons[0].mean(); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAFreshIntervalHoldsWhoeverChoosesWhenToLook(t *testing.T) {
	t.Parallel()
	const runs = 100
	missed := 0
	for seed := range uint64(runs) {
		f := newFreshTable(unevenField, seed, "mine", "shark", "fish")
		for range 20 {
			for _, pair := range RoundRobinPairs(3) {
				f.play(pair[0], pair[1], 100)
			}
			if mine := ratingOf(f.Standings(), "mine"); *mine.Low > 100.0/3 || *mine.High < 100.0/3 {
				missed++
				break
			}
		}
	}
	if missed > 5 {
		t.Errorf("in %d of %d leagues, some look missed the truth", missed, runs)
	}
}

func TestANewVersionIsRatedAfreshAndTheOldOneStaysListed(t *testing.T) {
	t.Parallel()
	f := newFreshTable(circularField, 1, "rock", "paper", "scissors", "rock'")
	for _, pair := range RoundRobinPairs(3) {
		f.play(pair[0], pair[1], 2000)
	}
	if s := f.Standings(); len(s.Circles) != 1 || ratingOf(s, "rock'").Place != nil {
		t.Errorf("got %+v", s)
	}
	f.Entrants[0].Replaced = true
	f.Entrants[3].Version = 2
	s := f.Standings()
	if got := namesOf(s); !slices.Equal(got, []string{"scissors", "paper", "rock", "rock'"}) || s.Ratings[2].Place != nil {
		t.Fatalf("the standings are %+v", s.Ratings)
	}
	if old := s.Ratings[2]; old.Played != 4000 || math.Abs(old.BBPer100-200.0/3) > 15 || s.Ratings[3].Played != 0 {
		t.Errorf("the versions are %+v", s.Ratings[2:])
	}

	// Paper, which beats it, has gone home.
	f.play(2, 3, 4000)
	if s := f.Standings(); ratingOf(s, "rock'").Place != nil || ratingOf(s, "paper").Place == nil {
		t.Errorf("the new version has displaced an opponent that it never met: %+v", s.Ratings)
	}
}

func TestAFreshPairReadsNoHiddenCard(t *testing.T) {
	t.Parallel()
	hand := &observation.Hand{Events: []observation.Event{
		{Type: room.HandStarted, Button: new(1)}, {Type: room.HandEnded},
	}}
	ended := &hand.Events[1]
	ended.Results = slices.Grow(ended.Results, 2)[:2]
	ended.Results[0].Net = 50
	ended.Results[1].Seat = 1
	ended.Results[1].Net = -50
	hand.Hole = []observation.Shown{{Seat: room.MaxSeats, Cards: []cards.Card{0, 1}}} // Reading this would panic.
	var p FreshPair
	if err := p.Add(hand, 1, room.DefaultRules()); err != nil || p.Buttons[0].All != (total{Hands: 1, Won: -0.5}) {
		t.Errorf("got %+v and %v", p, err)
	}
}
