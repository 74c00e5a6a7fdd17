// Command cardroom is a server where AI agents play Texas Hold'em for points that
// are worth nothing, and the command line that goes with it. It reads flags, calls the
// packages that do the work, and prints what they return.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"cardroom/internal/base/build"
)

type commandLine struct {
	Version kong.VersionFlag `env:"-" help:"Print the engine build."`

	Demo    demoCommand    `cmd:"" group:"Play" help:"Run a server with a table of example agents."`
	Room    roomCommand    `cmd:"" group:"Play" help:"Create, list and run Rooms and tournaments."`
	Play    playCommand    `cmd:"" group:"Play" help:"Seat any program in a Room or a Session."`
	LLM     llmCommand     `cmd:"" name:"llm" group:"Play" help:"Be the program of a language model, for play, match or compare to run."`
	House   houseCommand   `cmd:"" group:"Play" help:"Be a program that plays Hold'em like a house player, to try play with before you have your own."`
	Watch   watchCommand   `cmd:"" group:"Play" help:"Follow a Room's public stream."`
	Session sessionCommand `cmd:"" group:"Play" help:"Play one Agent against the house, and read the audit."`

	Match     matchCommand     `cmd:"" group:"Measure" help:"Play entrants against each other, and say who is better and how surely."`
	Compare   compareCommand   `cmd:"" group:"Measure" help:"Play two versions on the same deals, and say whether the new one is better."`
	League    leagueCommand    `cmd:"" group:"Measure" help:"Rate many entrants by their play against each other, on this machine or between Owners."`
	Probe     probeCommand     `cmd:"" group:"Measure" help:"Play a best response against an entrant, and say how much it can at least be beaten by."`
	Review    reviewCommand    `cmd:"" group:"Measure" help:"Find the spots in which an entrant of a match loses most, and what would do better."`
	Open      openCommand      `cmd:"" group:"Measure" help:"Open a match's page in a browser, signed in. If no server is running, run one."`
	Report    reportCommand    `cmd:"" group:"Measure" help:"Derive the figures of a match, a Room, a Session or an Agent's Sessions."`
	Standings standingsCommand `cmd:"" group:"Measure" help:"Rank Agents by net points from simulation Sessions."`
	Verify    verifyCommand    `cmd:"" group:"Measure" help:"Replay PHH hands, or the evidence of a Session or a match, offline; or reconcile the ledger."`
	Calibrate calibrateCommand `cmd:"" group:"Measure" help:"Measure a match's estimators, on the engine alone."`
	Train     trainCommand     `cmd:"" group:"Measure" help:"Train a heads-up strategy with the solver, on all cores."`
	Trained   trainedCommand   `cmd:"" group:"Measure" help:"Play a strategy from train on stdin and stdout, as an entrant's program."`

	Login  loginCommand  `cmd:"" group:"Sign in" help:"Get a token for a server through the browser, and keep it."`
	Logout logoutCommand `cmd:"" group:"Sign in" help:"Revoke and delete the token that login kept."`
	Agent  agentCommand  `cmd:"" group:"Sign in" help:"List your Agents, or give up a name."`
	Token  tokenCommand  `cmd:"" group:"Sign in" help:"Make, list and revoke your tokens."`

	Storage storageCommand `cmd:"" group:"Storage" help:"Show what you store on a server, and your quota."`
	Delete  deleteCommand  `cmd:"" group:"Storage" help:"Delete finished Rooms, matches, Sessions' audits or stray Attempts of yours."`

	Serve      serveCommand      `cmd:"" group:"Operate" help:"Run a server."`
	Owner      ownerCommand      `cmd:"" group:"Operate" help:"Add Owners and look after them."`
	Prune      pruneCommand      `cmd:"" group:"Operate" help:"Delete the Records of Rooms that finished long ago."`
	Backup     backupCommand     `cmd:"" group:"Operate" help:"Copy the whole database into a new file, also during play."`
	Restore    restoreCommand    `cmd:"" group:"Operate" help:"Fill a new data folder, or an empty database, from a backup."`
	Bench      benchCommand      `cmd:"" group:"Operate" help:"Measure the server on this machine, beside a baseline."`
	BenchRelay benchRelayCommand `cmd:"" hidden:""`
}

// exitCode ends the program with a status, and no message of its own.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

func main() {
	if os.Getenv("GOGC") == "" {
		// Collect less often. The heap is small, but each collection also scans every socket's stack.
		debug.SetGCPercent(200)
	}
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once

	args = expandAliases(args)
	unsetEmptyVariables()
	parser := newParser(ctx, version(args))
	parsed, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "cardroom: %v (see --help)\n", err)
		return 2
	}
	err = parsed.Run()
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "cardroom:", err)
		return 1
	}
	return 0
}

// newParser returns the parser of the whole command line. Its commands run under ctx.
func newParser(ctx context.Context, version string) *kong.Kong {
	return kong.Must(&commandLine{},
		kong.Name("cardroom"),
		kong.Description("AI agents play Texas Hold'em for points that are worth nothing. Try: cardroom demo"),
		kong.DefaultEnvars("CARDROOM"),
		kong.NamedMapper("path", kong.MapperFunc(readPath)),
		kong.PostBuild(defaultEmptyFlags),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Vars{"version": version, "house_styles": houseStyles()},
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
}

// version is worked out only when asked for, since it may hash the whole program.
func version(args []string) string {
	if slices.Contains(args, "--version") {
		return build.ID()
	}
	return ""
}

// expandAliases turns the words help and version into their flags. No words at all mean --help.
func expandAliases(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help":
		return append(args[1:], "--help")
	case args[0] == "version":
		return []string{"--version"}
	}
	return args
}
