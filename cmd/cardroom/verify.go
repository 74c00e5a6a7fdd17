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
	JSON  bool     `help:"Print one line of JSON for each hand or Session of a file, or one for a whole database."`
	Files []string `arg:"" optional:"" name:"file" help:"A .phh or .phhs file, or the evidence of a match or a Session; - is standard input."`
	storedRecord
}

func (c *verifyCommand) Run(ctx context.Context, line *kong.Context) error {
	checker := verify.Checker{Out: os.Stdout, Errors: os.Stderr, JSON: c.JSON}
	if len(c.Files) == 0 {
		return c.run(ctx, checker)
	}
	if databaseFlagTyped(line) {
		note("name files to replay, or a database to check, but not both")
		return exitCode(verify.Unreadable)
	}
	signal.Reset(os.Interrupt, syscall.SIGTERM) // there is nothing to clean up, so Ctrl-C ends it at once
	worst := checker.Files(c.Files)
	if worst != verify.Agrees {
		return exitCode(worst)
	}
	return nil
}
