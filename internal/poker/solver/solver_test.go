package solver

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

// limitBetting is a point in Kuhn or Leduc poker. Both have antes of 1, and one size of bet in each round.
type limitBetting struct {
	bets      []float32 // by round
	maxRaises int

	wagered        [2]float32
	round, raises  int
	player         int8
	opened         bool
	over, showdown bool
}

func (b limitBetting) Node() Node {
	switch {
	case !b.over:
		return Node{Player: b.player, Round: uint8(b.round)}
	case b.showdown:
		return Node{Player: Nobody, Showdown: true, Stake: b.wagered[0]}
	}
	return Node{Player: Nobody, Stake: b.wagered[b.player] * float32(2*b.player-1)}
}

func (b limitBetting) Next() (next []limitBetting) {
	if b.raises > 0 {
		fold := b
		fold.over = true
		next = append(next, fold)
	}
	call := b
	call.wagered[b.player] = b.wagered[1-b.player]
	call.player = 1 - b.player
	call.opened = true
	if b.raises < b.maxRaises {
		raise := call
		raise.wagered[b.player] += b.bets[b.round]
		raise.raises++
		next = append(next, raise)
	}
	switch {
	case b.opened && b.round == len(b.bets)-1:
		call.over = true
		call.showdown = true
	case b.opened:
		call = limitBetting{bets: b.bets, maxRaises: b.maxRaises, wagered: call.wagered, round: b.round + 1}
	}
	return append(next, call)
}

// smallGame is a game with few enough deals to list. All are equally likely.
type smallGame struct {
	*Game
	deals []Deal
}

func kuhn() smallGame {
	var g smallGame
	g.Game, _ = Build(limitBetting{bets: []float32{1}, maxRaises: 1, wagered: [2]float32{1, 1}}, []int{3})
	for a := range uint8(3) {
		for b := range uint8(3) {
			if a != b {
				g.deals = append(g.deals, Deal{Buckets: [2][MaxRounds]uint8{{a}, {b}}, Showdown: float32(cmp.Compare(a, b))})
			}
		}
	}
	return g
}

func leduc() smallGame {
	var g smallGame
	g.Game, _ = Build(limitBetting{bets: []float32{2, 4}, maxRaises: 2, wagered: [2]float32{1, 1}}, []int{3, 9})
	strength := func(own, board uint8) uint8 {
		if own == board {
			return 3
		}
		return own
	}
	for three := range uint8(6 * 6 * 6) {
		first := three % 6
		second := three / 6 % 6
		shared := three / 36
		if first == second || first == shared || second == shared {
			continue
		}
		a := first / 2
		b := second / 2
		board := shared / 2
		g.deals = append(g.deals, Deal{
			Buckets:  [2][MaxRounds]uint8{{a, 3*a + board}, {b, 3*b + board}},
			Showdown: float32(cmp.Compare(strength(a, board), strength(b, board))),
		})
	}
	return g
}

func (g smallGame) settings() Settings {
	deal := func(random *rand.Rand) Deal { return g.deals[random.IntN(len(g.deals))] }
	return Settings{Deal: deal, ShardDeals: 4}
}

func (g smallGame) valueOf(policy Policy) (value float64) {
	for i := range g.deals {
		value += float64(g.Value(&g.deals[i], [2]Policy{policy, policy})) / float64(len(g.deals))
	}
	return value
}

// bestResponse gives what a player can win from each deal at a node, times the chance that the policy lets it get there.
func (g smallGame) bestResponse(player int8, policy Policy, at int32, chances []float64) []float64 {
	node := &g.Nodes[at]
	won := make([]float64, len(g.deals))
	if node.Player == Nobody {
		for i := range g.deals {
			won[i] = chances[i] * float64(node.payoff(&g.deals[i])) * float64(1-2*player)
		}
		return won
	}
	best := slices.Repeat([]float64{math.Inf(-1)}, 9)
	for action := range int32(node.Actions) {
		if node.Player != player {
			after := slices.Clone(chances)
			for i, deal := range g.deals {
				after[i] *= float64(policy(at, deal.Buckets[node.Player][node.Round])[action])
			}
			for i, value := range g.bestResponse(player, policy, node.First+action, after) {
				won[i] += value
			}
			continue
		}
		values := g.bestResponse(player, policy, node.First+action, chances)
		totals := make([]float64, len(best))
		for i, deal := range g.deals {
			totals[deal.Buckets[player][node.Round]] += values[i]
		}
		for i, deal := range g.deals {
			if bucket := deal.Buckets[player][node.Round]; totals[bucket] >= best[bucket] {
				best[bucket] = totals[bucket]
				won[i] = values[i]
			}
		}
	}
	return won
}

// exploitability is what a best response wins from a policy, on average over the two seats.
func (g smallGame) exploitability(policy Policy) (total float64) {
	chances := slices.Repeat([]float64{1 / float64(len(g.deals))}, len(g.deals))
	for player := range int8(2) {
		for _, won := range g.bestResponse(player, policy, 0, chances) {
			total += won / 2
		}
	}
	return total
}

func TestItSolvesKuhnAndLeducPoker(t *testing.T) {
	t.Parallel()
	// The values, and what playing at random loses, are those in OpenSpiel's tests.
	for name, c := range map[string]struct {
		game                     smallGame
		value, atRandom, closest float64
	}{
		"Kuhn":  {kuhn(), -1.0 / 18, 0.458333, 0.004},
		"Leduc": {leduc(), -0.085606424, 2.373611, 0.05},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := New(c.game.Game, c.game.settings(), 1)
			before := c.game.exploitability(s.Average)
			if math.Abs(before-c.atRandom) > 1e-5 {
				t.Errorf("playing at random can be exploited for %f, and should be for %f", before, c.atRandom)
			}
			for _, batches := range []int64{20, 200, 2000} {
				for s.Batches < batches {
					s.Step()
				}
				now := c.game.exploitability(s.Average)
				t.Logf("after %d deals: value %.5f, exploitability %.5f", s.Deals(), c.game.valueOf(s.Average), now)
				if now < 0 || now > before/2 {
					t.Errorf("the exploitability went from %f to %f", before, now)
				}
				before = now
			}
			if value := c.game.valueOf(s.Average); before > c.closest || math.Abs(value-c.value) > c.closest/20 {
				t.Errorf("the value is %f, and should be %f; the exploitability is %f", value, c.value, before)
			}
		})
	}
}

func TestTheResultDependsOnTheSeedAlone(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	game := leduc()
	solve := func(seed uint64, cores int) []float64 {
		runtime.GOMAXPROCS(cores)
		s := New(game.Game, game.settings(), seed)
		for range 10 {
			s.Step()
		}
		return s.Played
	}
	if !slices.Equal(solve(1, 1), solve(1, 5)) {
		t.Error("five cores learnt something other than one did")
	}
	if slices.Equal(solve(1, 2), solve(2, 2)) {
		t.Error("two seeds learnt the same")
	}
}
