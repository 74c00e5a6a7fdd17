// Package pgtest gives each test a real, migrated database. It owns one private
// Postgres for each test binary, copied from a cached cluster, which ends with the
// binary and takes its files with it. It knows nothing of what is tested.
package pgtest

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/postgres"
	"cardroom/internal/postgres/localpg"
)

const (
	// stepTimeout bounds each step, generously enough for an overloaded machine.
	stepTimeout = 3 * time.Minute
	// downloadTimeout bounds finding Postgres, which may mean downloading it.
	downloadTimeout = 15 * time.Minute

	// The cached cluster has the schema in this database, and in "postgres".
	migratedTemplate = "template1"
	emptyTemplate    = "template0"
)

var options = localpg.Options{Bin: os.Getenv("CARDROOM_POSTGRES_BIN"), Disposable: true}

var databases atomic.Int64

// shared is never stopped. It is disposable, so it goes when the test binary exits.
var shared = sync.OnceValues(func() (*localpg.Server, error) {
	dir, err := newDataDir()
	if err != nil {
		return nil, err
	}
	server, err := start(dir)
	if err != nil {
		_ = os.RemoveAll(dir)
		return nil, err
	}
	// The first connection to a database writes a cache of its catalog, which every copy then has too.
	return server, withConnection(withDatabase(server.URL, migratedTemplate), func(context.Context, *pgx.Conn) error { return nil })
})

// URL names a new, migrated database that lasts until the test ends.
func URL(t testing.TB) string {
	t.Helper()
	return database(t, migratedTemplate)
}

// EmptyURL is URL without the migrations.
func EmptyURL(t testing.TB) string {
	t.Helper()
	return database(t, emptyTemplate)
}

// Pool connects to a new, migrated database, as the server would.
func Pool(t testing.TB) *pgxpool.Pool {
	t.Helper()
	pool, err := postgres.Open(t.Context(), URL(t))
	if err != nil {
		t.Fatalf("open the test database: %v", err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func database(t testing.TB, from string) string {
	t.Helper()
	server, err := shared()
	if err != nil {
		t.Fatalf("start Postgres: %v", err)
	}
	name := fmt.Sprintf("test_%d", databases.Add(1))
	if err := createDatabase(server.URL, name, from); err != nil {
		t.Fatalf("create the test database: %v", err)
	}
	t.Cleanup(func() { finished.add(name) })
	return withDatabase(server.URL, name)
}

// tempDir is short enough to hold the socket, so that the URL survives a restart.
func tempDir() (string, error) {
	base := os.TempDir()
	if len(base) > 50 {
		base = "/tmp"
	}
	return os.MkdirTemp(base, "cardroom-pg-")
}

func start(dir string) (*localpg.Server, error) {
	ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
	defer cancel()
	return localpg.Start(ctx, dir, options)
}

func createDatabase(url, name, template string) error {
	return withConnection(url, func(ctx context.Context, conn *pgx.Conn) error {
		for _, old := range finished.takeOld() {
			if _, err := conn.Exec(ctx, "DROP DATABASE IF EXISTS "+old+" WITH (FORCE)"); err != nil {
				return fmt.Errorf("drop the database of an earlier test: %w", err)
			}
		}
		statement := "CREATE DATABASE " + name + " TEMPLATE " + template
		// With fsync off, copying files is quicker than the default. Postgres 14 has no other way, and no such option.
		if !strings.HasPrefix(conn.PgConn().ParameterStatus("server_version"), "14.") {
			statement += " STRATEGY FILE_COPY"
		}
		_, err := conn.Exec(ctx, statement)
		return err
	})
}

// finished holds the databases whose tests have ended. They are dropped some time later, because
// DROP DATABASE sleeps for a tenth of a second if a connection is still closing.
var finished backlog

type backlog struct {
	mu    sync.Mutex
	names []string
}

func (b *backlog) add(name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.names = append(b.names, name)
}

// takeOld removes and returns all but the latest few.
func (b *backlog) takeOld() []string {
	const latest = 8
	b.mu.Lock()
	defer b.mu.Unlock()
	count := max(0, len(b.names)-latest)
	old := b.names[:count:count]
	b.names = b.names[count:]
	return old
}

// withConnection keeps no connection open, so that tests find no goroutine left over.
func withConnection(url string, use func(context.Context, *pgx.Conn) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return use(ctx, conn)
}

func withDatabase(url, name string) string {
	return strings.Replace(url, "/postgres?", "/"+name+"?", 1)
}
