package mcp

import (
	"encoding/json"
	"fmt"
	"slices"

	"cardroom/hub"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/observation"
	"cardroom/room/holdem"
	"cardroom/session/record"
)

// A model has no clock, and its client may keep it waiting for a person's approval. Unless it
// is told that its time ran out, it takes the server's fold for its own, or for a fault.

const idleSession = "you did not act in time, so the Session was abandoned"

func timedOut(played holdem.Move) string {
	return fmt.Sprintf("your time ran out, so the server %sed for you", played)
}

// lateIn explains the rejection of an action whose turn had timed out, and leaves any other outcome as it is.
// It reads the Record and no Observation, so the audit still shows whether the Agent read again.
func (c call) lateIn(room *hub.Room, agent string, s attempt.Submission, o attempt.Outcome) attempt.Outcome {
	if !mayBeLate(o) {
		return o
	}
	if played, wasLate := room.TimedOut(c.Context(), agent, s.ExpectedVersion); wasLate {
		return withCause(o, timedOut(played))
	}
	return o
}

// lateInSession is lateIn for a Session, which has no turn clock but ends when it is left idle.
func (c call) lateInSession(id string, o attempt.Outcome) attempt.Outcome {
	if mayBeLate(o) && c.wentIdle(id) {
		return withCause(o, idleSession)
	}
	return o
}

func mayBeLate(o attempt.Outcome) bool {
	return o.Err != nil && slices.Contains([]problem.Code{problem.VersionConflict, problem.NotYourTurn, problem.Finished}, o.Err.Code)
}

func (c call) wentIdle(id string) bool {
	s, err := c.Sessions.Get(c.Context(), c.Caller, id)
	return err == nil && s.Reason == record.Idle
}

// withCause copies the error, which the hub may still hold for a retry.
func withCause(o attempt.Outcome, cause string) attempt.Outcome {
	explained := *o.Err
	explained.Detail = cause + "; " + explained.Detail
	o.Err = &explained
	return o
}

// timeOutNotice is the line that opens a turn if the seat's latest action was a time-out, or else "".
func (c call) timeOutNotice(at Place, seen []byte) string {
	var now struct {
		observation.Observation
		Previous []observation.Observation
	}
	_ = json.Unmarshal(seen, &now) // a Session's has the status too
	if at.Session != "" {
		if record.Status(now.Status) == record.Abandoned && c.wentIdle(at.Session) {
			return "Timed out: " + idleSession + ".\n"
		}
		return ""
	}
	notice := ""
	for _, hand := range append(now.Previous, now.Observation) {
		for _, item := range hand.History {
			switch {
			case item.Seat != hand.Seat:
			case item.TimedOut:
				notice = fmt.Sprintf("Timed out: in hand %d %s.\n", hand.Hand, timedOut(item.Type))
			default:
				notice = ""
			}
		}
	}
	return notice
}
