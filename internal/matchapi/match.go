// Package matchapi owns what a runner and a server say to each other about a
// match: its declaration, the schedule of Rooms that follows from that, and its
// results. It also has a hosted league's settings and views. It knows no database,
// and does not know how an entrant's program is run.
package matchapi

import (
	"slices"
	"strings"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
	"cardroom/room"
)

// Entrant is one player of a match: an Agent of the match's Owner, or a house player.
type Entrant struct {
	Name        string `json:"name" doc:"What the results call it. A house player needs none."`
	House       string `json:"house,omitempty" doc:"The style, for a house player."`
	Agent       string `json:"agent,omitempty" doc:"Its name at the table, which the server chooses: its own, unless another Owner has that."`
	Fingerprint string `json:"fingerprint,omitempty" doc:"The runner's digest of the program. The server gives a house player its version."`
}

// Declaration is what a match fixes before its first hand.
type Declaration struct {
	Entrants     []Entrant          `json:"entrants" minItems:"2" maxItems:"32" doc:"Up to 9, or 32 in a league."`
	Compare      bool               `json:"compare,omitempty" doc:"The first two entrants, new and old, each play every other one heads-up."`
	League       bool               `json:"league,omitempty" doc:"Every two entrants play heads-up, all on the same deals, and each is rated."`
	Gate         *Gate              `json:"gate,omitempty" doc:"Stop a comparison once it passes or fails the new version."`
	Hands        int64              `json:"hands" default:"10000" doc:"Over all rotations; rounded up to whole deals."`
	RoomHands    int64              `json:"room_hands" doc:"The hands of one Room. By default, 500 for up to three seats and 10 for more."`
	ProcessHands int64              `json:"process_hands" doc:"One life of a program, in whole Rooms. By default room_hands if given, or 500."`
	Headline     estimate.Estimator `json:"headline" enum:"raw,duplicate,all_in,control_variate,regression" default:"regression"`
	UntilDecided bool               `json:"until_decided" doc:"Stop once the first entrant, or the difference, has a verdict."`
	MaxForfeits  float64            `json:"max_forfeits" default:"1" doc:"The percentage of its hands that an entrant may forfeit."`
	Clock        string             `json:"clock" enum:"server,runner" default:"server" doc:"Who times a turn out."`
	SmallBlind   int64              `json:"small_blind" default:"50"`
	BigBlind     int64              `json:"big_blind" default:"100"`
	Ante         int64              `json:"ante" default:"0"`
	Stack        int64              `json:"stack" default:"10000"`
	TurnMS       int64              `json:"turn_ms" default:"30000"`

	ScheduleVersion int `json:"schedule_version" doc:"How seatings and cards follow from the seed. The server sets it."`
}

// The owners of a match's turn clock.
const (
	ServerClock = "server" // the server times a turn out, but waits while the seat is away
	RunnerClock = "runner" // only a time_out message ends a turn
)

// Gate holds the two differences, in big blinds per 100 hands, that a comparison must tell apart.
type Gate struct {
	Low  float64 `json:"low" doc:"A new version that gains this much or less should fail."`
	High float64 `json:"high" doc:"One that gains this much or more should pass."`
}

// Request declares a match.
type Request struct {
	Declaration
	Seed      *string `json:"seed,omitempty" doc:"Decides every deal. If absent or empty the server draws one, and keeps it until the end."`
	ResumeKey string  `json:"resume_key,omitempty" doc:"If an open match has this key, this declaration and this seed, that one is returned."`
	Folder    string  `json:"folder,omitempty" doc:"Any text that stands for where the runner works. Only its hash is kept."`
}

// DefaultRequest has every default, and no entrant.
func DefaultRequest() Request {
	c := observation.DefaultConfig()
	return Request{Declaration: Declaration{
		Hands: 10_000, Headline: estimate.Regression, MaxForfeits: 1, Clock: ServerClock,
		SmallBlind: c.SmallBlind, BigBlind: c.BigBlind, Stack: c.Stack, TurnMS: c.TurnMS,
	}}
}

// Similar is an open match that has the folder or the resume key of a request.
type Similar struct {
	Match   Match    `json:"match"`
	Changes []Change `json:"changes" doc:"How the request differs. If it does not, declaring it resumes this match."`
}

// Change is one way in which a request differs from an open match.
type Change struct {
	Member  string `json:"member" doc:"A member of the request, such as hands or seed; or fingerprint, with the entrant."`
	Entrant string `json:"entrant,omitempty"`
	Was     string `json:"was" doc:"In the open match. Empty if it had none. A seed is never shown."`
	Now     string `json:"now" doc:"In the request."`
}

// Method is what the server adds to a declaration.
type Method struct {
	SeedKnownBy  string `json:"seed_known_by" enum:"nobody,owner" doc:"Before and during play. No entrant is ever given it."`
	ValueVersion string `json:"value_version" doc:"Of the estimators, when the match was declared."`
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
	LastDeal    *int64    `json:"last_deal,omitempty" doc:"Set by ending the match. No later deal counts, since the seed is then known."`
	Pruned      bool      `json:"pruned,omitempty" doc:"A Room of it has been pruned or deleted, so it has no results."`

	Unrecorded []Unrecorded `json:"unrecorded,omitempty" doc:"The runner's own claim, for each entrant. It is there if any reported usage."`
}

// Ended reports whether the match will open no more Rooms.
func (m *Match) Ended() bool { return !m.EndedAt.IsZero() }

// FindEntrant returns the place among the entrants of the one with a name, in either letter case.
// With no name, that is the first which is no house player, or else the very first.
func (m *Match) FindEntrant(name string) (int, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return max(0, slices.IndexFunc(m.Entrants, func(e Entrant) bool { return e.House == "" })), nil
	}
	var names []string
	for i, e := range m.Entrants {
		if strings.EqualFold(e.Name, name) {
			return i, nil
		}
		names = append(names, e.Name)
	}
	return 0, problem.New(problem.NotFound, "match %s has no entrant %.40q; it has %s", m.ID, name, strings.Join(names, ", "))
}

// Blind reports whether nobody knew the seed during play.
func (m *Method) Blind() bool { return m.SeedKnownBy == "nobody" }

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
	n := d.Seats()
	rules := room.Rules{
		Seats: n, MinPlayers: n, SmallBlind: d.SmallBlind, BigBlind: d.BigBlind, Ante: d.Ante, Stack: d.Stack, Stacks: room.Reset,
	}
	if d.ScheduleVersion == ScheduleByRound { // Its hands were played with no limit on their length.
		rules.GameVersion = room.FirstGameVersion
	}
	return rules
}

// SchemaName is what the OpenAPI file calls a Similar.
func (Similar) SchemaName() string { return "SimilarMatch" }

// SchemaName is what the OpenAPI file calls a Change.
func (Change) SchemaName() string { return "MatchChange" }
