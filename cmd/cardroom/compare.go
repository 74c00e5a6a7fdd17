package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/alecthomas/kong"

	"cardroom/internal/agent/runner"
	"cardroom/internal/agent/scoreboard"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/room"
)

const (
	// compareHands is rounded up to a whole number of the programs' lives, so that none is cut short.
	compareHands = 12_000
	// lifeHands is what a version plays against one opponent in one life of its two processes.
	lifeHands = 2 * matchapi.DefaultProcessHands
	// stoppingHands is larger, since a comparison that stops when it knows seldom plays them all.
	stoppingHands = 100_000
)

// defaultOpponents is a fixed list, so that a new house style changes nobody's CI job.
var defaultOpponents = []string{"house:expert", "house:solid", "house:aggressor", "house:caller", "house:random"}

type compareCommand struct {
	connection `embed:""`

	New string `arg:"" optional:"" help:"The new version, written as an entrant of a match, such as 'new=python3 bot.py'."`
	Old string `arg:"" optional:"" help:"The version to compare it with."`

	Against      []string `sep:"none" placeholder:"ENTRANT" help:"An opponent; repeat it for more. By default the house's expert, solid, aggressor, caller and random."`
	Hands        int64    `placeholder:"N" help:"Hands for each version, over all opponents. By default 12000 to 15000, or at most 100000 if it can stop early."`
	Gate         gateFlag `placeholder:"LOW,HIGH" help:"Stop as soon as it is known whether the new version gains HIGH bb/100 (pass) or only LOW (fail, exit status 3)."`
	UntilDecided bool     `help:"Stop early once the new version is surely better or worse."`

	matchFlags `embed:""`
}

// gateFlag is --gate.
type gateFlag struct{ gate *matchapi.Gate }

// Decode takes the next word as it is, even if it begins with a minus sign.
func (g *gateFlag) Decode(c *kong.DecodeContext) error {
	text, _ := c.Scan.Pop().Value.(string)
	if bounds := splitList(text); len(bounds) == 2 {
		low, lowErr := strconv.ParseFloat(bounds[0], 64)
		high, highErr := strconv.ParseFloat(bounds[1], 64)
		if lowErr == nil && highErr == nil && low < high {
			g.gate = &matchapi.Gate{Low: low, High: high}
			return nil
		}
	}
	return fmt.Errorf("it is %q; it takes two numbers of bb/100 as LOW,HIGH, the lower one first, such as 0,20", text)
}

// Validate refuses an empty --gate. If that meant none, as other empty values do, a CI job with an unset variable would always pass.
func (c *compareCommand) Validate(parsed *kong.Context) error {
	isGate := func(step *kong.Path) bool { return step.Flag != nil && step.Flag.Name == "gate" }
	if c.Gate.gate == nil && slices.ContainsFunc(parsed.Path, isGate) {
		return errors.New("--gate is empty; it takes two numbers of bb/100 as LOW,HIGH, such as 0,20")
	}
	return nil
}

func (c *compareCommand) Run(ctx context.Context) error {
	request := c.request()
	request.Compare = true
	request.Gate = c.Gate.gate
	request.UntilDecided = c.UntilDecided
	round := lifeHands * int64(len(c.opponents()))
	hands := cmp.Or(c.Hands, (compareHands+round-1)/round*round)
	if request.Gate != nil || c.UntilDecided {
		hands = cmp.Or(c.Hands, stoppingHands)
	}
	if err := wire.CheckRange("--hands", hands, 1, room.MaxHands/2); err != nil {
		return err
	}
	request.Hands = 2 * hands
	entrants, err := c.entrants()
	if err != nil {
		return err
	}
	return c.run(ctx, &c.connection, request, entrants, c.print)
}

// entrants lists the two versions and then the opponents. With --show there need be none.
func (c *compareCommand) entrants() ([]*runner.Entrant, error) {
	if c.Show != "" && c.New == "" {
		return nil, nil
	}
	if c.New == "" || c.Old == "" {
		return nil, errors.New("name two versions, the new one first: cardroom compare 'new=python3 new.py' 'old=python3 old.py'")
	}
	return runner.ParseEntrants(append([]string{c.New, c.Old}, c.opponents()...))
}

func (c *compareCommand) opponents() []string {
	named := slices.DeleteFunc(slices.Clone(c.Against), func(text string) bool { return text == "" })
	if len(named) == 0 {
		return defaultOpponents
	}
	return named
}

// comparisonJSON is what --json prints: the comparison's own figures first, and then what any match has.
type comparisonJSON struct {
	*estimate.ComparisonResult
	Status     string                   `json:"status"`
	Withheld   string                   `json:"withheld,omitempty"`
	Notes      []string                 `json:"notes"`
	ScoredWith string                   `json:"scored_with"`
	Entrants   []matchapi.EntrantResult `json:"entrants"`
	Match      matchapi.Match           `json:"match"`
}

func (c *compareCommand) print(results *matchapi.Results) error {
	if results.Comparison == nil {
		return fmt.Errorf("%s is a match, and no comparison; use `cardroom match --show`", results.Match.ID)
	}
	if !c.JSON {
		return scoreboard.Print(os.Stdout, results, c.serverFlags())
	}
	return printJSON(comparisonJSON{
		ComparisonResult: results.Comparison,
		Status:           results.Status,
		Withheld:         results.Withheld,
		Notes:            results.Notes,
		ScoredWith:       results.ScoredWith,
		Entrants:         results.Entrants,
		Match:            results.Match,
	})
}
