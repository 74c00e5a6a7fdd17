package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kong"

	"cardroom/internal/measure/verify"
	"cardroom/internal/server"
	"cardroom/ledger"
)

// reconcile is the half of verify that reads a database and no file.
type reconcile struct {
	Store server.Store `embed:"" group:"To reconcile every balance with its entries"`
}

// databaseFlagTyped ignores environment variables, which may be set for every command.
func databaseFlagTyped(line *kong.Context) bool {
	return slices.ContainsFunc(line.Path, func(p *kong.Path) bool {
		return p.Flag != nil && (p.Flag.Name == "data" || p.Flag.Name == "database-url")
	})
}

func (r *reconcile) run(ctx context.Context, asJSON bool) error {
	found, err := r.read(ctx)
	if err != nil {
		note(err.Error())
		return exitCode(verify.Unreadable)
	}
	ok := len(found.Faults) == 0
	switch {
	case asJSON:
		err = json.NewEncoder(os.Stdout).Encode(struct {
			OK bool `json:"ok"`
			ledger.Reconciliation
		}{OK: ok, Reconciliation: found})
	case ok:
		fmt.Printf("The ledger reconciles: %d accounts and the standings agree with their %d entries.\n", found.Accounts, found.Entries)
	default:
		fmt.Println("The ledger does not reconcile:")
		for _, fault := range found.Faults {
			fmt.Println("  " + fault)
		}
	}
	if !ok {
		return exitCode(verify.Disagrees)
	}
	return err
}

func (r *reconcile) read(ctx context.Context) (_ ledger.Reconciliation, err error) {
	if r.Store.DatabaseURL == "" {
		if r.Store.Data == "" {
			return ledger.Reconciliation{}, errors.New("name files to replay, or give --database-url or --data to reconcile the ledger")
		}
		// Borrowing would make an empty database, which would then reconcile.
		if _, err := os.Stat(filepath.Join(r.Store.Data, "postgres")); err != nil {
			return ledger.Reconciliation{}, fmt.Errorf("%s holds no database: %w", r.Store.Data, err)
		}
	}
	pool, release, err := r.Store.Borrow(ctx, os.Stderr)
	if err != nil {
		return ledger.Reconciliation{}, err
	}
	defer func() { err = errors.Join(err, release()) }()
	return ledger.Reconcile(ctx, pool)
}
