package matchapi

import (
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
)

// Room is one Room of a match.
type Room struct {
	Number    int64  `json:"number"`
	Round     int64  `json:"round" doc:"The Rooms of one round are dealt the same cards."`
	Rotation  int    `json:"rotation"`
	Seats     []int  `json:"seats" doc:"Where each entrant must sit, in the order of entrants; -1 for one who does not play here."`
	Process   int64  `json:"process" doc:"One process of each entrant may play all the Rooms with this number: no two share a deal."`
	FirstDeal int64  `json:"first_deal" doc:"The deal of its first hand. A match's deals are numbered from 1."`
	Code      string `json:"code"`
	Hands     int64  `json:"hands"`
	Played    int64  `json:"hands_played"`
	Finished  bool   `json:"finished"`
}

// NotSeated is the seat of an entrant that does not play in a Room of a comparison.
const NotSeated = -1

// Results is what a match's Record shows so far.
type Results struct {
	Match       Match                      `json:"match"`
	Derived     bool                       `json:"derived" doc:"Always true: every figure here follows from the hands."`
	ScoredWith  string                     `json:"scored_with" doc:"The version of the estimators that gave these figures."`
	Status      string                     `json:"status" enum:"unfinished,complete,decided" doc:"decided: until_decided or the gate stopped it."`
	Deals       int64                      `json:"deals" doc:"Counted in order, up to the first that some rotation has not finished."`
	Hands       int64                      `json:"hands" doc:"Over all rotations."`
	Headline    estimate.Estimator         `json:"headline"`
	Entrants    []EntrantResult            `json:"entrants"`
	Pairs       []estimate.Pair            `json:"pairs" doc:"Each entrant less each later one. In a comparison, only new less old."`
	Comparison  *estimate.ComparisonResult `json:"comparison,omitempty"`
	Stopped     string                     `json:"stopped,omitempty" doc:"Why an unfinished match can never count another deal."`
	Withheld    string                     `json:"withheld,omitempty" doc:"Why there is no verdict: who forfeited more than max_forfeits."`
	Environment *observation.Environment   `json:"environment,omitempty" doc:"Of its first Room."`
	Notes       []string                   `json:"notes" doc:"What a reader must know to trust the figures."`
}

// EntrantResult is how one entrant has done, and which version of it played.
type EntrantResult struct {
	estimate.Result
	Fingerprint string `json:"fingerprint,omitempty" doc:"As declared."`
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
