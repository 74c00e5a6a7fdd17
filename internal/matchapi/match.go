// Package matchapi owns what a runner and a server say to each other about a
// match: its declaration, its Rooms and its results. It knows no database, and
// does not know how an entrant's program is run.
package matchapi

import (
	"time"

	"cardroom/internal/poker/estimate"
	"cardroom/observation"
	"cardroom/room"
)

// Entrant is one player of a match: an Agent of the match's Owner, or a house player.
type Entrant struct {
	Name  string `json:"name" doc:"What the results call it. A house player needs none."`
	House string `json:"house,omitempty" doc:"The style, for a house player."`
	Agent string `json:"agent,omitempty" doc:"Its name at the table, which the server chooses: its own, unless another Owner has that."`
}

// Declaration is what a match fixes before its first hand.
type Declaration struct {
	Entrants     []Entrant          `json:"entrants" minItems:"2" maxItems:"9"`
	Hands        int64              `json:"hands" default:"10000" doc:"Over all rotations; rounded up to whole deals."`
	RoomHands    int64              `json:"room_hands" doc:"The hands of one Room; by default from 25 to 500, by the match's length."`
	Headline     estimate.Estimator `json:"headline" enum:"raw,duplicate,all_in,control_variate" default:"control_variate"`
	UntilDecided bool               `json:"until_decided" doc:"Stop at the first deal that gives the first entrant a verdict."`
	SmallBlind   int64              `json:"small_blind" default:"50"`
	BigBlind     int64              `json:"big_blind" default:"100"`
	Ante         int64              `json:"ante" default:"0"`
	Stack        int64              `json:"stack" default:"10000"`
	TurnMS       int64              `json:"turn_ms" default:"30000"`
}

// Request declares a match.
type Request struct {
	Declaration
	Seed      *string `json:"seed,omitempty" doc:"Decides every deal. If absent the server draws one, and keeps it until the match ends."`
	ResumeKey string  `json:"resume_key,omitempty" doc:"If an open match has this key, this declaration and this seed, that one is returned."`
}

// DefaultRequest has every default, and no entrant.
func DefaultRequest() Request {
	c := observation.DefaultConfig()
	return Request{Declaration: Declaration{
		Hands: 10_000, Headline: estimate.ControlVariate,
		SmallBlind: c.SmallBlind, BigBlind: c.BigBlind, Stack: c.Stack, TurnMS: c.TurnMS,
	}}
}

// Method is what the server adds to a declaration.
type Method struct {
	SeedKnownBy  string `json:"seed_known_by" enum:"nobody,owner" doc:"Before and during play. No entrant is ever given it."`
	ValueVersion string `json:"value_version" doc:"Of the control-variate estimate's value function."`
	HouseVersion string `json:"house_version"`
}

// Match is a declared match.
type Match struct {
	ID string `json:"id"`
	Declaration
	Method
	Rooms       int64     `json:"rooms" doc:"How many it takes. They are numbered from 0, round by round."`
	RoomsOpened int64     `json:"rooms_opened"`
	CreatedAt   time.Time `json:"created_at"`
	EndedAt     time.Time `json:"ended_at,omitzero"`
	Seed        *string   `json:"seed,omitempty" doc:"Only once the match has ended."`
}

// Ended reports whether the match will open no more Rooms.
func (m *Match) Ended() bool { return !m.EndedAt.IsZero() }

// Rotations is how often each deal is played: once for every entrant.
func (d *Declaration) Rotations() int64 { return int64(len(d.Entrants)) }

// Deals is the number of deals in the match if it runs to its end.
func (d *Declaration) Deals() int64 { return d.Hands / d.Rotations() }

// Rounds is the number of rounds in the match. A round is one Room for each rotation, all with the same cards.
func (d *Declaration) Rounds() int64 { return d.RoundsOf(d.Deals()) }

// RoundsOf is how many rounds it takes to play the given number of deals.
func (d *Declaration) RoundsOf(deals int64) int64 { return divideUp(deals, d.RoomHands) }

// DealsIn is the number of deals in one round.
func (d *Declaration) DealsIn(round int64) int64 {
	return min(d.RoomHands, d.Deals()-round*d.RoomHands)
}

// HouseStyles lists the styles of the entrants that are house players.
func (d *Declaration) HouseStyles() []string {
	var styles []string
	for _, entrant := range d.Entrants {
		if entrant.House != "" {
			styles = append(styles, entrant.House)
		}
	}
	return styles
}

// Rules are those of every Room of the match, without the number of hands.
func (d *Declaration) Rules() room.Rules {
	n := len(d.Entrants)
	return room.Rules{
		Seats: n, MinPlayers: n, SmallBlind: d.SmallBlind, BigBlind: d.BigBlind, Ante: d.Ante, Stack: d.Stack, Stacks: room.Reset,
	}
}

func divideUp(a, b int64) int64 { return (a + b - 1) / b }
