package main

import (
	"context"
	"os"

	"cardroom/internal/agent/runner"
	"cardroom/internal/agent/scoreboard"
	"cardroom/internal/matchapi"
)

type matchCommand struct {
	connection `embed:""`

	Entrants []string `arg:"" optional:"" help:"Two to nine of 'NAME=PROGRAM ARGUMENTS', 'NAME=acpc:PROGRAM' and house:STYLE (${house_styles})."`

	Hands        int64 `default:"10000" help:"Hands to play, over all rotations."`
	UntilDecided bool  `help:"Stop early once the first entrant is surely ahead or behind."`

	matchFlags `embed:""`
}

func (c *matchCommand) Run(ctx context.Context) error {
	request := c.request()
	request.Hands = c.Hands
	request.UntilDecided = c.UntilDecided
	entrants, err := runner.ParseEntrants(c.Entrants)
	if err != nil {
		return err
	}
	return c.run(ctx, &c.connection, request, entrants, c.print)
}

func (c *matchCommand) print(results *matchapi.Results) error {
	if c.JSON {
		return printJSON(results)
	}
	return scoreboard.Print(os.Stdout, results, c.serverFlags())
}
