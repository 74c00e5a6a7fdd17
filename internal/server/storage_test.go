package server_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"cardroom/internal/base/limits"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/remote"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

const (
	patientPair = `{"seats":2,"turn_ms":600000}`
	aSession    = `{"agent":"ada","game":"blackjack"}`
	aMatch      = `{"entrants":[{"name":"a","house":"caller"},{"name":"b","house":"random"}],"hands":20}`
)

func withQuota(bytes limits.Size) func(*server.Config) {
	return func(c *server.Config) {
		c.Limits.Storage = bytes
		c.Timing.Lease = 3 * time.Second
		c.Timing.Heartbeat = 50 * time.Millisecond
	}
}

func storageOf(n *node, token string) (use wire.Storage) {
	n.JSON(http.MethodGet, "/v1/me/storage", token, nil, &use)
	return use
}

func houseRoom(t *testing.T, n *node, hands int) *table {
	return newTable(t, n, fmt.Sprintf(`{"seats":2,"house":["caller","caller"],"hands":%d}`, hands))
}

func (tb *table) finished(n *node) *table {
	tb.until(n, "the Room to finish", func(r observation.Room) bool { return r.Status == observation.Finished })
	return tb
}

// addStrays stores strays of about this many bytes for the local Owner.
func addStrays(t *testing.T, n *node, bytes int) {
	sql(t, n, fmt.Sprintf(`INSERT INTO stray_attempts (owner_id, body)
		SELECT id, repeat(' ', %d)::bytea || '{}' FROM owners WHERE issuer = 'local'`, bytes))
}

func untilRefused(t *testing.T, n *node, method, path, token, body string) (reply servertest.Reply) {
	t.Helper()
	testenv.Eventually(t, "a refusal of "+path, func() bool {
		reply = n.Do(method, path, token, body)
		return reply.Status >= http.StatusBadRequest
	})
	return reply
}

func TestAHouseRoomStopsAtTheQuotaOnEveryNodeAndGoesOnAfterADeletion(t *testing.T) {
	t.Parallel()
	const quota = 300_000
	n := servertest.Start(t, withQuota(quota))
	other := n.Beside()
	stranger := n.Owner("stranger")
	old := houseRoom(t, n, 100).finished(n)
	testenv.Eventually(t, "the first Room to be measured", func() bool { return storageOf(other, n.Token).Rooms > 50_000 })
	addStrays(t, n, 100_000)
	endless := houseRoom(t, n, 10_000_000)

	testenv.Eventually(t, "the quota to fill", func() bool { return storageOf(other, n.Token).Used >= quota })
	for _, at := range []*node{n, other} {
		wantRefusal(t, untilRefused(t, at, http.MethodPost, "/v1/rooms", n.Token, `{}`), problem.LimitReached, "--max-storage")
		wantRefusal(t, at.Do(http.MethodPost, "/v1/sessions", n.Token, aSession), problem.LimitReached, "cardroom delete")
		wantRefusal(t, at.Do(http.MethodPost, "/v1/matches", n.Token, aMatch), problem.LimitReached, "--max-storage")
	}
	n.Room(stranger, `{}`)

	// The count must come to rest at what Postgres holds, through a restart too.
	n.Restart()
	stoppedAt := endless.view(n)
	want(t, "a hand is under way", stoppedAt.ToAct != nil && stoppedAt.Seq != endless.view(n).Seq, false)
	testenv.Eventually(t, "every row to be counted", func() bool {
		var uncounted int64
		sql(t, n, `SELECT count(*) FROM transitions t JOIN room_sizes s USING (room_id) WHERE t.seq > s.seq`, &uncounted)
		return uncounted == 0
	})
	var bodies int64
	sql(t, n, `SELECT sum(80 + length(body)) FROM transitions`, &bodies)
	rooms := storageOf(other, n.Token).Rooms
	want(t, fmt.Sprintf("Rooms of %d bytes are counted as %d", bodies, rooms), rooms >= bodies && rooms < bodies+50_000, true)

	wantRefusal(t, n.Do(http.MethodDelete, endless.path+"/record", n.Token, nil), problem.InvalidRequest, "has not finished")
	n.JSON(http.MethodDelete, endless.path, n.Token, nil, nil)
	endless.finished(n)
	want(t, "closing keeps the Record", endless.view(n).Hand >= stoppedAt.Hand, true)
	for _, path := range []string{endless.path + "/record", old.path + "/record", "/v1/me/attempts"} {
		other.JSON(http.MethodDelete, path, n.Token, nil, nil)
	}
	want(t, "what is left", storageOf(n, n.Token).Used < 50_000, true)
	houseRoom(t, other, 1).finished(other)
}

func TestAHandIsPlayedOutPastTheQuotaAndNobodyIsTimedOut(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuota(100_000))
	tb := newTable(t, n, patientPair).sit(n)
	house := newTable(t, n, `{"seats":3,"min_players":3,"house":["caller","caller"],"hands":100000,"pace_ms":1}`)
	var session struct{ ID string }
	n.JSON(http.MethodPost, "/v1/sessions", n.Token, aSession, &session)
	bo := tb.dial(n, "/play?agent=bo")
	addStrays(t, n, 200_000)
	untilRefused(t, n, http.MethodPost, "/v1/sessions", n.Token, aSession)

	tb.play(n, 8)
	want(t, "why the socket closed", bo.Closed().Reason, wire.NoStorage.Reason)
	_, refusal := n.TryDial(tb.path+"/play?agent=bo&sit=false", n.Token)
	wantRefusal(t, refusal, problem.LimitReached, "--max-storage")
	wantRefusal(t, n.Do(http.MethodGet, tb.path+"/observation?agent=ada", n.Token, nil), problem.LimitReached, "--max-storage")
	wantRefusal(t, n.Do(http.MethodPost, house.path+"/seats", n.Token, `{"agent":"ada"}`), problem.LimitReached, "--max-storage")
	bet := servertest.Act(`{"type":"bet","amount":10}`, 1, "bet")
	sessionActions := "/v1/sessions/" + session.ID + "/actions"
	wantRefusal(t, n.Do(http.MethodPost, sessionActions, n.Token, bet), problem.LimitReached, "--max-storage")

	// Far past the quota, mistakes add no row anywhere.
	const countRows = `SELECT (SELECT count(*) FROM transitions) + (SELECT count(*) FROM refusals)
		+ (SELECT count(*) FROM stray_attempts) + (SELECT count(*) FROM session_attempts)`
	var before, after int64
	sql(t, n, countRows, &before)
	for _, path := range []string{tb.path + "/actions?agent=ada", house.path + "/actions?agent=ada", sessionActions} {
		want(t, "a mistake at "+path, n.Do(http.MethodPost, path, n.Token, `a mistake`).Code() != "", true)
	}
	sql(t, n, countRows, &after)
	want(t, "rows", after, before)
	want(t, "hands dealt", tb.view(n).Hand, 1)

	n.JSON(http.MethodDelete, "/v1/me/attempts", n.Token, nil, nil)
	tb.observe(n, "ada")
	want(t, "hands dealt before bo is back", tb.view(n).Hand, 1)
	tb.observe(n, "bo")
	want(t, "hands dealt", tb.view(n).Hand, 2)
	want(t, "time-outs", tb.timeOuts(n), 0)
	n.JSON(http.MethodPost, sessionActions, n.Token, bet, nil)
}

func TestAPausedHouseRoomGoesOnByItself(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuota(1_000_000))
	tb := newTable(t, n, `{"seats":2,"house":["caller","caller"],"hands":100000,"pace_ms":1}`)
	addStrays(t, n, 1_000_000)
	untilRefused(t, n, http.MethodPost, "/v1/sessions", n.Token, aSession)
	tb.until(n, "the hand to end", func(r observation.Room) bool { return r.ToAct == nil })
	n.Restart()
	paused := tb.view(n).Hand
	n.JSON(http.MethodDelete, "/v1/me/attempts", n.Token, nil, nil)
	tb.until(n, "more hands", func(r observation.Room) bool { return r.Hand > paused })
}

func TestGuestsCanTakeOnlyHalfOfAHostsQuota(t *testing.T) {
	t.Parallel()
	const quota = 40_000
	n := servertest.Start(t, withQuota(quota))
	guest := n.Owner("guest", "visitor")
	tb := newTable(t, n, `{"seats":2,"turn_ms":600000}`)
	n.JSON(http.MethodPost, tb.path+"/seats", guest, `{"agent":"visitor"}`, nil)
	testenv.Eventually(t, "the guest's mistakes to be kept no longer", func() bool {
		counted := storageOf(n, n.Token).SharedRooms
		reply := n.Do(http.MethodPost, tb.path+"/actions?agent=visitor", guest, strings.Repeat("x", 2000))
		if strings.Contains(string(reply.Body), "not kept") {
			return true
		}
		testenv.Eventually(t, "the mistake to be counted", func() bool { return storageOf(n, n.Token).SharedRooms > counted })
		return false
	})
	use := storageOf(n, n.Token)
	want(t, fmt.Sprintf("%d bytes are about half of the quota", use.Used), use.SharedRooms > quota/2 && use.Used < quota*4/5, true)

	own := newTable(t, n, patientPair)
	wantRefusal(t, n.Do(http.MethodPost, own.path+"/seats", guest, `{"agent":"visitor"}`), problem.LimitReached, "Rooms with guests")
	own.sit(n).play(n, 1)

	n.JSON(http.MethodDelete, tb.path, n.Token, nil, nil)
	wantRefusal(t, n.Do(http.MethodDelete, tb.path+"/record", n.Token, nil), problem.Forbidden, "another Owner has sat")
	wantRefusal(t, n.Do(http.MethodDelete, tb.path+"/record", guest, nil), problem.Forbidden, "creator")
}

func TestARoomWithAGuestIsNotListedForDeletingBeforeItIsMeasured(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	tb := newTable(t, n, patientPair)
	n.JSON(http.MethodPost, tb.path+"/seats", n.Owner("guest", "visitor"), `{"agent":"visitor"}`, nil)
	n.JSON(http.MethodDelete, tb.path, n.Token, nil, nil)
	tb.finished(n)
	sql(t, n, `UPDATE room_sizes SET kind = 'rooms'`) // as after an upgrade
	var list struct{ Items []wire.Deletable }
	n.JSON(http.MethodGet, "/v1/me/storage/deletable", n.Token, nil, &list)
	want(t, "things to delete", len(list.Items), 0)
}

func TestAnOwnerDeletesAMatchAndASessionsAudit(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuota(1<<30))
	n.Agents(n.Token, "ada")
	stranger := n.Owner("stranger")
	var match, session struct{ ID string }
	var room struct{ Code string }
	n.JSON(http.MethodPost, "/v1/matches", n.Token, aMatch, &match)
	n.JSON(http.MethodPost, "/v1/sessions", n.Token, aSession, &session)
	matchPath := "/v1/matches/" + match.ID
	sessionPath := "/v1/sessions/" + session.ID
	for _, number := range []string{"0", "1"} {
		n.JSON(http.MethodPut, matchPath+"/rooms/"+number, n.Token, nil, &room)
		(&table{t: t, path: "/v1/rooms/" + room.Code}).finished(n)
	}
	n.JSON(http.MethodGet, matchPath+"/results", n.Token, nil, nil)
	for range 10 {
		n.Do(http.MethodPost, sessionPath+"/actions", n.Token, strings.Repeat("a mistake ", 20))
	}
	wantRefusal(t, n.Do(http.MethodDelete, matchPath+"/record", n.Token, nil), problem.InvalidRequest, "has not ended")
	wantRefusal(t, n.Do(http.MethodDelete, sessionPath+"/audit", n.Token, nil), problem.InvalidRequest, "has not ended")
	n.JSON(http.MethodDelete, matchPath, n.Token, nil, nil)
	n.JSON(http.MethodDelete, sessionPath, n.Token, nil, nil)
	wantRefusal(t, n.Do(http.MethodDelete, "/v1/rooms/"+room.Code+"/record", n.Token, nil), problem.Forbidden, "delete the match")
	testenv.Eventually(t, "both to be measured", func() bool {
		use := storageOf(n, n.Token)
		return use.Matches > 10_000 && use.Sessions > 5000
	})

	var list struct{ Items []wire.Deletable }
	n.JSON(http.MethodGet, "/v1/me/storage/deletable", stranger, nil, &list)
	want(t, "a stranger's list", len(list.Items), 0)
	n.JSON(http.MethodGet, "/v1/me/storage/deletable", n.Token, nil, &list)
	want(t, "things to delete", len(list.Items), 2)
	want(t, "the largest", list.Items[0].Name, "a, b")
	for _, thing := range list.Items {
		want(t, "a stranger is refused", n.Do(http.MethodDelete, thing.DeletePath(), stranger, nil).Code() != "", true)
		n.JSON(http.MethodDelete, thing.DeletePath(), n.Token, nil, nil)
	}
	use := storageOf(n, n.Token)
	want(t, "the use of matches", use.Matches, 0)
	want(t, "what remains of the Session is counted", use.Sessions > 0 && use.Sessions < 5000, true)
	var rows int64
	sql(t, n, `SELECT (SELECT count(*) FROM transitions) + (SELECT count(*) FROM match_rooms)
		+ (SELECT count(*) FROM session_attempts)`, &rows)
	want(t, "rows left", rows, 0)
	wantRefusal(t, n.Do(http.MethodGet, matchPath, n.Token, nil), problem.NotFound, "")
	wantRefusal(t, n.Do(http.MethodGet, sessionPath+"/audit", n.Token, nil), problem.Pruned, "pruned")
}

func TestWhatTheReleaseStoredIsCounted(t *testing.T) {
	t.Parallel()
	dump, err := os.ReadFile("testdata/first.sql")
	must(t, err)
	url := pgtest.EmptyURL(t)
	sql(t, &node{Config: server.Config{Store: server.Store{DatabaseURL: url}}}, string(dump))
	n := servertest.Start(t, forFixtures, withDatabase(url), withQuota(1<<30))
	var bodies int64
	sql(t, n, `SELECT sum(80 + length(body)) FROM transitions`, &bodies)
	testenv.Eventually(t, "the old Rooms and Sessions to be counted", func() bool {
		use := storageOf(n, n.Token)
		return use.Rooms+use.SharedRooms+use.Matches > bodies && use.Sessions > 0
	})
}

func TestEveryReadOfADeletedRoomSaysPruned(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, func(c *server.Config) { c.Limits.UnknownCodes = 15 })
	cached := n.Beside()
	tb := newTable(t, n, `{"seats":2,"turn_ms":600000,"hands":1}`).sit(n)
	tb.play(n, 8)
	tb.finished(cached)
	// A deletion that was interrupted leaves the Record's rows behind, and no part of them may be shown.
	sql(t, n, `DELETE FROM rooms; DELETE FROM transitions WHERE seq > 8`)

	for _, at := range []*node{cached, n.Beside()} {
		for _, route := range []string{
			"", "/events", "/events?after=1000", "/hands", "/hands/1", "/hands.phhs", "/curve", "/audit?agent=ada", "/observation?agent=ada",
		} {
			wantRefusal(t, at.Do(http.MethodGet, tb.path+route, n.Token, nil), problem.Pruned, "pruned")
		}
		wantRefusal(t, at.Do(http.MethodGet, tb.path+"/report", n.Token, nil), problem.Pruned, "pruned")
		_, refusal := at.TryDial(tb.path+"/watch?after=0", "")
		wantRefusal(t, refusal, problem.Pruned, "pruned")
	}

	guesser := n.Beside()
	testenv.Eventually(t, "the guesses to run out", func() bool {
		return guesser.Do(http.MethodGet, "/v1/rooms/"+wire.NewRoomCode(), "", nil).Status == http.StatusTooManyRequests
	})
	wantRefusal(t, guesser.Do(http.MethodGet, tb.path, "", nil), problem.RateLimited, "")

	_, err := n.Config.Store.Prune(t.Context(), nil, time.Hour, false)
	must(t, err)
	var rows int64
	sql(t, n, `SELECT count(*) FROM transitions`, &rows)
	want(t, "rows that the next prune left", rows, 0)
}

func TestAnExportThatIsPrunedHalfWayFails(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	tb := houseRoom(t, n, 600).finished(n)
	// This holds each export before its last page, until the Room has been deleted.
	sql(t, n, `
		ALTER TABLE transitions RENAME TO stored;
		CREATE FUNCTION held(body bytea, hand bigint) RETURNS bytea LANGUAGE plpgsql STABLE AS
			'BEGIN PERFORM pg_advisory_xact_lock_shared(1) WHERE hand = 300; RETURN body; END';
		CREATE VIEW transitions AS SELECT room_id, seq, hand, version, held(body, hand) AS body FROM stored`)
	unlock := lockTable(t, n, "disk_probe; SELECT pg_advisory_lock(1)")

	download, err := remote.New(n.URL, "").Open(t.Context(), tb.path+"/hands.phhs")
	must(t, err)
	defer download.Close()
	// Over HTTP/1.0, which proxies use, an orderly close would mean the end of the file.
	old := bufio.NewReader(send(t, n, "GET "+tb.path+"/hands.phhs HTTP/1.0\r\nHost: localhost\r\nAuthorization: Bearer "+n.Token+"\r\n\r\n"))
	status, err := old.ReadString('\n')
	must(t, err)
	want(t, "the export has begun", strings.Contains(status, "200"), true)
	sql(t, n, `DELETE FROM rooms`)
	unlock()

	_, err = io.ReadAll(download)
	want(t, fmt.Sprintf("the error %q is pruned", err), problem.Is(err, problem.Pruned), true)
	_, err = io.ReadAll(old)
	want(t, "the export over HTTP/1.0 failed", err != nil, true)
}

func TestADiskThatPostgresFindsFullIsReported(t *testing.T) {
	t.Parallel()
	var log logs
	n := servertest.Start(t, log.keep, withQuota(1<<30))
	tb := newTable(t, n, patientPair).sit(n)
	action := passive(tb.observe(n, "ada"), "key")
	sql(t, n, `
		CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		CREATE TRIGGER no_room BEFORE INSERT ON disk_probe EXECUTE FUNCTION no_room();
		CREATE TRIGGER no_room BEFORE INSERT ON transitions EXECUTE FUNCTION no_room()`)
	wantRefusal(t, n.Do(http.MethodPost, tb.path+"/actions?agent=ada", n.Token, action), problem.Unavailable, "disk is full")
	wantRefusal(t, n.Do(http.MethodGet, "/readyz", "", nil), problem.Unavailable, "disk is full")
	wantRefusal(t, n.Do(http.MethodPost, "/v1/sessions", n.Token, aSession), problem.Unavailable, "disk is full")
	want(t, "the log says so", strings.Contains(log.String(), "the disk is full"), true)

	sql(t, n, `DROP FUNCTION no_room CASCADE`)
	testenv.Eventually(t, "the node to be ready", func() bool { return n.Do(http.MethodGet, "/readyz", "", nil).Status == http.StatusOK })
	tb.play(n, 9)
	want(t, "time-outs", tb.timeOuts(n), 0)
}

func TestARevokedOwnersRoomThatHasRunOutOfStorageCanBePruned(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withQuota(50_000))
	tb := newTable(t, n, `{"seats":2,"house":["caller","caller"],"hands":10000000,"pace_ms":1}`)
	addStrays(t, n, 50_000)
	untilRefused(t, n, http.MethodPost, "/v1/rooms", n.Token, `{}`)
	sql(t, n, `UPDATE owners SET revoked_at = now()`)
	tb.finished(n)
	pruned, err := n.Config.Store.Prune(t.Context(), nil, 0, false)
	must(t, err)
	want(t, "Rooms pruned", pruned.Rooms, 1)
}

func TestPruneFreesSpaceAsItGoesOnAFullDisk(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	token := n.Owner("olive", "ada")
	for range 3 {
		var session struct{ ID string }
		n.JSON(http.MethodPost, "/v1/sessions", token, aSession, &session)
		n.JSON(http.MethodDelete, "/v1/sessions/"+session.ID, token, nil, nil)
	}
	// Each vacuum of the Rooms' table makes room to prune one Session. Its row count tells whether there has been one.
	sql(t, n, `
		CREATE FUNCTION use_room() RETURNS trigger LANGUAGE plpgsql AS $$
		BEGIN
			UPDATE pg_class SET reltuples = -1 WHERE oid = 'transitions'::regclass AND reltuples >= 0;
			IF NOT FOUND THEN RAISE disk_full; END IF;
			RETURN NEW;
		END $$;
		CREATE TRIGGER use_room BEFORE UPDATE OF pruned ON session_positions FOR EACH ROW EXECUTE FUNCTION use_room();
		UPDATE pg_class SET reltuples = -1 WHERE oid = 'transitions'::regclass`)
	pruned, err := n.Config.Store.Prune(t.Context(), nil, 0, false)
	must(t, err)
	want(t, "Sessions pruned", pruned.Sessions, 3)
}
