package postgres_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/postgres"
	"cardroom/internal/postgres/pgtest"
)

func open(t *testing.T, url string) *pgxpool.Pool {
	t.Helper()
	pool, err := postgres.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func TestSettingsAreTightenedOnlyWhereLoose(t *testing.T) {
	url := pgtest.URL(t)
	for extra, want := range map[string]string{
		"":                                 "16 on 5s",
		"&synchronous_commit=off":          "16 on 5s",
		"&synchronous_commit=remote_apply": "16 remote_apply 5s",
		"&idle_in_transaction_session_timeout=9s": "16 on 9s",
		"&pool_max_conns=3\n":                     "3 on 5s",
	} {
		pool := open(t, url+extra)
		var commit, idle string
		err := pool.QueryRow(t.Context(), `SELECT current_setting('synchronous_commit'),
			current_setting('idle_in_transaction_session_timeout')`).Scan(&commit, &idle)
		if got := fmt.Sprint(pool.Config().MaxConns, " ", commit, " ", idle); err != nil || got != want {
			t.Errorf("with %q: got %q, %v; want %q", extra, got, err, want)
		}
	}
}

func TestTheDatabasesOwnDefaultsDoNotApply(t *testing.T) {
	url := pgtest.EmptyURL(t)
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	for _, setting := range []string{"default_transaction_isolation = 'repeatable read'", "statement_timeout = '100ms'"} {
		if _, err := conn.Exec(t.Context(), "ALTER DATABASE "+conn.Config().Database+" SET "+setting); err != nil {
			t.Fatal(err)
		}
	}
	migration := fstest.MapFS{"001_t.sql": {Data: []byte(`-- +goose Up
CREATE TABLE seen AS SELECT current_setting('transaction_isolation') || ' ' || current_setting('statement_timeout');`)}}
	if err := postgres.Migrate(t.Context(), conn.Config(), migration); err != nil {
		t.Fatal(err)
	}
	var seen string
	if err := conn.QueryRow(t.Context(), `TABLE seen`).Scan(&seen); err != nil || seen != "read committed 0" {
		t.Errorf("a migration ran under %q: %v", seen, err)
	}
}

func TestNodesMayStartAtOnce(t *testing.T) {
	url := pgtest.EmptyURL(t)
	var nodes sync.WaitGroup
	for range 6 {
		nodes.Go(func() {
			pool, err := postgres.Open(t.Context(), url)
			if err != nil {
				t.Error(err)
				return
			}
			pool.Close()
		})
	}
	nodes.Wait()

	var rows, versions int
	err := open(t, url).QueryRow(t.Context(),
		`SELECT count(*), count(DISTINCT version_id) FROM goose_db_version`).Scan(&rows, &versions)
	if err != nil || rows != versions || rows < 2 {
		t.Errorf("%d migrations were applied %d times in all: %v", versions, rows, err)
	}
}

func TestBuildsOfDifferentAges(t *testing.T) {
	config, err := pgx.ParseConfig(pgtest.EmptyURL(t))
	if err != nil {
		t.Fatal(err)
	}
	start := func(versions ...int) error {
		files := fstest.MapFS{}
		for _, v := range versions {
			files[fmt.Sprintf("%03d_t.sql", v)] = &fstest.MapFile{
				Data: fmt.Appendf(nil, "-- +goose Up\nCREATE TABLE t%d ();\n", v),
			}
		}
		return postgres.Migrate(t.Context(), config, files)
	}
	for _, upgrade := range [][]int{{1}, {1, 3}, {1, 2, 3}, {1, 2, 3}} {
		if err := start(upgrade...); err != nil {
			t.Fatalf("migrations %v: %v", upgrade, err)
		}
	}
	for _, older := range [][]int{{1, 2}, {1, 3}} {
		if err := start(older...); err == nil || !strings.Contains(err.Error(), "newer than this cardroom") {
			t.Errorf("migrations %v: got %v, want a refusal", older, err)
		}
	}
}

func TestErrorsKeepThePasswordToThemselves(t *testing.T) {
	nowhere := "?host=" + t.TempDir()
	for url, want := range map[string]string{
		"postgres://u:hunter2@/db" + nowhere:                         "reach Postgres",
		"postgres://u@/db" + nowhere + "&password=hunter2":           "reach Postgres",
		"postgres://u:hunter2@/db" + nowhere + "&pool_max_conns=all": "pool_max_conns",
		"postgres://u:hunter2@/db" + nowhere + "&port=none":          "port",
		"postgres://u:hunter2%zz@/db" + nowhere:                      "not valid",
		"postgres://u:1/hunter2@/db" + nowhere:                       "percent-encoding",
		"u:hunter2@/db":                                              "not valid",
		"password='hunter2":                                          "not valid",
	} {
		_, err := postgres.Open(t.Context(), url)
		if err == nil || strings.Contains(err.Error(), "hunter2") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q and no password", url, err, want)
		}
	}
}
