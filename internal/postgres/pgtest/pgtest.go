// Package pgtest gives each test a real, freshly migrated database. It owns one
// private Postgres per test binary, which ends with the binary and takes its
// files with it. It knows nothing of what is tested.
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

// patience bounds each step, generously enough for an overloaded machine.
const patience = 3 * time.Minute

const template = "migrated"

var databases atomic.Int64

// shared is never stopped: its guard does that when the binary exits.
var shared = sync.OnceValues(func() (*localpg.Server, error) {
	dir, err := tempDir()
	if err != nil {
		return nil, err
	}
	server, err := start(dir)
	if err != nil {
		_ = os.RemoveAll(dir)
		return nil, err
	}
	if err := execute(server.URL, "CREATE DATABASE "+template); err != nil {
		return server, err
	}
	return server, migrate(withDatabase(server.URL, template))
})

// URL names a new, migrated database that lasts until the test ends.
func URL(t testing.TB) string {
	t.Helper()
	return database(t, template)
}

// EmptyURL is URL without the migrations.
func EmptyURL(t testing.TB) string {
	t.Helper()
	return database(t, "template0")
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
	if err := execute(server.URL, "CREATE DATABASE "+name+" TEMPLATE "+from); err != nil {
		t.Fatalf("create the test database: %v", err)
	}
	t.Cleanup(func() {
		if err := execute(server.URL, "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Logf("drop the test database: %v", err)
		}
	})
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
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return localpg.Start(ctx, dir, localpg.Options{Bin: os.Getenv("CARDROOM_POSTGRES_BIN"), Disposable: true})
}

func migrate(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	pool, err := postgres.Open(ctx, url)
	if err == nil {
		pool.Close()
	}
	return err
}

// execute keeps no connection, so that tests find no goroutine left over.
func execute(url, statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

func withDatabase(url, name string) string {
	return strings.Replace(url, "/postgres?", "/"+name+"?", 1)
}
