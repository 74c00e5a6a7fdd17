package blueprint

import (
	"math"
	"strings"
	"sync"
	"testing"

	"cardroom/internal/poker/solver"
	"cardroom/room/cards"
)

// scripted always folds to the second size of opening raise, and always calls any other bet.
// Where there is nothing to call, it checks after the first size, and goes all in after the second.
var scripted = sync.OnceValue(func() *Strategy {
	t := theTree()
	largeOpen := t.Nodes[0].First + 3
	_, classes := Classes(River)
	strategy, err := Open(Encode(Buckets(strings.Repeat("\x00", classes)), func(node int32, bucket uint8) (mix solver.Mix) {
		state := t.states[node]
		switch facing := state.wagered[0] != state.wagered[1]; {
		case node == largeOpen && bucket != aces:
			mix[0] = 1
		case facing:
			mix[1] = 1
		case state.wagered[0] == t.states[largeOpen].wagered[0]:
			mix[t.Nodes[node].Actions-1] = 1
		default:
			mix[0] = 1
		}
		return mix
	}))
	if err != nil {
		panic(err)
	}
	return strategy
})

const aces = 13*12 + 12

func TestARaiseIsReadAsTheSizesOnEitherSide(t *testing.T) {
	t.Parallel()
	near := func(what string, got, want float64) {
		if math.Abs(got-want) > 0.01 {
			t.Errorf("%s: %.3f, and should be %.3f", what, got, want)
		}
	}
	dealt, _ := cards.Parse("7c2d AsAh KcQd3h")
	junk := [2]cards.Card(dealt)
	for size, folds := range map[float64]float64{0.5: 0, 0.6: 0, 1: 1 - 0.5*1.6/(0.9*2), 1.5: 1} {
		hand := scripted().NewHand(false, nil)
		hand.Raise(size)
		near("folding", hand.Advise(junk).Fold, folds)
	}

	// Junk that called must have taken the raise for the small one, and aces may have taken it for either.
	hand := scripted().NewHand(false, dealt[4:])
	hand.Raise(1)
	hand.Call()
	near("junk's check", hand.Advise(junk).Call, 1)
	near("the aces' check", hand.Advise([2]cards.Card(dealt[2:])).Call, 0.5*1.6/(0.9*2))

	hand = scripted().NewHand(false, nil)
	hand.Raise(100)
	near("what is left open by a bet of twice the stack", hand.Advise(junk).Open, 0.5)
	hand.Call()
	if !hand.Lost() {
		t.Error("the simplified game goes on after an all-in")
	}
}

func TestADamagedStrategyIsRefused(t *testing.T) {
	t.Parallel()
	body := string(scripted().buckets) + scripted().odds
	for data, want := range map[string]string{"short": "this has 5", "x" + body[1:] + checksum(body): "damaged"} {
		if _, err := Open(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
