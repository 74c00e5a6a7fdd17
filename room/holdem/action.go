package holdem

import (
	"fmt"

	"cardroom/internal/contract/problem"
)

// Move is the type of an action. An opening bet is a Raise.
type Move string

// The four moves.
const (
	Fold  Move = "fold"
	Check Move = "check"
	Call  Move = "call"
	Raise Move = "raise"
)

// Action is a player's decision.
type Action struct {
	Type   Move  `json:"type" enum:"fold,check,call,raise"`
	To     int64 `json:"to,omitempty" doc:"For a raise: the seat's total bet on this street."`
	Amount int64 `json:"amount,omitempty" doc:"For a call: the chips that it added. An Agent need not send it."`
}

// Legal is what the player to act may do. A fold is always allowed.
type Legal struct {
	Call     int64 // what a call adds; 0 when the player may check instead
	MinRaise int64 // the least total to raise to
	MaxRaise int64 // the most, which is all in; 0 when no raise is allowed
}

// Passive is the action that risks nothing: a check if it is free, or else a fold.
func (l Legal) Passive() Action {
	if l.Call == 0 {
		return Action{Type: Check}
	}
	return Action{Type: Fold}
}

// Allow returns nil if the action is legal, or else an error that names the rule.
func (l Legal) Allow(a Action) error {
	switch {
	case a.Type == Fold, a.Type == Check && l.Call == 0, a.Type == Call && l.Call > 0:
		return nil
	case a.Type == Check:
		return problem.New(problem.ActionNotLegal, "cannot check facing a bet; %s", l.choices())
	case a.Type == Call:
		return problem.New(problem.ActionNotLegal, "there is no bet to call; %s", l.choices())
	case a.Type != Raise:
		return problem.New(problem.ActionNotLegal, "%q is not a Hold'em action; %s", a.Type, l.choices())
	case l.MaxRaise == 0:
		return l.refuseRaise("no raise is on offer")
	case a.To < l.MinRaise || a.To > l.MaxRaise:
		return problem.New(problem.AmountOutOfRange,
			"cannot raise to %d: the least raise is to %d and the most is to %d", a.To, l.MinRaise, l.MaxRaise)
	}
	return nil
}

func (l Legal) refuseRaise(why string) error {
	return problem.New(problem.ActionNotLegal, "cannot raise: %s; %s", why, l.choices())
}

func (l Legal) choices() string {
	checkOrCall := "check"
	if l.Call > 0 {
		checkOrCall = fmt.Sprintf("call %d", l.Call)
	}
	if l.MaxRaise == 0 {
		return "fold or " + checkOrCall
	}
	return fmt.Sprintf("fold, %s, or raise to between %d and %d", checkOrCall, l.MinRaise, l.MaxRaise)
}
