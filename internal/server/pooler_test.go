package server_test

import (
	"fmt"
	"net/http"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/postgres"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// pgBouncer puts a PgBouncer with some further settings in front of a database, and returns its URL.
func pgBouncer(t *testing.T, url, settings string) string {
	t.Helper()
	program := testenv.Program(t, "pgbouncer", "/usr/sbin/pgbouncer")
	database, err := pgx.ParseConfig(url)
	must(t, err)
	// It will not run as root, and must be able to open Postgres's socket.
	sockets, err := os.Stat(database.Host)
	must(t, err)
	if os.Geteuid() == 0 {
		account, err := user.LookupId(fmt.Sprint(sockets.Sys().(*syscall.Stat_t).Uid))
		must(t, err)
		settings += "\nuser = " + account.Username
		must(t, os.Chmod(filepath.Dir(database.Host), 0o711))
	}
	file := filepath.Join(t.TempDir(), "pgbouncer.ini")
	daemon := testenv.StartDaemon(t, "process up", func(port string) []string {
		must(t, os.WriteFile(file, fmt.Appendf(nil, `[databases]
cards = host=%s dbname=%s user=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
%s
`, database.Host, database.Database, database.User, port, settings), 0o600))
		return []string{program, file}
	})
	return "postgres://anybody@" + daemon.Address + "/cards?sslmode=disable"
}

func TestPlayThroughPgBouncerInSessionMode(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withDatabase(pgBouncer(t, pgtest.EmptyURL(t), "pool_mode = session")))
	tb := newTable(t, n, `{"seats":2,"turn_ms":600000}`).sit(n)
	tb.play(n, 4)
	n.Restart() // The new connections get sessions that have been used before.
	tb.play(n, 4)
	want(t, "the hand", tb.view(n).Hand, 2)
}

func TestAPoolerThatSharesSessionsIsRefusedByName(t *testing.T) {
	t.Parallel()
	direct := pgtest.EmptyURL(t)
	for _, settings := range []string{
		"pool_mode = transaction",
		"pool_mode = transaction\ndefault_pool_size = 1",
		"pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 2",
		"pool_mode = statement",
	} {
		_, err := postgres.Open(t.Context(), pgBouncer(t, direct, settings))
		if err == nil || !strings.Contains(err.Error(), "transaction or statement mode") {
			t.Errorf("%s: got %v", settings, err)
		}
	}
}

func TestTheDatabasesDefaultIsolationCausesNoErrors(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	sql(t, n, `DO $$ BEGIN
		EXECUTE format('ALTER DATABASE %I SET default_transaction_isolation = serializable', current_database());
	END $$`)
	n.Restart()
	n.Agents(n.Token, "ada")
	var sessions sync.WaitGroup
	for range 6 { // They all change one account.
		sessions.Go(func() {
			var made struct{ ID string }
			n.JSON(http.MethodPost, "/v1/sessions", n.Token, `{"agent":"ada","game":"blackjack","config":{"rounds":5}}`, &made)
			playSession(n, "/v1/sessions/"+made.ID, 100)
		})
	}
	sessions.Wait()
}
