package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

// OldestVersion is the oldest major version of Postgres that cardroom runs on.
const OldestVersion = 14

// schemaLock is the advisory lock's key: "cardroom" in ASCII.
const schemaLock int64 = 0x63617264726f6f6d

// maintenanceSettings lift the limits that a database may put on ordinary statements,
// since a migration or a backup takes as long as the data is large.
var maintenanceSettings = map[string]string{
	"statement_timeout":   "0",
	"lock_timeout":        "0",
	"transaction_timeout": "0",
	// A process that freezes while it has the schema's lock must not keep the others out.
	"idle_session_timeout": "30s",
}

// ConnectForMaintenance returns a connection that holds the schema's lock, so that no node can
// start or migrate until [UnlockSchema] or until it is closed. Unlike [Open], it migrates nothing.
func ConnectForMaintenance(ctx context.Context, url string) (*pgx.Conn, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("reach Postgres: %w", err)
	}
	if err := beginMaintenance(ctx, conn); err != nil {
		return nil, err
	}
	return conn, nil
}

// UnlockSchema gives up the lock that [ConnectForMaintenance] took.
func UnlockSchema(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `SELECT pg_advisory_unlock($1)`, schemaLock)
	return err
}

// beginMaintenance checks and sets up a new connection. If it fails, it closes the connection.
func beginMaintenance(ctx context.Context, conn *pgx.Conn) error {
	liftLimits := func(ctx context.Context, conn *pgx.Conn) error { return applySettings(ctx, conn, maintenanceSettings) }
	for _, step := range []func(context.Context, *pgx.Conn) error{checkPooler, checkVersion, configureSession, liftLimits, lockSchema} {
		if err := step(ctx, conn); err != nil {
			return errors.Join(err, conn.Close(ctx))
		}
	}
	return nil
}

func checkVersion(ctx context.Context, conn *pgx.Conn) error {
	var major int
	err := conn.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000`).Scan(&major)
	if err != nil {
		return fmt.Errorf("reach Postgres: %w", err)
	}
	if major < OldestVersion {
		return fmt.Errorf("the database runs Postgres %d, and cardroom needs %d or newer", major, OldestVersion)
	}
	return nil
}

// lockSchema takes the schema's lock. Goose's own locker polls in whole seconds,
// and creates its table before it locks. This one polls too, because a statement
// that blocks on the lock would deadlock with CREATE INDEX CONCURRENTLY.
func lockSchema(ctx context.Context, conn *pgx.Conn) error {
	for {
		var locked bool
		if err := conn.QueryRow(ctx, `SELECT pg_try_advisory_lock($1)`, schemaLock).Scan(&locked); err != nil {
			return fmt.Errorf("wait for another cardroom to migrate or restore the database: %w", err)
		}
		if locked {
			return nil
		}
		time.Sleep(25 * time.Millisecond)
	}
}
