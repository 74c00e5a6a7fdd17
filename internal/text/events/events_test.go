package events

import (
	"strings"
	"testing"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

func TestAHandReadsLikeAHandHistory(t *testing.T) {
	rules := room.DefaultRules()
	rules.Hands = 1
	table := room.New(rules)
	var out strings.Builder
	n := New(&out)
	for _, c := range []room.Command{
		{Verb: room.Sit, Seat: 0, Name: "ada"},
		{Verb: room.Sit, Seat: 3, Name: "bo"},
		{Verb: room.Deal},
		{Verb: room.Act, Seat: 0, Action: holdem.Action{Type: holdem.Raise, To: 300}},
		{Verb: room.Act, Seat: 3, Action: holdem.Action{Type: holdem.Call}},
		{Verb: room.Act, Seat: 3, Action: holdem.Action{Type: holdem.Raise, To: 200}},
		{Verb: room.Act, Seat: 0, Action: holdem.Action{Type: holdem.Raise, To: 9700}},
		{Verb: room.TimeOut, Seat: 3},
	} {
		tr, err := table.Apply(c)
		if err != nil {
			t.Fatal(err)
		}
		n.Tell(nil, observation.AppendEvents(nil, &tr))
	}
	deal := room.CardsFrom(cards.Seed{})
	board := deal.Board()
	want := `ada sits down in seat 0.
bo sits down in seat 3.

Hand 1  button: ada
    ada posts 50
    bo posts 100
    ada raises to 300
    bo calls 200
  Flop   ` + board[0].String() + " " + board[1].String() + " " + board[2].String() + `  pot 600
    bo bets 200
    ada raises to 9700 and is all in
    bo folds (timed out)
    ada takes back 9500
    ada wins 1000

The Room is over: hands played.
`
	if out.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", &out, want)
	}
}

func TestUsersTextCannotActOnTheTerminal(t *testing.T) {
	const hostile = "é\x1b[2J\u009b1m\r\n\a\u202e\u2028"
	var out strings.Builder
	New(&out).Tell(
		&observation.Room{
			Code: hostile, Config: observation.Config{Name: hostile},
			Seats: []observation.PublicSeat{{Seat: observation.Seat{Agent: hostile}}},
		},
		[]observation.Event{
			{Type: room.SeatTaken, Seat: new(1), Agent: hostile},
			{Type: room.HandStarted, Button: new(0), Seats: []observation.Standing{{Agent: hostile}}},
			{Type: holdem.BlindPosted, Seat: new(0)},
			{Type: room.RoomFinished, Reason: hostile},
		})
	if text := out.String(); strings.ContainsAny(text, "\x1b\u009b\r\a\u202e\u2028") || strings.Count(text, "é") != 7 {
		t.Errorf("got %q", text)
	}
}
