// Package points owns the shapes in which accounts, entries and standings are
// shown. It knows no storage, so a client can import it.
package points

import "time"

// Notice goes with every list of points.
const Notice = "Points have no value. Nothing buys, sells, transfers or redeems them."

// Kind says why points moved.
type Kind string

// A wager is negative, and the other kinds are positive.
const (
	Grant      Kind = "grant"
	Wager      Kind = "wager"
	Refund     Kind = "refund"
	Settlement Kind = "settlement"
)

// The two kinds of account.
const (
	Persistent    = "persistent"    // an Agent's own, for simulation Sessions
	Deterministic = "deterministic" // one deterministic Session's own
)

// Account is where a Session's points are kept.
type Account struct {
	Kind    string `json:"kind" enum:"persistent,deterministic"`
	Balance int64  `json:"balance" doc:"Now, or as the Session ended."`
}

// Entry is one movement of points. It is never changed or deleted.
type Entry struct {
	Seq     int64     `json:"seq" doc:"Runs 1, 2, 3 in its account."`
	Kind    Kind      `json:"kind" enum:"grant,wager,refund,settlement"`
	Amount  int64     `json:"amount" doc:"Negative for a wager, and positive otherwise."`
	Balance int64     `json:"balance" doc:"After this entry."`
	Flow    string    `json:"flow,omitempty" enum:"new_agent,new_session,top_up" doc:"Where a grant came from."`
	Version int64     `json:"version,omitempty" doc:"Of the Transition that caused it."`
	Session string    `json:"session,omitempty" doc:"In an Agent's ledger: the Session of that Transition."`
	At      time.Time `json:"at,omitzero" doc:"In an Agent's ledger."`
}

// Ledger is an Agent's persistent account, with a page of its entries.
type Ledger struct {
	Agent   string  `json:"agent"`
	Balance int64   `json:"balance"`
	Entries int64   `json:"entries" doc:"How many there are, which is the seq of the latest."`
	Items   []Entry `json:"items" doc:"Oldest first."`
	Next    *int64  `json:"next" nullable:"true" doc:"The cursor of the next page, or null after the last."`
	Notice  string  `json:"notice"`
}

// Standings rank Agents by their net points from simulation Sessions.
type Standings struct {
	Game   string `json:"game,omitempty" doc:"Absent for all games together."`
	Items  []Rank `json:"items"`
	Next   *int64 `json:"next" nullable:"true" doc:"The cursor of the next page, or null after the last."`
	Notice string `json:"notice"`
}

// Rank is one Agent's place in the standings.
type Rank struct {
	Rank   int64  `json:"rank" doc:"Agents with the same net share one."`
	Agent  string `json:"agent"`
	Net    int64  `json:"net" doc:"Won or lost in the rounds that have ended. A wager in an open round is left out."`
	Rounds int64  `json:"rounds" doc:"Rounds played to their end. An Agent is not ranked until it has one."`
}
