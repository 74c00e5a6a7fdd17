package matchapi_test

import (
	"testing"

	"cardroom/internal/matchapi"
)

func TestShortenRooms(t *testing.T) {
	for _, c := range []struct {
		hands, processHands int64
		tables              int
		want                int64
	}{
		{hands: 100, processHands: 500, tables: 1, want: 500},
		{hands: 20_000, processHands: 500, tables: 2, want: 250},
		{hands: 2000, processHands: 500, tables: 64, want: 10},
		{hands: 20_000, processHands: 500, tables: 64, want: 25},
		{hands: 20_000, processHands: 5000, tables: 64, want: 100},
		{hands: 100, processHands: 500, tables: 64, want: 1},
		{hands: 100, processHands: 500, tables: 2, want: 25},
		{hands: 20_000, processHands: 499, tables: 8, want: 1},
		{hands: 1_000_000, processHands: 500, tables: 64, want: 50}, // shorter Rooms would be too many
	} {
		r := matchapi.DefaultRequest()
		r.Entrants = []matchapi.Entrant{{Name: "a"}, {Name: "b"}}
		r.Hands = c.hands
		r.ProcessHands = c.processHands
		if err := r.Settle(); err != nil {
			t.Fatal(err)
		}
		r.ShortenRooms(c.tables)
		if err := r.Validate(); err != nil || r.RoomHands != c.want {
			t.Errorf("%+v: got Rooms of %d hands (%v)", c, r.RoomHands, err)
		}
	}
}
