package server_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

var newFixture = flag.String("new-fixture", "", "store a new fixture under this name, beside those in testdata")

// neverIdle keeps a stored Session open, however old it gets.
func neverIdle(c *server.Config) { c.SessionIdle = 200 * 365 * 24 * time.Hour }

// postgresProgram runs one of the programs of the node's own Postgres.
func postgresProgram(t *testing.T, n *node, name string, args ...string) []byte {
	output, err := pgtest.Run(t, n.Config.Store.DatabaseURL, name, args...)
	must(t, err)
	return output
}

func TestABackupRestoredIntoANewPostgresOpensWhole(t *testing.T) {
	t.Parallel()
	old := servertest.Start(t, neverIdle)
	kept := fill(t, old)
	file := filepath.Join(t.TempDir(), "cardroom.dump")
	postgresProgram(t, old, "pg_dump", "--format=custom", "--exclude-table-data=nodes", "--file", file, old.Config.Store.DatabaseURL)

	empty := databaseAt(pgtest.Own(t).URL)
	sql(t, empty, `CREATE DATABASE restored TEMPLATE template0`)
	url := strings.Replace(empty.Config.Store.DatabaseURL, "/postgres?", "/restored?", 1)
	postgresProgram(t, old, "pg_restore", "--single-transaction", "--no-owner", "--dbname", url, file)
	restored := servertest.Start(t, neverIdle, withDatabase(url))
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
			url, kept := loadFixture(t, path)
			kept.open(t, servertest.Start(t, neverIdle, withDatabase(url)))
		})
	}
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
	n := servertest.Start(t, neverIdle, withDatabase(url))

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
	n := servertest.Start(t, neverIdle, withDatabase(url))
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
	if output, err := exec.CommandContext(t.Context(), testenv.Binary(t), "verify", "--database-url", url).CombinedOutput(); err != nil {
		t.Errorf("cardroom verify: %v\n%s", err, output)
	}
}

func storeFixture(t *testing.T, name string) {
	if _, err := os.Stat(name + ".sql"); err == nil {
		t.Fatalf("%s.sql is there already", name)
	}
	n := servertest.Start(t, neverIdle)
	golden, err := json.Marshal(fill(t, n))
	must(t, err)
	dump := postgresProgram(t, n, "pg_dump", "--rows-per-insert=100", "--no-owner", "--no-privileges",
		"--exclude-table-data=nodes", "--exclude-table-data=tokens", n.Config.Store.DatabaseURL)
	// What is left needs no psql, and suits any version of Postgres.
	dump = regexp.MustCompile(`(?m)^(--.*|\\.*|SET \w+_timeout .*|)\n`).ReplaceAll(dump, nil)
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name+".sql", dump, 0o644))
	must(t, os.WriteFile(name+".json", append(bytes.ReplaceAll(golden, []byte(`"/v1/`), []byte("\n\"/v1/")), '\n'), 0o644))
}

// contents is what a database holds, as its Owner can see it.
type contents struct {
	Finished, MidHand []string // paths of Rooms
	Ended, Open       []string // paths of Sessions
	LastAction        string   // of bo's, in the first Room that is in mid-hand
	Views             map[string]any
}

// open insists that a node shows all that was kept, replays it, and plays on from it.
func (c *contents) open(t *testing.T, n *node) {
	for path, was := range c.Views {
		if where := differs(was, viewAt(t, n, path)); where != "" {
			t.Errorf("%s differs at %s", path, where)
		}
	}
	for _, path := range c.MidHand {
		tb := &table{t: t, path: path, token: n.Token}
		var retry servertest.Message
		tb.insist(n, http.MethodPost, "/actions?agent=bo", c.LastAction, &retry)
		want(t, "an old action is known", retry.Replayed, true)
		hand := tb.view(n).Hand
		tb.play(n, 8)
		want(t, "the hand after it", tb.view(n).Hand, hand+1)
	}
	for _, path := range c.Open {
		playSession(n, path, 1000)
	}

	files := []string{"verify"}
	export := func(paths []string, route, token, extension string) {
		for _, path := range paths {
			files = append(files, filepath.Join(t.TempDir(), "export"+extension))
			must(t, os.WriteFile(files[len(files)-1], n.Do(http.MethodGet, path+route, token, nil).Body, 0o600))
		}
	}
	export(append(c.Finished, c.MidHand...), "/hands.phhs?agent=ada", n.Token, ".phhs")
	export(append(c.Ended, c.Open...), "/evidence", n.Token, ".json")
	export(c.Ended[:1], "/evidence", "", ".json") // This Hold'em Session was public, so a stranger can still check it.
	for _, args := range [][]string{files, {"verify", "--database-url", n.Config.Store.DatabaseURL}} {
		if output, err := exec.CommandContext(t.Context(), testenv.Binary(t), args...).CombinedOutput(); err != nil {
			t.Errorf("cardroom verify: %v\n%s", err, output)
		}
	}
}

// viewAt leaves out what waking a Room can change.
func viewAt(t *testing.T, n *node, path string) any {
	var view map[string]any
	(&table{t: t, token: n.Token}).insist(n, http.MethodGet, path, nil, &view)
	for _, member := range []string{"deadline", "remaining_ms", "seq", "next"} {
		delete(view, member)
	}
	seats, _ := view["seats"].([]any)
	for _, seat := range seats {
		delete(seat.(map[string]any), "present")
	}
	return view
}

// differs says where a view has lost or changed something. A new member is no difference.
func differs(was, now any) (where string) {
	switch was := was.(type) {
	case map[string]any:
		members, _ := now.(map[string]any)
		for name := range was {
			if where := differs(was[name], members[name]); where != "" {
				return "." + name + where
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(was) {
			return fmt.Sprintf(": %d items, and were %d", len(items), len(was))
		}
		for i := range was {
			if where := differs(was[i], items[i]); where != "" {
				return fmt.Sprintf("[%d]%s", i, where)
			}
		}
	default:
		if was != now {
			return fmt.Sprintf(": %v, and was %v", now, was)
		}
	}
	return ""
}

// fill plays a little of everything that is stored.
func fill(t *testing.T, n *node) *contents {
	c := &contents{Views: map[string]any{}}
	finished := newTable(t, n, `{"name":"Over","visibility":"listed","hands":3,"min_players":3,"ante":5,"seed":"s","stacks":"carry",
		"house":["solid","aggressor"],"turn_ms":50}`)
	finished.insist(n, http.MethodPost, "/seats", `{"agent":"ada"}`, nil)
	testenv.Eventually(t, "the hands to be played", func() bool { return finished.observe(n, "ada").Status == "finished" })

	midHand := newTable(t, n, `{"seats":2,"turn_ms":86400000}`).sit(n)
	midHand.play(n, 10)
	n.Do(http.MethodPost, midHand.path+"/actions?agent=ada", n.Token, "\xff\x00")
	n.Do(http.MethodPost, midHand.path+"/actions?agent=ada", n.Token, servertest.Act(`{"type":"fold"}`, 1, "stale"))
	c.LastAction = fmt.Sprintf(`{"action": {"type": "raise", "to": 250}, "expected_version": %d, "idempotency_key": "last",
		"usage": {"model": "m", "input_tokens": 7}}`, midHand.observe(n, "ada").Version+1)
	midHand.play(n, 1)
	midHand.insist(n, http.MethodPost, "/actions?agent=bo", c.LastAction, nil)
	c.Finished = []string{finished.path}
	c.MidHand = []string{midHand.path}

	paths := []string{"/v1/agents/ada/ledger", "/v1/agents/ada/sessions", "/v1/standings", midHand.path + "/observation?agent=ada"}
	for _, tb := range []*table{finished, midHand} {
		events := fmt.Sprint(tb.path, "/events?limit=", tb.view(n).Seq)
		paths = append(paths, tb.path, events, tb.path+"/hands/1", tb.path+"/audit?agent=ada")
	}
	games := []string{`"game":"holdem","publish":true`, `"game":"blackjack","mode":"deterministic","seed":"s"`, `"game":"blackjack"`}
	for i, settings := range games {
		var made struct{ ID string }
		n.JSON(http.MethodPost, "/v1/sessions", n.Token, `{"agent":"ada","config":{"rounds":2},`+settings+`}`, &made)
		path := "/v1/sessions/" + made.ID
		paths = append(paths, path+"/audit")
		if i < 2 {
			playSession(n, path, 1000)
			c.Ended = append(c.Ended, path)
		} else {
			playSession(n, path, 1)
			c.Open = append(c.Open, path)
		}
	}
	for _, path := range paths {
		c.Views[path] = viewAt(t, n, path)
	}
	return c
}

// playSession takes up to so many actions, each the first of its kind on offer that keeps a round going.
func playSession(n *node, path string, actions int) {
	for range actions {
		var o struct {
			Version int64
			Legal   []struct{ Type string }
		}
		n.JSON(http.MethodGet, path+"/observation", n.Token, nil, &o)
		if len(o.Legal) == 0 {
			return
		}
		action := regexp.MustCompile(`bet|stand|check|call`).FindString(fmt.Sprint(o.Legal))
		n.JSON(http.MethodPost, path+"/actions", n.Token, servertest.Act(`{"type":"`+action+`","amount":10}`, o.Version, rand.Text()), nil)
	}
}
