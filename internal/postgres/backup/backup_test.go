package backup

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/postgres/pgtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// query runs statements, and returns the first column of the last one's rows.
func query(t *testing.T, url, statements string) (values []string) {
	t.Helper()
	conn := must(pgx.Connect(t.Context(), url))
	defer conn.Close(t.Context())
	results := must(conn.PgConn().Exec(t.Context(), statements).ReadAll())
	for _, row := range results[len(results)-1].Rows {
		values = append(values, string(row[0]))
	}
	return values
}

// filled returns a database whose rows set off triggers, and hold text that COPY must escape.
func filled(t *testing.T) string {
	url := pgtest.URL(t)
	query(t, url, `
		INSERT INTO owners (issuer, subject, name) VALUES ('operator', E'\\.\n\\N\t', 'Адa');
		INSERT INTO agents (owner_id, name) SELECT id, 'ada' FROM owners;
		INSERT INTO stray_attempts (owner_id, body) SELECT id, '\x00ff5c0a' FROM owners`)
	return url
}

func write(t *testing.T, url string) []byte {
	var file bytes.Buffer
	must(Write(t.Context(), url, &file))
	return file.Bytes()
}

func check(file []byte) (*Archive, error) { return Check(bytes.NewReader(file), int64(len(file))) }

// dump is what pg_dump, as an outside judge, finds in a database.
func dump(t *testing.T, url string) string {
	text := must(pgtest.Run(t, url, "pg_dump", "--no-owner", "--no-privileges", "--schema=public", url))
	return regexp.MustCompile(`(?m)^(--|\\(un)?restrict).*\n`).ReplaceAllString(string(text), "")
}

func TestARestoredDatabaseIsTheSameInEveryWay(t *testing.T) {
	t.Parallel()
	original := filled(t)
	query(t, original, `DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET DateStyle = ''SQL, DMY''', current_database()); END $$`)
	archive := must(check(write(t, original)))

	// The role is as a hosted Postgres gives it: it may create tables, and is no superuser.
	restored := pgtest.EmptyURL(t)
	query(t, restored, `CREATE ROLE tenant; GRANT CREATE ON SCHEMA public TO tenant`)
	if err := archive.Restore(t.Context(), restored+"&role=tenant", io.Discard); err != nil {
		t.Fatal(err)
	}
	if got, want := dump(t, restored), dump(t, original); got != want || !strings.Contains(want, "Адa") {
		t.Errorf("the restored database is\n%s\nand the original\n%s", got, want)
	}

	var kept []string
	for _, table := range archive.Tables {
		kept = append(kept, table.Name)
	}
	all := query(t, original, `SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY tablename`)
	kept = append(kept, transientTables...)
	slices.Sort(kept)
	if !slices.Equal(kept, all) {
		t.Errorf("a backup knows the tables %v of %v", kept, all)
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	t.Parallel()
	original := filled(t)
	query(t, original, `CREATE TABLE theirs (id serial); INSERT INTO theirs VALUES (DEFAULT)`)
	archive := must(check(write(t, original)))
	if err := archive.Restore(t.Context(), original, io.Discard); !errors.Is(err, ErrNotEmpty) {
		t.Errorf("restoring over the original: %v", err)
	}

	target := pgtest.EmptyURL(t)
	query(t, target, `CREATE TABLE theirs (id serial); SELECT setval('theirs_id_seq', 50); CREATE TABLE matches AS SELECT 1`)
	before := dump(t, target)
	if err := archive.Restore(t.Context(), target, io.Discard); err == nil || dump(t, target) != before {
		t.Errorf("a table was in the way, which must change nothing: %v", err)
	}
	query(t, target, `DROP TABLE matches`)
	if err := archive.Restore(t.Context(), target, io.Discard); err != nil {
		t.Fatal(err)
	}
	if theirs := query(t, target, `SELECT nextval('theirs_id_seq') || ' ' || count(*) FROM theirs`); theirs[0] != "51 0" {
		t.Errorf("another program's sequence and table are now %v", theirs)
	}
}

func TestDamageIsFoundWhereverItIs(t *testing.T) {
	t.Parallel()
	file := write(t, filled(t))
	whole := must(check(file))
	for at := 0; at < len(file); at += 23 {
		if _, err := check(file[:at]); err == nil {
			t.Fatalf("the first %d of %d bytes passed", at, len(file))
		}
		damaged := slices.Clone(file)
		damaged[at] ^= 0x10
		// Some bytes of a zip archive, such as its times, mean nothing here.
		if archive, err := check(damaged); err == nil && !reflect.DeepEqual(contents(archive), contents(whole)) {
			t.Fatalf("damage at byte %d passed, and changed the contents", at)
		}
	}
}

func contents(a *Archive) []any {
	all := []any{a.Manifest}
	for _, table := range a.Tables {
		all = append(all, must(io.ReadAll(must(a.zip.Open(table.member())))))
	}
	return all
}

// withManifest returns a backup with its manifest changed.
func withManifest(file []byte, change func(*Manifest)) []byte {
	original := must(check(file))
	change(&original.Manifest)
	var changed bytes.Buffer
	writer := zip.NewWriter(&changed)
	for _, member := range original.zip.File {
		if member.Name != manifestName {
			must(0, writer.Copy(member))
		}
	}
	must(0, json.NewEncoder(must(writer.Create(manifestName))).Encode(original.Manifest))
	must(0, writer.Close())
	return changed.Bytes()
}

func TestWhatCannotBeRestoredIsNamed(t *testing.T) {
	t.Parallel()
	url := filled(t)
	file := write(t, url)
	target := pgtest.EmptyURL(t)
	for cause, file := range map[string][]byte{
		"is not a file that":   []byte("-- PostgreSQL database dump"),
		"is cut short":         file[:len(file)/2],
		"it has format 2":      withManifest(file, func(m *Manifest) { m.Format++ }),
		"it has migration 999": withManifest(file, func(m *Manifest) { m.Migrations = append(m.Migrations, 999) }),
		"tables are not those": withManifest(file, func(m *Manifest) { m.Tables = m.Tables[1:] }),
		"and should have 2":    withManifest(file, func(m *Manifest) { m.Tables[0].Rows++ }),
	} {
		archive, err := check(file)
		if err == nil {
			err = archive.Restore(t.Context(), target, io.Discard)
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}

	query(t, url, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`)
	for cause, url := range map[string]string{"newer than this cardroom": url, "nothing to back up": target} {
		if _, err := Write(t.Context(), url, io.Discard); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
