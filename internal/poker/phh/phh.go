// Package phh owns the Poker Hand History format: writing a viewer's hands, and
// reading hands from anywhere and replaying them through package holdem. It has
// no rule of poker of its own, and must not know where a hand is stored.
package phh

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"cardroom/observation"
)

// Verdict is what replaying one recorded hand showed.
type Verdict struct {
	Hand            string     `json:"hand"` // the key of its table; "1" in a file of one hand
	OK              bool       `json:"ok"`
	FinishingStacks []int64    `json:"finishing_stacks"` // the engine's own; empty if an action failed
	Decisions       []Decision `json:"decisions"`
	Error           string     `json:"error,omitempty"`
	Action          int        `json:"action,omitempty"` // the one that failed, from 1
	Notes           []string   `json:"notes,omitempty"`
	// Unreadable is set when the hand broke no rule, but could not be judged.
	Unreadable bool `json:"unreadable,omitempty"`
}

// Decision is a turn, with what the engine offered.
type Decision struct {
	Player int                  `json:"player"` // from 1
	Legal  []observation.Choice `json:"legal"`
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
	v := Verdict{Hand: t.key, FinishingStacks: []int64{}, Decisions: []Decision{}}
	h, err := readHistory(t)
	if err == nil {
		err = h.replay(&v)
	}
	if err != nil {
		_, brokeRule := errors.AsType[violation](err)
		v.Error = err.Error()
		v.Unreadable = !brokeRule
		return v
	}
	v.OK = true
	return v
}

// violation is a record that the rules contradict. Any other error is one of reading.
type violation string

func (v violation) Error() string { return string(v) }

func violated(format string, args ...any) error { return violation(fmt.Sprintf(format, args...)) }
