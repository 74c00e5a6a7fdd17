package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/invitation"
	"cardroom/internal/auth/owner"
	"cardroom/internal/base/build"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

const (
	maxInvited = 100
	maxPaceMS  = 60 * 1000
)

// MatchOptions are the settings of a match's Room that no client can choose.
// In such a Room the turn's clock stops while the seat to act is away.
type MatchOptions struct {
	// FirstDeal is the deal that the first hand plays, counted from 1. Deal n has the cards of
	// cards.Derive(seed, n) and the button of [room.ButtonOfDeal], and waits until every seat is ready.
	// Zero is the same as 1, except that hands are also dealt with a seat empty.
	FirstDeal int64
	// Blind says that the server chose the seed, and keeps it secret during play.
	Blind bool
	// RunnerClock leaves time-outs to the seats' own time_out messages, until the Room is closed.
	RunnerClock bool
	// League is the code of the hosted league whose table this is. Its clock then always runs, as league.go describes.
	League string
}

// Create makes a Room, and seats its house players.
func (n *Node) Create(ctx context.Context, caller owner.Caller, s observation.Settings) (observation.Room, error) {
	if err := mayManage(caller); err != nil {
		return observation.Room{}, err
	}
	return n.create(ctx, caller, s, nil)
}

// CreateForMatch makes a match's Room. The match has decided that the caller may, even with a token that is limited to one Agent.
func (n *Node) CreateForMatch(ctx context.Context, caller owner.Caller, s observation.Settings, o MatchOptions) (observation.Room, error) {
	return n.create(ctx, caller, s, new(journal.MatchOptions(o)))
}

func (n *Node) create(ctx context.Context, caller owner.Caller, s observation.Settings, o *journal.MatchOptions) (observation.Room, error) {
	if err := checkSettings(&s); err != nil {
		return observation.Room{}, err
	}
	if refusal := n.quota.Check(caller.Owner); refusal != nil {
		return observation.Room{}, refusal
	}
	table, entries, err := seatHouse(&s.Config)
	if err != nil {
		return observation.Room{}, err
	}
	house.Prepare(s.House...) // The creator waits for this, so that the hub does not.
	header := &journal.Header{Owner: caller.Owner, Config: s.Config, Seed: s.Seed, GameVersion: room.GameVersion, Match: o}
	env := environmentOf(header)
	awake := table.Full() && hasAnEnd(&s.Rules) && s.Start == observation.StartAuto // House players play it by themselves.
	for {
		header.Code = wire.NewRoomCode()
		err = n.journal.Create(ctx, header, env, entries, awake, n.limits.Rooms)
		if !errors.Is(err, journal.ErrCodeTaken) {
			break
		}
	}
	if errors.Is(err, journal.ErrTooMany) {
		err = problem.New(problem.LimitReached, "you have %d unfinished Rooms, your --max-rooms; close one first", n.limits.Rooms)
	}
	if err != nil {
		return observation.Room{}, err
	}
	n.quota.RoomGrew(header.ID, bytesPerRow*(1+len(entries)))
	if awake {
		n.wake(header)
	}
	if o == nil {
		if err := n.invite(ctx, header, s.Invite); err != nil {
			return observation.Room{}, err
		}
	}
	r := &Room{node: n, header: header}
	return r.publicView(ctx, entries, journal.RoomState{Environment: env}), nil
}

// invite makes a new Room's invitations, even if its creator has hung up.
func (n *Node) invite(ctx context.Context, header *journal.Header, people []string) error {
	ctx = context.WithoutCancel(ctx)
	if err := n.invitations.InviteAgents(ctx, targetOf(header), header.Config.Invited); err != nil {
		return err
	}
	return n.invitations.Invite(ctx, targetOf(header), people)
}

func mayManage(caller owner.Caller) error {
	if caller.Agent != 0 {
		return problem.New(problem.Forbidden, "this token is limited to one Agent, and cannot manage Rooms")
	}
	return nil
}

// checkSettings refuses impossible settings, and fills in those that were left out or empty.
func checkSettings(s *observation.Settings) error {
	s.Stacks = cmp.Or(s.Stacks, room.Reset)
	if s.Stacks == room.Tournament {
		s.LevelHands = cmp.Or(s.LevelHands, room.DefaultLevelHands)
	}
	if err := s.Validate(); err != nil {
		return err
	}
	s.GameVersion = ""
	s.Seed = wire.GivenSeed(s.Seed)
	s.Visibility = cmp.Or(s.Visibility, "unlisted")
	s.House = append([]string{}, s.House...)
	if err := wire.CheckListing(s.Name, s.Visibility); err != nil {
		return err
	}
	if err := cmp.Or(wire.CheckTurnMS(s.TurnMS), wire.CheckRange("pace_ms", s.PaceMS, 0, maxPaceMS), wire.CheckSeed(s.Seed)); err != nil {
		return err
	}
	return checkSeating(s)
}

// checkSeating is [checkSettings] for who may sit, and when play begins.
func checkSeating(s *observation.Settings) error {
	s.Invited = append([]string{}, s.Invited...)
	s.InvitationOnly = s.InvitationOnly || len(s.Invited) > 0 || len(s.Invite) > 0
	s.Start = cmp.Or(s.Start, observation.StartAuto)
	s.SeatsPerOwner = cmp.Or(s.SeatsPerOwner, 1)
	if s.Start != observation.StartAuto && s.Start != observation.StartHost {
		return problem.Invalid(`start is %.40q; it must be "auto" or "host"`, s.Start)
	}
	if err := wire.CheckRange("seats_per_owner", int64(s.SeatsPerOwner), 1, room.MaxSeats); err != nil {
		return err
	}
	if len(s.Invited) > maxInvited {
		return problem.Invalid("invited has %d names; the most is %d", len(s.Invited), maxInvited)
	}
	for _, name := range s.Invited {
		if err := wire.CheckName(name); err != nil {
			return problem.Invalid("invited: %v", err)
		}
	}
	if _, err := invitation.CheckNames(slices.Concat(s.Invited, s.Invite)); err != nil {
		return problem.Invalid("invite: %v", err)
	}
	return nil
}

// seatHouse returns a new table with its house players, and the Entries that seated them.
func seatHouse(c *observation.Config) (*room.Table, []journal.Entry, error) {
	if len(c.House) > c.Seats {
		return nil, nil, problem.Invalid("house has %d players, and the Room only %d seats", len(c.House), c.Seats)
	}
	if len(c.HouseSeats) == 0 {
		c.HouseSeats = make([]int, len(c.House))
		for i := range c.HouseSeats {
			c.HouseSeats[i] = c.Seats - len(c.House) + i
		}
	}
	if len(c.HouseSeats) != len(c.House) {
		return nil, nil, problem.Invalid("house_seats has %d seats for the %d players of house", len(c.HouseSeats), len(c.House))
	}
	names, err := house.Names(c.House)
	if err != nil {
		return nil, nil, err
	}
	table := room.New(c.Rules)
	var entries []journal.Entry
	for i, name := range names {
		transition, err := table.Apply(room.Command{Verb: room.Sit, Seat: c.HouseSeats[i], Name: name})
		if err != nil || c.HouseSeats[i] < 0 {
			return nil, nil, problem.Invalid("house_seats must be different seats from 0 to %d", c.Seats-1)
		}
		entries = append(entries, journal.Entry{Transition: transition, At: time.Now()})
	}
	return table, entries, nil
}

// environmentOf hashes only what bears on play, so that two Rooms that differ in
// name, pace or seed have the same rules.
func environmentOf(header *journal.Header) observation.Environment {
	s := &header.Config
	rules, _ := json.Marshal([]any{"holdem", room.GameVersion, s.Rules, s.TurnMS, s.House, house.Version(s.House...)})
	hash := sha256.Sum256(rules)
	env := observation.Environment{
		Game: "holdem", GameVersion: room.GameVersion, RulesHash: hex.EncodeToString(hash[:]),
		EngineBuild: build.ID(), RNGVersion: cards.ShuffleVersion, SeedDisclosure: "hidden", Blind: true,
	}
	if !header.Blind() {
		env.SeedDisclosure = "caller_known"
		env.Blind = false
	}
	return env
}
