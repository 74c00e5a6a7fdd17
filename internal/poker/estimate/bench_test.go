package estimate_test

import (
	"testing"

	"cardroom/internal/poker/calibrate"
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
)

// BenchmarkScore times one hand, beside the baseline of playing it on the engine.
func BenchmarkScore(b *testing.B) {
	agent := calibrate.BlackBox(calibrate.Outsider)
	solid := calibrate.House("solid")
	for name, players := range map[string][]calibrate.Player{
		"heads-up":  {agent, solid},
		"expert":    {agent, calibrate.House("expert")},
		"the house": {calibrate.House("caller"), solid},
		"six seats": {agent, solid, solid, solid, solid, solid},
	} {
		table := calibrate.NewTable("bench", players...)
		scorer := estimate.Scorer{Rules: table.Rules}
		hands := make([]*observation.Hand, 1000)
		for i := range hands {
			hands[i] = play(b, table, int64(i+1), 0)
		}
		b.Run(name+"/play", func(b *testing.B) {
			for i := int64(1); b.Loop(); i++ {
				play(b, table, i, 0)
			}
		})
		b.Run(name+"/score", func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if _, err := scorer.Score(hands[i%len(hands)], int64(i)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func play(t testing.TB, table calibrate.Table, deal int64, rotation int) *observation.Hand {
	hand, err := table.Hand(deal, rotation)
	if err != nil {
		t.Fatal(err)
	}
	return hand
}
