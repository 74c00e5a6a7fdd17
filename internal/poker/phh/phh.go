// Package phh owns the Poker Hand History format: writing a viewer's hands, and
// reading hands from anywhere and replaying them through package holdem. It plays
// by no rule of poker of its own, and must not know where a hand is stored.
package phh

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"cardroom/room/holdem"
)

// Verdict is what replaying one recorded hand showed.
type Verdict struct {
	Hand            string     `json:"hand"` // the key of its table; "1" in a file of one hand
	OK              bool       `json:"ok"`
	FinishingStacks []Amount   `json:"finishing_stacks"` // the engine's own; empty if an action failed
	Decisions       []Decision `json:"decisions"`
	Checked         []string   `json:"checked,omitempty"` // the recorded results that agree: winnings, finishing_stacks
	Error           string     `json:"error,omitempty"`
	Action          int        `json:"action,omitempty"` // the one that failed, from 1
	Notes           []string   `json:"notes,omitempty"`
	// Unreadable is set when the hand broke no rule, but could not be judged.
	Unreadable bool `json:"unreadable,omitempty"`
}

// Decision is a turn, with what the engine offered.
type Decision struct {
	Player int      `json:"player"` // from 1
	Legal  []Choice `json:"legal"`
}

// Choice is a legal action as an Observation has it, in the history's unit.
type Choice struct {
	Type   holdem.Move `json:"type"`
	Amount Amount      `json:"amount,omitempty"`
	Min    Amount      `json:"min,omitempty"`
	Max    Amount      `json:"max,omitempty"`
}

// Verify replays each hand of a .phh or .phhs file, holding one at a time.
// An error is about the file as a whole, and ends the sequence.
func Verify(r io.Reader) iter.Seq2[Verdict, error] {
	return func(yield func(Verdict, error) bool) {
		found := false
		for s, err := range sections(r) {
			if err != nil {
				yield(Verdict{}, err)
				return
			}
			for _, t := range s.tables() {
				found = true
				if !yield(judge(t), nil) {
					return
				}
			}
		}
		if !found {
			yield(Verdict{}, errors.New("it holds no hand: PHH has fields such as variant and actions"))
		}
	}
}

func judge(t table) Verdict {
	v := Verdict{Hand: t.key, FinishingStacks: []Amount{}, Decisions: []Decision{}}
	h, err := readHistory(t)
	if err == nil {
		err = h.replayByEitherRules(&v)
	}
	if err != nil {
		v.Error = err.Error()
		v.Unreadable = !isViolation(err)
		return v
	}
	v.OK = true
	return v
}

// violation is a record that the rules contradict. Any other error is one of reading.
type violation string

func (v violation) Error() string { return string(v) }

func isViolation(err error) bool {
	_, ok := errors.AsType[violation](err)
	return ok
}

func violated(format string, args ...any) error { return violation(fmt.Sprintf(format, args...)) }
