package pages_test

import (
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/poker/playout"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// What the modules work out for themselves is held to the server's own answers.
func TestModules(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	b := newBrowser(t)
	b.open(node.URL)
	checkHandNames(b)
	checkStatesAndPots(b)
	checkQuoting(b)
}

func checkHandNames(b *browser) {
	var hands [][]cards.Card
	for n := range int64(5000) {
		deck := cards.Deck(cards.Derive("names", n))
		// Leaving out the middle ranks makes the rare hands common, and keeps the wheel.
		short := slices.DeleteFunc(deck[:], func(c cards.Card) bool { return n%2 == 0 && c.Rank() > 4 && c.Rank() < 12 })
		hands = append(hands, short[:7])
	}
	names := eval[[]string](b, `import("/static/pages/cards.js").then((m) => %s.map(m.handName))`, hands)
	met := map[cards.Category]bool{}
	for i, hand := range hands {
		want := cards.SetOf(hand...).Strength().Category()
		met[want] = true
		if !strings.HasPrefix(names[i], want.String()+",") {
			b.t.Fatalf("%v is named %q, want %s", hand, names[i], want)
		}
	}
	if len(met) != 9 {
		b.t.Errorf("only %d kinds of hand were tried", len(met))
	}
}

// shown is what the felt draws from, after an event.
type shown struct {
	Pot   int64              `json:"pot"`
	ToAct *int               `json:"to_act"`
	Seats []observation.Seat `json:"seats"`
	Pots  []int64            `json:"pots"`
}

func checkStatesAndPots(b *browser) {
	rules := room.Rules{Seats: 6, MinPlayers: 2, SmallBlind: 5, BigBlind: 10, Ante: 1, Stack: 1000, Stacks: room.Carry}
	events := unevenHands(b.t, rules)
	states := eval[[]shown](b, `import("/static/pages/state.js").then(({TableState}) => {
		const state = new TableState(%s);
		return %s.map((event) => {
			state.apply(event);
			return structuredClone({pot: state.pot, to_act: state.toAct, seats: [...state.seats.values()], pots: state.pots()});
		});
	})`, rules, events)

	view := observation.NewView(rules, true)
	sidePots := 0
	for i, got := range states {
		view.Apply(&events[i])
		o := view.Observe(observation.Private{})
		want := shown{Pot: o.Pot, ToAct: o.ToAct, Seats: o.Seats, Pots: got.Pots}
		if !reflect.DeepEqual(got, want) {
			event, _ := json.Marshal(events[i])
			b.t.Fatalf("after %s the page has\n%+v, want\n%+v", event, got, want)
		}
		if events[i].Type != holdem.PotAwarded || events[i-1].Type != holdem.BoardDealt {
			continue
		}
		var awarded []int64
		for j := i; events[j].Type == holdem.PotAwarded; j++ {
			awarded = append(awarded, make([]int64, *events[j].Pot+1-len(awarded))...)
			awarded[*events[j].Pot] += events[j].Amount
		}
		sidePots += len(awarded) - 1
		if !slices.Equal(states[i-1].Pots, awarded) {
			b.t.Fatalf("hand %d shows the pots %v, and the engine awards %v", events[i].Hand, states[i-1].Pots, awarded)
		}
	}
	if sidePots < 50 {
		b.t.Errorf("only %d side pots were tried", sidePots)
	}
}

// unevenHands plays wild hands from uneven stacks.
func unevenHands(t *testing.T, rules room.Rules) (events []observation.Event) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range int64(100) {
		seats := make([]room.Seat, rules.Seats)
		for i := range seats {
			seats[i] = room.Seat{Name: string(rune('a' + i)), Stack: 2 + random.Int64N(300)}
		}
		deal := room.CardsFrom(cards.Derive("pots", n))
		hand, dealt := playout.Deal(rules, room.Opening{Hand: n + 1, Seats: seats, Cards: deal})
		events = observation.AppendEvents(events, &dealt)
		for !hand.Over() {
			choices := observation.Choices(hand.Legal())
			choice := choices[max(random.IntN(len(choices)), random.IntN(2))]
			played, err := hand.Act(holdem.Action{Type: choice.Type, To: choice.Min + random.Int64N(choice.Max-choice.Min+1)})
			if err != nil {
				t.Fatal(err)
			}
			events = observation.AppendEvents(events, &played)
		}
	}
	return events
}

func checkQuoting(b *browser) {
	words := []string{
		"plain", "", "two words", "it's", `"$HOME"`, "$(echo no)", "`echo no`", "a;b&c|d", "*", "~", "http://[::1]:80", "a\nb", "🃏",
	}
	line := eval[string](b, `import("/static/pages/commands.js").then((m) => %s.map(m.quote).join(" "))`, words)
	out, err := exec.CommandContext(b.t.Context(), testenv.Program(b.t, "sh"), "-c", `printf '%s\0' `+line).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) {
		b.t.Errorf("a shell reads %s as %q (%v), want %q", line, got, err, words)
	}
}
