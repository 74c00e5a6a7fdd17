package postgres

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Settings are made after connecting, because PgBouncer refuses them as startup parameters.

// requiredSettings are those that the statements are written for, whatever the database's defaults.
var requiredSettings = map[string]string{
	"default_transaction_isolation": "read committed",
	"standard_conforming_strings":   "on",
}

// tightenSettings replaces two unsafe values, and keeps any other choice that the
// server or the URL made. A node that freezes inside a transaction must lose its
// locks, and a commit must be on disk before anyone is told of it.
const tightenSettings = `
	SELECT set_config(name, wanted, false)
	FROM (VALUES
		('idle_in_transaction_session_timeout', '0', '5s'),
		('synchronous_commit', 'off', 'on')
	) AS s (name, loose, wanted)
	WHERE current_setting(name) = loose`

func configureSession(ctx context.Context, conn *pgx.Conn) error {
	// The context that the pool passes has no deadline.
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if _, err := conn.Exec(ctx, tightenSettings); err != nil {
		return err
	}
	return applySettings(ctx, conn, requiredSettings)
}

// AddSettings gives every connection of a pool these settings too.
func AddSettings(config *pgxpool.Config, settings map[string]string) {
	next := config.AfterConnect
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		bounded, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		if err := applySettings(bounded, conn, settings); err != nil || next == nil {
			return err
		}
		return next(ctx, conn)
	}
}

// applySettings skips any setting that this version of Postgres does not have.
func applySettings(ctx context.Context, conn *pgx.Conn, settings map[string]string) error {
	_, err := conn.Exec(ctx, `
		SELECT set_config(key, value, false) FROM json_each_text($1) WHERE current_setting(key, true) IS NOT NULL`, settings)
	if err != nil {
		return fmt.Errorf("set up the connection: %w", err)
	}
	return nil
}
