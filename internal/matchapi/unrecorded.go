package matchapi

import "cardroom/internal/contract/problem"

// Unrecorded is what a runner says of an entrant's answers that never became Attempts, and so are not in the Record.
type Unrecorded struct {
	UnanswerableTurns int64   `json:"unanswerable_turns" doc:"Those of its time-outs that were no fault of its own."`
	Tokens            int64   `json:"tokens"`
	Cost              float64 `json:"cost"`
}

// Plus returns the sum.
func (u Unrecorded) Plus(other Unrecorded) Unrecorded {
	return Unrecorded{
		UnanswerableTurns: u.UnanswerableTurns + other.UnanswerableTurns, Tokens: u.Tokens + other.Tokens, Cost: u.Cost + other.Cost,
	}
}

// UnrecordedRequest replaces a match's totals.
type UnrecordedRequest struct {
	Entrants []Unrecorded `json:"entrants" doc:"The totals so far, in the order of the match's entrants."`
}

// Check refuses totals that cannot be those of a match with so many entrants.
func (r *UnrecordedRequest) Check(entrants int) error {
	if len(r.Entrants) != entrants {
		return problem.Invalid("entrants has %d items, and the match has %d entrants", len(r.Entrants), entrants)
	}
	for i, u := range r.Entrants {
		if u.UnanswerableTurns < 0 || u.Tokens < 0 || u.Cost < 0 {
			return problem.Invalid("entrant %d: no total can be below 0", i+1)
		}
	}
	return nil
}

// SchemaName is what the OpenAPI file calls an Unrecorded.
func (Unrecorded) SchemaName() string { return "MatchUnrecorded" }

// SchemaName is what the OpenAPI file calls an UnrecordedRequest.
func (UnrecordedRequest) SchemaName() string { return "MatchUnrecordedRequest" }
