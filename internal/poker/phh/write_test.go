package phh_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"cardroom/internal/poker/phh"
	"cardroom/internal/testkit/tabletest"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

func export(t rapid.TB, cfg observation.Config, hand observation.Hand) string {
	var text strings.Builder
	if err := phh.Write(&text, hand.Hand, cfg, hand); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestAnExportedHand(t *testing.T) {
	cfg := observation.DefaultConfig()
	cfg.Name = "Zoë's \"table\"\n[2]\x1b"
	table := room.New(cfg.Rules)
	hand := observation.Hand{Hand: 1, StartedAt: time.Date(2027, 1, 2, 4, 4, 5, 0, time.FixedZone("", 3600))}
	for _, c := range []room.Command{
		{Verb: room.Sit, Seat: 1, Name: "ada"},
		{Verb: room.Sit, Seat: 4, Name: "house:solid"},
		{Verb: room.Deal},
		{Verb: room.Act, Seat: 1, Action: holdem.Action{Type: holdem.Raise, To: 250}},
		{Verb: room.TimeOut, Seat: 4},
	} {
		tr, err := table.Apply(c)
		if err != nil {
			t.Fatal(err)
		}
		if phh.Write(new(strings.Builder), 1, cfg, hand) == nil {
			t.Error("an unfinished hand was written")
		}
		if tr.IsPlay() {
			hand.Events = observation.AppendEvents(hand.Events, &tr)
		}
	}
	hand.Hole = []observation.Shown{{Seat: 1, Cards: []cards.Card{51, 0}}}
	want := `[1]
variant = "NT"
ante_trimming_status = true
antes = [0, 0]
blinds_or_straddles = [50, 100]
min_bet = 100
starting_stacks = [10000, 10000]
actions = ["d dh p1 ????", "d dh p2 As2c", "p2 cbr 250", "p1 f # timed out"]
finishing_stacks = [9900, 10100]
players = ["house:solid", "ada"]
seats = [5, 2]
seat_count = 6
hand = 1
event = "Zoë's \"table\"\U0000000A[2]\U0000001B"
year = 2027
month = 1
day = 2
time = 03:04:05
time_zone = "UTC"

`
	if got := export(t, cfg, hand); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestExportedHandsVerifyWithTheSameLegalSets(t *testing.T) {
	tabletest.Check(t, 60, func(t *rapid.T) {
		cfg := observation.Config{Name: rapid.String().Draw(t, "name"), Rules: tabletest.Rules(t)}
		viewer := rapid.IntRange(0, room.MaxSeats-1).Draw(t, "viewer")
		var hand observation.Hand
		var offered [][]observation.Choice
		tabletest.Play(t, cfg.Rules, func(table *room.Table, tr *room.Transition) {
			if tr.Verb == room.Deal {
				hand = observation.Hand{Hand: tr.Hand}
				offered = nil
				if hole, dealtIn := table.Hole(viewer); dealtIn {
					hand.Hole = []observation.Shown{{Seat: viewer, Cards: hole[:]}}
				}
			}
			hand.Events = observation.AppendEvents(hand.Events, tr)
			if tr.IsTurn() {
				offered = append(offered, observation.Choices(tr.Offered))
			}
			if !tr.EndsHand() {
				return
			}
			text := export(t, cfg, hand)
			verdicts, err := verifyAll(strings.NewReader(text))
			if err != nil || len(verdicts) != 1 || !verdicts[0].OK || verdicts[0].Notes != nil ||
				!slices.EqualFunc(verdicts[0].Decisions, offered, sameChoices) {
				t.Fatalf("got %+v, %v from\n%s", verdicts, err, text)
			}
			checkNames(t, text, cfg.Name, table)
		})
	})
}

func sameChoices(d phh.Decision, offered []observation.Choice) bool {
	return slices.EqualFunc(d.Legal, offered, func(got phh.Choice, want observation.Choice) bool {
		return got == phh.Choice{Type: want.Type, Amount: phh.Amount(want.Amount), Min: phh.Amount(want.Min), Max: phh.Amount(want.Max)}
	})
}

func checkNames(t *rapid.T, text, event string, table *room.Table) {
	var file map[string]struct {
		Event   string
		Players []string
		Seats   []int
	}
	if err := toml.Unmarshal([]byte(text), &file); err != nil || len(file) != 1 {
		t.Fatalf("%v in\n%s", err, text)
	}
	for _, hand := range file {
		named := slices.EqualFunc(hand.Seats, hand.Players, func(seat int, name string) bool { return table.Seat(seat-1).Name == name })
		if hand.Event != event || !named {
			t.Fatalf("the names read back as %+v from\n%s", hand, text)
		}
	}
}
