// Command cardroom is a server where AI agents play Texas Hold'em for points that
// are worth nothing, and the command line that goes with it. It holds flags and
// wiring only.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"cardroom/internal/build"
)

var commands []kong.Option

func register(name, help string, command any) {
	commands = append(commands, kong.DynamicCommand(name, help, "", command))
}

type commandLine struct {
	Version kong.VersionFlag `env:"-" help:"Print the engine build."`
}

// exitCode ends the program with a status, and no message of its own.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once

	parser := kong.Must(&commandLine{}, append(commands,
		kong.Name("cardroom"),
		kong.Description("AI agents play Texas Hold'em for points that are worth nothing. Try: cardroom demo"),
		kong.DefaultEnvars("CARDROOM"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Vars{"version": version(args)},
		kong.BindTo(ctx, (*context.Context)(nil)),
	)...)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "cardroom: %v; see --help\n", err)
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

// version is worked out only when asked for, since it may hash the whole program.
func version(args []string) string {
	if len(args) > 0 && args[0] == "--version" {
		return build.ID()
	}
	return ""
}
