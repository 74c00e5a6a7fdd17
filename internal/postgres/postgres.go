// Package postgres opens the one database: it owns how connections are set up,
// the schema's migrations, and noticing that the database has gone backwards.
// It knows nothing of what the tables mean.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	poolSize       = 16
	connectTimeout = 10 * time.Second
)

// Open connects to the database at url and brings its schema up to date. It
// refuses a schema that a newer build has migrated. No error holds the password.
func Open(ctx context.Context, url string) (*pgxpool.Pool, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, config.ConnConfig, Migrations()); err != nil {
		return nil, err
	}
	newHistory().watch(config)
	// The pool keeps this context for connecting in the background, so it must not expire.
	return pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
}

func parse(url string) (*pgxpool.Config, error) {
	const hint = "write it as postgres://user:password@host:5432/database, " +
		"percent-encoding any of @ / ? # % in the password"

	config, err := pgxpool.ParseConfig(strings.TrimSpace(url))
	if err != nil {
		return nil, fmt.Errorf("the database URL is not valid (%s): %s", parseErrorText(err), hint)
	}
	conn := config.ConnConfig
	if passwordSpilled(conn) {
		return nil, errors.New("the database URL has a stray @: " + hint)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = poolSize
	}
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectTimeout
	}
	if conn.RuntimeParams["application_name"] == "" {
		conn.RuntimeParams["application_name"] = "cardroom"
	}
	if !strings.Contains(url, "target_session_attrs") {
		// Of all the hosts in the URL, and all their addresses, only the primary will do.
		conn.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	return config, nil
}

// passwordSpilled detects an unescaped @, / or ? in the password. The parser then
// takes part of the password for the host or the database, and an error on
// connecting would print it. The sign is an @ where none belongs.
func passwordSpilled(conn *pgx.ConnConfig) bool {
	inHost := strings.Index(conn.Host, "@") > 0 && conn.Host[0] != '/'
	inQuery := conn.Database == "" && strings.Contains(fmt.Sprint(conn.RuntimeParams), "@")
	return inHost || inQuery || strings.Contains(conn.Database, "@")
}

// parseErrorText returns pgx's reason without any part that quotes the URL,
// because pgx can hide the password only in a URL that is well formed.
func parseErrorText(err error) string {
	text := err.Error()
	end := strings.LastIndex(text, "`: ")
	if end < 0 {
		return "unreadable"
	}
	text = text[end+len("`: "):]
	if quote := strings.IndexAny(text, `(:"`); quote >= 0 {
		text = text[:quote]
	}
	return strings.TrimSpace(text)
}
