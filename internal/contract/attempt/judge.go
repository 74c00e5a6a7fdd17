package attempt

import "cardroom/internal/contract/problem"

// Prior is the Attempt that first used a key.
type Prior struct {
	ID              int64
	Action          Action
	ExpectedVersion int64
	Err             *problem.Error // nil if it was accepted
}

// Outcome is what became of a Submission.
type Outcome struct {
	Key      string
	Version  int64          // if it was accepted, now or the first time
	Err      *problem.Error // if it was not
	Replayed bool           // it repeated an earlier Attempt, and got that one's outcome
	Repeats  int64          // the ID of that Attempt
}

// Judge makes the checks that come before a game's own rules, in the one order:
// schema, idempotency, version. prior is the Attempt that used up the key, or nil.
// If decided is false the Attempt passed them all, and the caller applies its action.
func Judge(s Submission, prior *Prior, version int64) (outcome Outcome, decided bool) {
	if s.Malformed != nil {
		return s.Rejected(s.Malformed), true
	}
	if prior != nil {
		return s.repeat(prior), true
	}
	// The current version stays out of the error, so the Record shows whether the Agent read again.
	if s.ExpectedVersion != version {
		return s.Rejected(problem.New(problem.VersionConflict,
			"expected_version is not the current version; read the Observation again, then decide again under a new key")), true
	}
	return Outcome{}, false
}

// repeat answers a Submission whose key has been used before.
func (s *Submission) repeat(prior *Prior) Outcome {
	if prior.Action != s.Action || prior.ExpectedVersion != s.ExpectedVersion {
		return s.Rejected(problem.New(problem.KeyReused,
			"idempotency_key was already used for another action or version; use a new key for each decision"))
	}
	outcome := Outcome{Key: s.Key, Err: prior.Err, Replayed: true, Repeats: prior.ID}
	if prior.Err == nil {
		outcome.Version = prior.ExpectedVersion + 1
	}
	return outcome
}

// Rejected is the Outcome of a Submission that is refused for the given reason.
func (s *Submission) Rejected(err error) Outcome {
	return Outcome{Key: s.Key, Err: problem.From(err)}
}

// Accepted is the Outcome of a Submission whose action made the given version.
func (s *Submission) Accepted(version int64) Outcome {
	return Outcome{Key: s.Key, Version: version}
}

// Moved reports whether the Attempt made a Transition.
func (o Outcome) Moved() bool { return o.Err == nil && !o.Replayed }

// UsesKey reports whether the Attempt used its key up.
func (o Outcome) UsesKey() bool {
	return !o.Replayed && (o.Err == nil || o.Err.Class == problem.ClassConflict || o.Err.Class == problem.ClassIllegal)
}

// Accepted answers an Attempt that was accepted.
type Accepted struct {
	Type     string `json:"type" enum:"accepted"`
	Key      string `json:"idempotency_key"`
	Version  int64  `json:"version" doc:"The version that the action made."`
	Replayed bool   `json:"replayed" doc:"The action had been accepted before, and was not played again."`
}

// Rejected answers, on a socket, an Attempt that was not.
type Rejected struct {
	Type     string         `json:"type" enum:"rejected"`
	Key      string         `json:"idempotency_key" doc:"Empty if it could not be read."`
	Error    *problem.Error `json:"error"`
	Replayed bool           `json:"replayed,omitempty" doc:"The same Attempt had been rejected before."`
}

// Message is the answer to send: an Accepted or a Rejected.
func (o Outcome) Message() any {
	if o.Err != nil {
		return Rejected{Type: "rejected", Key: o.Key, Error: o.Err, Replayed: o.Replayed}
	}
	return Accepted{Type: "accepted", Key: o.Key, Version: o.Version, Replayed: o.Replayed}
}
