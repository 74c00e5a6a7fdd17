package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"

	"cardroom/internal/agent/runner"
	"cardroom/internal/contract/wire"
	"cardroom/internal/measure/report/render"
	"cardroom/internal/measure/review"
)

type reviewCommand struct {
	connection
	Match string `arg:"" help:"The id of one of your matches or comparisons."`
	Agent string `placeholder:"NAME" help:"The entrant to review. By default the first that is a program."`
	JSON  bool   `help:"Print the review as JSON."`
}

func (c *reviewCommand) Run(ctx context.Context) (err error) {
	typed, err := c.idFromLink(c.Match)
	if err != nil {
		return err
	}
	kind, id := wire.ParseID(typed)
	if kind != wire.MatchID {
		return fmt.Errorf("%.40q is not a match's id, which has %d characters; only a match can be reviewed", typed, wire.MatchIDLength)
	}
	server, stop, err := c.connectOrOpenDatabase(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()

	var found review.Review
	if err := server.remote.Do(ctx, http.MethodGet, runner.Path(id, "/review?agent="+url.QueryEscape(c.Agent)), nil, &found); err != nil {
		return err
	}
	if found.TooShort() != "" {
		return errors.New(found.TooShort())
	}
	page := c.wayToPage(server, found.Match)
	if c.JSON {
		note("The match's page: " + page)
		return printJSON(found)
	}
	origin := server.remote.URL
	if server.temporary {
		origin = ""
	}
	if err := render.WriteReview(os.Stdout, &found, origin); err != nil {
		return err
	}
	fmt.Println("The match's page, with links to these hands:", page)
	return nil
}
