package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"cardroom/internal/agent/runner"
	"cardroom/internal/agent/scoreboard"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
)

type matchCommand struct {
	connection `embed:""`

	Entrants []string `arg:"" optional:"" help:"Two to nine of 'NAME=PROGRAM ARGUMENTS' and house:STYLE (${house_styles})."`

	Hands        int64   `default:"10000" help:"Hands to play, over all rotations."`
	Seed         *string `placeholder:"TEXT" help:"Repeats a match. By default the server draws one, and tells it at the end."`
	Headline     string  `default:"control_variate" help:"The estimator of the verdict: raw, duplicate, all_in or control_variate."`
	UntilDecided bool    `help:"Stop early once the first entrant is surely ahead or behind."`
	Parallel     int     `default:"8" help:"Rooms to play at once. It changes no result."`
	Fresh        bool    `help:"Start again, rather than resume an interrupted match."`
	ShowStderr   bool    `help:"Pass on what the programs write to stderr."`

	SmallBlind int64 `group:"Rules" default:"50" help:"The small blind."`
	BigBlind   int64 `group:"Rules" default:"100" help:"The big blind."`
	Ante       int64 `placeholder:"N" group:"Rules" help:"The ante."`
	Stack      int64 `group:"Rules" default:"10000" help:"Every hand starts from this."`
	TurnMS     int64 `group:"Rules" default:"30000" name:"turn-ms" help:"Time for one decision."`
	RoomHands  int64 `placeholder:"N" group:"Rules" help:"Hands in one Room, which is one life of each program. By default 25 to 500."`

	JSON      bool   `group:"Output" help:"Print the results as JSON."`
	PHH       string `group:"Output" type:"path" placeholder:"FILE" help:"Write the hands as PHH, with every entrant's cards."`
	Decisions string `group:"Output" type:"path" placeholder:"FILE" help:"Write every decision as a line of JSON."`
	Report    string `group:"Output" type:"path" placeholder:"FILE" help:"Write the full report: .html, .csv, .json or text."`
	Show      string `group:"Output" placeholder:"ID" help:"Play nothing: give the results and files of an earlier match."`
}

func (c *matchCommand) Run(ctx context.Context) (err error) {
	r, request, err := c.prepare(ctx)
	if err != nil {
		return err
	}
	server, stop, err := c.connectOrStart(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()
	r.Server = server.remote

	var results matchapi.Results
	if c.Show != "" {
		err = server.remote.Do(ctx, http.MethodGet, runner.Path(c.Show, "/results"), nil, &results)
	} else {
		results, err = c.play(ctx, r, request)
	}
	if err != nil {
		return err
	}
	if err := c.print(&results); err != nil {
		return err
	}
	return c.writeFiles(ctx, server, results.Match.ID)
}

func (c *matchCommand) writeFiles(ctx context.Context, server api, id string) error {
	if c.PHH != "" {
		if err := download(ctx, server, runner.Path(id, "/hands.phhs"), c.PHH); err != nil {
			return err
		}
	}
	if c.Decisions != "" {
		if err := download(ctx, server, runner.Path(id, "/decisions.jsonl"), c.Decisions); err != nil {
			return err
		}
	}
	if c.Report == "" {
		return nil
	}
	format, err := reportFormat("", c.Report)
	if err != nil {
		return err
	}
	return writeReport(ctx, server, runner.Path(id, "/report?policy=standard"), format, c.Report)
}

// prepare finds whatever is wrong before a server is started or a hand is dealt.
func (c *matchCommand) prepare(ctx context.Context) (*runner.Runner, matchapi.Request, error) {
	r := &runner.Runner{Parallel: c.Parallel, Warn: noteLines}
	request := matchapi.Request{Seed: c.Seed, Declaration: matchapi.Declaration{
		Hands: c.Hands, RoomHands: c.RoomHands, UntilDecided: c.UntilDecided,
		Headline:   estimate.Estimator(strings.ReplaceAll(strings.ToLower(c.Headline), "-", "_")),
		SmallBlind: c.SmallBlind, BigBlind: c.BigBlind, Ante: c.Ante, Stack: c.Stack, TurnMS: c.TurnMS,
	}}
	if c.ShowStderr {
		r.Stderr = os.Stderr
	}
	for _, text := range c.Entrants {
		e, err := runner.ParseEntrant(text)
		if err != nil {
			return nil, request, err
		}
		r.Entrants = append(r.Entrants, e)
		request.Entrants = append(request.Entrants, e.Entrant)
	}
	if err := c.check(&request); err != nil {
		return nil, request, err
	}
	if err := checkOutputFiles(c.PHH, c.Decisions, c.Report); err != nil {
		return nil, request, err
	}
	return r, request, r.Preflight(ctx, request.Declaration)
}

// check refuses flags that make no sense, and fills in the request's defaults.
func (c *matchCommand) check(request *matchapi.Request) error {
	if c.Parallel < 1 || c.Parallel > 1000 {
		return fmt.Errorf("--parallel is %d; it must be from 1 to 1000", c.Parallel)
	}
	if c.Show == "" {
		return request.Settle()
	}
	if len(c.Entrants) > 0 {
		return errors.New("--show plays nothing, so it takes no entrants")
	}
	return nil
}

func (c *matchCommand) play(ctx context.Context, r *runner.Runner, request matchapi.Request) (matchapi.Results, error) {
	m, err := r.Declare(ctx, request, c.Fresh)
	if err != nil {
		return matchapi.Results{}, err
	}
	if m.RoomsOpened > 0 {
		note("Resuming match " + m.ID + ". If a program has changed since, start again with --fresh.")
	}
	progress := scoreboard.NewProgress(os.Stderr, m.Hands)
	r.Progress = progress.Show
	r.Warn = func(message string) {
		progress.Clear()
		noteLines(message)
	}
	results, err := r.Play(ctx)
	progress.Clear()
	if err != nil && ctx.Err() != nil {
		note("Interrupted. The same command resumes match " + m.ID + ".")
		return results, exitCode(130)
	}
	return results, err
}

func (c *matchCommand) print(results *matchapi.Results) error {
	if !c.JSON {
		return scoreboard.Print(os.Stdout, results, c.serverFlags())
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(results)
}

// serverFlags repeats the flags that another command needs in order to find the match.
func (c *matchCommand) serverFlags() string {
	switch {
	case c.Server != "":
		return fmt.Sprintf(" --server %q", c.Server)
	case c.Data != "":
		return fmt.Sprintf(" --data %q", c.Data)
	}
	return ""
}
