package tally_test

import (
	"fmt"
	"testing"

	"cardroom/internal/matchapi"
	"cardroom/internal/measure/tally"
	"cardroom/internal/poker/calibrate"
	"cardroom/internal/poker/house"
)

// BenchmarkReadASum is what a match's page costs a node besides its queries: the results
// with their curves, and the grids of starting hands. A short match is the baseline for a long one.
func BenchmarkReadASum(b *testing.B) {
	const seed = "bench"
	request := matchapi.DefaultRequest()
	request.Entrants = []matchapi.Entrant{{House: "solid"}, {House: "random"}}
	request.Hands = 1_000_000
	if err := request.Settle(); err != nil {
		b.Fatal(err)
	}
	m := &matchapi.Match{Declaration: request.Declaration, Method: matchapi.Method{HouseVersion: house.Version("solid", "random")}}
	sum := tally.New(m, seed)
	deals := scoredDeals(b, sum, m, calibrate.NewTable(seed, calibrate.House("solid"), calibrate.House("random")))
	for _, hands := range []int64{1000, 1_000_000} {
		for sum.Deals() < hands/2 {
			sum.Add(deals[sum.Deals()%int64(len(deals))])
		}
		saved, err := sum.Save()
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint("hands=", hands), func(b *testing.B) {
			for b.Loop() {
				resumed, err := tally.Resume(m, seed, saved)
				if err != nil {
					b.Fatal(err)
				}
				resumed.Results()
				resumed.StartingHands(0)
			}
			b.ReportMetric(float64(len(saved)), "stored-bytes")
		})
	}
}

// scoredDeals plays the match's first round.
func scoredDeals(b *testing.B, sum *tally.Tally, m *matchapi.Match, table calibrate.Table) [][]tally.Hand {
	schedule := matchapi.Schedule{Declaration: m.Declaration}
	deals := make([][]tally.Hand, m.RoomHands)
	for i := range deals {
		for _, r := range schedule.Round(0) {
			hand, err := table.Hand(int64(i+1), r.Rotation)
			if err != nil {
				b.Fatal(err)
			}
			for seat, agent := range m.Agents(r) {
				hand.Events[0].Seats[seat].Agent = agent
			}
			scored, err := sum.Score(r, hand)
			if err != nil {
				b.Fatal(err)
			}
			deals[i] = append(deals[i], scored)
		}
	}
	return deals
}
