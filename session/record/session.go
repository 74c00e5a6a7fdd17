// Package record owns the shapes in which Sessions are shown: their identity,
// Observations and audit. It knows no storage and no rules, so a client can
// import it.
package record

import (
	"encoding/json"
	"time"

	"cardroom/ledger/points"
	"cardroom/observation"
)

// Mode says whose seed and which account a Session uses.
type Mode string

// The two modes.
const (
	Simulation    Mode = "simulation"    // a secret seed, and the Agent's persistent account
	Deterministic Mode = "deterministic" // the caller's seed, and an account of its own
)

// Status is where a Session stands.
type Status string

// An active Session is always waiting for its Agent.
const (
	Active    Status = "active"
	Completed Status = "completed"
	Abandoned Status = "abandoned"
)

// Reason says why a Session ended.
type Reason string

// The first two complete a Session, and the others abandon it.
const (
	RoundsPlayed Reason = "rounds_played"
	OutOfPoints  Reason = "out_of_points"
	ByOwner      Reason = "owner"
	Idle         Reason = "idle"
)

// SessionRequest asks for a new Session.
type SessionRequest struct {
	Agent   string          `json:"agent"`
	Game    string          `json:"game" doc:"A name from GET /v1/games."`
	Mode    Mode            `json:"mode,omitempty" enum:"simulation,deterministic" default:"simulation"`
	Seed    *string         `json:"seed,omitempty" doc:"Needed in deterministic mode, and refused in simulation mode."`
	Config  json.RawMessage `json:"config,omitempty" doc:"Settings that differ from the game's defaults, such as rounds."`
	Publish bool            `json:"publish,omitempty" doc:"Once it has ended, show anybody the Agent's cards, and the seed if the server drew it."`
}

// Session is one Agent playing one game against the house.
type Session struct {
	ID           string             `json:"id"`
	Agent        string             `json:"agent"`
	Game         string             `json:"game"`
	GameVersion  string             `json:"game_version"`
	Mode         Mode               `json:"mode" enum:"simulation,deterministic"`
	Blind        bool               `json:"blind" doc:"False when the caller knew the seed."`
	Status       Status             `json:"status" enum:"active,completed,abandoned"`
	Reason       Reason             `json:"reason,omitempty" enum:"rounds_played,out_of_points,owner,idle" doc:"Why it ended."`
	CreatedAt    time.Time          `json:"created_at"`
	EndedAt      time.Time          `json:"ended_at,omitzero"`
	Version      int64              `json:"version"`
	Rounds       int64              `json:"rounds" doc:"How many were asked for."`
	RoundsPlayed int64              `json:"rounds_played"`
	Net          int64              `json:"net" doc:"Points won or lost in the rounds played."`
	Account      points.Account     `json:"account"`
	Environment  SessionEnvironment `json:"environment"`
	Published    bool               `json:"published,omitempty" doc:"Its Owner lets anybody see the Agent's cards once it has ended."`
	Pruned       bool               `json:"pruned,omitempty" doc:"Its audit has been removed. Its result and its ledger entries remain."`
}

// SessionEnvironment says what a Session's result is limited to.
type SessionEnvironment struct {
	observation.Environment
	Config   json.RawMessage `json:"config" doc:"Every setting of the game, without the seed."`
	SeedHash string          `json:"seed_hash,omitempty" doc:"In simulation mode, from the start: the SHA-256 of the seed, in hex."`
	Seed     *string         `json:"seed,omitempty" doc:"A secret seed once the Session has ended, for those who may see the Agent's cards; a caller's seed for its Owner only."`
}

// Game describes a game that Sessions offer.
type Game struct {
	Name      string          `json:"name"`
	Version   string          `json:"version"`
	Rules     string          `json:"rules"`
	RulesHash string          `json:"rules_hash" doc:"Of a Session with the default settings."`
	Config    json.RawMessage `json:"config" doc:"The default settings."`
	Schemas   GameSchemas     `json:"schemas"`
}

// GameSchemas are a game's JSON Schemas, each complete in itself.
type GameSchemas struct {
	Config      json.RawMessage `json:"config"`
	Observation json.RawMessage `json:"observation"`
	Action      json.RawMessage `json:"action"`
	Event       json.RawMessage `json:"event"`
}

// SessionObservation is the part of an Observation that every game has. The
// rest is the game's table: see [HoldemObservation] and [BlackjackObservation].
type SessionObservation struct {
	Type    string  `json:"type" enum:"observation"`
	Game    string  `json:"game"`
	Version int64   `json:"version" doc:"Send it back as expected_version."`
	Status  Status  `json:"status" enum:"active,completed,abandoned"`
	Round   int64   `json:"round" doc:"Counts from 1."`
	Rounds  int64   `json:"rounds"`
	Balance int64   `json:"balance" doc:"Of the Session's account, less what is already wagered."`
	Legal   []Offer `json:"legal,omitempty" doc:"There for as long as the Session is active."`
	Blind   *bool   `json:"blind,omitempty" doc:"There, and false, when the caller knew the seed."`
}

// Offer is one legal action, with its cost or its range.
type Offer struct {
	Type   string `json:"type"`
	Amount int64  `json:"amount,omitempty" doc:"What a call, a double or a split wagers."`
	Min    int64  `json:"min,omitempty" doc:"The least to bet, or to raise to."`
	Max    int64  `json:"max,omitempty" doc:"The most."`
}

// Offer returns the legal action of the given type, if there is one.
func (o *SessionObservation) Offer(action string) (Offer, bool) {
	for _, offer := range o.Legal {
		if offer.Type == action {
			return offer, true
		}
	}
	return Offer{}, false
}
