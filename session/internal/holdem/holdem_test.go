package holdem_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/session/internal/game"
	"cardroom/session/internal/holdem"
	"cardroom/session/record"
)

func setup(t *testing.T, seed string, styles ...string) game.Setup {
	config, _ := json.Marshal(map[string]any{"house": styles, "rounds": 25})
	rules, err := holdem.Game.Configure(config)
	if err != nil {
		t.Fatal(err)
	}
	return game.Setup{Game: holdem.Game, Rules: rules, Seed: seed}
}

func TestAnUncalledBetIsARefundAndAPotASettlement(t *testing.T) {
	for seed := range 40 { // until the house has a hand to fold
		s := setup(t, fmt.Sprint(seed), "solid")
		opened, _ := s.Open(50_000, 0)
		if opened.Sum() != -50 {
			continue // the Agent does not have the button
		}
		m, err := s.Act(opened.Position, attempt.Action{Type: "raise", To: 10_000}, 49_950, 49_950)
		if err != nil {
			t.Fatal(err)
		}
		if m.Settled[0].Net != 100 {
			continue
		}
		var got []any
		for _, e := range append(opened.Entries, m.Entries[:4]...) {
			got = append(got, e.Kind, e.Amount)
		}
		if fmt.Sprint(got) != "[wager -50 wager -9950 refund 9900 settlement 200 wager -100]" {
			t.Errorf("the entries are %v", got)
		}
		return
	}
	t.Fatal("the house never folded")
}

// The table's own count of each hand is held against the entries, at every size of
// table and from balances that run out.
func TestPointsFollowTheAgentsChips(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 1))
		styles := make([]string, 1+seed%5)
		for i := range styles {
			styles[i] = house.Styles()[rng.IntN(len(house.Styles()))]
		}
		s := setup(t, fmt.Sprint(seed), styles...)
		opening := 200 + rng.Int64N(30_000)
		m, err := s.Open(opening, 0)
		for balance := opening; err == nil; {
			balance += m.Sum()
			data, playable, _ := s.Observe(m.Position, balance)
			var o record.HoldemObservation
			var asInARoom observation.Observation
			err = json.Unmarshal(data, &o)
			if err == nil {
				err = json.Unmarshal(data, &asInARoom)
			}
			tables := append(o.Previous, o.HoldemTable) //nolint:gocritic // o is not used again
			for i, settled := range m.Settled {
				if tables[i].Hand != settled.Round || tables[i].Result.Net[0] != settled.Net {
					t.Fatalf("seed %d: %+v was settled as %+v", seed, tables[i], settled)
				}
			}
			if err != nil || balance < 0 || balance != opening+m.Net-m.Staked || playable != (m.Status == record.Active) {
				t.Fatalf("seed %d: %v at a balance of %d in %s", seed, err, balance, data)
			}
			if !playable {
				break
			}
			if o.Seats[0].Stack > balance || len(asInARoom.Legal) < 2 || *asInARoom.ToAct != asInARoom.Seat {
				t.Fatalf("seed %d: the Agent is offered %s", seed, data)
			}
			offer := o.Legal[rng.IntN(len(o.Legal))]
			m, err = s.Act(m.Position, attempt.Action{Type: offer.Type, To: offer.Min + rng.Int64N(offer.Max-offer.Min+1)}, balance, balance)
		}
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

// An Agent that always folds pays the same share of the blinds in Sessions of one
// hand as in a long one, because it starts in every position equally often.
func TestTheFirstButtonIsDrawnFromTheSeed(t *testing.T) {
	const seats, sessions = 6, 1200
	buttons := func(version string) (count [seats]int) {
		for seed := range sessions {
			s := setup(t, fmt.Sprint(seed), "caller", "caller", "caller", "caller", "caller")
			s.Rules.UseVersion(version)
			opened, err := s.Open(50_000, 0)
			if err != nil {
				t.Fatal(err)
			}
			var table record.HoldemTable
			if err := json.Unmarshal(opened.State, &table); err != nil {
				t.Fatal(err)
			}
			count[table.Button]++
			wantBlind := map[int]int64{5: 50, 4: 100}[table.Button]
			if opened.Staked != wantBlind {
				t.Fatalf("with the button at seat %d the Agent posts %d", table.Button, opened.Staked)
			}
		}
		return count
	}
	for seat, count := range buttons("2.1") {
		if count < 160 || count > 240 { // three standard deviations from 200
			t.Errorf("the button starts at seat %d in %d of %d Sessions", seat, count, sessions)
		}
	}
	if stored := buttons("1.1"); stored[0] != sessions {
		t.Errorf("in stored Sessions the button starts at each seat %v times", stored)
	}
}
