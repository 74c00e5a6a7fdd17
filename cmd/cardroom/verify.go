package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"cardroom/internal/measure/verify"
)

type verifyCommand struct {
	JSON  bool     `help:"Print one line of JSON for each hand or Session."`
	Files []string `arg:"" optional:"" name:"file" help:"A .phh or .phhs file, or a Session's evidence; - is standard input."`
	reconcile
}

func (c *verifyCommand) Run(ctx context.Context, line *kong.Context) error {
	if len(c.Files) == 0 {
		return c.reconcile.run(ctx, c.JSON)
	}
	if databaseFlagTyped(line) {
		note("name files to replay, or a database to reconcile, but not both")
		return exitCode(verify.Unreadable)
	}
	signal.Reset(os.Interrupt, syscall.SIGTERM) // there is nothing to clean up, so Ctrl-C ends it at once
	worst := verify.Checker{Out: os.Stdout, Errors: os.Stderr, JSON: c.JSON}.Files(c.Files)
	if worst != verify.Agrees {
		return exitCode(worst)
	}
	return nil
}
