package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"cardroom/internal/agent/runner"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/remote"
)

type matchCommand struct {
	connection `embed:""`

	Entrants []string `arg:"" optional:"" help:"Two to nine of 'NAME=PROGRAM ARGUMENTS' and house:STYLE (caller, random, aggressor, solid)."`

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
	server, stop, err := c.remoteOrOwn(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()

	var results matchapi.Results
	if r.Server = server; c.Show != "" {
		err = server.Do(ctx, http.MethodGet, runner.Path(c.Show, "/results"), nil, &results)
	} else {
		results, err = c.play(ctx, r, request)
	}
	if err == nil {
		err = c.print(&results)
	}
	if err == nil {
		err = c.writeFiles(ctx, server, results.Match.ID)
	}
	return err
}

func (c *matchCommand) writeFiles(ctx context.Context, server *remote.Server, id string) (err error) {
	if c.PHH != "" {
		err = download(ctx, server, runner.Path(id, "/hands.phhs"), c.PHH)
	}
	if c.Decisions != "" && err == nil {
		err = download(ctx, server, runner.Path(id, "/decisions.jsonl"), c.Decisions)
	}
	if c.Report != "" && err == nil {
		full := reportCommand{connection: connection{Server: server.URL, Token: server.Token}, Target: id, Output: c.Report, Policy: "standard"}
		err = full.Run(ctx)
	}
	return err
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
		r.Entrants, request.Entrants = append(r.Entrants, e), append(request.Entrants, e.Entrant)
	}
	var err error
	switch {
	case c.Parallel < 1 || c.Parallel > 1000:
		err = fmt.Errorf("--parallel is %d; it must be from 1 to 1000", c.Parallel)
	case c.Show != "" && len(c.Entrants) > 0:
		err = errors.New("--show plays nothing, so it takes no entrants")
	case c.Show == "":
		err = request.Settle()
	}
	if err == nil {
		err = checkFiles(c.PHH, c.Decisions, c.Report)
	}
	if err == nil {
		err = r.Audition(ctx, request.Declaration)
	}
	return r, request, err
}

func (c *matchCommand) play(ctx context.Context, r *runner.Runner, request matchapi.Request) (matchapi.Results, error) {
	m, err := r.Declare(ctx, request, c.Fresh)
	if err != nil {
		return matchapi.Results{}, err
	}
	if m.RoomsOpened > 0 {
		note("Resuming match " + m.ID + ". If a program has changed since, start again with --fresh.")
	}
	progress := newMatchProgress(m.Hands)
	r.Warn, r.Progress = progress.warn, progress.show
	results, err := r.Play(ctx)
	if progress.clear(); err != nil && ctx.Err() != nil {
		note("Interrupted. The same command resumes match " + m.ID + ".")
		return results, exitCode(130)
	}
	return results, err
}

func (c *matchCommand) print(results *matchapi.Results) error {
	if !c.JSON {
		return printMatch(os.Stdout, results, c.where())
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(results)
}

// where repeats the flags that another command needs in order to find the match.
func (c *matchCommand) where() string {
	switch {
	case c.Server != "":
		return fmt.Sprintf(" --server %q", c.Server)
	case c.Data != "":
		return fmt.Sprintf(" --data %q", c.Data)
	}
	return ""
}

func checkFiles(paths ...string) error {
	for i, path := range paths {
		if path == "" {
			continue
		}
		if slices.Contains(paths[:i], path) {
			return fmt.Errorf("%s is named for two outputs", path)
		}
		if err := checkWritable(path); err != nil {
			return err
		}
	}
	return nil
}

// checkWritable leaves the file as it found it.
func checkWritable(path string) error {
	_, missing := os.Lstat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err == nil && missing != nil {
		defer os.Remove(path)
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func download(ctx context.Context, server *remote.Server, route, path string) error {
	body, err := server.Open(ctx, route)
	if err != nil {
		return err
	}
	defer body.Close()
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, body); err != nil {
		err = fmt.Errorf("%s is not whole; write it again with --show: %w", path, err)
	}
	return errors.Join(err, file.Close())
}
