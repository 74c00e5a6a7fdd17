package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"cardroom/internal/agent/acpc"
	"cardroom/internal/agent/program"
	"cardroom/internal/contract/wire"
	"cardroom/internal/remote"
	"cardroom/internal/text"
	"cardroom/observation"
	"cardroom/session/record"
)

type playCommand struct {
	connection
	Where   string   `arg:"" name:"code" help:"A Room's or a league's code, an invitation's link, a Session's id, or a game (holdem, blackjack) for a new Session."`
	Program []string `arg:"" optional:"" help:"After --, a program that reads an Observation a line and, when that has legal, prints an action."`

	Agent    string        `placeholder:"NAME" help:"The Agent to play as. It is registered if it is new."`
	Seat     *int          `placeholder:"N" help:"The seat to take, counted from 0."`
	Updates  *string       `enum:"all,turns" help:"Send all Observations, or only the seat's turns and the ends of hands. By default all, except in a league."`
	Leave    bool          `help:"Give the seat up if play ends early."`
	Patience time.Duration `help:"How long one answer may take before the program counts as hung. By default, three turns' time."`

	AcceptKnownSeed bool `help:"Sit even in another Owner's seeded Room, whose creator can work out every card."`

	programFlags `embed:""`
	leagueFlags  `embed:""`

	Rounds int64   `group:"A new Session" placeholder:"N" help:"How many rounds to play."`
	Seed   *string `placeholder:"TEXT" group:"A new Session" help:"Play a deterministic Session from this seed."`

	ACPC     bool   `group:"ACPC" name:"acpc" help:"Offer the seat to an ACPC bot on a loopback port. PROGRAM is then optional."`
	Port     uint16 `group:"ACPC" name:"acpc-port" placeholder:"N" help:"That port. By default, any that is free."`
	GameFile string `group:"ACPC" type:"path" placeholder:"FILE" help:"Where to write the bot's game file. By default, CODE.game."`
}

func (c *playCommand) Run(ctx context.Context) error {
	if len(c.Program) == 0 && !c.ACPC {
		return errors.New("name the program after --, as in: cardroom play CODE --agent NAME -- python3 bot.py")
	}
	if flag := c.flagForJSONLines(); c.ACPC && flag != "" {
		return fmt.Errorf("%s is for a program that speaks lines of JSON, and does nothing for an ACPC bot; leave it out", flag)
	}
	where, err := c.idOrInvitation(ctx, c.Where)
	if err != nil {
		return err
	}
	c.Where = where
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	server.remote.Notify = noteOutages()
	err = c.play(ctx, server)
	return unlessInterrupted(ctx, explainProgram(err))
}

func (c *playCommand) play(ctx context.Context, server api) error {
	target, err := findTarget(ctx, server, c.Where)
	if err != nil {
		return err
	}
	if target != newSession && (c.Rounds != 0 || c.Seed != nil) {
		// This is no error, because an environment variable may have set them.
		note("--rounds and --seed are for a new Session, and change nothing here")
	}
	switch {
	case target != existingSession && c.Agent == "":
		return errors.New("name the Agent with --agent")
	case target == existingRoom:
		return c.inRoom(ctx, server)
	case target == existingLeague:
		return c.inLeague(ctx, server)
	case c.ACPC:
		return errors.New("an ACPC bot plays in a Room; for one against the house: cardroom room create --seats 2 --house solid")
	}
	return c.inSession(ctx, server, target)
}

// playTarget is what the argument of play names.
type playTarget int

const (
	existingRoom playTarget = iota
	existingLeague
	existingSession
	newSession // the name of a game
)

// findTarget takes a mistyped code or id for the kind that it is nearest to in
// length, so that the server's refusal speaks of what the user meant.
func findTarget(ctx context.Context, server api, typed string) (playTarget, error) {
	kind, id := wire.ParseID(typed)
	if kind == wire.RoomCode {
		return existingRoom, nil
	}
	if kind == wire.LeagueCode {
		return existingLeague, nil
	}
	if len(id) >= wire.MatchIDLength {
		return existingSession, nil
	}
	games, err := server.Games(ctx)
	if err != nil {
		return 0, err
	}
	for _, game := range games {
		if strings.EqualFold(game.Name, id) {
			return newSession, nil
		}
	}
	if len(id) >= wire.LeagueCodeLength {
		return existingLeague, nil
	}
	return existingRoom, nil
}

func (c *playCommand) inRoom(ctx context.Context, server api) error {
	r, err := server.Room(ctx, c.Where)
	if err != nil {
		return err
	}
	if err := server.remote.Register(ctx, c.Agent); err != nil {
		return err
	}
	note(fmt.Sprintf("Room %s is at %s/rooms/%[1]s", r.Code, server.remote.URL))
	if !r.Environment.Blind {
		note("it is not blind: its creator knows the seed, and can work out every card")
	}
	if err := c.sit(ctx, server, r); err != nil {
		// A seat that another program has taken over is no longer ours to give up.
		if c.Leave && !errors.Is(err, wire.Replaced) {
			c.leave(ctx, server, r.Code)
		}
		return err
	}
	r, err = server.Room(ctx, r.Code)
	if err != nil {
		return err
	}
	note(outcomeIn(&r, c.Agent))
	return nil
}

func (c *playCommand) sit(ctx context.Context, server api, r observation.Room) error {
	seat := remote.Seat{
		Code:            r.Code,
		Agent:           c.Agent,
		Number:          c.Seat,
		TurnsOnly:       c.Updates != nil && *c.Updates == "turns",
		AcceptKnownSeed: c.AcceptKnownSeed,
	}
	if c.ACPC {
		return acpc.Play(ctx, server.remote, r, seat, acpc.Options{Port: c.Port, GameFile: c.GameFile, Command: c.Program, Note: note})
	}
	running, stop, err := c.start(ctx, c.Agent, c.Program, c.Patience)
	if err != nil {
		return err
	}
	defer stop()
	return running.Play(ctx, server.remote, r.Code, seat.Path())
}

// leave gives the seat up, even after Ctrl-C has ended ctx.
func (c *playCommand) leave(ctx context.Context, server api, code string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	if err := server.Leave(ctx, code, c.Agent); err != nil {
		note("did not leave: " + err.Error())
	}
}

func (c *playCommand) inSession(ctx context.Context, server api, target playTarget) error {
	player := sessionPlayer{program: c.Program, answerTimeout: c.Patience, flags: &c.programFlags}
	if target == newSession {
		player.request = c.sessionRequest()
	} else {
		player.id = c.Where
	}
	s, err := player.run(ctx, server)
	if _, paused := errors.AsType[*program.Paused](err); paused && target == newSession {
		note(fmt.Sprintf("go on with it by `cardroom play %s -- PROGRAM`", player.id))
	}
	if err != nil {
		return err
	}
	note(fmt.Sprintf("the Session is %s after %s; %s's net is %+d points", s.Status, text.Plural(s.RoundsPlayed, "round"), s.Agent, s.Net))
	return nil
}

func (c *playCommand) sessionRequest() record.SessionRequest {
	request := record.SessionRequest{Agent: c.Agent, Game: strings.ToLower(c.Where), Seed: c.Seed}
	if c.Seed != nil {
		request.Mode = record.Deterministic
	}
	if c.Rounds != 0 {
		request.Config = fmt.Appendf(nil, `{"rounds":%d}`, c.Rounds)
	}
	return request
}
