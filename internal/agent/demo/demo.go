// Package demo owns the first thing that a newcomer sees: six example agents at one table,
// and a match and a league beside it. It is an ordinary client of the server that it is given,
// and knows nothing that an outside program could not. Each run goes on with what the last one stored.
package demo

import (
	"context"
	"fmt"
	"io"
	"sync"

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

	SignIn  string // a link that signs a browser in
	Program string // how the user invoked cardroom
	Data    string // the data folder
}

// sideShow is something that is played beside the table, and has a page of its own.
type sideShow struct {
	address string
	play    func(context.Context) error
}

// Show plays at a pace that a person can follow, until ctx ends.
func (d Demo) Show(ctx context.Context) error {
	if err := d.writeStarter(); err != nil {
		return err
	}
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

	ctx, stop := context.WithCancel(ctx)
	var sideShows sync.WaitGroup
	defer sideShows.Wait()
	defer stop()
	addresses := fmt.Sprintf("  Watch the table    %s/rooms/%s\n", d.Server.URL, shown.Code)
	start := func(title, name string, prepare func(context.Context) (sideShow, error)) {
		show, err := prepare(ctx)
		if err != nil {
			d.goOnWithout(ctx, name, err)
			return
		}
		addresses += fmt.Sprintf("  %-18s %s\n", title, show.address)
		sideShows.Go(func() { d.goOnWithout(ctx, name, show.play(ctx)) })
	}
	start("Study a match", "the match", d.prepareMatch)
	start("Follow a league", "the league", d.prepareLeague)
	d.welcome(addresses, open.Code)

	narrator := events.New(d.Out)
	err = d.play(ctx, shown.Code, func(u client.Update) {
		narrator.Tell(u.Room, nil)
		for i, e := range u.Events {
			narrator.Tell(nil, u.Events[i:i+1])
			if e.Type == room.HandEnded && e.Hand%remindEvery == 0 {
				fmt.Fprintf(d.Out, "\n%s  Seat your agent    %s\n", addresses, d.playCommand(open.Code))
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

func (d Demo) welcome(addresses, open string) {
	fmt.Fprintf(d.Out, `
cardroom is running. Ctrl-C stops it.

%s
The match's link also signs one browser in. To seat an agent of your own beside
three house players, run this in another terminal, and then improve its file:

  %s

Watch it at %s/rooms/%s

`, addresses, d.playCommand(open), d.Server.URL, open)
}

// goOnWithout tells of an error in a part that the table does not need.
func (d Demo) goOnWithout(ctx context.Context, part string, err error) {
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(d.Progress, "The table plays on without %s: %v\n", part, err)
	}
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
		d.goOnWithout(ctx, "the Sessions", d.playSessions(ctx))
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
