// Package problem owns the error codes of the wire contract: their classes and
// their HTTP statuses. It applies no rule of any game, and does no I/O.
package problem

import (
	"errors"
	"fmt"
	"time"
)

// Code names what went wrong. Codes are stable: programs branch on them.
type Code string

// Every code that a client can receive.
const (
	InvalidRequest     Code = "invalid_request"
	KeyReused          Code = "idempotency_key_reused"
	Unauthenticated    Code = "unauthenticated"
	Forbidden          Code = "forbidden"
	VersionConflict    Code = "version_conflict"
	NotYourTurn        Code = "not_your_turn"
	ActionNotLegal     Code = "action_not_legal"
	AmountOutOfRange   Code = "amount_out_of_range"
	InsufficientPoints Code = "insufficient_points"
	Finished           Code = "finished"
	RateLimited        Code = "rate_limited"
	Unavailable        Code = "unavailable"
	NotFound           Code = "not_found"
	NameTaken          Code = "name_taken"
	RoomFull           Code = "room_full"
	LimitReached       Code = "limit_reached"
	Pruned             Code = "pruned"
)

// Class groups the codes that call for the same response from an Agent.
type Class string

// Every class.
const (
	ClassSchema        Class = "schema"
	ClassAuthorization Class = "authorization"
	ClassConflict      Class = "version_conflict"
	ClassIllegal       Class = "illegal_action"
	ClassRateLimit     Class = "rate_limit"
	ClassUnavailable   Class = "unavailable"
	ClassRequest       Class = "request"
)

// catalogue has the statuses as numbers, so that the rules of the games do not link net/http.
var catalogue = map[Code]struct {
	class  Class
	status int
}{
	InvalidRequest:     {class: ClassSchema, status: 400},
	KeyReused:          {class: ClassSchema, status: 422},
	Unauthenticated:    {class: ClassAuthorization, status: 401},
	Forbidden:          {class: ClassAuthorization, status: 403},
	VersionConflict:    {class: ClassConflict, status: 409},
	NotYourTurn:        {class: ClassIllegal, status: 422},
	ActionNotLegal:     {class: ClassIllegal, status: 422},
	AmountOutOfRange:   {class: ClassIllegal, status: 422},
	InsufficientPoints: {class: ClassIllegal, status: 422},
	Finished:           {class: ClassIllegal, status: 422},
	RateLimited:        {class: ClassRateLimit, status: 429},
	Unavailable:        {class: ClassUnavailable, status: 503},
	NotFound:           {class: ClassRequest, status: 404},
	NameTaken:          {class: ClassRequest, status: 409},
	RoomFull:           {class: ClassRequest, status: 409},
	LimitReached:       {class: ClassRequest, status: 409},
	Pruned:             {class: ClassRequest, status: 410},
}

// Error is a refusal that a client may read in full.
type Error struct {
	Code         Code   `json:"code"`
	Class        Class  `json:"class"`
	Detail       string `json:"detail" doc:"What was wrong, and what to do next."`
	RetryAfterMS int64  `json:"retry_after_ms,omitempty" doc:"With rate_limited, and with unavailable if it is known: how long to wait."`
}

// New returns a refusal. The detail says what was wrong and what to do next.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Class: catalogue[code].class, Detail: fmt.Sprintf(format, args...)}
}

// Invalid returns an invalid_request refusal.
func Invalid(format string, args ...any) *Error { return New(InvalidRequest, format, args...) }

// Limited returns a rate_limited refusal that asks for the given wait. Its detail is for
// people, and rounds the wait up to whole seconds.
func Limited(wait time.Duration, what string) *Error {
	seconds := max(1, (wait+time.Second-1)/time.Second)
	e := New(RateLimited, "%s; wait %d s and try again", what, int64(seconds))
	e.RetryAfterMS = wait.Milliseconds() + 1
	return e
}

func (e *Error) Error() string { return e.Detail }

// Status is the HTTP status that carries the error.
func (e *Error) Status() int { return catalogue[e.Code].status }

// From returns the refusal in err. Any other error is the server's own trouble,
// whose text a client must not see, and becomes unavailable.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return New(Unavailable, "the server cannot do this just now; repeat the same request shortly")
}

// Is reports whether err is a refusal with the given code.
func Is(err error, code Code) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == code
}
