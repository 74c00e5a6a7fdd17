package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"cardroom/internal/measure/verify"
	"cardroom/internal/server"
)

// storedRecord is the half of verify that reads a database and no file.
type storedRecord struct {
	Store server.Store `embed:"" group:"To replay every Room and Session, and reconcile the ledger"`
}

// databaseFlagTyped ignores environment variables, which may be set for every command.
func databaseFlagTyped(line *kong.Context) bool {
	return slices.ContainsFunc(line.Path, func(p *kong.Path) bool {
		return p.Flag != nil && (p.Flag.Name == "data" || p.Flag.Name == "database-url")
	})
}

func (r *storedRecord) run(ctx context.Context, checker verify.Checker) error {
	status, err := r.check(ctx, checker)
	if err != nil {
		note(err.Error())
		return exitCode(verify.Unreadable)
	}
	if status != verify.Agrees {
		return exitCode(status)
	}
	return nil
}

func (r *storedRecord) check(ctx context.Context, checker verify.Checker) (_ verify.Status, err error) {
	if r.Store.DatabaseURL == "" && r.Store.Data == "" {
		return verify.Unreadable, errors.New("name files to replay, or give --database-url or --data to check a database")
	}
	// Borrowing would make an empty database, which would then pass.
	if err := r.Store.CheckExists(); err != nil {
		return verify.Unreadable, err
	}
	pool, release, err := r.Store.Borrow(ctx, os.Stderr)
	if err != nil {
		return verify.Unreadable, err
	}
	defer func() { err = errors.Join(err, release()) }()
	return checker.Database(ctx, pool)
}
