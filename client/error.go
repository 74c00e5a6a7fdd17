package client

import (
	"errors"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// Error is the server's refusal of a call or an action.
type Error struct {
	Code   string // stable, such as "room_full" or "amount_out_of_range"
	Class  string // the family of the code, such as "authorization" or "illegal_action"
	Detail string // what was wrong, and what to do next
}

func (e *Error) Error() string { return e.Detail + " (" + e.Code + ")" }

// ErrReplaced ends play when a newer socket has taken the Agent's seat over.
var ErrReplaced = errors.New("another program has connected as this Agent and taken its seat over")

// public turns the errors of internal packages into ones that a caller can name.
func public(err error) error {
	if refused, ok := errors.AsType[*problem.Error](err); ok {
		return refusal(refused)
	}
	closure, _ := errors.AsType[wire.Closure](err)
	switch closure.Code {
	case wire.Replaced.Code:
		return ErrReplaced
	case wire.Revoked.Code:
		return refusal(problem.New(problem.Unauthenticated, "the token is no longer valid"))
	}
	return err
}

func refusal(e *problem.Error) *Error {
	return &Error{Code: string(e.Code), Class: string(e.Class), Detail: e.Detail}
}
