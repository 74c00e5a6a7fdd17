package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"cardroom/internal/remote"
	"cardroom/internal/text"
	"cardroom/observation"
	"cardroom/room"
)

type roomCommand struct {
	Create   roomCreateCommand   `cmd:"" help:"Open a Room and print its code."`
	List     roomListCommand     `cmd:"" help:"List the Rooms that anyone may find, or your own."`
	Show     roomShowCommand     `cmd:"" help:"Show everybody's net in a Room, or a tournament's places."`
	Invite   roomInviteCommand   `cmd:"" help:"Invite people to a Room of yours, and list its invitations with their links."`
	Uninvite roomUninviteCommand `cmd:"" help:"Withdraw an invitation."`
	Start    roomStartCommand    `cmd:"" help:"Deal the first hand of a Room of yours now, to whoever is seated."`
	Remove   roomRemoveCommand   `cmd:"" help:"Free a seat in a Room of yours, after its current hand."`
	Close    roomCloseCommand    `cmd:"" help:"End a Room of yours after its current hand."`
}

type roomCreateCommand struct {
	connection
	Name        string   `placeholder:"TEXT" help:"Shown to spectators."`
	Visibility  string   `default:"unlisted" enum:"unlisted,listed" help:"Whether it can be found without its code: unlisted or listed."`
	Seats       int      `default:"6" help:"From 2 to 9."`
	MinPlayers  int      `default:"2" help:"The first hand waits for this many, house players included."`
	SmallBlind  int64    `default:"50" help:"In chips."`
	BigBlind    int64    `default:"100" help:"In chips."`
	Ante        int64    `placeholder:"N" help:"In chips, from every player."`
	Stack       int64    `default:"10000" help:"Each player's chips."`
	Stacks      string   `default:"reset" enum:"reset,carry,tournament" help:"Stacks reset every hand, carry over, or are those of a tournament."`
	LevelHands  int64    `placeholder:"N" help:"In a tournament, the blinds double after every so many hands; 20 by default."`
	Hands       int64    `placeholder:"N" help:"Finish after this many hands."`
	TurnMS      int64    `name:"turn-ms" default:"30000" help:"Time to act; then the server checks or folds."`
	PaceMS      int64    `placeholder:"N" name:"pace-ms" help:"A pause between Transitions, for human eyes."`
	SitOutAfter int      `default:"3" help:"Time-outs in a row that sit a seat out; 0 is never."`
	House       []string `placeholder:"STYLE" help:"House players to seat: ${house_styles}."`
	Invited     []string `placeholder:"AGENT" help:"Agents to invite. A name that nobody has registered gets a link, for you to send."`
	inviteFlags
	Start         string  `default:"auto" enum:"auto,host" help:"With host, the first hand waits for 'room start'."`
	SeatsPerOwner int     `default:"1" help:"The most seats that an Owner other than you may have."`
	Seed          *string `placeholder:"TEXT" help:"Decides the cards, and marks the Room as not blind."`
	JSON          bool    `help:"Print the Room's public view instead of its code."`
}

func (c *roomCreateCommand) Run(ctx context.Context) error {
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	settings := c.settings()
	settings.Invite, err = c.people()
	if err != nil {
		return err
	}
	created, err := server.CreateRoom(ctx, settings)
	if err != nil {
		return err
	}
	if err := c.print(&created, server); err != nil || !created.Config.InvitationOnly {
		return err
	}
	return server.printOpenInvitations(ctx, roomInvitationsPath(created.Code), "cardroom room invite "+created.Code)
}

func (c *roomCreateCommand) print(created *observation.Room, server api) error {
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(created)
	}
	code := text.Sanitize(created.Code)
	fmt.Println(code) // alone on stdout, for a script to capture
	note(fmt.Sprintf("its page is %s/rooms/%s", server.remote.URL, code))
	if text.IsTerminal(os.Stdout) {
		note(fmt.Sprintf("play in it with `cardroom play %s --agent NAME -- PROGRAM`", code))
	}
	return nil
}

func (c *roomCreateCommand) settings() observation.Settings {
	return observation.Settings{Seed: c.Seed, Config: observation.Config{
		Name: c.Name, Visibility: c.Visibility, TurnMS: c.TurnMS, PaceMS: c.PaceMS,
		House: parseStyles(c.House), Invited: splitList(c.Invited...), InvitationOnly: c.InvitationOnly,
		Start: c.Start, SeatsPerOwner: c.SeatsPerOwner,
		Rules: room.Rules{
			Seats: c.Seats, MinPlayers: c.MinPlayers, SmallBlind: c.SmallBlind, BigBlind: c.BigBlind, Ante: c.Ante,
			Stack: c.Stack, Stacks: room.Stacks(c.Stacks), LevelHands: c.LevelHands, Hands: c.Hands, SitOutAfter: c.SitOutAfter,
		},
	}}
}

type roomListCommand struct {
	connection
	Mine bool `help:"List the Rooms that you created, unlisted ones too."`
	All  bool `help:"Like --mine, with the Rooms of your matches and the tables of your leagues too."`
	JSON bool `help:"Print each Room's public view, one a line."`
}

func (c *roomListCommand) Run(ctx context.Context) error {
	connect := c.connect
	path := "/v1/rooms"
	if c.Mine || c.All {
		connect = c.connectAsOwner
		path = "/v1/me/rooms"
	}
	if c.All {
		path += "?all=true"
	}
	server, err := connect()
	if err != nil {
		return err
	}
	rooms := remote.List[observation.Room](ctx, server.remote, path)
	return printList(rooms, c.JSON, "CODE\tSTATUS\tSEATS\tBLINDS\tHAND\tNAME", func(r observation.Room) string {
		return fmt.Sprintf("%s\t%s\t%d/%d\t%d/%d\t%d\t%s", text.Sanitize(r.Code), text.Sanitize(string(r.Status)),
			len(r.Seats), r.Config.Seats, r.Config.SmallBlind, r.Config.BigBlind, r.Hand, text.Sanitize(r.Config.Name))
	})
}

type roomCloseCommand struct {
	connection
	Code string `arg:"" help:"The Room's code, or the link to its page."`
}

func (c *roomCloseCommand) Run(ctx context.Context) error {
	server, code, err := c.connectAsHost(c.Code)
	if err != nil {
		return err
	}
	return server.CloseRoom(ctx, code)
}
