package prompt

import (
	"encoding/json"
	"fmt"
	"strings"

	"cardroom/observation"
	"cardroom/room/holdem"
)

func (t *text) holdem(observationJSON []byte) error {
	var whole struct {
		observation.Observation
		Previous []observation.Observation `json:"previous"` // only in a Session
	}
	if err := json.Unmarshal(observationJSON, &whole); err != nil {
		return err
	}
	o := &whole.Observation
	for i := range whole.Previous {
		if ended := &whole.Previous[i]; ended.Hand != o.Hand {
			t.result(ended)
		}
	}
	stakes := fmt.Sprintf("blinds %d/%d", o.SmallBlind, o.BigBlind)
	if o.Ante > 0 {
		stakes += fmt.Sprintf(", ante %d", o.Ante)
	}
	if o.Hand == 0 {
		t.line("No-limit Hold'em, %s. No hand has been dealt yet.", stakes)
	} else {
		t.line("No-limit Hold'em, %s. Hand %d, %s.", stakes, o.Hand, o.Street)
		t.line("Your cards: %s. Board: %s. Pot: %d.", spaced(o.Hole), spaced(o.Board), o.Pot)
	}
	if o.Tournament != nil {
		t.line("This is a tournament: the last player with chips wins. The blinds double after hand %d.", o.Tournament.LastHand)
	}
	for _, s := range o.Seats {
		t.seat(o, s)
	}
	t.history(o)
	t.result(o)
	return nil
}

func (t *text) seat(o *observation.Observation, s observation.Seat) {
	name := s.Agent
	if s.Seat == o.Seat {
		name += " (you)"
	}
	facts := []string{fmt.Sprintf("stack %d", s.Stack)}
	if s.Bet > 0 {
		facts = append(facts, fmt.Sprintf("bet %d", s.Bet))
	}
	if o.Hand > 0 && s.Seat == o.Button {
		facts = append(facts, "button")
	}
	if s.Status != observation.Active {
		facts = append(facts, strings.ReplaceAll(string(s.Status), "_", " "))
	}
	if o.ToAct != nil && *o.ToAct == s.Seat {
		facts = append(facts, "to act")
	}
	t.line("Seat %d %s: %s", s.Seat, name, strings.Join(facts, ", "))
}

// history gives each street's actions a line.
func (t *text) history(o *observation.Observation) {
	var actions []string
	for i, item := range o.History {
		actions = append(actions, who(o, item.Seat)+" "+pastTense(item)+t.byServer(item))
		if i+1 == len(o.History) || o.History[i+1].Street != item.Street {
			t.line("Action %s: %s.", item.Street, strings.Join(actions, ", "))
			actions = nil
		}
	}
}

func pastTense(item observation.HistoryItem) string {
	did := string(item.Type) + "ed"
	switch item.Type {
	case holdem.Call:
		did = fmt.Sprintf("called %d", item.Amount)
	case holdem.Raise:
		did = fmt.Sprintf("raised to %d", item.To)
	}
	return did
}

// byServer is the remark on an action that its seat did not choose, or "" for any other.
func (t *text) byServer(item observation.HistoryItem) string {
	switch {
	case item.Passive, item.TimedOut && t.isSession: // Earlier builds stored a Session's passive play as timed out.
		return " (played by the server, since the Session was abandoned)"
	case item.TimedOut:
		return " (timed out)"
	}
	return ""
}

func (t *text) result(o *observation.Observation) {
	if o.Result == nil {
		return
	}
	var shown, nets []string
	for _, s := range o.Result.Shown {
		shown = append(shown, who(o, s.Seat)+" "+spaced(s.Cards))
	}
	for i, net := range o.Result.Net[:min(len(o.Result.Net), len(o.Seats))] {
		if seat := o.Seats[i].Seat; net != 0 || seat == o.Seat {
			nets = append(nets, fmt.Sprintf("%s %+d", who(o, seat), net))
		}
	}
	showdown := ""
	if len(shown) > 0 {
		showdown = fmt.Sprintf(" Shown on %s: %s.", spaced(o.Board), strings.Join(shown, ", "))
	}
	t.line("Hand %d is over: %s.%s", o.Hand, strings.Join(nets, ", "), showdown)
}

func who(o *observation.Observation, seat int) string {
	if seat == o.Seat {
		return "you"
	}
	return fmt.Sprintf("seat %d", seat)
}
