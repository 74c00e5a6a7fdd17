package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/time/rate"

	"cardroom/internal/agent/program"
	"cardroom/internal/agent/runner"
	"cardroom/internal/agent/scoreboard"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/probe"
)

const (
	// A program gets fewer hands by default, since each puts hundreds of questions to it.
	houseProbeHands   = 20_000
	programProbeHands = 2000

	maxProbeHoldings = 1000
)

type probeCommand struct {
	Entrants []string `arg:"" name:"entrant" help:"One of 'NAME=PROGRAM ARGUMENTS' and house:STYLE (${house_styles})."`

	Hands       *int64  `placeholder:"N" help:"Hands to play. By default 20000 against a house player, and 2000 against a program."`
	From        string  `enum:"turn,preflop" default:"turn" placeholder:"STREET" help:"turn, to only check or call before the turn, as in the published figures; or preflop."`
	Seed        *string `placeholder:"TEXT" help:"Repeats a probe. By default one is drawn, and told at the end."`
	MaxForfeits float64 `default:"1" placeholder:"PERCENT" help:"If the entrant forfeits more of its hands than this (by default 1), there is no result, and the exit status is 4."`
	Fresh       bool    `help:"Start again, rather than resume an interrupted probe."`
	JSON        bool    `help:"Print the result as JSON."`
	Data        string  `placeholder:"DIR" type:"path" help:"The data folder, in which an unfinished probe is kept."`
	Server      string  `placeholder:"URL" help:"Is accepted as by match, and never contacted: a probe is played on this machine, in no Room."`
	Token       string  `hidden:""`

	Holdings     int   `group:"Programs" default:"40" help:"How many holdings that play as the program has are sampled. More take longer, and win more."`
	ProcessHands int64 `group:"Programs" placeholder:"N" help:"Hands that one process plays, and can learn in. By default what the program asks for, or 500."`

	processFlags `embed:""`
	programFlags `embed:""`
	rulesFlags   `embed:""`
}

func (c *probeCommand) Run(ctx context.Context) error {
	r, request, err := c.prepare()
	if err != nil {
		return err
	}
	transcript, closeTranscript, err := c.openTranscript()
	if err != nil {
		return err
	}
	defer closeTranscript()
	r.Transcript = transcript
	if err := r.PreflightProbe(ctx, &request); err != nil {
		return err
	}
	plan := c.plan(&request)
	file, err := findProbeFile(c.Data, plan, &request)
	if err != nil {
		return err
	}
	p := probe.New(plan)
	if !c.Fresh {
		p, err = file.resume(plan, r.Budget)
		if err != nil {
			return err
		}
	}

	err = playProbe(ctx, p, plan.House, r, &request, file)
	paused, isPaused := errors.AsType[*program.Paused](err)
	switch {
	case err != nil && ctx.Err() != nil:
		note("Interrupted. The same command resumes the probe.")
		return exitInterrupted
	case err != nil && !isPaused:
		return err
	}
	result := p.Result()
	if err := c.print(&result, plan.Blind); err != nil {
		return err
	}
	if isPaused {
		noteLines("The probe is paused: " + paused.Reason + "\nOnce that is seen to, the same command goes on from the last whole deal.")
		return exitPaused
	}
	if err := file.remove(); err != nil || result.Verdict != estimate.Withheld {
		return err
	}
	return exitNoVerdict
}

// prepare checks the flags as those of a match, and starts nothing.
func (c *probeCommand) prepare() (*runner.Runner, matchapi.Request, error) {
	flags := matchFlags{
		Seed: c.Seed, MaxForfeits: c.MaxForfeits, ProcessHands: c.ProcessHands,
		processFlags: c.processFlags, programFlags: c.programFlags, rulesFlags: c.rulesFlags,
	}
	request := flags.request()
	if len(c.Entrants) != 1 {
		return nil, request, fmt.Errorf("a probe covers only heads-up play, so it takes one entrant, and this has %d; "+
			"put a program's whole command in quotes", len(c.Entrants))
	}
	entrants, err := runner.ParseEntrants(c.Entrants)
	if err != nil {
		return nil, request, err
	}
	switch {
	case c.Hands != nil:
		request.Hands = *c.Hands
	case entrants[0].House != "":
		request.Hands = houseProbeHands
	default:
		request.Hands = programProbeHands
	}
	r := &runner.Runner{Entrants: entrants, Warn: noteLines}
	return r, request, cmp.Or(flags.configure(r), wire.CheckRange("--holdings", int64(c.Holdings), 1, maxProbeHoldings))
}

// plan takes a request that has been settled.
func (c *probeCommand) plan(request *matchapi.Request) probe.Plan {
	entrant := request.Entrants[0]
	plan := probe.Plan{
		Entrant: entrant.Name, House: entrant.House, Rules: request.Rules(), Deals: request.Deals(), From: c.From,
		Seed: rand.Text(), Blind: request.Seed == nil, MaxForfeits: request.MaxForfeits,
	}
	if !plan.Blind {
		plan.Seed = *request.Seed
	}
	if plan.House == "" {
		plan.Samples = c.Holdings
		plan.LifeDeals = request.ProcessHands
	}
	return plan
}

// playProbe keeps the probe in its file as it goes, and once more however play ends.
func playProbe(ctx context.Context, p *probe.Probe, style string, r *runner.Runner, request *matchapi.Request, file probeFile) error {
	progress := scoreboard.NewProgress(os.Stderr, &matchapi.Match{Declaration: request.Declaration})
	defer progress.Clear()
	r.Warn = func(message string) {
		progress.Clear()
		noteLines(message)
	}
	entrants := [2]probe.Entrant{probe.House(style), probe.House(style)}
	if style == "" {
		for seat := range entrants {
			probed := r.NewProbed()
			defer probed.Stop()
			entrants[seat] = probed
		}
	}
	everySecond := rate.Sometimes{Interval: time.Second}
	err := p.Play(ctx, entrants, func() (err error) {
		everySecond.Do(func() {
			standing := p.Standing()
			spent := r.Budget.Spent()
			progress.ShowRate(standing.Hands, probe.ResponderName, standing, spent.Tokens, spent.Cost)
			err = file.save(p, spent)
		})
		return err
	})
	return cmp.Or(file.save(p, r.Budget.Spent()), err)
}

func (c *probeCommand) print(result *probe.Result, drewSeed bool) error {
	if c.JSON {
		return printJSON(result)
	}
	return scoreboard.PrintProbe(os.Stdout, result, drewSeed)
}
