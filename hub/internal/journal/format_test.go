package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// play returns the Entries of a table at which every kind of command is tried at random.
func play(dice *rand.Rand, length int) (entries []Entry) {
	rules := room.DefaultRules()
	rules.Seats = 2 + dice.IntN(room.MaxSeats-1)
	rules.Ante = int64(dice.IntN(2))
	rules.SitOutAfter = 1
	if dice.IntN(4) == 0 {
		rules.Stacks = room.Tournament
		rules.LevelHands = 2
		rules.MinPlayers = rules.Seats
	}
	table := room.New(rules)
	for len(entries) < length && !table.Finished() {
		tr, err := table.Apply(anyCommand(dice, table, rules.Seats, len(entries) > length*9/10))
		if err != nil {
			continue
		}
		e := Entry{Transition: tr, At: time.UnixMicro(dice.Int64N(1 << 52)).UTC()}
		if tr.Verb == room.Act && dice.IntN(4) > 0 {
			key := fmt.Sprintf("k\x00é%d", dice.Int())
			e.Attempt = &Accepted{Key: key, Delivered: tr.Version - 2, Took: time.Duration(dice.Int64())}
			e.Attempt.Raw = []byte("{\"type\":\"act\",\n\xff\"idempotency_key\":\"" + key + `"}`)
			if dice.IntN(2) == 0 {
				e.Attempt.Usage = &attempt.Usage{Model: "m", InputTokens: dice.Int64(), OutputTokens: 1}
			} else if dice.IntN(2) == 0 {
				e.Attempt.Usage = &attempt.Usage{OutputTokens: 9, ReasoningTokens: dice.Int64N(3), Cost: dice.Float64(), LatencyMS: 800}
			}
		}
		entries = append(entries, e)
	}
	return entries
}

func anyCommand(dice *rand.Rand, table *room.Table, seats int, mayClose bool) room.Command {
	due, isDue := table.Due()
	roll := dice.IntN(40)
	turn := table.ToAct()
	switch {
	case isDue:
		return due
	case roll < 4:
		name := fmt.Sprint("agent-", dice.IntN(20))
		return room.Command{Verb: room.Sit, Seat: holdem.Nobody, Name: name, Net: dice.Int64N(3) - 1, WaitsForBlind: roll == 0}
	case roll < 8:
		return room.Command{Verb: []room.Verb{room.Leave, room.Remove, room.SitIn, room.SitIn}[roll-4], Seat: dice.IntN(seats)}
	case roll == 8:
		return room.Command{Verb: room.Upgrade, Name: "v2"}
	case roll == 9 && mayClose:
		return room.Command{Verb: room.Close}
	case turn == holdem.Nobody && table.CanDeal():
		return room.Command{Verb: room.Deal, Seed: cards.Derive("seed", dice.Int64())}
	case roll == 10:
		return room.Command{Verb: room.TimeOut, Seat: turn}
	default:
		action := holdem.Action{Type: moves[dice.IntN(len(moves))]}
		if action.Type == holdem.Raise {
			action.To = table.Legal().MaxRaise
		}
		return room.Command{Verb: room.Act, Seat: turn, Action: action}
	}
}

func TestEntriesReadBackAsTheyWereWritten(t *testing.T) {
	t.Parallel()
	met := map[holdem.EventType]bool{}
	for seed := range uint64(30) {
		for _, e := range play(rand.New(rand.NewPCG(seed, 0)), 200) {
			body := appendEntry(nil, &e)
			if got, err := readEntry(e.Seq, body); err != nil || !reflect.DeepEqual(got, e) {
				t.Fatalf("seed %d: wrote %+v\nread %+v, %v", seed, e, got, err)
			}
			for _, damaged := range [][]byte{body[:len(body)-1], body[:len(body)/2], append(body, 0), append([]byte{6}, body[1:]...)} {
				if _, err := readEntry(e.Seq, damaged); !errors.Is(err, ErrUnreadable) {
					t.Fatalf("seed %d: %x was read, though %x was written", seed, damaged, body)
				}
			}
			for _, event := range e.Events {
				met[event.Type] = true
			}
		}
	}
	if len(met) != len(eventTypes) {
		t.Errorf("of %v, only %v were met", eventTypes, met)
	}
}

// Feeds turn Entries into events with no hub to catch a panic, so whatever can be read must be safe there.
func FuzzReadEntry(f *testing.F) {
	for _, e := range play(rand.New(rand.NewPCG(1, 0)), 60) {
		f.Add(appendEntry(nil, &e))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		e, err := readEntry(1, body)
		if err != nil {
			return
		}
		if _, err := json.Marshal(observation.AppendEvents(nil, &e.Transition)); err != nil {
			t.Fatal(err)
		}
		if again, err := readEntry(1, appendEntry(nil, &e)); err != nil || !reflect.DeepEqual(again, e) {
			t.Fatalf("read %+v\nthen %+v, %v", e, again, err)
		}
	})
}
