package observation

import (
	"slices"
	"time"

	"cardroom/room"
	"cardroom/room/cards"
)

// Config is a Room's settings, without its seed.
type Config struct {
	Name       string `json:"name" maxLength:"80" doc:"Shown to spectators."`
	Visibility string `json:"visibility" enum:"unlisted,listed" default:"unlisted"`
	room.Rules
	TurnMS     int64    `json:"turn_ms" default:"30000" doc:"Then the server checks or folds for the seat."`
	PaceMS     int64    `json:"pace_ms" default:"0" doc:"A pause between Transitions, for human eyes."`
	House      []string `json:"house" doc:"House players to seat: caller, random, aggressor, solid or expert."`
	HouseSeats []int    `json:"house_seats" doc:"The seat of each house player; by default the last seats."`
	Invited    []string `json:"invited" doc:"Agents to invite. A name that nobody has registered gets a link, for you to send."`

	InvitationOnly bool   `json:"invitation_only" default:"false" doc:"Only invited Owners may sit. It is set if there are any invitations."`
	Start          string `json:"start" enum:"auto,host" default:"auto" doc:"With host, the first hand waits until the creator starts the Room."`
	SeatsPerOwner  int    `json:"seats_per_owner" default:"1" doc:"The most seats that an Owner other than the creator may have."`
}

// When a Room's first hand is dealt.
const (
	StartAuto = "auto" // once its players are there
	StartHost = "host" // when its creator says so
)

// DefaultConfig is an unlisted table of the default rules, with 30 s turns.
func DefaultConfig() Config {
	return Config{Visibility: "unlisted", Rules: room.DefaultRules(), TurnMS: 30_000, Start: StartAuto, SeatsPerOwner: 1}
}

// Environment says what a result is limited to.
type Environment struct {
	Game           string   `json:"game"`
	GameVersion    string   `json:"game_version" doc:"The version of the rules that play began under."`
	RulesHash      string   `json:"rules_hash" doc:"SHA-256 of the game, its version and its configuration, without the seed."`
	EngineBuild    string   `json:"engine_build" doc:"The build that play began on."`
	LaterBuilds    []string `json:"later_builds,omitempty" doc:"The builds that it went on under, in order."`
	RNGVersion     string   `json:"rng_version"`
	SeedDisclosure string   `json:"seed_disclosure" enum:"hidden,disclosed,caller_known"`
	Blind          bool     `json:"blind" doc:"False when somebody knew the seed before play."`
}

// Room is the public view of a Room.
type Room struct {
	Code        string        `json:"code"`
	Status      Status        `json:"status" enum:"waiting,playing,finished"`
	Seq         int64         `json:"seq" doc:"The latest event that this view includes."`
	CreatedAt   time.Time     `json:"created_at"`
	Config      Config        `json:"config"`
	League      string        `json:"league,omitempty" doc:"The code of the hosted league whose table this is."`
	Environment Environment   `json:"environment"`
	Watching    int           `json:"watching" doc:"Spectators connected now."`
	Seats       []PublicSeat  `json:"seats" doc:"The seats that are taken."`
	Departed    []Departed    `json:"departed,omitempty" doc:"The players who have left. Past 200, those with the largest nets either way."`
	Places      []room.Place  `json:"places,omitempty" doc:"Of a finished tournament, the winner first."`
	Version     int64         `json:"version"`
	Hand        int64         `json:"hand"`
	SmallBlind  int64         `json:"small_blind" doc:"In this hand. In a tournament it rises above the config's, like big_blind and ante."`
	BigBlind    int64         `json:"big_blind"`
	Ante        int64         `json:"ante,omitempty"`
	Tournament  *Level        `json:"tournament,omitempty" doc:"Only in a tournament."`
	Street      string        `json:"street" enum:"preflop,flop,turn,river"`
	Button      int           `json:"button"`
	ToAct       *int          `json:"to_act" nullable:"true"`
	Deadline    time.Time     `json:"deadline,omitzero" doc:"About when the seat to act times out."`
	RemainingMS int64         `json:"remaining_ms,omitempty" doc:"Beside deadline: about how long was left when this was sent."`
	Board       []cards.Card  `json:"board"`
	Pot         int64         `json:"pot"`
	History     []HistoryItem `json:"history"`
	Result      *Result       `json:"result,omitempty"`
}

// PublicSeat is a seat in the public view.
type PublicSeat struct {
	Seat
	Net     int64 `json:"net" doc:"Over all its finished hands in this Room."`
	Present bool  `json:"present" doc:"Connected now. House players always are."`
	Place   int   `json:"place,omitempty" doc:"In a tournament, from the hand after the one that put it out."`
}

// Departed is a player who has left a Room after its first hand. It gets its net back if it sits down again.
type Departed struct {
	Agent string `json:"agent"`
	Net   int64  `json:"net" doc:"Over all its hands in this Room."`
}

// Public returns the part of the public view that events decide. The Room's
// identity, presence, clock and departed players are the caller's to add.
func (v *View) Public() Room {
	r := Room{
		Status:     v.Status(),
		Seq:        v.seq,
		Seats:      []PublicSeat{},
		Version:    v.version,
		Hand:       v.hand,
		SmallBlind: v.blinds.Small,
		BigBlind:   v.blinds.Big,
		Ante:       v.blinds.Ante,
		Tournament: v.level(),
		Places:     v.places,
		Street:     v.street(),
		Button:     v.button,
		ToAct:      v.turn(),
		Board:      slices.Clip(v.board),
		Pot:        v.pot,
		History:    slices.Clip(v.history),
		Result:     v.result(),
	}
	for s := range v.taken {
		r.Seats = append(r.Seats, PublicSeat{Seat: s.Seat, Net: s.net, Place: s.place})
	}
	return r
}

// Settings are what the creator of a Room chooses.
type Settings struct {
	Config
	Invite []string `json:"invite,omitempty" doc:"People to invite. Each name gets a link for you to send, and only you see the names."`
	Seed   *string  `json:"seed,omitempty" doc:"Decides every hand's cards, and marks the Room as not blind. Secret bits if absent or empty."`
}
