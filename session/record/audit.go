package record

import (
	"encoding/json"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/ledger/points"
)

// Audit is a Session's ordered facts, with a page of its Attempts.
type Audit struct {
	Session     Session            `json:"session"`
	Environment SessionEnvironment `json:"environment"`
	Projection  string             `json:"projection" enum:"whole,safe" doc:"Whole for the Owner, and safe for anybody else."`
	Counts      AuditCounts        `json:"counts" doc:"Over the whole Session, whichever page this is."`
	Opening     Transition         `json:"opening" doc:"The Transition that began the Session."`
	Ending      *Transition        `json:"ending,omitempty" doc:"The one that ended it, unless an Attempt did."`
	Items       []Step             `json:"items" doc:"One for each Attempt, oldest first."`
	Next        *int64             `json:"next" nullable:"true" doc:"The cursor of the next page, or null after the last."`
}

// AuditCounts are a Session's Attempts, by how they ended.
type AuditCounts struct {
	Accepted int64 `json:"accepted"`
	Rejected int64 `json:"rejected" doc:"Every Attempt of a flood counts, although few of them have an item."`
	Retries  int64 `json:"retries"`
	Items    int64 `json:"items" doc:"In the whole audit, which is also the id of the last."`
}

// Balances are the course of a Session's account.
type Balances struct {
	Items []Balance `json:"items" doc:"After at most 401 evenly spaced Transitions, from the first to the latest."`
}

// Balance is what a Session's account held after one Transition.
type Balance struct {
	Version int64 `json:"version"`
	Balance int64 `json:"balance"`
}

// Step is one Attempt, with what came before it and of it.
type Step struct {
	Observation json.RawMessage `json:"observation" doc:"As it stood before the Attempt, with its legal actions."`
	LedgerSeq   int64           `json:"ledger_seq" doc:"The latest entry that the Observation's balance includes."`
	Attempt     attempt.Record  `json:"attempt"`
	Result      *Transition     `json:"result,omitempty" doc:"Only if the Attempt was accepted."`
}

// Transition is one change of a Session: an action, and all that followed from
// it up to the Agent's next decision.
type Transition struct {
	Version   int64             `json:"version"`
	At        time.Time         `json:"at"`
	Status    Status            `json:"status" enum:"active,completed,abandoned"`
	Round     int64             `json:"round"`
	State     json.RawMessage   `json:"state" doc:"The game's part of the next Observation."`
	Events    []json.RawMessage `json:"events" doc:"In the game's own schema."`
	Settled   []Settled         `json:"settled" doc:"The rounds that ended."`
	Entries   []points.Entry    `json:"entries"`
	Balance   int64             `json:"balance" doc:"Afterwards."`
	LedgerSeq int64             `json:"ledger_seq" doc:"The latest entry that this balance includes."`
}

// Settled is a round that has ended.
type Settled struct {
	Round int64 `json:"round"`
	Net   int64 `json:"net" doc:"Points won or lost in it."`
}
