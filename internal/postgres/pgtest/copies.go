package pgtest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/testkit/testenv"
)

// Run runs one of the programs of the Postgres at a URL, such as pg_dump, and returns its output.
func Run(t testing.TB, url, program string, args ...string) ([]byte, error) {
	t.Helper()
	var dir string
	query(t, url, `SELECT setting FROM pg_config WHERE name = 'BINDIR'`, &dir)
	output, err := exec.CommandContext(t.Context(), testenv.Program(t, filepath.Join(dir, program), program), args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return output, fmt.Errorf("%s: %w: %s", program, err, exit.Stderr)
	}
	return output, err
}

func query(t testing.TB, url, statement string, out ...any) {
	t.Helper()
	err := withConnection(url, func(ctx context.Context, conn *pgx.Conn) error {
		if len(out) > 0 {
			return conn.QueryRow(ctx, statement).Scan(out...)
		}
		_, err := conn.Exec(ctx, statement)
		return err
	})
	if err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}

// Spare returns a Postgres in the data folder dir, which is down until it follows another. It ends with the test.
func Spare(t testing.TB, dir string) *Server {
	s := &Server{t: t, dir: dir}
	t.Cleanup(s.Crash)
	return s
}

// Follow throws away the data of s, and makes it a replica of primary.
func (s *Server) Follow(primary *Server) {
	s.t.Helper()
	s.Crash()
	s.must(os.RemoveAll(s.cluster()))
	_, err := Run(s.t, primary.URL, "pg_basebackup", "--dbname", primary.URL, "--pgdata", s.cluster(),
		"--checkpoint=fast", "--no-sync", "--no-manifest", "--write-recovery-conf")
	s.must(err)
	s.must(os.Remove(filepath.Join(s.cluster(), ".s.PGSQL.5432.lock"))) // It is the primary's.
	s.Start()
	s.URL = s.running.URL
}

// FallBehind cuts a replica off from its primary, and returns once it has applied all that it got.
func (s *Server) FallBehind() {
	s.t.Helper()
	s.Set("primary_conninfo", "")
	testenv.Eventually(s.t, "the replica to stop", func() (stopped bool) {
		query(s.t, s.URL, `SELECT NOT EXISTS (SELECT FROM pg_stat_wal_receiver)
			AND EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'RecoveryRetrieveRetryInterval')`, &stopped)
		return stopped
	})
}

// Promote makes a replica a primary.
func (s *Server) Promote() {
	s.t.Helper()
	query(s.t, s.URL, `SELECT pg_promote()`)
}

// Set changes a setting, for the connections that are open too.
func (s *Server) Set(name, value string) {
	s.t.Helper()
	query(s.t, s.URL, fmt.Sprintf(`ALTER SYSTEM SET %s = '%s'`, name, value))
	query(s.t, s.URL, `SELECT pg_reload_conf()`)
}

// CopyFolder stops Postgres for as long as it takes to copy its files. putBack does so again, to replace them with the copy.
func (s *Server) CopyFolder() (putBack func()) {
	s.t.Helper()
	kept := filepath.Join(s.dir, "copy")
	s.Stop()
	s.must(os.CopyFS(kept, os.DirFS(s.cluster())))
	s.Start()
	return func() {
		s.Crash()
		s.must(os.RemoveAll(s.cluster()))
		s.must(os.Rename(kept, s.cluster()))
		s.Start()
	}
}

// Host is the folder of the server's socket, which stands for a host in its URL.
func (s *Server) Host() string { return s.cluster() }

// URLOf names the database of an own Postgres that is at one of the hosts.
func URLOf(hosts ...string) string {
	return "postgres://cardroom@/postgres?sslmode=disable&port=5432&host=" + url.QueryEscape(strings.Join(hosts, ","))
}

func (s *Server) cluster() string { return filepath.Join(s.dir, "postgres") }

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
