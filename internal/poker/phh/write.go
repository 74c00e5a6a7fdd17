package phh

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Write writes a finished hand as the table [key] of a .phhs file. Cards that
// the viewer has not seen are ????.
func Write(w io.Writer, key int64, cfg observation.Config, hand observation.Hand) error {
	ended := slices.IndexFunc(hand.Events, func(e observation.Event) bool { return e.Type == room.HandEnded })
	if ended < 0 || hand.Events[0].Type != room.HandStarted {
		return fmt.Errorf("the events of hand %d do not run from hand_started to hand_ended", hand.Hand)
	}
	players := fromButton(&hand.Events[0])
	n := len(players)
	if n < 2 {
		return fmt.Errorf("hand %d has fewer than two players", hand.Hand)
	}
	var number [room.MaxSeats]int // the number of each seat's player, from 1
	antes := make([]int64, n)
	blinds := make([]int64, n)
	starting := make([]int64, n)
	finishing := make([]int64, n)
	seats := make([]int64, n)
	names := make([]string, n)
	forced := cfg.BlindsAt(hand.Hand)
	blinds[0] = forced.Small
	blinds[1] = forced.Big
	for i, p := range players {
		number[p.Seat] = i + 1
		antes[i] = forced.Ante
		starting[i] = p.Stack
		seats[i] = int64(p.Seat) + 1
		names[i] = p.Agent
	}
	for _, r := range hand.Events[ended].Results {
		finishing[number[r.Seat]-1] = r.Stack
	}

	b := fmt.Appendf(make([]byte, 0, 1024), "[%d]\nvariant = \"NT\"\nante_trimming_status = true\n", key)
	b = appendList(b, "antes", antes, appendNumber)
	b = appendList(b, "blinds_or_straddles", blinds, appendNumber)
	b = fmt.Appendf(b, "min_bet = %d\n", forced.Big)
	b = appendList(b, "starting_stacks", starting, appendNumber)
	actions := append(dealActions(players, hand.Hole), playActions(hand.Events, number)...)
	b = appendList(b, "actions", actions, appendString)
	b = appendList(b, "finishing_stacks", finishing, appendNumber)
	b = appendList(b, "players", names, appendString)
	b = appendList(b, "seats", seats, appendNumber)
	b = fmt.Appendf(b, "seat_count = %d\nhand = %d\n", cfg.Seats, hand.Hand)
	if cfg.Name != "" {
		b = append(b, "event = "...)
		b = appendString(b, cfg.Name)
		b = append(b, '\n')
	}
	if at := hand.StartedAt.UTC(); !at.IsZero() {
		b = fmt.Appendf(b, "year = %d\nmonth = %d\nday = %d\ntime = %s\ntime_zone = \"UTC\"\n",
			at.Year(), at.Month(), at.Day(), at.Format("15:04:05"))
	}
	_, err := w.Write(append(b, '\n'))
	return err
}

// fromButton lists the seats that were dealt in as PHH orders them, with the button last.
func fromButton(started *observation.Event) []observation.Standing {
	var before, after []observation.Standing
	for _, s := range started.Seats {
		switch {
		case s.Status != observation.Active:
		case s.Seat > *started.Button:
			after = append(after, s)
		default:
			before = append(before, s)
		}
	}
	return append(after, before...)
}

func dealActions(players []observation.Standing, seen []observation.Shown) (actions []string) {
	for i, p := range players {
		hole := "????"
		for _, s := range seen {
			if s.Seat == p.Seat && len(s.Cards) == 2 {
				hole = spell(s.Cards)
			}
		}
		actions = append(actions, fmt.Sprintf("d dh p%d %s", i+1, hole))
	}
	return actions
}

func playActions(events []observation.Event, number [room.MaxSeats]int) (actions []string) {
	for i := range events {
		e := &events[i]
		switch e.Type {
		case holdem.BoardDealt:
			actions = append(actions, "d db "+spell(e.Cards))
		case holdem.CardsShown:
			actions = append(actions, fmt.Sprintf("p%d sm %s", number[*e.Seat], spell(e.Cards)))
		case holdem.Acted:
			move := spellMove(*e.Action)
			if *e.TimedOut {
				move += " # timed out"
			}
			actions = append(actions, fmt.Sprintf("p%d %s", number[*e.Seat], move))
		}
	}
	return actions
}

func spellMove(a holdem.Action) string {
	switch a.Type {
	case holdem.Fold:
		return "f"
	case holdem.Raise:
		return "cbr " + strconv.FormatInt(a.To, 10)
	}
	return "cc"
}

func spell(run []cards.Card) string {
	var text strings.Builder
	for _, c := range run {
		text.WriteString(c.String())
	}
	return text.String()
}

func appendList[T any](b []byte, key string, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, key...)
	b = append(b, " = ["...)
	for i, item := range items {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendItem(b, item)
	}
	return append(b, "]\n"...)
}

func appendNumber(b []byte, n int64) []byte { return strconv.AppendInt(b, n, 10) }

// appendString writes a TOML string on one line, with nothing in it that a terminal would obey.
func appendString(b []byte, text string) []byte {
	b = append(b, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case unicode.IsPrint(r):
			b = append(b, string(r)...)
		default:
			b = fmt.Appendf(b, `\U%08X`, r)
		}
	}
	return append(b, '"')
}
