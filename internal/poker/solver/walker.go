package solver

import "math/rand/v2"

// change is an amount to add to one entry of a table.
type change struct {
	at int32
	by float32
}

// walker plays one shard of a batch. It reads the Solver's tables, and notes what is to be added to them.
type walker struct {
	solver  *Solver
	random  *rand.Rand
	regrets []change
	played  []change

	deal    Deal
	learner int8     // the player who tries every action, while the other's are drawn
	_       [64]byte // keeps walkers on different cores out of one cache line
}

func (w *walker) playShard(s *Solver, shard int, learner int8) {
	w.solver = s
	w.learner = learner
	w.random = rand.New(rand.NewPCG(s.Seed, uint64(2*s.Batches+int64(learner))*shards+uint64(shard)))
	w.regrets = w.regrets[:0]
	w.played = w.played[:0]
	for range s.settings.ShardDeals {
		w.deal = s.settings.Deal(w.random)
		w.walk(0)
	}
}

// walk returns a sample of what the learner wins from a node on.
func (w *walker) walk(at int32) float32 {
	node := &w.solver.game.Nodes[at]
	if node.Player == Nobody {
		return node.payoff(&w.deal) * float32(1-2*w.learner)
	}
	start := w.solver.game.entries(node, w.deal.Buckets[node.Player][node.Round])
	regrets := w.solver.Regrets[start:][:node.Actions]
	var mix Mix
	mix.matchRegrets(regrets)
	if node.Player != w.learner {
		action := w.draw(&mix, len(regrets))
		w.played = append(w.played, change{at: start + action, by: 1})
		return w.walk(node.First + action)
	}

	var values Mix
	var value float32
	for action := range regrets {
		values[action] = w.walk(node.First + int32(action))
		value += mix[action] * values[action]
	}
	for action := range regrets {
		w.regrets = append(w.regrets, change{at: start + int32(action), by: values[action] - value})
	}
	return value
}

func (w *walker) draw(mix *Mix, actions int) int32 {
	left := w.random.Float32()
	for action := range actions - 1 {
		left -= mix[action]
		if left < 0 {
			return int32(action)
		}
	}
	return int32(actions - 1)
}

// matchRegrets takes each action in proportion to its positive regret, or all alike if none has any.
func (mix *Mix) matchRegrets(regrets []float32) {
	var total float32
	for action, regret := range regrets {
		mix[action] = max(regret, 0)
		total += mix[action]
	}
	if total == 0 {
		for action := range regrets {
			mix[action] = 1
			total++
		}
	}
	scale := 1 / total
	for action := range regrets {
		mix[action] *= scale
	}
}
