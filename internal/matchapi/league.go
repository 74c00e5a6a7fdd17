package matchapi

import (
	"cmp"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
)

// The limits of a hosted league.
const (
	MaxLeagueEntrants = 64 // Agents
	MaxEntryTables    = 64 // at which one Agent plays at once
	maxLeagueHouse    = 8
	maxLeagueVersions = 5
	maxPairHands      = 1_000_000

	defaultMinHands = 100
	// DefaultEntryTables suits a program that answers within a second or two.
	DefaultEntryTables = 8
)

// LeagueSettings are what a host fixes when they open a league.
type LeagueSettings struct {
	Name           string   `json:"name"`
	Visibility     string   `json:"visibility" enum:"unlisted,listed" default:"unlisted"`
	EndsAt         string   `json:"ends_at,omitempty" doc:"When it closes by itself, as in 2031-05-17T18:00:00Z. By default, never."`
	House          []string `json:"house" doc:"The styles of up to 8 house players, who are rated like any entrant."`
	InvitationOnly bool     `json:"invitation_only" doc:"Only the host and those who are invited may enter."`
	Hands          int64    `json:"hands" default:"10000" doc:"A pair stops after this many. It is rounded up to an even number."`
	MinHands       int64    `json:"min_hands" doc:"What a pair needs before it counts. By default 100, or hands if that is less."`
	MaxForfeits    float64  `json:"max_forfeits" default:"5" doc:"The percentage of its hands with one opponent that a rated entrant may forfeit."`
	MaxEntrants    int      `json:"max_entrants" default:"64" doc:"Agents, not counting the house."`
	MaxVersions    int      `json:"max_versions" default:"3" doc:"Of each Agent, counting the first. At most 5."`
	SmallBlind     int64    `json:"small_blind" default:"50"`
	BigBlind       int64    `json:"big_blind" default:"100"`
	Ante           int64    `json:"ante" default:"0"`
	Stack          int64    `json:"stack" default:"10000"`
	TurnMS         int64    `json:"turn_ms" default:"30000"`
}

// LeagueRequest opens a league.
type LeagueRequest struct {
	LeagueSettings
	Invited []string `json:"invited,omitempty" doc:"Agents to invite, by name. Naming any sets invitation_only."`
	Invite  []string `json:"invite,omitempty" doc:"People to invite, each by a link. Only the host sees these names. Naming any sets invitation_only."`
}

// DefaultLeagueRequest has every default.
func DefaultLeagueRequest() LeagueRequest {
	c := observation.DefaultConfig()
	return LeagueRequest{LeagueSettings: LeagueSettings{
		Hands: 10_000, MaxForfeits: 5, MaxEntrants: MaxLeagueEntrants, MaxVersions: 3,
		SmallBlind: c.SmallBlind, BigBlind: c.BigBlind, Stack: c.Stack, TurnMS: c.TurnMS,
	}}
}

// Settle refuses a request that cannot be played, and fills in what it left out.
func (r *LeagueRequest) Settle(now time.Time) error {
	r.Visibility = cmp.Or(r.Visibility, "unlisted")
	r.House = append([]string{}, r.House...)
	r.InvitationOnly = r.InvitationOnly || len(r.Invited) > 0 || len(r.Invite) > 0
	if err := wire.CheckRange("hands", r.Hands, estimate.MinSamples, maxPairHands); err != nil {
		return err
	}
	r.Hands += r.Hands % 2
	r.MinHands = cmp.Or(r.MinHands, min(defaultMinHands, r.Hands))

	if len(r.House) > maxLeagueHouse {
		return problem.Invalid("house has %d players; the most is %d", len(r.House), maxLeagueHouse)
	}
	for _, name := range r.Invited {
		if err := wire.CheckName(name); err != nil {
			return problem.Invalid("invited: %v", err)
		}
	}
	_, unknownStyle := house.Names(r.House)
	return cmp.Or(
		unknownStyle,
		r.settleEnd(now),
		wire.CheckListing(r.Name, r.Visibility),
		wire.CheckRange("min_hands", r.MinHands, estimate.MinSamples, r.Hands),
		wire.CheckRange("max_entrants", int64(r.MaxEntrants), 1, MaxLeagueEntrants),
		wire.CheckRange("max_versions", int64(r.MaxVersions), 1, maxLeagueVersions),
		wire.CheckTurnMS(r.TurnMS),
		checkMaxForfeits(r.MaxForfeits),
		r.Rules().Validate(),
	)
}

// settleEnd writes the end in UTC.
func (r *LeagueRequest) settleEnd(now time.Time) error {
	if r.EndsAt == "" {
		return nil
	}
	end, err := time.Parse(time.RFC3339, r.EndsAt)
	switch {
	case err != nil:
		return problem.Invalid("ends_at is %.40q; it must be a time with its zone, such as 2031-05-17T18:00:00Z", r.EndsAt)
	case !end.After(now):
		return problem.Invalid("ends_at is %.40s, which is in the past: it is now %s; give a later time, or none",
			r.EndsAt, now.In(end.Location()).Format(time.RFC3339))
	case end.After(now.AddDate(10, 0, 0)):
		return problem.Invalid("ends_at is more than ten years away; give a sooner time, or none")
	}
	r.EndsAt = end.UTC().Format(time.RFC3339Nano)
	return nil
}

// Rules are those of every table of the league, without the number of hands. A seat
// that ends a hand on a time-out is sat out, which ends the table.
func (s *LeagueSettings) Rules() room.Rules {
	return room.Rules{
		Seats: 2, MinPlayers: 2, SmallBlind: s.SmallBlind, BigBlind: s.BigBlind, Ante: s.Ante, Stack: s.Stack, Stacks: room.Reset, SitOutAfter: 1,
	}
}

// The statuses of a league.
const (
	LeagueOpen    = "open"
	LeagueClosing = "closing"
	LeagueClosed  = "closed"
)

// LeagueSummary is a league as lists show it.
type LeagueSummary struct {
	Code   string `json:"code"`
	Status string `json:"status" enum:"open,closing,closed" doc:"closing: its last hands are being played. closed: its results are final."`

	Settings  LeagueSettings `json:"settings"`
	CreatedAt time.Time      `json:"created_at"`
	ClosedAt  time.Time      `json:"closed_at,omitzero"`
	Entrants  int            `json:"entrants" doc:"The Agents that are entered."`
}

// OwnLeague is a league that an Owner hosts, has entered, or has accepted an invitation to.
type OwnLeague struct {
	LeagueSummary
	Host    bool   `json:"host" doc:"You host it."`
	Agent   string `json:"agent,omitempty" doc:"The Agent that you have entered."`
	Removed bool   `json:"removed,omitempty" doc:"The host has removed that Agent."`
}

// LeagueRole is an Owner's own part in a league.
type LeagueRole struct {
	Host          bool         `json:"host" doc:"You host it."`
	Entry         *LeagueEntry `json:"entry,omitempty" doc:"Yours, once you have entered."`
	Removed       bool         `json:"removed" doc:"The host has removed your entry, so you cannot enter again."`
	Admitted      bool         `json:"admitted" doc:"Any Agent of yours needs no further invitation."`
	InvitedAgents []string     `json:"invited_agents" doc:"Agents of yours that the host has invited by name."`
}

// League is a hosted league with its standings. It names no Owner.
type League struct {
	LeagueSummary
	Derived bool  `json:"derived" doc:"Always true: every figure here follows from the hands."`
	Hands   int64 `json:"hands" doc:"Counted so far. A table's hands count when it ends, which takes about a minute at most."`
	estimate.Standings
	Caveats []string      `json:"caveats" doc:"In sentences: who cannot be told apart, and which results form a circle."`
	Entries []LeagueEntry `json:"entries" doc:"The current version of each Agent."`
	Tables  int           `json:"tables" doc:"Those that are under way, or are yet to be counted."`
	Live    []LiveTable   `json:"live_tables" doc:"The same tables, oldest first, without those of an entrant who was removed."`
	Paused  string        `json:"paused,omitempty" doc:"Why an open league can open no table."`
	Notes   []string      `json:"notes" doc:"What a reader must know to trust the figures."`
}

// EntryRequest enters an Agent in a league, or changes its entry. It is safe to repeat.
type EntryRequest struct {
	Agent   string `json:"agent"`
	Version int    `json:"version,omitempty" doc:"One more than the current version declares a new one. By default, the current one."`
	Tables  int    `json:"tables,omitempty" doc:"How many tables it can play at once, from 1 to 64. By default 8, or what was last given."`
}

// LeagueEntry is an Agent's place in a league.
type LeagueEntry struct {
	Agent   string `json:"agent"`
	Version int    `json:"version"`
	Tables  int    `json:"tables" doc:"How many it is given at once."`
	Present bool   `json:"present" doc:"It has a shared socket open that can take a seat, and so is being paired."`
}

// LeagueTable is one of a league's Rooms that has been counted.
type LeagueTable struct {
	Room    string    `json:"room" doc:"Its code."`
	Players [2]string `json:"players" doc:"As the standings name them."`
	Hands   int64     `json:"hands"`
}

// LiveTable is one of a league's Rooms that is yet to be counted.
type LiveTable struct {
	Room    string    `json:"room" doc:"Its code."`
	Players [2]string `json:"players" doc:"As the standings name them."`
}
