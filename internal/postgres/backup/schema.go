package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"

	"cardroom/internal/postgres"
)

// versionTable is where goose lists the migrations that it has applied.
const versionTable = "goose_db_version"

// transientTables have rows only for nodes that are running, so a backup leaves them out.
var transientTables = []string{"nodes", "disk_probe"}

// sessionSettings make COPY write values that any Postgres reads back exactly, and
// let a transaction wait for a slow disk or pipe.
const sessionSettings = `
	SET DateStyle = ISO;
	SET IntervalStyle = postgres;
	SET extra_float_digits = 3;
	SET idle_in_transaction_session_timeout = 0`

var createTable = regexp.MustCompile(`CREATE (?:UNLOGGED )?TABLE (\w+)`)

// ErrNotEmpty means that a restore was refused because it would have overwritten something.
var ErrNotEmpty = errors.New("cardroom has already used this database, and a restore never overwrites anything")

func connect(ctx context.Context, url string) (*pgx.Conn, error) {
	conn, err := postgres.ConnectForMaintenance(ctx, url)
	if err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, sessionSettings); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}

func hasSchema(ctx context.Context, conn *pgx.Conn) (has bool, err error) {
	err = conn.QueryRow(ctx, `SELECT to_regclass($1) IS NOT NULL`, versionTable).Scan(&has)
	return has, err
}

func checkEmpty(ctx context.Context, conn *pgx.Conn) error {
	used, err := hasSchema(ctx, conn)
	if used {
		return ErrNotEmpty
	}
	return err
}

// migration returns the statements that apply a migration, or "" if this build does not have it.
func migration(version int64) string {
	names, _ := fs.Glob(postgres.Migrations(), "*.sql")
	for _, name := range names {
		if number, _ := goose.NumericComponent(name); number == version {
			text, _ := fs.ReadFile(postgres.Migrations(), name) // An embedded file can always be read.
			up, _, _ := strings.Cut(string(text), "-- +goose Down")
			return up
		}
	}
	return ""
}

// checkKnown fails unless this build has all these migrations. Its error goes on from the name of what has them.
func checkKnown(versions []int64) error {
	for _, version := range slices.Backward(versions) {
		if migration(version) == "" {
			return fmt.Errorf("is newer than this cardroom: it has migration %d, which this build does not know; upgrade cardroom", version)
		}
	}
	return nil
}

// ownTables lists the tables that these migrations made, with the columns that can be written. It goes
// by the migrations, because other programs may keep tables of theirs in the same database.
func ownTables(ctx context.Context, conn *pgx.Conn, versions []int64) ([]Table, error) {
	names := []string{versionTable}
	for _, version := range versions {
		for _, match := range createTable.FindAllStringSubmatch(migration(version), -1) {
			names = append(names, match[1])
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(transientTables, name) })
	rows, _ := conn.Query(ctx, `
		SELECT name, array_agg(attname::text ORDER BY attnum), 0::bigint
		FROM (SELECT DISTINCT unnest($1::text[])) AS wanted (name) JOIN pg_attribute ON attrelid = to_regclass(name)
		WHERE attnum > 0 AND NOT attisdropped AND attgenerated = ''
		GROUP BY name ORDER BY name COLLATE "C"`, names)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Table])
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }

// copyTarget is the table and its columns, as COPY takes them.
func (t Table) copyTarget() string {
	columns := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = quote(column)
	}
	return quote(t.Name) + " (" + strings.Join(columns, ", ") + ")"
}

// forEach runs a statement on each table, whose name takes the place of %s.
func forEach(ctx context.Context, conn *pgx.Conn, tables []Table, statement string) error {
	var script strings.Builder
	for _, table := range tables {
		fmt.Fprintf(&script, statement+";\n", quote(table.Name))
	}
	_, err := conn.Exec(ctx, script.String())
	return err
}
