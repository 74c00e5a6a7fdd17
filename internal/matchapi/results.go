package matchapi

import (
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
)

// Room is one Room of a match.
type Room struct {
	Number   int64  `json:"number"`
	Round    int64  `json:"round" doc:"The Rooms of one round are dealt the same cards."`
	Rotation int    `json:"rotation"`
	Seats    []int  `json:"seats" doc:"Where each entrant must sit, in the order of entrants."`
	Code     string `json:"code"`
	Hands    int64  `json:"hands"`
	Played   int64  `json:"hands_played"`
	Finished bool   `json:"finished"`
}

// Results is what a match's Record shows so far. It is derived on request.
type Results struct {
	Match       Match                    `json:"match"`
	Derived     bool                     `json:"derived" doc:"Always true: no figure here is stored."`
	Status      string                   `json:"status" enum:"unfinished,complete,decided" doc:"decided: until_decided stopped it."`
	Deals       int64                    `json:"deals" doc:"Counted in order, up to the first that some rotation has not finished."`
	Hands       int64                    `json:"hands"`
	Headline    estimate.Estimator       `json:"headline"`
	Entrants    []estimate.Result        `json:"entrants"`
	Environment *observation.Environment `json:"environment,omitempty" doc:"Of its first Room."`
	Notes       []string                 `json:"notes" doc:"What a reader must know to trust the figures."`
}

// The statuses of results.
const (
	Unfinished = "unfinished"
	Complete   = "complete"
	Decided    = "decided"
)

// SchemaName is what the OpenAPI file calls a Request.
func (Request) SchemaName() string { return "MatchRequest" }

// SchemaName is what the OpenAPI file calls a match's Room.
func (Room) SchemaName() string { return "MatchRoom" }

// SchemaName is what the OpenAPI file calls Results.
func (Results) SchemaName() string { return "MatchResults" }
