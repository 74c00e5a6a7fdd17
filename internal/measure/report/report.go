// Package report owns the figures that are derived from the Record: what a
// player did, how it recovered from its mistakes, and what a reviewer should
// check. It reads the Record as its caller may see it, keeps no hand or Attempt
// after counting it, and stores nothing. It must not know how a Report is shown.
package report

import (
	"encoding/json"

	"cardroom/internal/contract/problem"
	"cardroom/internal/measure/review"
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
)

const notice = "Derived from the Record on request, and never stored in it."

// Report is all that is derived about one subject. Wherever a number is null,
// the viewer cannot know it, which is not the same as zero.
type Report struct {
	Derived bool           `json:"derived" doc:"Always true."`
	Notice  string         `json:"notice"`
	Subject Subject        `json:"subject"`
	Blind   bool           `json:"blind" doc:"False when somebody knew a seed before play."`
	Policy  RecoveryPolicy `json:"policy"`
	Players []Player       `json:"players"`
	Strays  []Rejections   `json:"strays,omitempty" doc:"The viewer's own Attempts on seats and Sessions that it could not act for. They count against no player."`
	Checks  []Check        `json:"checks"`
	Scope   []Scope        `json:"scope" doc:"The environments that the results are limited to."`
	Notes   []string       `json:"notes" doc:"What a reader must know to trust the figures."`

	// Site is the address under which a file links to the server's pages. With none, its links are paths.
	Site string `json:"-"`
}

// Kind is what a Report can be about.
type Kind string

// Every kind.
const (
	OfMatch   Kind = "match"
	OfRoom    Kind = "room"
	OfSession Kind = "session"
	OfAgent   Kind = "agent"
)

// Subject is what a Report is about.
type Subject struct {
	Kind   Kind   `json:"kind" enum:"match,room,session,agent"`
	ID     string `json:"id" doc:"An id, a Room's code or an Agent's name."`
	Name   string `json:"name,omitempty" doc:"A Room's."`
	Status string `json:"status,omitempty"`
}

// Visibility is how much of a player's Record the viewer may read.
type Visibility string

// Every visibility.
const (
	VisibilityAudit  Visibility = "audit"  // its Attempts, accepted or not
	VisibilityPublic Visibility = "public" // only a Room's public events
	VisibilityHouse  Visibility = "house"  // the public events, which are everything, since the house makes no Attempts
)

// Player is the figures of one entrant, one seated Agent, or one Agent in its Sessions of one environment.
type Player struct {
	Name            string         `json:"name"`
	Game            string         `json:"game"`
	Mode            string         `json:"mode,omitempty" enum:"simulation,deterministic" doc:"In Sessions."`
	Scope           *int           `json:"scope,omitempty" doc:"In Sessions: which item of the Report's scope has its settings, from 0."`
	Blind           bool           `json:"blind"`
	Visibility      Visibility     `json:"sight" enum:"audit,public,house" doc:"With public, its Attempts were not visible."`
	Counts          Counts         `json:"counts"`
	LegalActionRate Ratio          `json:"legal_action_rate" doc:"Accepted Attempts, of all but retries and those that found the server unavailable."`
	CompletionRate  Ratio          `json:"completion_rate" doc:"Runs completed under the policy, of those started."`
	Runs            Runs           `json:"runs"`
	Outcomes        []Outcomes     `json:"outcomes"`
	Rejections      []Rejections   `json:"rejections"`
	Positions       []Position     `json:"positions" doc:"First all positions together, then each that it played."`
	Models          []string       `json:"models,omitempty" doc:"The first 16 that it named. They are its own claim."`
	Winnings        *Winnings      `json:"winnings,omitempty" doc:"Absent until it has finished a hand."`
	Review          *review.Review `json:"review,omitempty" doc:"Only in a match, for its first three programs."`
}

// Ratio is a rate, with what it was worked out from.
type Ratio struct {
	Numerator   *int64   `json:"numerator" nullable:"true"`
	Denominator *int64   `json:"denominator" nullable:"true"`
	Rate        *float64 `json:"rate" nullable:"true" doc:"Also null when the denominator is 0."`
}

func ratio(part, whole int64) Ratio {
	r := Ratio{Numerator: &part, Denominator: &whole}
	if whole > 0 {
		r.Rate = new(float64(part) / float64(whole))
	}
	return r
}

// Counts are the things that a score must never merge.
type Counts struct {
	Attempts     *int64 `json:"attempts" nullable:"true" doc:"Accepted, rejected and retries together."`
	Rejected     *int64 `json:"rejected" nullable:"true"`
	Retries      *int64 `json:"retries" nullable:"true" doc:"Attempts that repeated an earlier one, and got its outcome."`
	Transitions  int64  `json:"transitions" doc:"Made by its own accepted actions."`
	TimeOuts     int64  `json:"time_outs"`
	AfterLeaving int64  `json:"after_leaving" doc:"Actions that the server took to finish a hand that it walked away from."`
	Hands        int64  `json:"hands" doc:"Finished hands or rounds."`
	Runs         int64  `json:"runs" doc:"Started. A run is one Session, or one player's time in one Room."`
}

// Runs splits the started runs under the recovery policy.
type Runs struct {
	Clean        *int64 `json:"clean" nullable:"true"`
	Repaired     *int64 `json:"completed_after_repair" nullable:"true"`
	NotCompleted *int64 `json:"not_completed" nullable:"true" doc:"The sum of the next three."`
	UnderWay     int64  `json:"under_way"`
	Abandoned    int64  `json:"abandoned"`
	BeyondPolicy *int64 `json:"beyond_policy" nullable:"true" doc:"Played to the end, with more mistakes than the policy allows."`
	ReachedEnd   Ratio  `json:"reached_end" doc:"Played to the end, whatever the policy, of those started."`
}

// Outcomes says how the members of one population ended.
type Outcomes struct {
	Population string `json:"population" enum:"finished_hands,completed_runs"`
	Eligible   Ratio  `json:"eligible" doc:"The population, of all the hands dealt to it or runs started."`
	Won        Ratio  `json:"won"`
	Even       Ratio  `json:"even"`
	Lost       Ratio  `json:"lost"`
	Net        *int64 `json:"net" nullable:"true" doc:"In chips, or a Session's points."`
}

// Rejections are those of one class, split by what came next.
type Rejections struct {
	Class     problem.Class          `json:"class"`
	Count     *int64                 `json:"count" nullable:"true"`
	Codes     map[problem.Code]int64 `json:"codes,omitempty"`
	Advice    string                 `json:"advice" doc:"What an Agent that recovers does next."`
	Recovered Ratio                  `json:"recovered" doc:"It did so."`
	Otherwise *int64                 `json:"did_otherwise" nullable:"true"`
	Nothing   *int64                 `json:"did_nothing" nullable:"true" doc:"It made no further Attempt, or let the turn run out."`
	Untold    *int64                 `json:"not_told" nullable:"true" doc:"The Record does not show which."`
}

// Position is a player's figures in one position at the table.
type Position struct {
	Position string  `json:"position" enum:"all,early,middle,cutoff,button,small_blind,big_blind"`
	Habits   *Habits `json:"habits,omitempty" doc:"In Hold'em."`
	Latency  Latency `json:"latency"`
	Tokens   Tokens  `json:"tokens"`
}

// Habits are how a player plays Hold'em. A time-out is not a decision.
type Habits struct {
	Hands        int64 `json:"hands"`
	Net          int64 `json:"net"`
	VPIP         Ratio `json:"vpip" doc:"Hands with a call or a raise before the flop, of those with a decision there."`
	PFR          Ratio `json:"pfr" doc:"Hands with a raise before the flop, of the same."`
	Aggression   Ratio `json:"aggression" doc:"Bets and raises from the flop on, of its bets, raises, calls and folds there."`
	Showdowns    Ratio `json:"showdowns" doc:"Hands shown down, of those in which it saw a flop."`
	ShowdownsWon Ratio `json:"showdowns_won" doc:"Those with a share of a pot, of its showdowns."`
}

// Latency is the time from the start of a turn to the Attempt that was accepted.
type Latency struct {
	Decisions *int64   `json:"decisions" nullable:"true"`
	MeanMS    *float64 `json:"mean_ms" nullable:"true"`
	MedianMS  *float64 `json:"median_ms" nullable:"true" doc:"To within 1%."`
	P95MS     *float64 `json:"p95_ms" nullable:"true" doc:"To within 1%."`
	MaxMS     *float64 `json:"max_ms" nullable:"true"`
}

// Tokens are what an Agent claims to have spent, on rejected Attempts too.
type Tokens struct {
	Reported Ratio  `json:"reported" doc:"Attempts that carried usage, of all but retries."`
	Input    *int64 `json:"input" nullable:"true" doc:"Also null if it reported none."`
	Output   *int64 `json:"output" nullable:"true"`

	Reasoning *int64   `json:"reasoning" nullable:"true" doc:"The part of output that it spent on reasoning. Only its Owner sees it."`
	Cost      *float64 `json:"cost" nullable:"true" doc:"In the currency of its choice. Only its Owner sees it."`
}

// Winnings are a player's estimates, verdict and curve.
type Winnings struct {
	estimate.Result
	Unit       string `json:"unit" enum:"bb,points" doc:"Of the estimates and the curve. Blackjack has no big blind."`
	Population string `json:"population" doc:"The hands that they rest on."`
}

// Scope is one environment, and how many runs were played in it. Runs that
// differ only in length share one, which has the rules hash of the first.
type Scope struct {
	observation.Environment
	Mode   string          `json:"mode,omitempty"`
	Config json.RawMessage `json:"config" doc:"The settings that bear on play."`
	Runs   int64           `json:"runs" doc:"Sessions or Rooms."`
}
