package server_test

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cardroom/internal/postgres/backup"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// cardroom runs a command, and insists that it succeeds or fails with some words.
func cardroom(t *testing.T, succeeds bool, words string, args ...string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), testenv.Binary(t), args...).CombinedOutput()
	if (err == nil) != succeeds || !strings.Contains(string(output), words) {
		t.Fatalf("%q: %v: %s\nwant %q", args, err, output, words)
	}
}

// interrupted is a file that does something else before it takes its first bytes.
type interrupted struct {
	bytes.Buffer
	once sync.Once
	by   func()
}

func (w *interrupted) Write(p []byte) (int, error) {
	w.once.Do(w.by)
	return w.Buffer.Write(p)
}

func TestABackupIsOfOneMomentAndHoldsUpNoPlay(t *testing.T) {
	t.Parallel()
	old := servertest.Start(t, forFixtures)
	kept := fill(t, old)
	file := &interrupted{by: func() {
		(&table{t: t, path: kept.MidHand[0], token: old.Token}).play(old.Beside(), 4)
		playSession(old, kept.Open[0], untilItEnds)
	}}
	_, err := old.Config.Store.Backup(t.Context(), nil, file)
	must(t, err)

	archive, err := backup.Check(bytes.NewReader(file.Bytes()), int64(file.Len()))
	must(t, err)
	target := server.Store{DatabaseURL: pgtest.EmptyURL(t)}
	must(t, target.Restore(t.Context(), nil, io.Discard, archive))
	restored := servertest.Start(t, forFixtures, withDatabase(target.DatabaseURL))
	restored.Token = old.Token
	kept.open(t, restored)
}

// A backup is the way back from an upgrade, so neither command may migrate.
func TestAnOldSchemaIsBackedUpAndRestoredAsItIs(t *testing.T) {
	t.Parallel()
	old, kept := loadFixture(t, "testdata/first.sql")
	restored := pgtest.EmptyURL(t)
	file := filepath.Join(t.TempDir(), "cardroom.backup")
	cardroom(t, true, "Backed up", "backup", file, "--database-url", old)
	cardroom(t, true, "Restored", "restore", file, "--database-url", restored)
	for _, url := range []string{old, restored} {
		var state string
		sql(t, databaseAt(url), `SELECT max(version_id) || ' ' || nextval('rooms_id_seq') FROM goose_db_version`, &state)
		want(t, "the migration, and the next Room's id", state, "5 3")
	}
	kept.open(t, servertest.Start(t, forFixtures, withDatabase(restored)))
}

func TestBackupAndRestoreWithThePrivatePostgres(t *testing.T) {
	t.Parallel()
	running := servertest.StartProcessIn(t, pgtest.DataDir(t))
	running.Agents(running.Token, "ada")
	dir := t.TempDir()
	file := filepath.Join(dir, "cardroom.backup")
	cardroom(t, false, "holds no database", "backup", file, "--data", filepath.Join(dir, "mistyped"))
	cardroom(t, true, "Backed up", "backup", file, "--data", running.Data)
	cardroom(t, false, "is there already", "backup", file, "--data", running.Data)
	cardroom(t, false, "never overwrites", "restore", file, "--data", running.Data)
	info, err := os.Stat(file)
	must(t, err)
	want(t, "the file's mode", info.Mode(), 0o600)
	left, err := os.ReadDir(dir)
	must(t, err)
	want(t, "files left", len(left), 1)

	url, err := os.ReadFile(filepath.Join(running.Data, "run", "url"))
	must(t, err)
	dump := func(name string) string {
		path := filepath.Join(dir, name)
		postgresProgram(t, databaseAt(string(url)), "pg_dump", "--format=custom", "--file", path, string(url))
		return path
	}
	whole := dump("whole.dump")
	cut := dump("cut.dump")
	info, err = os.Stat(cut)
	must(t, err)
	must(t, os.Truncate(cut, info.Size()-100))
	sql(t, databaseAt(string(url)), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`)

	data := filepath.Join(pgtest.DataDir(t), "new")
	cardroom(t, false, "newer.dump is newer than this cardroom", "restore", dump("newer.dump"), "--data", data)
	cardroom(t, false, "cut.dump is damaged", "restore", cut, "--data", data)
	cardroom(t, true, "Restored", "restore", whole, "--data", data)
	cardroom(t, false, "never overwrites", "restore", file, "--data", data)
	restored := servertest.StartProcessIn(t, data)
	want(t, "the old token's Agent", restored.Do(http.MethodPost, "/v1/agents", running.Token, `{"name":"ada"}`).Status, http.StatusOK)
}
