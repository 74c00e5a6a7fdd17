package backup

import (
	"archive/zip"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/base/build"
	"cardroom/internal/postgres"
)

// Write copies the database at url as it is at one moment. It changes nothing, not even an
// old schema, and makes no play wait.
func Write(ctx context.Context, url string, out io.Writer) (Manifest, error) {
	conn, err := connect(ctx, url)
	if err != nil {
		return Manifest{}, err
	}
	defer conn.Close(ctx)
	manifest, err := takeSnapshot(ctx, conn)
	if err != nil {
		return Manifest{}, err
	}

	archive := zip.NewWriter(out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: manifest.TakenAt})
	}
	for i, table := range manifest.Tables {
		member, err := create(table.member())
		if err != nil {
			return Manifest{}, err
		}
		copied, err := conn.PgConn().CopyTo(ctx, member, "COPY "+table.copyTarget()+" TO STDOUT")
		if err != nil {
			return Manifest{}, fmt.Errorf("copy the table %s: %w", table.Name, err)
		}
		manifest.Tables[i].Rows = copied.RowsAffected()
	}
	member, err := create(manifestName)
	if err != nil {
		return Manifest{}, err
	}
	if err := json.NewEncoder(member).Encode(manifest); err != nil {
		return Manifest{}, err
	}
	return manifest, archive.Close()
}

// takeSnapshot begins the transaction that all tables are read in, and describes what it sees.
func takeSnapshot(ctx context.Context, conn *pgx.Conn) (Manifest, error) {
	m := Manifest{Format: format, Build: build.ID()}
	used, err := hasSchema(ctx, conn)
	if err != nil {
		return m, err
	}
	if !used {
		return m, errors.New("cardroom has never used this database, so there is nothing to back up")
	}
	if _, err := conn.Exec(ctx, `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`); err != nil {
		return m, err
	}
	// A sequence is outside the snapshot, but is read after it was taken, and so is never behind its rows.
	err = conn.QueryRow(ctx, `
		SELECT now(), ARRAY(SELECT version_id FROM `+versionTable+` WHERE version_id > 0 ORDER BY id),
			(SELECT json_object_agg(sequencename, last_value) FROM pg_sequences
				WHERE schemaname = ANY (current_schemas(false)) AND last_value IS NOT NULL)`,
	).Scan(&m.TakenAt, &m.Migrations, &m.Sequences)
	if err != nil {
		return m, fmt.Errorf("read the schema's version: %w", err)
	}
	if err := checkKnown(m.Migrations); err != nil {
		return m, fmt.Errorf("the database %w", err)
	}
	m.Tables, err = ownTables(ctx, conn, m.Migrations)
	if err != nil {
		return m, fmt.Errorf("list the tables: %w", err)
	}
	// These locks hold up only a migration, so from here on nodes may start again.
	if err := forEach(ctx, conn, m.Tables, `LOCK TABLE %s IN ACCESS SHARE MODE`); err != nil {
		return m, fmt.Errorf("lock the tables: %w", err)
	}
	return m, postgres.UnlockSchema(ctx, conn)
}
