package postgres

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

//go:embed migrations
var embedded embed.FS

// Migrations holds the SQL files that make the schema.
func Migrations() fs.FS {
	files, _ := fs.Sub(embedded, "migrations") // fails only for a malformed name
	return files
}

// migrate works on a single connection of its own, so that the lock covers
// every statement and closing the connection gives the lock up.
func migrate(ctx context.Context, config *pgx.ConnConfig, files fs.FS) error {
	var refusal error
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		refusal = beginMaintenance(ctx, conn)
		return refusal
	}))
	defer db.Close()
	db.SetMaxOpenConns(1)

	if err := db.PingContext(ctx); err != nil {
		return cmp.Or(refusal, fmt.Errorf("reach Postgres: %w", err))
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files,
		goose.WithAllowOutofOrder(true), goose.WithLogger(goose.NopLogger()))
	if err != nil {
		return fmt.Errorf("read the migrations: %w", err)
	}
	if err := refuseNewer(ctx, db, provider); err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}

// refuseNewer fails if the database has had any migration that this build lacks.
func refuseNewer(ctx context.Context, db *sql.DB, provider *goose.Provider) error {
	// On a new database this creates goose's table.
	if _, err := provider.GetDBVersion(ctx); err != nil {
		return fmt.Errorf("read the schema's version: %w", err)
	}
	known := []int64{0}
	for _, source := range provider.ListSources() {
		known = append(known, source.Version)
	}
	var unknown sql.NullInt64
	err := db.QueryRowContext(ctx,
		`SELECT max(version_id) FROM goose_db_version WHERE version_id <> ALL($1)`, known).Scan(&unknown)
	if err != nil {
		return fmt.Errorf("read the schema's version: %w", err)
	}
	if unknown.Valid {
		return fmt.Errorf("the database's schema is newer than this cardroom: it has migration %d, "+
			"which this build (at %d) does not know; upgrade cardroom. Nothing was changed",
			unknown.Int64, slices.Max(known))
	}
	return nil
}
