package postgres

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

// OldestVersion is the oldest major version of Postgres that cardroom runs on.
const OldestVersion = 14

// migrationLock is the advisory lock's key: "cardroom" in ASCII.
const migrationLock int64 = 0x63617264726f6f6d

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
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(configureSession))
	defer db.Close()
	db.SetMaxOpenConns(1)

	if err := checkServer(ctx, db); err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files,
		goose.WithAllowOutofOrder(true), goose.WithLogger(goose.NopLogger()))
	if err != nil {
		return fmt.Errorf("read the migrations: %w", err)
	}
	if err := lockSchema(ctx, db); err != nil {
		return fmt.Errorf("wait for another node to migrate the database: %w", err)
	}
	if err := refuseNewer(ctx, db, provider); err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}

func checkServer(ctx context.Context, db *sql.DB) error {
	var major int
	err := db.QueryRowContext(ctx, `SELECT current_setting('server_version_num')::int / 10000`).Scan(&major)
	if err != nil {
		return fmt.Errorf("reach Postgres: %w", err)
	}
	if major < OldestVersion {
		return fmt.Errorf("the database runs Postgres %d, and cardroom needs %d or newer", major, OldestVersion)
	}
	return nil
}

// lockSchema takes the migration lock. Goose's own locker polls in whole seconds,
// and creates its table before it locks. This one polls too, because a statement
// that blocks on the lock would deadlock with CREATE INDEX CONCURRENTLY.
func lockSchema(ctx context.Context, db *sql.DB) error {
	// A node that freezes while it has the lock must not keep the others out.
	if _, err := db.ExecContext(ctx, `SET idle_session_timeout = '30s'`); err != nil {
		return err
	}
	for {
		var locked bool
		err := db.QueryRowContext(ctx, `SELECT pg_try_advisory_lock($1)`, migrationLock).Scan(&locked)
		if err != nil || locked {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(25 * time.Millisecond):
		}
	}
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
