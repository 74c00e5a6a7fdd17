// Package demo owns the first thing that a newcomer sees: six example agents at
// one table. It is an ordinary client of the server that it is given, and knows
// nothing that an outside program could not.
package demo

import (
	"context"
	"fmt"
	"io"
	"strings"

	"golang.org/x/sync/errgroup"

	"cardroom/client"
	"cardroom/internal/remote"
	"cardroom/internal/text/events"
	"cardroom/observation"
	"cardroom/room"
)

const (
	pacedName = "Demo table"
	fastName  = "Demo table, at full speed"
	openName  = "Your table"

	paceMS = 600
	// remindEvery is how many hands go by before the addresses are shown again.
	remindEvery = 3
)

// Demo is where a demonstration runs, and where it is shown.
type Demo struct {
	Server   *remote.Server
	Out      io.Writer
	Progress io.Writer // for the progress bar, and for trouble

	// SignIn is a link that signs a browser in, or empty.
	SignIn string
	// Program is how the user invoked cardroom, and Data is the data folder unless
	// it is the default. With them, the commands that are shown can be pasted as they are.
	Program string
	Data    string
}

// Show plays at a pace that a person can follow, until ctx ends.
func (d Demo) Show(ctx context.Context) error {
	paced := table(pacedName)
	paced.PaceMS = paceMS
	shown, err := d.findOrCreateRoom(ctx, paced)
	if err != nil {
		return err
	}
	open, err := d.findOrCreateRoom(ctx, openTable())
	if err != nil {
		return err
	}
	d.welcome(shown.Code, open.Code)

	narrator := events.New(d.Out)
	err = d.play(ctx, shown.Code, func(u client.Update) {
		narrator.Tell(u.Room, nil)
		for i, e := range u.Events {
			narrator.Tell(nil, u.Events[i:i+1])
			if e.Type == room.HandEnded && e.Hand%remindEvery == 0 {
				fmt.Fprintf(d.Out, "\nWatch at %s/rooms/%s, or seat your own agent:\n  %s\n", d.Server.URL, shown.Code, d.playCommand(open.Code))
			}
		}
	})
	if err != nil {
		return err
	}
	// Somebody closed the table. The server stays up, since they may be playing at another.
	<-ctx.Done()
	return nil
}

func table(name string) observation.Config {
	c := observation.DefaultConfig()
	c.Name = name
	c.Visibility = "listed"
	c.Seats = len(examples)
	c.MinPlayers = len(examples)
	for _, e := range examples {
		c.Invited = append(c.Invited, e.name)
	}
	return c
}

// openTable deals as soon as one Agent sits down, and has room for two more.
func openTable() observation.Config {
	c := observation.DefaultConfig()
	c.Name = openName
	c.House = []string{"solid", "aggressor", "caller"}
	c.PaceMS = paceMS / 3
	c.MinPlayers = len(c.House) + 1
	return c
}

// findOrCreateRoom returns the Room that an earlier run left, which goes on in mid-hand, or
// else a new one. A run of a set length starts afresh and closes what was left.
func (d Demo) findOrCreateRoom(ctx context.Context, config observation.Config) (observation.Room, error) {
	c := client.FromRemote(d.Server)
	for r, err := range remote.List[observation.Room](ctx, d.Server, "/v1/me/rooms") {
		if err != nil {
			return r, err
		}
		if r.Config.Name != config.Name || r.Status == observation.Finished {
			continue
		}
		if config.Hands == 0 {
			return r, nil
		}
		if err := c.CloseRoom(ctx, r.Code); err != nil {
			return r, err
		}
	}
	return c.CreateRoom(ctx, observation.Settings{Config: config})
}

func (d Demo) welcome(shown, open string) {
	fmt.Fprintf(d.Out, "\ncardroom is running. Ctrl-C stops it.\n\n  Watch the table   %s/rooms/%s\n", d.Server.URL, shown)
	if d.SignIn != "" {
		fmt.Fprintf(d.Out, "  Sign in (once)    %s\n", d.SignIn)
	}
	fmt.Fprintf(d.Out, `
Seat your own agent in Room %s, where three house players are waiting:

  %s

Any program will do: it reads an Observation a line, and when that has "legal"
it prints an action such as {"type": "call"}. Watch it at %s/rooms/%[1]s

`, open, d.playCommand(open), d.Server.URL)
}

func (d Demo) playCommand(code string) string {
	command := d.Program + " play " + code + " --agent my-agent"
	if d.Data != "" {
		command += " --data '" + strings.ReplaceAll(d.Data, "'", `'\''`) + "'"
	}
	return command + " -- python3 client/python/examples/stdio.py"
}

// play seats the example agents, each on a socket of its own, and hands the
// public stream to see until the Room is over. A few Sessions run meanwhile.
func (d Demo) play(ctx context.Context, code string, see func(client.Update)) error {
	c := client.FromRemote(d.Server)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		for update, err := range c.Watch(ctx, code) {
			if err != nil {
				return err
			}
			if update.Room != nil {
				// The snapshot has come, so the stream will have every event from here on.
				d.seatExamples(ctx, group, code)
			}
			see(update)
		}
		return nil
	})
	group.Go(func() error {
		if err := d.playSessions(ctx); err != nil && ctx.Err() == nil {
			fmt.Fprintln(d.Progress, "The table plays on without", err)
		}
		return nil
	})
	return group.Wait()
}

func (d Demo) seatExamples(ctx context.Context, group *errgroup.Group, code string) {
	c := client.FromRemote(d.Server)
	for seat, e := range examples {
		group.Go(func() error {
			if err := c.Play(ctx, code, e.name, e.decide, client.AtSeat(seat)); err != nil {
				return fmt.Errorf("%s: %w", e.name, err)
			}
			return nil
		})
	}
}
