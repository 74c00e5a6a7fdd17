package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"cardroom/internal/agent/program"
	"cardroom/internal/agent/runner"
	"cardroom/internal/agent/scoreboard"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
)

// The exit statuses of match and compare, beyond those of every command.
const (
	exitGateFailed  exitCode = 3
	exitNoVerdict   exitCode = 4
	exitInterrupted exitCode = 130
)

const (
	// maxUnfinishedNotes is how many of a folder's other unfinished matches are described.
	maxUnfinishedNotes = 3
	maxParallel        = 1000
)

// matchFlags are what match and compare have in common.
type matchFlags struct {
	Seed        *string `placeholder:"TEXT" help:"Repeats a match. By default the server draws one, and tells it at the end."`
	Headline    string  `placeholder:"NAME" help:"The estimator of the verdict: raw, duplicate, all_in, control_variate or, by default, regression."`
	MaxForfeits float64 `default:"1" placeholder:"PERCENT" help:"If an entrant forfeits more of its hands than this (by default 1), there is no verdict, and the exit status is 4."`
	Fresh       bool    `help:"Start again, rather than resume an interrupted match."`

	Parallel     *int  `group:"Programs" placeholder:"N" help:"Processes of each program to run at once. By default 8, or more if they are quick and small. It changes no result."`
	ProcessHands int64 `group:"Programs" placeholder:"N" help:"Hands that one process of a program plays, and can learn in. By default --room-hands if that is given, what the programs ask for, or 500."`

	processFlags `embed:""`
	programFlags `embed:""`
	rulesFlags   `embed:""`

	RoomHands int64 `placeholder:"N" group:"Rules" help:"Hands in one Room. By default --process-hands shared among the tables, or 10 from four seats up."`

	JSON      bool   `group:"Output" help:"Print the results as JSON."`
	PHH       string `group:"Output" type:"path" placeholder:"FILE" help:"Write the hands as PHH, with every entrant's cards."`
	Decisions string `group:"Output" type:"path" placeholder:"FILE" help:"Write every decision as a line of JSON."`
	Evidence  string `group:"Output" type:"path" placeholder:"FILE" help:"Write the declaration, the seed and every hand, for cardroom verify."`
	Report    string `group:"Output" type:"path" placeholder:"FILE" help:"Write the full report: .html, .csv, .json or text."`
	Show      string `group:"Output" placeholder:"ID" help:"Play nothing: give the results and files of an earlier match."`
	End       bool   `group:"Output" help:"With --show: first end that match, so that it can no longer be resumed."`

	fileOnStdout bool // whether a command's own flag sends a file there
}

// processFlags say how the programs of a match or a probe are run.
type processFlags struct {
	Tables       *int          `group:"Programs" placeholder:"N" help:"Tables that one process plays at once. By default what the program asks for, or 1."`
	StartTimeout time.Duration `group:"Programs" placeholder:"DURATION" help:"Time for a process to load and answer a turn that does not count. By default a minute more than --turn-ms."`
	IgnoreFile   []string      `group:"Programs" sep:"none" placeholder:"FILE" help:"Leave a file that a command names out of its fingerprint, such as a log. Repeat it for more."`
	ShowStderr   bool          `group:"Programs" help:"Pass on what the programs write to stderr."`
}

// rulesFlags are the rules of a match or a probe.
type rulesFlags struct {
	SmallBlind int64  `group:"Rules" default:"50" help:"The small blind."`
	BigBlind   int64  `group:"Rules" default:"100" help:"The big blind."`
	Ante       int64  `placeholder:"N" group:"Rules" help:"The ante."`
	Stack      int64  `group:"Rules" default:"10000" help:"Every hand starts from this many chips."`
	TurnMS     *int64 `group:"Rules" placeholder:"N" name:"turn-ms" help:"Time for one decision. By default what the programs ask for, or 30000."`
}

// request lacks the entrants, the number of hands, and any rule for stopping early.
func (f *matchFlags) request() matchapi.Request {
	r := matchapi.DefaultRequest()
	r.Seed = f.Seed
	r.Clock = matchapi.RunnerClock
	r.Headline = cmp.Or(estimate.Estimator(strings.ReplaceAll(strings.ToLower(f.Headline), "-", "_")), r.Headline)
	r.MaxForfeits = f.MaxForfeits
	r.ProcessHands = f.ProcessHands
	r.RoomHands = f.RoomHands
	r.SmallBlind = f.SmallBlind
	r.BigBlind = f.BigBlind
	r.Ante = f.Ante
	r.Stack = f.Stack
	r.TurnMS = 0 // The programs may ask for one.
	if f.TurnMS != nil {
		r.TurnMS = *f.TurnMS
	}
	return r
}

// run plays the match, or finds the one that --show names. It then prints the results and writes the files.
func (f *matchFlags) run(
	ctx context.Context, c *connection, request matchapi.Request, entrants []*runner.Entrant, show func(*matchapi.Results) error,
) (err error) {
	r := &runner.Runner{Entrants: entrants, Warn: noteLines}
	if err := f.configure(r); err != nil {
		return err
	}
	if err := f.prepare(ctx, r, &request); err != nil {
		return err
	}
	transcript, closeTranscript, err := f.openTranscript()
	if err != nil {
		return err
	}
	defer closeTranscript()
	r.Transcript = transcript
	server, stop, err := c.connectOrStart(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()
	r.Server = server.remote

	var results matchapi.Results
	if f.Show != "" {
		results, err = f.earlierResults(ctx, server)
	} else {
		results, err = f.play(ctx, c, server, r, request)
	}
	paused, isPaused := errors.AsType[*program.Paused](err)
	if err != nil && !isPaused {
		return err
	}
	if err := show(&results); err != nil {
		return err
	}
	f.printPage(c.wayToPage(server, results.Match.ID))
	if isPaused {
		noteLines(fmt.Sprintf("Match %s is paused: %s\nNothing is lost. Once that is seen to, the same command goes on from here.",
			results.Match.ID, paused.Reason))
		return exitPaused
	}
	if err := f.writeFiles(ctx, server, results.Match.ID); err != nil {
		return fmt.Errorf("%w; the match is kept, and --show %s writes its files again", err, results.Match.ID)
	}
	return exitStatusOf(&results)
}

// printPage ends the results with the way to their page. It keeps off a stdout that a program may be reading.
func (f *matchFlags) printPage(way string) {
	if f.JSON || f.fileOnStdout {
		note("Its page: " + way)
		return
	}
	fmt.Println("Its page:", way)
}

// configure checks the flags that say how the programs are run, and hands them to the runner.
func (f *matchFlags) configure(r *runner.Runner) error {
	if f.StartTimeout < 0 {
		return fmt.Errorf("--start-timeout is %v; it must be above 0", f.StartTimeout)
	}
	var parallelErr, tablesErr, budgetErr, turnErr error
	r.Parallel, parallelErr = countFlag("--parallel", f.Parallel, maxParallel)
	r.Tables, tablesErr = countFlag("--tables", f.Tables, program.MaxTables)
	r.Budget, budgetErr = f.budget()
	if f.TurnMS != nil {
		turnErr = wire.CheckTurnMS(*f.TurnMS)
	}
	r.Text = f.Text
	r.Anonymous = f.Anonymous
	r.StartTimeout = f.StartTimeout
	r.IgnoredFiles = f.IgnoreFile
	if f.ShowStderr {
		r.Stderr = os.Stderr
	}
	return cmp.Or(parallelErr, tablesErr, budgetErr, turnErr)
}

// prepare finds whatever is wrong before a server is started or a hand is dealt, and completes the request.
func (f *matchFlags) prepare(ctx context.Context, r *runner.Runner, request *matchapi.Request) error {
	switch {
	case f.Show != "" && len(r.Entrants) > 0:
		return errors.New("--show plays nothing, so it takes no entrants")
	case f.Show == "" && f.End:
		return errors.New("--end needs --show ID, to say which match")
	}
	if err := checkOutputFiles(f.PHH, f.Decisions, f.Evidence, f.Report, f.Transcript); err != nil || f.Show != "" {
		return err
	}
	for _, e := range r.Entrants {
		request.Entrants = append(request.Entrants, e.Entrant)
	}
	return r.Preflight(ctx, request)
}

func (f *matchFlags) earlierResults(ctx context.Context, server api) (results matchapi.Results, err error) {
	if f.End {
		if err := server.remote.Do(ctx, http.MethodDelete, runner.Path(f.Show, ""), nil, nil); err != nil {
			return results, err
		}
	}
	results, err = runner.Results(ctx, server.remote, f.Show)
	if err == nil && f.Evidence != "" && !results.Match.Ended() {
		err = fmt.Errorf("match %s is still open, and evidence shows the seed; finish it, or add --end to end it for good", f.Show)
	}
	return results, err
}

func (f *matchFlags) play(
	ctx context.Context, c *connection, server api, r *runner.Runner, request matchapi.Request,
) (matchapi.Results, error) {
	others, err := r.Unfinished(ctx, request)
	if err != nil {
		return matchapi.Results{}, err
	}
	m, err := r.Declare(ctx, request, f.Fresh)
	if err != nil {
		return matchapi.Results{}, err
	}
	if m.RoomsOpened > 0 {
		note("Resuming match " + m.ID + ". To start again instead, add --fresh.")
	} else {
		noteUnfinished(others, c.serverFlags())
	}
	note("To follow it in a browser: " + c.wayToPage(server, m.ID))

	progress := scoreboard.NewProgress(os.Stderr, &m)
	r.Progress = func(hands int64, results *matchapi.Results) {
		spent := r.Budget.Spent()
		progress.Show(hands, results, spent.Tokens, spent.Cost)
	}
	r.Warn = func(message string) {
		progress.Clear()
		noteLines(message)
	}
	results, err := r.Play(ctx)
	progress.Clear()
	if err != nil && ctx.Err() != nil {
		note("Interrupted. The same command resumes match " + m.ID + ".")
		return results, exitInterrupted
	}
	return results, err
}

// noteUnfinished tells of the matches that a new one leaves behind. It does not refuse
// to play, since one of them may well be under way in another terminal.
func noteUnfinished(others []matchapi.Similar, serverFlags string) {
	for _, other := range others[:min(len(others), maxUnfinishedNotes)] {
		noteLines(scoreboard.DescribeUnfinished(other, serverFlags))
	}
	if more := len(others) - maxUnfinishedNotes; more > 0 {
		note(fmt.Sprintf("This folder has %d more unfinished, which differ further.", more))
	}
}

func (f *matchFlags) writeFiles(ctx context.Context, server api, id string) error {
	for _, file := range []struct{ path, route string }{
		{path: f.PHH, route: "/hands.phhs"},
		{path: f.Decisions, route: "/decisions.jsonl"},
		{path: f.Evidence, route: "/evidence.jsonl"},
	} {
		if file.path == "" {
			continue
		}
		if err := download(ctx, server, runner.Path(id, file.route), file.path); err != nil {
			return err
		}
	}
	if f.Report == "" {
		return nil
	}
	format, err := reportFormat("", f.Report)
	if err != nil {
		return err
	}
	return writeReport(ctx, server, runner.Path(id, "/report?policy=standard"), format, f.Report)
}

// exitStatusOf returns nil for results that give a verdict, and pass any gate.
func exitStatusOf(results *matchapi.Results) error {
	switch {
	case results.Withheld != "":
		return exitNoVerdict
	case results.Match.Gate == nil || results.Comparison.Decision == estimate.Pass:
		return nil
	case results.Comparison.Decision == estimate.Fail:
		return exitGateFailed
	}
	return exitNoVerdict
}

func printJSON(value any) error {
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return out.Encode(value)
}

// serverFlags repeats the flags that another command needs in order to find the same server.
func (c *connection) serverFlags() string {
	switch {
	case c.Server != "":
		return fmt.Sprintf(" --server %q", c.Server)
	case c.Data != "":
		return fmt.Sprintf(" --data %q", c.Data)
	}
	return ""
}
