package solver

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
)

// shards is the number of parts in a batch, and so the most cores that can share one.
const shards = 64

// Settings say how a game is solved.
type Settings struct {
	// Deal draws the cards of one hand. It is called from many goroutines.
	Deal func(*rand.Rand) Deal
	// ShardDeals is the size of each part of a batch. Larger batches wait less for one another, and learn later.
	ShardDeals int
}

// Tables are all that a Solver has learnt, so they are what a checkpoint keeps.
type Tables struct {
	Seed    uint64
	Batches int64
	Regrets []float32 // how much better each action would have done
	Played  []float64 // how often each action was chosen
}

// Solver improves both players' strategies by external sampling. Regrets are weighted by the
// number of their batch, and the average strategy by its square, so that early mistakes fade.
//
// All the deals of a batch are played against the same tables, and their changes are then added
// in a fixed order. The result therefore depends on the seed, and not on the number of cores.
type Solver struct {
	Tables
	game     *Game
	settings Settings
	walkers  [shards]walker
}

// New returns a Solver that has learnt nothing.
func New(game *Game, settings Settings, seed uint64) *Solver {
	tables := Tables{Seed: seed, Regrets: make([]float32, game.size), Played: make([]float64, game.size)}
	return &Solver{Tables: tables, game: game, settings: settings}
}

// Resume returns a Solver that goes on from earlier Tables.
func Resume(game *Game, settings Settings, tables Tables) (*Solver, error) {
	if len(tables.Regrets) != game.size || len(tables.Played) != game.size {
		return nil, fmt.Errorf("its tables have %d entries, and this game needs %d", len(tables.Regrets), game.size)
	}
	return &Solver{Tables: tables, game: game, settings: settings}, nil
}

// Deals is how many deals each player has learnt from.
func (s *Solver) Deals() int64 { return s.Batches * shards * int64(s.settings.ShardDeals) }

// Step lets each player in turn learn from one more batch of deals, on all cores.
func (s *Solver) Step() {
	s.Batches++
	for learner := range int8(2) {
		inParallel(shards, func(shard int) { s.walkers[shard].playShard(s, shard, learner) })
		s.addBatch()
	}
}

func (s *Solver) addBatch() {
	parts := runtime.GOMAXPROCS(0)
	partSize := int32(s.game.size/parts + 1)
	weight := float32(s.Batches)
	inParallel(parts, func(part int) {
		from := int32(part) * partSize
		for i := range s.walkers {
			addChanges(s.Regrets, s.walkers[i].regrets, weight, from, partSize)
			addChanges(s.Played, s.walkers[i].played, float64(weight)*float64(weight), from, partSize)
		}
	})
}

// addChanges applies those of the changes that fall in one part of a table.
func addChanges[F float32 | float64](table []F, changes []change, weight F, from, size int32) {
	for _, c := range changes {
		if c.at >= from && c.at-from < size {
			table[c.at] += weight * F(c.by)
		}
	}
}

func inParallel(jobs int, do func(job int)) {
	var taken atomic.Int32
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for {
				job := int(taken.Add(1)) - 1
				if job >= jobs {
					return
				}
				do(job)
			}
		})
	}
	workers.Wait()
}

// Average is the [Policy] that converges to an equilibrium. The latest strategy counts as one more
// visit, which decides the matter where a player's own earlier actions never take it.
func (s *Solver) Average(at int32, bucket uint8) Mix {
	node := &s.game.Nodes[at]
	start := s.game.entries(node, bucket)
	var latest Mix
	latest.matchRegrets(s.Regrets[start:][:node.Actions])
	visit := float64(s.Batches+1) * float64(s.Batches+1)
	played := s.Played[start:][:node.Actions]
	total := visit
	for _, weight := range played {
		total += weight
	}
	var mix Mix
	for action, weight := range played {
		mix[action] = float32((weight + visit*float64(latest[action])) / total)
	}
	return mix
}
