package acpc

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// table is a real table, with the view that its seats are sent.
type table struct {
	*room.Table
	t    testing.TB
	game game
	view *observation.View
}

// newTable seats the players in the first seats, and deals. Seat 0 has the button.
func newTable(t testing.TB, seats, players int) *table {
	rules := room.DefaultRules()
	rules.Seats = seats
	tb := &table{Table: room.New(rules), t: t, view: observation.NewView(rules, true)}
	tb.game = game{players: seats, smallBlind: rules.SmallBlind, bigBlind: rules.BigBlind, stack: rules.Stack}
	for seat := range players {
		tb.apply(room.Command{Verb: room.Sit, Seat: seat, Name: "a" + strconv.Itoa(seat)})
	}
	tb.apply(room.Command{Verb: room.Deal})
	return tb
}

func (tb *table) apply(c room.Command) {
	tb.t.Helper()
	tr, err := tb.Apply(c)
	if err != nil {
		tb.t.Fatal(err)
	}
	tb.view.Follow(&tr)
}

func (tb *table) act(a holdem.Action) {
	tb.t.Helper()
	tb.apply(room.Command{Verb: room.Act, Seat: tb.ToAct(), Action: a})
}

// play takes actions such as "fold check call 300", where a number is a raise to it.
func (tb *table) play(actions string) {
	tb.t.Helper()
	for word := range strings.FieldsSeq(actions) {
		a := holdem.Action{Type: holdem.Move(word)}
		if to, err := strconv.ParseInt(word, 10, 64); err == nil {
			a = holdem.Action{Type: holdem.Raise, To: to}
		}
		tb.act(a)
	}
}

func (tb *table) observe(seat int) *observation.Observation {
	return new(tb.view.Observe(observation.PrivateOf(tb.Table, seat)))
}

func (tb *table) now(seat int) state {
	states, err := tb.game.states(tb.observe(seat))
	if err != nil {
		tb.t.Fatal(err)
	}
	return states[len(states)-1]
}

func TestStates(t *testing.T) {
	deal := room.CardsFrom(cards.Seed{})
	board := deal.Board()
	names := []string{"FLOP", joinCards(board[:3]), "TURN", joinCards(board[3:4]), "RIVER", joinCards(board[4:])}
	for seat := range 6 {
		hole := deal.Hole(seat)
		names = append(names, "H"+strconv.Itoa(seat), joinCards(hole[:]))
	}
	for _, c := range []struct {
		name           string
		seats, players int
		actions, want  string // as seat 0, the button, sees it
	}{
		{"heads-up the button is position 1", 2, 2, "", "1:0::|H0"},
		{"a raise counts the whole hand", 2, 2, "300 call 200 700", "1:0:r300c/r500r1000:|H0/FLOP"},
		{"a check is a call", 2, 2, "call check check check", "1:0:cc/cc/:|H0/FLOP/TURN"},
		{"a fold shows nothing", 2, 2, "300 fold", "1:0:r300f:|H0"},
		{"all in runs the rounds out", 2, 2, "10000 call", "1:0:r10000c///:H1|H0/FLOP/TURN/RIVER"},
		{"the button is last of six", 6, 6, "fold call 250", "5:0:fcr250:|||||H0"},
		{"a showdown hides who folded", 3, 3, "10000 fold call", "2:0:r10000fc///:|H2|H0/FLOP/TURN/RIVER"},
		{"empty seats fold first", 6, 4, "call", "5:0:ffc:|||||H0"},
		{"a free fold checks", 3, 3, "call call check fold check", "2:0:ccc/cc:||H0/FLOP"},
		{"and folds to the next bet", 3, 3, "call call check fold check 100 call", "2:0:ccc/ccr200fc/:||H0/FLOP/TURN"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := newTable(t, c.seats, c.players)
			tb.play(c.actions)
			want := "MATCHSTATE:" + strings.NewReplacer(names...).Replace(c.want)
			if got := tb.now(0).line; got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestHandsThatACPCCannotDescribe(t *testing.T) {
	tb := newTable(t, 6, 2)
	if _, err := tb.game.states(tb.observe(0)); !errors.Is(err, errTwoLeft) {
		t.Errorf("two players at six seats: %v", err)
	}
	tb = newTable(t, 2, 2)
	for range maxActions {
		tb.act(holdem.Action{Type: holdem.Raise, To: tb.Legal().MinRaise})
	}
	if _, err := tb.game.states(tb.observe(0)); !errors.Is(err, errTooLong) {
		t.Errorf("64 raises in a round: %v", err)
	}
}

// The betting string alone must give a bot the turn exactly when the table does,
// and the states that it has been sent must never change afterwards.
func TestStatesFollowRandomPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		seats := 2 + random.IntN(8)
		players := max(min(3, seats), seats-random.IntN(3))
		tb := newTable(t, seats, players)
		viewer := random.IntN(players)
		var statesSent []state
		for {
			o := tb.observe(viewer)
			states, err := tb.game.states(o)
			if err != nil || len(states) < len(statesSent) || !slices.Equal(states[:len(statesSent)], statesSent) {
				t.Fatalf("%v: %v does not go on from %v", err, states, statesSent)
			}
			statesSent = states
			if tb.ToAct() == holdem.Nobody {
				break
			}
			if now := statesSent[len(statesSent)-1]; now.asks != (tb.ToAct() == viewer) {
				t.Fatalf("%+v, while seat %d is to act and the bot has seat %d", now, tb.ToAct(), viewer)
			}
			legal := tb.observe(tb.ToAct()).Legal
			choice := legal[random.IntN(len(legal))]
			tb.act(holdem.Action{Type: choice.Type, To: min(choice.Max, choice.Min*(1+random.Int64N(3)))})
		}
	}
}

func TestGameFile(t *testing.T) {
	for seats, want := range map[int]string{
		2: "stack = 10000 10000\nblind = 100 50\nfirstPlayer = 2 1 1 1\n",
		4: "stack = 10000 10000 10000 10000\nblind = 50 100 0 0\nfirstPlayer = 3 1 1 1\n",
	} {
		if file := newTable(t, seats, seats).game.file(); !strings.Contains(file, want) {
			t.Errorf("%d seats:\n%s", seats, file)
		}
	}
}

func TestRoomsThatDoNotFit(t *testing.T) {
	seated := func(names ...string) (seats []observation.PublicSeat) {
		for _, name := range names {
			seats = append(seats, observation.PublicSeat{Seat: observation.Seat{Agent: name}})
		}
		return seats
	}
	for _, c := range []struct {
		change func(*observation.Room)
		reason string
	}{
		{func(*observation.Room) {}, ""},
		{func(r *observation.Room) {
			r.Config.MinPlayers = 2
			r.Seats = seated("a", "b")
		}, ""},
		{func(r *observation.Room) {
			r.Config.MinPlayers = 2
			r.Seats = seated("a", "BOT")
		}, "full table"},
		{func(r *observation.Room) {
			r.Hand = 5
			r.Seats = seated("a")
		}, "full table"},
		{func(r *observation.Room) { r.Config.Stacks = room.Carry }, "stacks carry over"},
		{func(r *observation.Room) { r.Config.Ante = 1 }, "an ante"},
		{func(r *observation.Room) { r.Config.Stack = 1 << 31 }, "32-bit"},
		{func(r *observation.Room) { r.Config.Stack = r.Config.BigBlind }, "no betting"},
	} {
		r := observation.Room{Config: observation.DefaultConfig()}
		r.Config.Seats = 3
		r.Config.MinPlayers = 3
		c.change(&r)
		if _, err := gameOf(r, "bot"); (err == nil) != (c.reason == "") || err != nil && !strings.Contains(err.Error(), c.reason) {
			t.Errorf("want %q, got %v", c.reason, err)
		}
	}
}
