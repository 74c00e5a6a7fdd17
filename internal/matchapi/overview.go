package matchapi

import "cardroom/internal/poker/preflop"

// Overview is where a match stands, for somebody who follows it.
type Overview struct {
	Match    Match    `json:"match"`
	State    string   `json:"state" enum:"running,paused,counting,finished,stopped,pruned"`
	Hands    int64    `json:"hands" doc:"Those that count so far, over all rotations."`
	Verdict  []string `json:"verdict" doc:"The sentences that the commands print. There are none until a deal counts."`
	Withheld bool     `json:"withheld" doc:"Too many hands were forfeited for a verdict."`
	Remarks  []string `json:"remarks,omitempty" doc:"On a league's standings: who cannot be told apart, and which results form a circle."`
	Tables   []Room   `json:"tables,omitempty" doc:"A few of the Rooms that are being played now."`
	Results  *Results `json:"results,omitempty" doc:"Not in a list, and not if the match is pruned."`
}

// The states of a match.
const (
	Running  = "running"
	Paused   = "paused"   // it is open, and nobody is playing it
	Counting = "counting" // it has ended, and some of its hands have yet to be scored
	Finished = "finished" // it is complete or decided
	Stopped  = "stopped"  // it can never be finished
	Pruned   = "pruned"
)

// StartingHands is what one entrant did before the flop, in the deals that count.
type StartingHands struct {
	Agent string         `json:"agent" doc:"The entrant's name."`
	Deals int64          `json:"deals"`
	Grids []preflop.Grid `json:"grids" doc:"One for each situation in which it has decided. A time-out is not a decision."`
}

// SchemaName is what the OpenAPI file calls an Overview.
func (Overview) SchemaName() string { return "MatchOverview" }
