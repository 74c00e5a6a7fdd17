package pgtest_test

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/postgres/pgtest"
)

func TestEachTestHasItsOwnDatabase(t *testing.T) {
	for _, name := range []string{"one", "two", "three"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := pgtest.Pool(t).Exec(t.Context(), `CREATE TABLE only_once ()`); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestOwnServerComesBackAtTheSameURL(t *testing.T) {
	t.Parallel()
	server := pgtest.Own(t)
	run := func(statement string) error {
		conn, err := pgx.Connect(t.Context(), server.URL)
		if err != nil {
			return err
		}
		defer conn.Close(t.Context())
		_, err = conn.Exec(t.Context(), statement)
		return err
	}
	for table, takeAway := range map[string]func(){"stopped": server.Stop, "crashed": server.Crash} {
		if err := run("CREATE TABLE " + table + " ()"); err != nil {
			t.Fatal(err)
		}
		takeAway()
		if run("SELECT 1") == nil {
			t.Fatalf("a %s Postgres still answers", table)
		}
		server.Start()
		if err := run("TABLE " + table); err != nil {
			t.Fatalf("after being %s: %v", table, err)
		}
	}
}
