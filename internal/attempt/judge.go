package attempt

import "cardroom/internal/problem"

// Game is one Agent's side of a Room or a Session, as [Judge] consults it.
type Game interface {
	// Prior finds the Attempt that used up the request's key, or returns nil. It
	// refuses an Agent that may do no more here than repeat what it did before.
	Prior(Request) (*Prior, error)
	// Version is the current version.
	Version() int64
	// Apply plays a legal action and returns the new version. The caller of
	// Judge commits it before anybody hears of it.
	Apply(Action) (int64, error)
}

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

// Judge checks an Attempt from the Agent's own Owner, in the one order: schema,
// idempotency, version, legality. A [Throttle] then has the last word on any Outcome
// that made no Transition, so that rate comes first and yet never stops a legal action.
func Judge(s Submission, g Game) Outcome {
	refuse := func(err error) Outcome { return Outcome{Key: s.Key, Err: problem.From(err)} }
	if s.Malformed != nil {
		return refuse(s.Malformed)
	}
	switch prior, err := g.Prior(s.Request); {
	case err != nil:
		return refuse(err)
	case prior == nil:
	case prior.Action != s.Action || prior.ExpectedVersion != s.ExpectedVersion:
		return refuse(problem.New(problem.KeyReused,
			"idempotency_key was already used for another action or version; use a new key for each decision"))
	case prior.Err != nil:
		return Outcome{Key: s.Key, Err: prior.Err, Replayed: true, Repeats: prior.ID}
	default:
		return Outcome{Key: s.Key, Version: prior.ExpectedVersion + 1, Replayed: true, Repeats: prior.ID}
	}
	// The new version stays out of the error, so the Record shows whether the Agent read again.
	if s.ExpectedVersion != g.Version() {
		return refuse(problem.New(problem.VersionConflict,
			"expected_version is not the current version; read the Observation again, then decide again under a new key"))
	}
	version, err := g.Apply(s.Action)
	if err != nil {
		return refuse(err)
	}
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
