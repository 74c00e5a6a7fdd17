package server_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

var newFixture = flag.String("new-fixture", "", "store a new fixture under this name, beside those in testdata")

// storedSite is the address of every node that makes or opens a fixture, since links and MCP tokens are bound to one.
const storedSite = "http://cardroom.test"

// neverIdle keeps a stored Session open, however old it gets.
func neverIdle(c *server.Config) { c.SessionIdle = 200 * 365 * 24 * time.Hour }

func forFixtures(c *server.Config) {
	c.PublicURL = storedSite
	neverIdle(c)
	withQuickLeagues(c)
}

// postgresProgram runs one of the programs of the node's own Postgres.
func postgresProgram(t *testing.T, n *node, name string, args ...string) []byte {
	output, err := pgtest.Run(t, n.Config.Store.DatabaseURL, name, args...)
	must(t, err)
	return output
}

func TestABackupRestoredIntoANewPostgresOpensWhole(t *testing.T) {
	t.Parallel()
	old := servertest.Start(t, forFixtures)
	kept := fill(t, old)
	file := filepath.Join(t.TempDir(), "cardroom.dump")
	postgresProgram(t, old, "pg_dump", "--format=custom", "--exclude-table-data=nodes", "--file", file, old.Config.Store.DatabaseURL)

	empty := databaseAt(pgtest.Own(t).URL)
	sql(t, empty, `CREATE DATABASE restored TEMPLATE template0`)
	url := strings.Replace(empty.Config.Store.DatabaseURL, "/postgres?", "/restored?", 1)
	postgresProgram(t, old, "pg_restore", "--single-transaction", "--no-owner", "--dbname", url, file)
	restored := servertest.Start(t, forFixtures, withDatabase(url))
	restored.Token = old.Token // it is in the backup too
	kept.open(t, restored)
}

// Every fixture was stored by an earlier build. Never change one: add another.
func TestStoredRecordsStillOpen(t *testing.T) {
	t.Parallel()
	if *newFixture != "" {
		storeFixture(t, filepath.Join("testdata", *newFixture))
	}
	dumps, _ := filepath.Glob("testdata/*.sql")
	want(t, "there are fixtures", len(dumps) > 0, true)
	for _, path := range dumps {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			openFixture(t, path)
		})
	}
}

func TestAFixtureOfThisBuildOpens(t *testing.T) {
	t.Parallel()
	name := filepath.Join(t.TempDir(), "fixture")
	storeFixture(t, name)
	openFixture(t, name+".sql")
}

// openFixture plays on from a fixture's dump. If it has a backup file too, that must show the same.
func openFixture(t *testing.T, path string) {
	url, kept := loadFixture(t, path)
	kept.open(t, servertest.Start(t, forFixtures, withDatabase(url)))
	if kept.Backup == "" {
		return
	}
	restored := pgtest.EmptyURL(t)
	cardroom(t, true, "Restored", "restore", filepath.Join(filepath.Dir(path), kept.Backup), "--database-url", restored)
	kept.compareViews(t, servertest.Start(t, forFixtures, withDatabase(restored)))
}

// loadFixture returns a database as an earlier build left it, and what that build showed.
func loadFixture(t *testing.T, path string) (url string, kept *contents) {
	dump, err := os.ReadFile(path)
	must(t, err)
	golden, err := os.ReadFile(strings.TrimSuffix(path, ".sql") + ".json")
	must(t, err)
	must(t, json.Unmarshal(golden, &kept))
	if filepath.Base(path) == "first.sql" {
		// That build showed a net of 40, since it counted a bet of 10 in an open round as lost.
		ranks := kept.Views["/v1/standings"].(map[string]any)["items"].([]any)
		ranks[0].(map[string]any)["net"] = 50.0
	}
	url = pgtest.EmptyURL(t)
	sql(t, databaseAt(url), string(dump))
	return url, kept
}

// databaseAt lets sql reach a database that no node is running on.
func databaseAt(url string) *node {
	return &node{Config: server.Config{Store: server.Store{DatabaseURL: url}}}
}

func TestOwnersUnderEitherSpellingOfGoogleKeepTheirThings(t *testing.T) {
	t.Parallel()
	url, kept := loadFixture(t, "testdata/first.sql")
	sql(t, databaseAt(url), `
		UPDATE owners SET issuer = 'accounts.google.com', subject = 'both';
		INSERT INTO owners (issuer, subject, name) VALUES ('https://accounts.google.com', 'both', 'Kim'), ('accounts.google.com', 'one', 'Lee');
		INSERT INTO agents (owner_id, name) SELECT id, lower(name) FROM owners WHERE id > 1;
		INSERT INTO tokens (owner_id, kind, name, hash) SELECT id, 'api', 'old', sha256(('cr_' || id)::bytea) FROM owners;
		INSERT INTO stray_attempts (owner_id, body) SELECT id, '{}' FROM owners;
		UPDATE rooms SET config = config || '{"invited": ["ada", "bo"]}' WHERE finished_at IS NULL;
		INSERT INTO matches (name, owner_id, declaration, method, seed, resume_key) SELECT id, id, '{}', '{}', '', 'same' FROM owners`)
	n := servertest.Start(t, forFixtures, withDatabase(url))

	var owners string
	sql(t, n, `
		SELECT string_agg(concat_ws(' ', issuer, subject,
			(SELECT string_agg(name, ',' ORDER BY name) FROM agents WHERE owner_id = o.id),
			(SELECT count(*) FROM matches WHERE owner_id = o.id),
			(SELECT bytes FROM storage_use WHERE owner_id = o.id AND kind = 'strays')), '; ' ORDER BY subject)
		FROM owners o WHERE issuer <> 'local'`, &owners)
	want(t, "the Owners", owners, "https://accounts.google.com both ada,bo,kim 2 164; https://accounts.google.com one lee 1 82")
	want(t, "the token of the Owner who has gone", n.Do(http.MethodGet, "/v1/me", "cr_1", nil).Status, http.StatusOK)
	n.Token = "cr_2"
	delete(kept.Views, kept.MidHand[0]) // It shows the invitations that were added above.
	kept.open(t, n)
}

func TestARoomOfTheFirstVersionGoesOverToTheRulesOfSeating(t *testing.T) {
	t.Parallel()
	dump, err := os.ReadFile("testdata/first.sql")
	must(t, err)
	const code = "5YW1SWVQ" // in which ada and bo are in the middle of a hand
	url := pgtest.EmptyURL(t)
	sql(t, &node{Config: server.Config{Store: server.Store{DatabaseURL: url}}},
		string(dump)+`UPDATE public.rooms SET config = config || '{"invited": ["ADA", "bo", "cy"]}' WHERE code = '`+code+`'`)
	n := servertest.Start(t, forFixtures, withDatabase(url))
	tb := &table{t: t, path: "/v1/rooms/" + code, token: n.Token}

	var invitations struct{ Items []observation.Invitation }
	tb.insist(n, http.MethodGet, "/invitations", nil, &invitations)
	for _, i := range invitations.Items {
		want(t, "the invitation of "+i.Name+" has a link", i.Link != "", i.Name == "cy")
	}
	want(t, "invitations", len(invitations.Items), 3)
	want(t, "seats for an Owner", tb.view(n).Config.SeatsPerOwner, 2)

	tb.play(n, 1) // She had won 100, and now has 350 in the pot.
	tb.insist(n, http.MethodDelete, "/seats?agent=ada", nil, nil)
	want(t, "the departed", fmt.Sprint(tb.view(n).Departed), "[{ada -250}]")
	tb.insist(n, http.MethodPost, "/seats", `{"agent":"ada"}`, nil)
	want(t, "her net", tb.view(n).Seats[0].Net, -250)
	cardroom(t, true, "", "verify", "--database-url", url)
}

// storeFixture writes NAME.sql and NAME.backup, which hold the same database, and what that showed as NAME.json.
func storeFixture(t *testing.T, name string) {
	if _, err := os.Stat(name + ".sql"); err == nil {
		t.Fatalf("%s.sql is there already", name)
	}
	n := servertest.Start(t, forFixtures)
	kept := fillAll(t, n)
	must(t, n.Stop())
	checkNoTableIsEmpty(t, n)
	// Sign-ins would run out long before the fixture does.
	sql(t, n, `
		UPDATE tokens SET expires_at = expires_at + '200 years', stale_at = stale_at + '200 years';
		UPDATE signin_links SET expires_at = expires_at + '200 years';
		UPDATE oauth_clients SET expires_at = expires_at + '200 years'`)

	dump := postgresProgram(t, n, "pg_dump", "--rows-per-insert=100", "--no-owner", "--no-privileges",
		"--exclude-table-data=nodes", n.Config.Store.DatabaseURL)
	// What is left needs no psql, and suits any version of Postgres.
	dump = regexp.MustCompile(`(?m)^(--.*|\\.*|SET \w+_timeout .*|)\n`).ReplaceAll(dump, nil)
	must(t, os.WriteFile(name+".sql", dump, 0o644))

	var backup bytes.Buffer
	_, err := n.Config.Store.Backup(t.Context(), nil, &backup)
	must(t, err)
	must(t, os.WriteFile(name+".backup", backup.Bytes(), 0o644))
	kept.Backup = filepath.Base(name) + ".backup"

	golden, err := json.Marshal(kept)
	must(t, err)
	golden = regexp.MustCompile(`"/v1/[^"]*":`).ReplaceAll(golden, []byte("\n$0"))
	must(t, os.WriteFile(name+".json", append(golden, '\n'), 0o644))
}

// checkNoTableIsEmpty makes whoever adds a table add something of it to fillAll.
func checkNoTableIsEmpty(t *testing.T, n *node) {
	// These say only how the nodes and their network are doing.
	const passing = `'nodes', 'disk_probe', 'oauth_document_failures'`
	var empty []string
	sql(t, n, `ANALYZE`)
	sql(t, n, `
		SELECT array_agg(relname) FROM pg_class
		WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND reltuples = 0 AND relname NOT IN (`+passing+`)`, &empty)
	if len(empty) > 0 {
		t.Errorf("fillAll stores nothing in the tables %v", empty)
	}
}
