package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"cardroom/client"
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
	Where   string   `arg:"" name:"code" help:"A Room's code, a Session's id, or a game (holdem, blackjack) for a new Session."`
	Program []string `arg:"" optional:"" help:"After --, a program that reads an Observation a line and, when that has legal, prints an action."`

	Agent    string        `placeholder:"NAME" help:"The Agent to play as. It is registered if it is new."`
	Seat     *int          `placeholder:"N" help:"The seat to take, counted from 0."`
	Updates  string        `default:"all" enum:"all,turns" help:"Send all Observations, or only the seat's turns and the ends of hands."`
	Text     bool          `help:"Add to each Observation the same in words."`
	Leave    bool          `help:"Give the seat up if play ends early."`
	Patience time.Duration `help:"How long one answer may take before the program counts as hung. By default, three turns' time."`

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
	var err error
	if c.Where, err = c.place(c.Where); err != nil {
		return err
	}
	server, err := c.owner()
	if err != nil {
		return err
	}
	server.Notify = noteOutages()
	kind, err := server.KindOf(ctx, c.Where)
	if err == nil && kind != remote.GameName && (c.Rounds != 0 || c.Seed != nil) {
		note("--rounds and --seed are for a new Session, and change nothing here") // no error: a variable may have set them
	}
	switch {
	case err != nil:
	case kind != remote.SessionID && c.Agent == "":
		return errors.New("name the Agent with --agent")
	case kind != remote.RoomCode && c.ACPC:
		return errors.New("an ACPC bot plays in a Room; for one against the house: cardroom room create --seats 2 --house solid")
	case kind == remote.RoomCode:
		err = c.inRoom(ctx, server)
	default:
		err = c.inSession(ctx, server, kind)
	}
	if ctx.Err() != nil {
		return nil
	}
	return withoutStderr(err)
}

func (c *playCommand) inRoom(ctx context.Context, server *remote.Server) error {
	api := client.New(server.URL, server.Token)
	r, err := api.Room(ctx, c.Where)
	if err != nil {
		return err
	}
	if err := server.Register(ctx, c.Agent); err != nil {
		return err
	}
	note(fmt.Sprintf("Room %s is at %s/rooms/%[1]s", r.Code, server.URL))
	if !r.Environment.Blind {
		note("it is not blind: its creator knows the seed")
	}
	err = c.sit(ctx, server, r)
	if err != nil && c.Leave && !errors.Is(err, wire.Replaced) {
		parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		if err := api.Leave(parting, r.Code, c.Agent); err != nil {
			note("did not leave: " + err.Error())
		}
	}
	if err != nil {
		return err
	}
	r, err = api.Room(ctx, r.Code)
	for _, s := range r.Seats {
		if strings.EqualFold(s.Agent, c.Agent) {
			note(fmt.Sprintf("the Room is over after %s; %s's net is %+d chips", text.Plural(r.Hand, "hand"), s.Agent, s.Net))
		}
	}
	return err
}

func (c *playCommand) sit(ctx context.Context, server *remote.Server, r observation.Room) error {
	seat := remote.Seat{Code: r.Code, Agent: c.Agent, Number: c.Seat, TurnsOnly: c.Updates == "turns", Text: c.Text}
	if c.ACPC {
		return acpc.Play(ctx, server, r, seat, acpc.Options{Port: c.Port, GameFile: c.GameFile, Command: c.Program, Note: note})
	}
	running, err := startProgram(c.Program, c.Patience)
	if err != nil {
		return err
	}
	defer running.Stop()
	return running.Play(ctx, server, seat.Path())
}

func (c *playCommand) inSession(ctx context.Context, server *remote.Server, kind remote.Kind) error {
	running, err := startProgram(c.Program, c.Patience) // first, so that a mistyped program leaves no Session open
	if err != nil {
		return err
	}
	defer running.Stop()
	api, s := client.New(server.URL, server.Token), record.Session{ID: c.Where}
	if kind == remote.GameName {
		if s, err = api.CreateSession(ctx, c.newSession()); err != nil {
			return err
		}
		note("playing Session " + s.ID)
	}
	if err := running.Play(ctx, server, remote.SessionPath(s.ID)+"?text="+strconv.FormatBool(c.Text)); err != nil {
		return err
	}
	if s, err = api.Session(ctx, s.ID); err == nil {
		note(fmt.Sprintf("the Session is %s after %s; %s's net is %+d points", s.Status, text.Plural(s.RoundsPlayed, "round"), s.Agent, s.Net))
	}
	return err
}

func (c *playCommand) newSession() record.SessionRequest {
	request := record.SessionRequest{Agent: c.Agent, Game: strings.ToLower(c.Where), Seed: c.Seed}
	if c.Seed != nil {
		request.Mode = record.Deterministic
	}
	if c.Rounds != 0 {
		request.Config = fmt.Appendf(nil, `{"rounds":%d}`, c.Rounds)
	}
	return request
}

// startProgram waits a moment, so that a program with a syntax error takes no seat and opens no Session.
func startProgram(command []string, patience time.Duration) (*program.Program, error) {
	return program.Start(command, program.Options{Stderr: os.Stderr, Warn: note, Patience: patience, Settle: 200 * time.Millisecond})
}

// withoutStderr shortens the fault of a program whose stderr has passed through already.
func withoutStderr(err error) error {
	if fault, ok := errors.AsType[*program.Fault](err); ok {
		return errors.New(fault.Detail)
	}
	return err
}

func note(message string) { fmt.Fprintln(os.Stderr, "cardroom:", text.Sanitize(message)) }

// noteOutages tells of retries, though not of every one.
func noteOutages() func(error) {
	sometimes := rate.Sometimes{Interval: 10 * time.Second}
	return func(err error) { sometimes.Do(func() { note("trying again: " + err.Error()) }) }
}
