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

// NotSeated is the seat of an entrant that does not play in a Room of a comparison or a league.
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
	Pairs       []estimate.Pair            `json:"pairs" doc:"Each entrant less each later one. In a comparison, only new less old. In a league, what one wins from the other."`
	Comparison  *estimate.ComparisonResult `json:"comparison,omitempty"`
	League      *estimate.Standings        `json:"league,omitempty" doc:"Its legal-action rates come with usage=true."`
	Stopped     string                     `json:"stopped,omitempty" doc:"Why an unfinished match can never count another deal."`
	Withheld    string                     `json:"withheld,omitempty" doc:"Why there is no verdict: who forfeited more than max_forfeits."`
	Environment *observation.Environment   `json:"environment,omitempty" doc:"Of its first Room."`
	AlwaysFold  *float64                   `json:"always_fold,omitempty" doc:"With usage=true: the bb/100 of folding every hand, and so losing every blind."`
	Notes       []string                   `json:"notes" doc:"What a reader must know to trust the figures."`
}

// EntrantResult is how one entrant has done, and which version of it played.
type EntrantResult struct {
	estimate.Result
	Fingerprint string `json:"fingerprint,omitempty" doc:"As declared."`
	Usage       *Usage `json:"usage,omitempty" doc:"With usage=true, for an entrant that has reported any."`
}

// Usage is what an entrant's decisions took. It covers all its Attempts in the match, also in hands that do not count.
type Usage struct {
	Attempts        int64   `json:"attempts" doc:"Less retries, and those that found the server unavailable."`
	LegalActionRate float64 `json:"legal_action_rate" doc:"The share of those that were accepted, from 0 to 1."`
	InputTokens     int64   `json:"input_tokens"`
	OutputTokens    int64   `json:"output_tokens"`
	ReasoningTokens int64   `json:"reasoning_tokens" doc:"A part of output_tokens."`
	Cost            float64 `json:"cost" doc:"0 if no Attempt gave one."`
	MedianMS        float64 `json:"median_ms" doc:"Of each Attempt's latency_ms, or of its took_ms if it gave none."`
	P95MS           float64 `json:"p95_ms"`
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

// SchemaName is what the OpenAPI file calls an entrant's Usage.
func (Usage) SchemaName() string { return "MatchUsage" }

// SchemaName is what the OpenAPI file calls Results.
func (Results) SchemaName() string { return "MatchResults" }
