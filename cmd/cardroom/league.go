package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"cardroom/internal/agent/runner"
	"cardroom/internal/agent/scoreboard"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/report/render"
	"cardroom/internal/poker/estimate"
	"cardroom/room"
)

type leagueCommand struct {
	Run      leagueRunCommand      `cmd:"" help:"Play a round robin of programs and house players on this machine."`
	Create   leagueCreateCommand   `cmd:"" help:"Open a league on a server, for Owners to enter, and print its code."`
	Show     leagueShowCommand     `cmd:"" help:"Print a league's standings."`
	List     leagueListCommand     `cmd:"" help:"List the leagues that anyone may find, or your own."`
	Invite   leagueInviteCommand   `cmd:"" help:"Invite people to a league of yours, and list its invitations with their links."`
	Uninvite leagueUninviteCommand `cmd:"" help:"Withdraw an invitation."`
	Remove   leagueRemoveCommand   `cmd:"" help:"Take an entrant out of a league of yours, with all its results."`
	Close    leagueCloseCommand    `cmd:"" help:"Close a league of yours, and print its final standings."`
}

// standingsFiles are the flags that export a league's standings.
type standingsFiles struct {
	CSV      string `group:"Output" type:"path" placeholder:"FILE" help:"Write the ratings as CSV."`
	PairsCSV string `group:"Output" type:"path" placeholder:"FILE" help:"Write every pair's result as CSV."`
}

func (f *standingsFiles) write(s *estimate.Standings) error {
	if f.CSV != "" {
		if err := writeFile(f.CSV, func(w io.Writer) error { return render.RatingsCSV(w, s) }); err != nil {
			return err
		}
	}
	if f.PairsCSV == "" {
		return nil
	}
	return writeFile(f.PairsCSV, func(w io.Writer) error { return render.PairsCSV(w, s) })
}

// takeStdout reports whether a file goes to stdout, which must then have nothing else.
func (f *standingsFiles) takeStdout() bool { return f.CSV == "-" || f.PairsCSV == "-" }

type leagueRunCommand struct {
	connection `embed:""`

	Entrants []string `arg:"" optional:"" help:"Two to 32 of 'NAME=PROGRAM ARGUMENTS', 'NAME=acpc:PROGRAM' and house:STYLE (${house_styles})."`

	Hands int64 `default:"10000" help:"Hands for each pair."`

	matchFlags     `embed:""`
	standingsFiles `embed:""`
}

func (c *leagueRunCommand) Run(ctx context.Context) error {
	entrants, err := runner.ParseEntrants(c.Entrants)
	if err != nil {
		return err
	}
	pairs := max(1, int64(len(estimate.RoundRobinPairs(len(entrants)))))
	if err := wire.CheckRange("--hands", c.Hands, 1, room.MaxHands/pairs); err != nil {
		return err
	}
	if err := checkOutputFiles(c.CSV, c.PairsCSV, c.PHH, c.Decisions, c.Evidence, c.Report); err != nil {
		return err
	}
	c.fileOnStdout = c.takeStdout()
	request := c.request()
	request.League = true
	request.Hands = c.Hands * pairs
	return c.run(ctx, &c.connection, request, entrants, func(results *matchapi.Results) error {
		return showRoundRobin(results, &c.standingsFiles, c.JSON, c.serverFlags())
	})
}

// roundRobinJSON is what --json prints: the standings first, and then what any match has.
type roundRobinJSON struct {
	*estimate.Standings
	Status     string                   `json:"status"`
	Hands      int64                    `json:"hands"`
	Withheld   string                   `json:"withheld,omitempty"`
	Notes      []string                 `json:"notes"`
	ScoredWith string                   `json:"scored_with"`
	Entrants   []matchapi.EntrantResult `json:"entrants"`
	Match      matchapi.Match           `json:"match"`
}

func showRoundRobin(results *matchapi.Results, files *standingsFiles, asJSON bool, serverFlags string) error {
	if results.League == nil {
		return fmt.Errorf("%s is a match, and no league; use `cardroom match --show`", results.Match.ID)
	}
	if err := files.write(results.League); err != nil || files.takeStdout() {
		return err
	}
	if !asJSON {
		return scoreboard.Print(os.Stdout, results, serverFlags)
	}
	return printJSON(roundRobinJSON{
		Standings:  results.League,
		Status:     results.Status,
		Hands:      results.Hands,
		Withheld:   results.Withheld,
		Notes:      results.Notes,
		ScoredWith: results.ScoredWith,
		Entrants:   results.Entrants,
		Match:      results.Match,
	})
}
