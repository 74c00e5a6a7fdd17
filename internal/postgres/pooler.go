package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

var errSharedSessions = errors.New("the database URL leads to a pooler in transaction or statement mode, which would lose " +
	"the settings, prepared statements and locks that cardroom relies on. Set pool_mode = session in PgBouncer, " +
	"or connect to Postgres directly. Nothing was changed")

// checkPooler refuses a pooler that does not give each client a session of its own. It leaves
// nothing behind in the sessions that it is lent, since other programs may be lent them next.
func checkPooler(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	first, err := backendPID(ctx, conn)
	if err != nil || first == conn.PgConn().PID() {
		return err // A pooler makes up the process id that it announces.
	}

	// An idle pooler lends one client the same session every time, so it takes two clients to tell.
	other, err := pgx.ConnectConfig(ctx, conn.Config())
	if err != nil {
		return fmt.Errorf("open a second connection through the pooler: %w", err)
	}
	defer other.Close(ctx)
	sessions := map[*pgx.Conn]uint32{conn: first}
	for _, client := range []*pgx.Conn{other, other, conn, conn, other, conn, other, other, conn} {
		pid, err := backendPID(ctx, client)
		if err != nil {
			return fmt.Errorf("%w; does the pooler have room for this node's connections?", err)
		}
		earlier, known := sessions[client]
		sessions[client] = pid
		if known && pid != earlier || sessions[conn] == sessions[other] {
			return errSharedSessions
		}
	}
	return nil
}

func backendPID(ctx context.Context, conn *pgx.Conn) (pid uint32, err error) {
	if err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&pid); err != nil {
		return 0, fmt.Errorf("reach Postgres: %w", err)
	}
	return pid, nil
}
