package match_test

import (
	"bytes"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

const headsUp = `{"entrants": [{"house": "solid"}, {"house": "random"}], "hands": 80, "room_hands": 20, "seed": "s"}`

// sit seats the first entrant in a Room.
func (s site) sit(m matchapi.Match, number int64) *servertest.Socket {
	s.t.Helper()
	r := s.open(m, number)
	return s.Dial(fmt.Sprintf("/v1/rooms/%s/play?agent=%s&seat=%d", r.Code, m.Entrants[0].Agent, r.Seats[0]), s.token)
}

// answerThrough plays the first entrant to the end of some Rooms.
func (s site) answerThrough(m matchapi.Match, answer func(version int64) string, numbers ...int64) {
	s.t.Helper()
	for _, number := range numbers {
		seat := s.sit(m, number)
		for message := seat.Next(); message.Status != observation.Finished; message = seat.Next() {
			if len(message.Legal) > 0 {
				seat.Send(answer(message.Version))
			}
		}
	}
}

func fold(version int64) string {
	return servertest.Act(`{"type": "fold"}`, version, fmt.Sprint(version))
}

func (s site) foldThrough(m matchapi.Match, numbers ...int64) {
	s.t.Helper()
	s.answerThrough(m, fold, numbers...)
}

func TestAHandIsScoredOnceAndTheCacheCanBeDropped(t *testing.T) {
	s := newSite(t)
	m := s.declare(headsUp)
	want := s.playAll(m)
	check := func(s site, when string) {
		t.Helper()
		if got := s.play(m); got.Status != matchapi.Complete || !reflect.DeepEqual(got.Entrants, want.Entrants) {
			t.Fatalf("%s, the results are %s after %d deals, or have other figures", when, got.Status, got.Deals)
		}
	}
	s.exec("TRUNCATE match_values, match_sums")
	check(s, "with the cache dropped")

	// With the hands gone from under it, only the cache can give the results.
	s.exec("DELETE FROM transitions WHERE room_id IN (SELECT id FROM rooms JOIN match_rooms USING (code) WHERE number > 0)")
	check(site{Node: s.Beside(), t: t, token: s.token, pool: s.pool}, "on another node")
	s.exec("TRUNCATE match_sums")
	check(s, "from the values alone")
}

func TestADatabaseThatHasGoneBackwardsGivesOnlyWhatItHas(t *testing.T) {
	s := newSite(t)
	m := s.declare(headsUp)
	earlier := s.play(m, 0, 1)
	s.exec("CREATE TABLE earlier AS SELECT * FROM match_sums")
	whole := s.playAll(m)
	s.exec(`DELETE FROM match_rooms WHERE number > 1; DELETE FROM match_values WHERE first_deal > 20;
		DELETE FROM match_sums; INSERT INTO match_sums SELECT * FROM earlier`)
	if got := s.play(m); got.Deals != 20 || !reflect.DeepEqual(got.Entrants, earlier.Entrants) {
		t.Errorf("%d deals count, of the 20 that it has", got.Deals)
	}
	if got := s.playAll(m); !reflect.DeepEqual(got.Entrants, whole.Entrants) {
		t.Error("played again, the match has other figures")
	}
}

func TestDealsThatWereScoredWhileTheMatchWasEndingDoNotCount(t *testing.T) {
	s := newSite(t)
	m := s.declare(headsUp)
	s.playAll(m)
	s.exec("UPDATE matches SET ended_at = now(), last_deal = 25")
	if verdict := s.verify(m); verdict.Deals != 25 || verdict.Status != matchapi.Unfinished {
		t.Errorf("the evidence gives %+v", verdict)
	}
}

func TestAResultsCallWaitsForTheNextDeal(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"name": "a"}, {"house": "aggressor"}], "hands": 40, "seed": "s"}`)
	s.foldThrough(m, 0)
	var results matchapi.Results
	s.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/results?after_deals=0&within_ms=1", s.token, nil, &results)
	if results.Deals != 0 {
		t.Fatalf("%d deals count with a rotation unplayed", results.Deals)
	}
	waited := make(chan servertest.Reply, 1)
	go func() { waited <- s.get(m, "/results?after_deals=0") }()
	seat := s.sit(m, 1)
	seat.Send(fold(seat.Turn().Version))
	next := seat.Turn()
	if body := (<-waited).Body; bytes.Contains(body, []byte(`"deals":0,`)) || !bytes.Contains(body, []byte(`"status":"unfinished"`)) {
		t.Fatalf("the call ended with %.2000s", body)
	}

	// The hand that is under way when the match ends could be finished with the seed in view.
	ended := s.end(m)
	testenv.Eventually(t, "the Room ends its hand", func() bool {
		s.Do(http.MethodPost, "/v1/rooms/"+s.open(m, 1).Code+"/actions?agent=a", s.token,
			fmt.Sprintf(`{"action": {"type": "fold"}, "expected_version": %d, "idempotency_key": "last"}`, next.Version))
		return s.open(m, 1).Finished
	})
	if verdict := s.verify(m); verdict.Deals != next.Hand-1 || *ended.LastDeal != verdict.Deals || verdict.Status != matchapi.Unfinished {
		t.Errorf("hand %d was under way, and the evidence gives %+v", next.Hand, verdict)
	}
}

func TestARoomThatWasClosedEarlyStopsTheMatchAndSaysSo(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"name": "a"}, {"house": "solid"}], "hands": 4}`)
	code := s.open(m, 1).Code
	s.JSON(http.MethodDelete, "/v1/rooms/"+code, s.token, nil, nil)
	var results matchapi.Results
	s.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/results?after_deals=0", s.token, nil, &results)
	if results.Status != matchapi.Unfinished || !strings.Contains(results.Stopped, code+" was closed after 0 of its 2 hands") {
		t.Errorf("the match is %s, and stopped is %q", results.Status, results.Stopped)
	}
}

func TestTooManyForfeitsWithholdTheVerdict(t *testing.T) {
	s := newSite(t)
	timeOut := func(version int64) string {
		return fmt.Sprintf(`{"type": "time_out", "expected_version": %d}`, version)
	}
	for allowed, withheld := range map[int]bool{1: true, 100: false} {
		m := s.declare(fmt.Sprintf(`{"entrants": [{"name": "a", "fingerprint": "f"}, {"house": "aggressor"}],
			"hands": 8, "seed": "s", "clock": "runner", "max_forfeits": %d}`, allowed))
		s.answerThrough(m, timeOut, 0, 1)
		r := s.play(m, 0, 1)
		a := r.Entrants[0]
		if (a.Verdict == estimate.Withheld) != withheld || strings.HasPrefix(r.Withheld, "a forfeited") != withheld || a.Fingerprint != "f" {
			t.Errorf("with %d%% allowed and %d forfeits, the verdict is %s: %q", allowed, a.Forfeits, a.Verdict, r.Withheld)
		}
	}
}

func TestAGateStopsAtTheSameDealHoweverPlayWasTimed(t *testing.T) {
	s := newSite(t)
	const request = `{"compare": true, "entrants": [{"house": "solid"}, {"house": "random"}, {"house": "caller"}],
		"gate": {"low": 0, "high": 600}, "hands": 800, "room_hands": %d, "seed": "s"}`
	atOnce := s.playAll(s.declare(fmt.Sprintf(request, 200)))
	if atOnce.Status != matchapi.Decided || atOnce.Comparison.Decision != estimate.Pass || atOnce.Deals >= 200 {
		t.Fatalf("after %d deals the comparison is %s: %+v", atOnce.Deals, atOnce.Status, atOnce.Comparison)
	}
	m := s.declare(fmt.Sprintf(request, 30))
	var stepwise matchapi.Results
	for first := int64(0); stepwise.Status != matchapi.Decided; first += 4 {
		stepwise = s.play(m, first+3, first+2, first+1, first)
	}
	if !reflect.DeepEqual(stepwise.Comparison, atOnce.Comparison) {
		t.Errorf("round by round it stops at deal %d, and all at once at deal %d", stepwise.Deals, atOnce.Deals)
	}
	if verdict := s.verify(m); verdict.Deals != atOnce.Deals || verdict.Status != matchapi.Decided {
		t.Errorf("the evidence gives %+v", verdict)
	}
}

func TestEqualVersionsNeverDifferAndHaveAReport(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"compare": true, "hands": 80,
		"entrants": [{"name": "new", "house": "random"}, {"name": "old", "house": "random"}, {"house": "random"}, {"house": "solid"}]}`)
	r := s.playAll(m)
	if c := r.Comparison; c.DealsDiffered != 0 || c.Difference.BBPer100 != 0 || len(c.Opponents) != 2 || c.Hands != 40 || r.Stopped != "" {
		t.Errorf("got %+v; stopped is %q", c, r.Stopped)
	}
	var report struct {
		Players []struct{ Counts struct{ Runs int } }
		Checks  []struct{ OK bool }
	}
	s.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/report", s.token, nil, &report)
	for _, p := range report.Players {
		if p.Counts.Runs != 4 {
			t.Errorf("each entrant sat in 4 Rooms, and the report has %+v", report)
		}
	}
	if decisions := s.get(m, "/decisions.jsonl").Body; len(report.Players) != 4 || !bytes.Contains(decisions, []byte(`"entrant":"old"`)) {
		t.Errorf("the report has %d players, and the decisions are %.200s", len(report.Players), decisions)
	}
	s.verify(m)
}

const deleteRoom = "DELETE FROM rooms WHERE code = $1"

func TestAPrunedMatchSaysSoEverywhere(t *testing.T) {
	s := newSite(t)
	m := s.declare(headsUp)
	s.playAll(m)
	s.exec(deleteRoom, s.open(m, 3).Code)
	if !s.end(m).Pruned {
		t.Error("the declaration does not say so")
	}
	for _, call := range append([]string{"PUT /rooms/3"}, readings...) {
		method, route, _ := strings.Cut(call, " ")
		if reply := s.Do(method, "/v1/matches/"+m.ID+route, s.token, nil); reply.Code() != "pruned" {
			t.Errorf("%s gave %d: %.200s", call, reply.Status, reply.Body)
		}
	}
	var cached int
	err := s.pool.QueryRow(t.Context(), "SELECT (SELECT count(*) FROM match_values) + (SELECT count(*) FROM match_sums)").Scan(&cached)
	if err != nil || cached != 0 {
		t.Errorf("%d rows of the cache are left: %v", cached, err)
	}
}

func TestAnExportFailsIfItsMatchIsPrunedMeanwhile(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"house": "solid"}, {"house": "random"}], "hands": 4}`)
	s.playAll(m)
	s.end(m)
	code := s.open(m, 0).Code
	tx, err := s.pool.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = tx.Rollback(t.Context()) }() // it fails once the transaction has been committed
	// The export stops at this lock once it has begun to read the first Room's hands.
	if _, err := tx.Exec(t.Context(), "LOCK TABLE refusals"); err != nil {
		t.Fatal(err)
	}
	exported := make(chan servertest.Reply, 1)
	go func() { exported <- s.get(m, "/evidence.jsonl") }()
	testenv.Eventually(t, "the export waits", func() (waits bool) {
		const blocked = "SELECT EXISTS (SELECT FROM pg_locks WHERE relation = 'refusals'::regclass AND NOT granted)"
		err := s.pool.QueryRow(t.Context(), blocked).Scan(&waits)
		return err == nil && waits
	})
	if _, err := tx.Exec(t.Context(), deleteRoom, code); err != nil {
		t.Fatal(err)
	}
	if err := tx.Commit(t.Context()); err != nil {
		t.Fatal(err)
	}
	if reply := <-exported; reply.Code() != "pruned" {
		t.Errorf("the export gave %d: %.200s", reply.Status, reply.Body)
	}
}
