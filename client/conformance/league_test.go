package conformance

import (
	"net/http"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/observation"
)

func TestALeagueIsPlayedUntilItCloses(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		var league matchapi.League
		tb.call(http.MethodPost, "/v1/leagues", object{"house": []string{"caller"}, "turn_ms": testTimeout.Milliseconds()}, &league)
		path := "/v1/leagues/" + league.Code
		order := object{"call": "all", "options": object{"league": league.Code}}
		tb.puppet(order).fails(problem.Forbidden, "has not entered")

		// The Agent has a turn waiting in another Room too, which it must not be asked about.
		tb.open(object{})
		tb.call(http.MethodPost, "/v1/rooms/"+tb.code+"/seats", object{"agent": tb.agent}, nil)
		tb.call(http.MethodPost, path+"/entries", object{"agent": tb.agent, "tables": 1}, nil)
		p := tb.puppet(order)
		first := p.turn()
		tb.call(http.MethodDelete, path, nil, nil)
		p.answer(first.checkOrCall())
		p.playOut()

		for _, o := range reported[turn](p, "turn") {
			if o.Room == tb.code {
				t.Fatal("it was asked about a Room outside the league")
			}
		}
		var table observation.Room
		tb.call(http.MethodGet, "/v1/rooms/"+first.Room, nil, &table)
		tb.call(http.MethodGet, path, nil, &league)
		if table.League != league.Code || league.Status != matchapi.LeagueClosed || league.Hands == 0 || league.Hands != table.Hand {
			t.Errorf("it played %d hands in league %q, and returned when the league was %s with %d",
				table.Hand, table.League, league.Status, league.Hands)
		}
	})
}
