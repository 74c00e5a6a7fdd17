package review

import (
	"fmt"
	"strings"

	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// situation is where a decision is made. It is defined only by what the Agent saw.
type situation struct {
	street string
	raises int    // on this street so far, up to 2; or anyNumber
	detail string // narrows it down, in words that can follow any move; it may be empty
}

// anyNumber stands for the raises of a situation that joins those of one street.
const anyNumber = -1

// spot is a situation, and what the Agent does there.
type spot struct {
	situation
	move holdem.Move
}

// hugeRaise stands as a spot's move for a raise of more than hugeSize pots.
const (
	hugeRaise holdem.Move = "huge raise"
	hugeSize              = 1.5
)

func (d *decision) isHugeRaise() bool { return d.action.To > raiseTo(d.seen, hugeSize) }

// joined returns the spot that has this move whatever the number of raises before it. Only
// folding to a bet, calling one and raising hugely are each one habit, wherever they happen.
func (s spot) joined() (_ spot, ok bool) {
	answers := s.raises != 0 && (s.move == holdem.Fold || s.move == holdem.Call)
	return spot{situation: situation{street: s.street, raises: anyNumber}, move: s.move}, answers || s.move == hugeRaise
}

// spotsOf returns a decision's spot, and then each narrower or wider one that it is in too.
func spotsOf(d *decision) []spot {
	o := d.seen
	general := spot{situation: situation{street: o.Street}, move: d.action.Type}
	for _, item := range o.History {
		if item.Street == o.Street && item.Type == holdem.Raise {
			general.raises = min(general.raises+1, 2)
		}
	}
	if d.isHugeRaise() {
		general.move = hugeRaise
	}
	spots := []spot{general}
	for _, detail := range []string{lastStreet(o), position(o), price(o)} {
		if detail != "" {
			narrower := general
			narrower.detail = detail
			spots = append(spots, narrower)
		}
	}
	if wider, ok := general.joined(); ok {
		spots = append(spots, wider)
	}
	return spots
}

// raiseTo is the total of a raise by a share of the pot as it would be after a call. It may not be legal.
func raiseTo(o *observation.Observation, share float64) int64 {
	owed := playout.LegalOf(o).Call
	return o.Seats[o.Seat].Bet + owed + int64(share*float64(o.Pot+owed))
}

// lastStreet tells how the Agent ended the street before.
func lastStreet(o *observation.Observation) string {
	var last *observation.HistoryItem
	anyRaise := false
	for i := range o.History {
		if item := &o.History[i]; item.Street != o.Street {
			anyRaise = anyRaise || item.Type == holdem.Raise
			if item.Seat == o.Seat {
				last = item
			}
		}
	}
	switch {
	case last == nil:
		return ""
	case last.Street == "preflop" && !anyRaise:
		return "in a limped pot"
	case last.Street == "preflop" && last.Type == holdem.Raise:
		return "after raising before the flop"
	case last.Street == "preflop":
		return "after calling before the flop"
	case last.Type == holdem.Raise:
		return "after betting the " + last.Street
	case last.Type == holdem.Call:
		return "after calling the " + last.Street
	}
	return "after the " + last.Street + " was checked through"
}

// position tells whether any opponent who is still in acts after the Agent once the flop is out.
func position(o *observation.Observation) string {
	order := func(seat int) int { return (seat - o.Button - 1 + room.MaxSeats) % room.MaxSeats }
	for _, s := range o.Seats {
		if s.Status != observation.Folded && order(s.Seat) > order(o.Seat) {
			return "out of position"
		}
	}
	return "in position"
}

// price tells of a bet after the flop that is unusually small or large.
func price(o *observation.Observation) string {
	owed := playout.LegalOf(o).Call
	before := o.Pot - owed
	switch {
	case owed == 0 || len(o.Board) == 0:
		return ""
	case 2*owed <= before:
		return "of up to half the pot"
	case owed > before:
		return "of more than the pot"
	}
	return ""
}

// Each move in words: before the flop when nobody has raised, on a later street when nobody has bet, and facing a bet.
var (
	openingWords = map[holdem.Move]string{
		holdem.Fold: "folds before the flop when nobody has raised", holdem.Check: "checks its big blind",
		holdem.Call: "limps before the flop", holdem.Raise: "opens with a raise", hugeRaise: "opens with a huge raise",
	}
	leadingWords = map[holdem.Move]string{
		holdem.Fold: "folds the %s when it could check", holdem.Check: "checks the %s", holdem.Raise: "bets the %s",
		hugeRaise: "overbets the %s",
	}
	answeringWords = map[holdem.Move]string{
		holdem.Fold: "folds to %s", holdem.Call: "calls %s", holdem.Raise: "raises %s", hugeRaise: "makes a huge raise over %s",
	}
)

func (s spot) String() string {
	var words string
	switch {
	case s.raises == anyNumber && s.move == hugeRaise && s.street == "preflop":
		words = "makes a huge raise before the flop"
	case s.raises == anyNumber && s.move == hugeRaise:
		words = "makes a huge bet or raise on the " + s.street
	case s.raises == anyNumber && s.street == "preflop":
		words = fmt.Sprintf(answeringWords[s.move], "a raise or re-raise before the flop")
	case s.raises == anyNumber:
		words = fmt.Sprintf(answeringWords[s.move], "a "+s.street+" bet or raise")
	case s.street == "preflop" && s.raises == 0:
		words = openingWords[s.move]
	case s.street == "preflop":
		words = fmt.Sprintf(answeringWords[s.move], [...]string{1: "a raise", 2: "a re-raise"}[s.raises]+" before the flop")
	case s.raises == 0:
		words = fmt.Sprintf(leadingWords[s.move], s.street)
	default:
		words = fmt.Sprintf(answeringWords[s.move], "a "+s.street+[...]string{1: " bet", 2: " raise"}[s.raises])
	}
	return strings.TrimSpace(words + " " + s.detail)
}
