package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/measure/verify"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/session/record"
)

// rewinder is a database that can lose commits: keep makes a copy, and lose goes back to it.
type rewinder struct {
	url  string
	keep func() (lose func())
}

func promotedReplica(t *testing.T) rewinder {
	primary := pgtest.Own(t)
	replica := pgtest.Spare(t, pgtest.DataDir(t))
	return rewinder{url: pgtest.URLOf(replica.Host(), primary.Host()), keep: func() func() {
		replica.Follow(primary)
		replica.FallBehind()
		return func() {
			primary.Crash()
			replica.Promote()
		}
	}}
}

// movedName leaves the old primary up, and read-only, while the one name in the URL moves to its replica.
func movedName(t *testing.T) rewinder {
	primary := pgtest.Own(t)
	replica := pgtest.Spare(t, pgtest.DataDir(t))
	name := filepath.Join(filepath.Dir(primary.Host()), "name")
	must(t, os.Symlink(primary.Host(), name))
	return rewinder{url: pgtest.URLOf(name), keep: func() func() {
		replica.Follow(primary)
		replica.FallBehind()
		return func() {
			primary.Set("default_transaction_read_only", "on")
			replica.Promote()
			must(t, os.Remove(name))
			must(t, os.Symlink(replica.Host(), name))
		}
	}}
}

func folderPutBack(t *testing.T) rewinder {
	pg := pgtest.Own(t)
	return rewinder{url: pg.URL, keep: pg.CopyFolder}
}

// restoredDump restores into the same database, under the nodes' open connections.
func restoredDump(t *testing.T, flags ...string) rewinder {
	url := pgtest.URL(t)
	file := filepath.Join(t.TempDir(), "dump")
	return rewinder{url: url, keep: func() func() {
		_, err := pgtest.Run(t, url, "pg_dump", "--format=custom", "--file", file, url)
		must(t, err)
		return func() {
			// A restore can deadlock with a node, and is then run again.
			testenv.Eventually(t, "the restore to succeed", func() bool {
				_, err := pgtest.Run(t, url, "pg_restore", append(flags, "--clean", "--if-exists", "--dbname", url, file)...)
				if err != nil && !strings.Contains(err.Error(), "deadlock") {
					t.Fatal(err)
				}
				return err == nil
			})
		}
	}}
}

// persist repeats a call for as long as it is unavailable.
func persist(t *testing.T, n *node, method, path, token string, body any) (reply servertest.Reply) {
	t.Helper()
	testenv.Eventually(t, method+" "+path, func() bool {
		reply = n.Do(method, path, token, body)
		return reply.Status != http.StatusServiceUnavailable
	})
	return reply
}

// holdings are a Session, and a Room in which the Agent "contested" has been dealt cards.
type holdings struct{ token, session, room string }

func acquire(t *testing.T, n *node, token string) holdings {
	t.Helper()
	post := func(path, body string) (made struct{ ID, Code string }) {
		reply := persist(t, n, http.MethodPost, path, token, body)
		if reply.Status >= http.StatusMultipleChoices {
			t.Fatalf("POST %s: %s", path, reply.Body)
		}
		_ = json.Unmarshal(reply.Body, &made) // An Agent's id is no string, and is not needed.
		return made
	}
	post("/v1/agents", `{"name":"contested"}`)
	h := holdings{token: token}
	h.session = "/v1/sessions/" + post("/v1/sessions", `{"agent":"contested","game":"holdem"}`).ID
	h.room = "/v1/rooms/" + post("/v1/rooms", `{"seats":2,"house":["caller"],"turn_ms":600000}`).Code
	post(h.room+"/seats", `{"agent":"contested"}`)
	want(t, "the Session", persist(t, n, http.MethodGet, h.session+"/observation", token, nil).Status, http.StatusOK)
	return h
}

// read takes a spectator's messages up to a seq, and returns the events and the last mark.
func read(s *servertest.Socket, until int64) (events []observation.Event, mark string) {
	for len(events) == 0 || events[len(events)-1].Seq < until {
		m := s.Next()
		events = append(events, m.Events...)
		mark = m.Mark
	}
	return events, mark
}

func (tb *table) wantInRecord(n *node, streamed []observation.Event, after int64) {
	tb.t.Helper()
	var page wire.Page[observation.Event, int64]
	tb.insist(n, http.MethodGet, fmt.Sprint("/events?limit=1000&after=", after), nil, &page)
	got, _ := json.Marshal(streamed)
	stored, _ := json.Marshal(page.Items)
	want(tb.t, "the stream", string(got), string(stored))
}

func verifyDatabase(t *testing.T, n *node) (verify.Status, string) {
	t.Helper()
	pool, release, err := n.Config.Store.Borrow(t.Context(), nil)
	must(t, err)
	defer release() //nolint:errcheck // it only closes the pool
	var out bytes.Buffer
	status, err := verify.Checker{Out: &out, Errors: &out}.Database(t.Context(), pool)
	must(t, err)
	return status, out.String()
}

func wantSound(t *testing.T, n *node) {
	t.Helper()
	if status, report := verifyDatabase(t, n); status != verify.Agrees {
		t.Fatal(report)
	}
}

func wantRewound(t *testing.T, s *servertest.Socket) {
	t.Helper()
	want(t, "the close", s.Closed(), websocket.CloseError{Code: websocket.StatusCode(wire.Rewound.Code), Reason: wire.Rewound.Reason})
}

func TestAllThatRemainsIsRightWhenPostgresGoesBackwards(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) rewinder{
		"a replica is promoted":     promotedReplica,
		"the name moves":            movedName,
		"a folder is put back":      folderPutBack,
		"a dump is restored":        func(t *testing.T) rewinder { return restoredDump(t, "--single-transaction") },
		"a dump is restored slowly": func(t *testing.T) rewinder { return restoredDump(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			goBackwards(t, start(t))
		})
	}
}

func goBackwards(t *testing.T, db rewinder) {
	home := servertest.Start(t, withDatabase(db.url), withQuickFeeds, func(c *server.Config) {
		c.Timing.Heartbeat = 200 * time.Millisecond
	})
	other := home.Beside()
	loser := home.Owner("loser")
	newcomer := home.Owner("newcomer")
	tb := newTable(t, home, `{"seats":2,"turn_ms":600000}`).sit(home)
	quiet := newTable(t, home, `{"seats":2,"turn_ms":600000}`).sit(home)
	tb.play(home, 2)
	kept := tb.view(home)
	quietSeq := quiet.view(home).Seq
	_, keptMark := read(tb.dial(home, "/watch?after=0"), kept.Seq)
	var blackjack struct{ ID string }
	home.JSON(http.MethodPost, "/v1/sessions", home.Token, `{"agent":"ada","game":"blackjack"}`, &blackjack)

	lose := db.keep()
	tb.play(home, 7)
	lostSeq := tb.view(home).Seq
	seat := tb.dial(home, "/play?agent=ada")
	shared := other.DialShared("agent=bo&seats=asked", home.Token)
	shared.Send(tb.in(sitMessage))
	lostVersion := shared.NextIn(tb.code, "observation").Version
	near := tb.dial(home, "/watch?after=0")
	far := tb.dial(other, "/watch?after=0")
	read(near, lostSeq)
	_, lostMark := read(far, lostSeq)
	unharmed := quiet.dial(other, fmt.Sprint("/watch?after=", quietSeq))
	lost := acquire(t, home, loser)
	session := home.Dial("/v1/sessions/"+blackjack.ID+"/play", home.Token)
	session.Next()
	lostRoom := home.Dial(lost.room+"/watch", "")
	lose()

	wantRewound(t, seat)
	wantRewound(t, session)
	for version := lostVersion; version != kept.Version; {
		// Versions go down only after seat_opened, which a broken connection between the nodes may also cause.
		if m := shared.NextIn(tb.code, "seat_opened", "observation"); m.Type == "observation" {
			want(t, "a version on one attachment", m.Version, version)
		} else {
			version = shared.NextIn(tb.code, "observation").Version
		}
	}
	want(t, "the lost Room's spectator may reconnect", int(lostRoom.Closed().Code), wire.Trouble.Code)
	for _, n := range []*node{home, other} {
		want(t, "/readyz", persist(t, n, http.MethodGet, "/readyz", "", nil).Status, http.StatusOK)
	}
	want(t, "the version", tb.observe(other, "ada").Version, kept.Version)
	for _, s := range []*servertest.Socket{near, far} {
		again := s.Next()
		want(t, "what a spectator is told", fmt.Sprint(again.Type, again.Reset, again.Seq), fmt.Sprint("snapshot", true, kept.Seq))
	}

	tb.play(other, 9)
	head := tb.view(home).Seq
	resumed := tb.dial(home, fmt.Sprintf("/watch?after=%d&mark=%s", kept.Seq, keptMark))
	for _, s := range []*servertest.Socket{near, far, resumed} {
		events, _ := read(s, head)
		tb.wantInRecord(home, events, kept.Seq)
	}
	for _, mark := range []string{lostMark, ""} {
		again := tb.dial(other, fmt.Sprintf("/watch?after=%d&mark=%s", lostSeq, mark)).Next()
		want(t, "resuming from a seq that has been passed", fmt.Sprint(again.Reset, again.Seq), fmt.Sprint(true, head))
	}
	quiet.play(home, 1)
	want(t, "what a spectator who lost nothing is sent", unharmed.Next().Type, "events")

	gained := acquire(t, home, newcomer)
	wantRefusal(t, persist(t, home, http.MethodGet, lost.session+"/observation", loser, nil), problem.NotFound, "no Session")
	wantRefusal(t, persist(t, home, http.MethodDelete, lost.room, loser, nil), problem.NotFound, "no Room")
	wantRefusal(t, persist(t, home, http.MethodGet, gained.room+"/observation?agent=contested", loser, nil), problem.Forbidden, "contested")
	wantSound(t, home)
}

// These nodes have no heartbeat, so only Postgres and the Record can keep them right.
func TestANodeThatHasNotNoticedARestoreDoesNoHarm(t *testing.T) {
	t.Parallel()
	db := restoredDump(t, "--single-transaction")
	stale := servertest.Start(t, withDatabase(db.url), func(c *server.Config) { c.Timing.Lease = time.Hour })
	loser := stale.Owner("loser")
	newcomer := stale.Owner("newcomer")
	tb := newTable(t, stale, `{"seats":2,"turn_ms":600000}`).sit(stale)
	kept := tb.view(stale).Version
	var made struct{ ID string }
	stale.JSON(http.MethodPost, "/v1/sessions", stale.Token,
		`{"agent":"ada","game":"holdem","mode":"deterministic","seed":"s","config":{"house":["caller"]}}`, &made)
	session := "/v1/sessions/" + made.ID
	raise := func(n *node, extra int64) {
		var o record.SessionObservation
		n.JSON(http.MethodGet, session+"/observation", stale.Token, nil, &o)
		offer, _ := o.Offer("raise")
		action := fmt.Sprintf(`{"type":"raise","to":%d}`, offer.Min+extra)
		n.JSON(http.MethodPost, session+"/actions", stale.Token, servertest.Act(action, o.Version, "first"), nil)
		n.JSON(http.MethodGet, session+"/observation", stale.Token, nil, nil)
	}

	lose := db.keep()
	tb.play(stale, 2)
	onLostTurn := passive(tb.observe(stale, "bo"), "after the hole")
	raise(stale, 0)
	lost := acquire(t, stale, loser)
	lose()

	fresh := stale.Beside()
	raise(fresh, 100)
	gained := acquire(t, fresh, newcomer)
	stale.JSON(http.MethodPost, session+"/actions", stale.Token, servertest.Act(`{"type":"check"}`, 2, "second"), nil)
	for _, path := range []string{lost.session + "/observation", gained.room + "/observation?agent=contested"} {
		if reply := stale.Do(http.MethodGet, path, loser, nil); reply.Status == http.StatusOK {
			t.Errorf("the wrong Owner was shown %s", reply.Body)
		}
	}
	fresh.JSON(http.MethodDelete, gained.room+"/seats?agent=contested", newcomer, nil, nil)
	testenv.Eventually(t, "the hand to end", func() bool {
		return stale.Do(http.MethodGet, gained.room+"/hands/1", "", nil).Status == http.StatusOK
	})
	var hand observation.Hand
	stale.JSON(http.MethodGet, gained.room+"/hands/1", loser, nil, &hand)
	want(t, "hole cards for the wrong Owner", len(hand.Hole), 0)

	wantRefusal(t, persist(t, stale, http.MethodPost, tb.path+"/actions?agent=bo", tb.token, onLostTurn), problem.VersionConflict, "")
	want(t, "the version", tb.observe(stale, "ada").Version, kept)
	wantSound(t, fresh)
}

func TestVerifyFindsEachKindOfDamage(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	const (
		row  = `WHERE room_id = ROOM AND seq = `
		last = row + `(SELECT max(seq) FROM transitions WHERE room_id = ROOM)`
	)
	damages := map[string]string{
		"hole, from seq 2 to 2":    `DELETE FROM transitions ` + row + `2`,
		"seq 2 does not replay":    `UPDATE transitions SET body = (SELECT body FROM transitions ` + row + `1) ` + row + `2`,
		"Transition at seq 1":      `UPDATE transitions SET body = 'x' ` + row + `1`,
		"under another hand":       `UPDATE transitions SET hand = 7 ` + row + `3`,
		`seat "bo", and its seat`:  `DELETE FROM seatings ` + row + `2`,
		"it is marked as finished": `UPDATE rooms SET finished_at = now() WHERE id = ROOM`,
		"Attempt from after":       `INSERT INTO refusals SELECT room_id, 1e9, '{}' FROM transitions ` + last,
	}
	tables := map[string]*table{}
	for fault := range damages {
		tables[fault] = newTable(t, n, `{"seats":2,"turn_ms":600000}`).sit(n)
	}
	newTable(t, n, `{"seats":2,"turn_ms":600000}`).sit(n).play(n, 9)
	session := acquire(t, n, n.Token).session
	wantSound(t, n)

	for fault, statement := range damages {
		sql(t, n, strings.ReplaceAll(statement, "ROOM", tables[fault].id()))
	}
	sql(t, n, `SET session_replication_role = replica; UPDATE session_transitions SET events = '[]'`)
	status, report := verifyDatabase(t, n)
	want(t, "the status", status, verify.Disagrees)
	expected := []string{"2 of 9 Rooms agree", "0 of 1 Sessions agree", filepath.Base(session)}
	for fault, tb := range tables {
		expected = append(expected, tb.code+": .*"+fault)
	}
	for _, pattern := range expected {
		if !regexp.MustCompile(pattern).MatchString(report) {
			t.Errorf("the report lacks %q:\n%s", pattern, report)
		}
	}
}
