package train

import (
	"bytes"
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/poker/blueprint"
	"cardroom/room/cards"
)

func TestEquityOnTheRiverIsAsCountedOneByOne(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"Kh9h2d7c7s", "5h6h7c8d9s", "2h5h9hJhKh"} {
		board, _ := cards.Parse(text)
		holdings := holdingsBeside(board)
		describeOnRiver(holdings, board)
		for _, h := range holdings {
			var all, strong outcomes
			for _, other := range holdings {
				if cards.SetOf(h.cards[:]...)&cards.SetOf(other.cards[:]...) != 0 {
					continue
				}
				all.count(cmp.Compare(h.strength, other.strength))
				if other.isStrongStart() {
					strong.count(cmp.Compare(h.strength, other.strength))
				}
			}
			if want := riverFeatures(all, strong); h.features != want {
				t.Fatalf("%v on %s has %v, and should have %v", h.cards, text, h.features, want)
			}
		}
	}
}

func (o *outcomes) count(comparison int) {
	o.total++
	switch comparison {
	case 1:
		o.beaten++
	case 0:
		o.tied++
	}
}

func TestTheDistinctFlopsStandForAll(t *testing.T) {
	t.Parallel()
	boards := distinctBoards(3)
	var total float32
	for _, board := range boards {
		total += board.weight
	}
	if len(boards) != 1755 || total != 22100 {
		t.Errorf("%d flops stand for %v", len(boards), total)
	}
}

func TestClusteringFindsGroupsThatAreApart(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	var points []features
	for i := range 300 {
		points = append(points, features{float32(i%3) / 2, random.Float32() / 100})
	}
	var found []float64
	for _, centre := range cluster(points, 3, random) {
		found = append(found, math.Round(100*float64(centre[0])))
	}
	if slices.Sort(found); !slices.Equal(found, []float64{0, 50, 100}) {
		t.Errorf("the centres are at %v", found)
	}
}

func TestARunGoesOnFromItsCheckpointAndRefusesADamagedOne(t *testing.T) {
	t.Parallel()
	_, classes := blueprint.Classes(blueprint.River)
	run := startWith(blueprint.Buckets(strings.Repeat("\x01", classes)), 7)
	run.solver.Step()
	var saved bytes.Buffer
	if err := run.Save(&saved); err != nil {
		t.Fatal(err)
	}
	resumed, err := Load(bytes.NewReader(saved.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	run.solver.Step()
	resumed.solver.Step()
	if resumed.Seed() != 7 || !slices.Equal(run.solver.Regrets, resumed.solver.Regrets) {
		t.Error("the resumed Run learnt something else")
	}

	whole := saved.Bytes()
	whole[len(whole)-1000] ^= 1
	damaged := map[string][]byte{"a bit changed": whole, "cut short": whole[:5000], "empty": nil, "text": []byte("a checkpoint")}
	for name, data := range damaged {
		if _, err := Load(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
