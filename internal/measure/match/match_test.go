package match_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/matchapi"
	"cardroom/internal/measure/evidence"
	"cardroom/internal/measure/match"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/phh"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

type site struct {
	*servertest.Node
	t     *testing.T
	token string
	pool  *pgxpool.Pool // reaches the database behind the node's back
}

func newSite(t *testing.T) site {
	t.Parallel()
	node := servertest.Start(t)
	pool, err := pgxpool.New(t.Context(), node.Config.Store.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return site{Node: node, t: t, token: node.Owner("ada"), pool: pool}
}

func (s site) declare(body string) (m matchapi.Match) {
	s.t.Helper()
	s.JSON(http.MethodPost, "/v1/matches", s.token, body, &m)
	return m
}

func (s site) open(m matchapi.Match, number int64) (r matchapi.Room) {
	s.t.Helper()
	s.JSON(http.MethodPut, fmt.Sprint("/v1/matches/", m.ID, "/rooms/", number), s.token, nil, &r)
	return r
}

// play lets the house play some of a match's Rooms, and returns the results.
func (s site) play(m matchapi.Match, numbers ...int64) (results matchapi.Results) {
	s.t.Helper()
	for _, number := range numbers {
		testenv.Eventually(s.t, "the Room finishes", func() bool { return s.open(m, number).Finished })
	}
	s.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/results", s.token, nil, &results)
	return results
}

// playAll lets the house play every Room of a match.
func (s site) playAll(m matchapi.Match) matchapi.Results {
	s.t.Helper()
	var numbers []int64
	for number := range m.Rooms {
		s.open(m, number)
		numbers = append(numbers, number)
	}
	return s.play(m, numbers...)
}

func (s site) get(m matchapi.Match, route string) servertest.Reply {
	s.t.Helper()
	return s.Do(http.MethodGet, "/v1/matches/"+m.ID+route, s.token, nil)
}

func (s site) end(m matchapi.Match) (ended matchapi.Match) {
	s.t.Helper()
	s.JSON(http.MethodDelete, "/v1/matches/"+m.ID, s.token, nil, &ended)
	return ended
}

// verify ends a match, and checks that its evidence agrees.
func (s site) verify(m matchapi.Match) evidence.Verdict {
	s.t.Helper()
	s.end(m)
	verdict, err := evidence.Verify(bytes.NewReader(s.get(m, "/evidence.jsonl").Body))
	if err != nil || !verdict.OK {
		s.t.Fatal(err, verdict)
	}
	return verdict
}

// exec changes the database behind the node's back.
func (s site) exec(sql string, args ...any) {
	s.t.Helper()
	if _, err := s.pool.Exec(s.t.Context(), sql, args...); err != nil {
		s.t.Fatal(err)
	}
}

const threeWay = `{"entrants": [{"house": "solid"}, {"house": "random", "name": "wild"}, {"house": "solid"}],
	"hands": 200, "room_hands": 20, "seed": "kept secret"}`

// shortThreeWay has the same twelve Rooms with few hands, for tests that do not look at the figures.
const shortThreeWay = `{"entrants": [{"house": "solid"}, {"house": "random"}, {"house": "solid"}],
	"hands": 24, "room_hands": 2, "seed": "kept secret"}`

func TestResultsCountWholeDealsInOrderAndAreDerivedAlike(t *testing.T) {
	s := newSite(t)
	m := s.declare(threeWay)
	if m.Hands != 204 || m.Rooms != 12 || m.Entrants[2].Name != "house:solid:2" || m.SeedKnownBy != "owner" {
		t.Fatalf("declared %+v", m)
	}
	if r := s.play(m, 11, 10, 9, 8, 7, 6, 5, 4, 3, 1, 0); r.Deals != 0 || r.Status != matchapi.Unfinished {
		t.Fatalf("with a rotation of the first round missing, %d deals count", r.Deals)
	}
	results := s.play(m, 2)
	if results.Status != matchapi.Complete || results.Hands != 204 || results.Entrants[1].Name != "wild" || results.Environment.Blind {
		t.Fatalf("got %+v", results)
	}
	var net int64
	for _, r := range results.Entrants {
		net += r.Net
		if math.Abs(r.Estimates[1].BBPer100-float64(r.Net)/204) > 1e-9 || r.Estimator != estimate.Regression || r.Low == nil {
			t.Errorf("%s won %d chips, and has %+v", r.Name, r.Net, r.Estimates)
		}
	}
	s.Restart()
	again := s.play(m)
	other := s.playAll(s.declare(strings.Replace(threeWay, `"room_hands": 20`, `"room_hands": 17`, 1)))
	if net != 0 || !reflect.DeepEqual(again.Entrants, results.Entrants) || !reflect.DeepEqual(other.Entrants, results.Entrants) {
		t.Errorf("a restart, or the same seed in Rooms of another length, gave other results; the nets add up to %d", net)
	}
	twins := results.Pairs[1]
	if twins.A != "house:solid" || twins.B != "house:solid:2" || twins.BBPer100 != 0 || results.Entrants[0].Fingerprint != "house-1" {
		t.Errorf("two equal players have %+v", twins)
	}
	if verdict := s.verify(m); verdict.Hands != 204 || verdict.Status != matchapi.Complete {
		t.Errorf("the evidence gives %+v", verdict)
	}
}

func TestExportsHaveEveryCardAndEveryDecision(t *testing.T) {
	s := newSite(t)
	m := s.declare(threeWay)
	results := s.play(m, 0, 1, 2, 3, 4, 5, 6) // the second round is not whole
	file := s.Do(http.MethodGet, "/v1/matches/"+m.ID+"/hands.phhs", s.token, nil).Body
	var hands, turns int
	for verdict, err := range phh.Verify(bytes.NewReader(file)) {
		if err != nil || !verdict.OK {
			t.Fatal(err, verdict.Error)
		}
		hands++
		turns += len(verdict.Decisions)
	}
	if hands != 120 || bytes.Contains(file, []byte("??")) {
		t.Errorf("%d hands were exported, or some card is missing", hands)
	}

	type place struct{ deal, seat int64 }
	holes := map[place]string{}
	type hand struct{ deal, rotation int64 }
	nets := map[hand]int64{}
	for line := range bytes.Lines(s.Do(http.MethodGet, "/v1/matches/"+m.ID+"/decisions.jsonl", s.token, nil).Body) {
		var d match.Decision
		if err := json.Unmarshal(line, &d); err != nil {
			t.Fatal(err)
		}
		at := place{deal: d.Deal, seat: int64(d.Observation.Seat)}
		hole := fmt.Sprint(d.Observation.Hole)
		if _, legal := d.Observation.Choice(d.Action.Type); !legal || holes[at] != "" && holes[at] != hole {
			t.Fatalf("the action is not legal, or another rotation had %s in that seat: %s", holes[at], line)
		}
		turns--
		holes[at] = hole
		if d.Entrant == "wild" {
			nets[hand{deal: d.Deal, rotation: int64(d.Rotation)}] = d.Net
		}
	}
	net := int64(0)
	for _, n := range nets {
		net += n
	}
	walks := results.Entrants[1].Net - net // hands that it won in the big blind, with no decision
	if turns != 0 || walks < 0 || walks > 40*50 {
		t.Errorf("%d decisions are missing, and the nets differ by %d", turns, walks)
	}
}

// readings are the routes that give what was played.
var readings = []string{"GET /results", "GET /hands", "GET /hands.phhs", "GET /decisions.jsonl", "GET /evidence.jsonl", "GET /report"}

func TestAMatchAndItsSeedAreItsOwnersAlone(t *testing.T) {
	s := newSite(t)
	m := s.declare(shortThreeWay)
	stranger := s.Owner("bo")
	s.play(m, 0, 1, 2)
	path := "/v1/matches/" + m.ID
	for _, call := range append([]string{"GET ", "DELETE ", "PUT /rooms/3"}, readings...) {
		method, route, _ := strings.Cut(call, " ")
		other := s.Do(method, path+route, stranger, nil).Code()
		anonymous := s.Do(method, path+route, "", nil).Code()
		if other != "not_found" || anonymous != "unauthenticated" {
			t.Errorf("%s: another Owner got %q, and a stranger %q", call, other, anonymous)
		}
		if method == http.MethodGet && bytes.Contains(s.Do(method, path+route, s.token, nil).Body, []byte("kept secret")) {
			t.Errorf("%s shows the seed of an open match", call)
		}
	}
	for _, route := range []string{"/v1/matches", "/v1/rooms"} {
		if list := s.Do(http.MethodGet, route, stranger, nil).Body; !bytes.Contains(list, []byte(`"items":[]`)) {
			t.Errorf("another Owner's %s is %s", route, list)
		}
	}
	if list := s.Do(http.MethodGet, "/v1/matches", s.token, nil).Body; !bytes.Contains(list, []byte(m.ID)) {
		t.Errorf("its Owner's list is %s", list)
	}
	s.JSON(http.MethodDelete, path, s.token, nil, &m)
	if m.Seed == nil || *m.Seed != "kept secret" || s.Do(http.MethodPut, path+"/rooms/3", s.token, nil).Code() != "finished" {
		t.Errorf("the ended match is %+v", m)
	}
}

func TestOnlyTheSameRequestResumesAndTakenNamesGetANumber(t *testing.T) {
	s := newSite(t)
	s.Owner("bo", "mine")
	request := `{"entrants": [{"name": "Mine"}, {"name": "mine-2"}], "resume_key": "k", "hands": %d}`
	m := s.declare(fmt.Sprintf(request, 10))
	if m.Entrants[0].Agent != "Mine-3" || m.Entrants[1].Agent != "mine-2" || m.SeedKnownBy != "nobody" {
		t.Errorf("declared %+v", m)
	}
	code := s.open(m, 1).Code
	if again := s.declare(fmt.Sprintf(request, 10)); again.ID != m.ID || again.RoomsOpened != 1 || s.open(m, 1).Code != code {
		t.Errorf("the same request gave %+v", again)
	}
	if s.declare(fmt.Sprintf(request, 12)).ID == m.ID {
		t.Error("a longer match resumed the shorter one")
	}
	s.JSON(http.MethodDelete, "/v1/matches/"+m.ID, s.token, nil, nil)
	var room observation.Room
	s.JSON(http.MethodGet, "/v1/rooms/"+code, "", nil, &room)
	if room.Status != observation.Finished || s.declare(fmt.Sprintf(request, 10)).ID == m.ID {
		t.Errorf("an ended match was resumed, or its Room is %s", room.Status)
	}
}

func TestHandsInTheWrongSeatsNeverCount(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"name": "a"}, {"name": "b"}], "hands": 2, "turn_ms": 60000}`)
	for number := range int64(2) {
		path := "/v1/rooms/" + s.open(m, number).Code
		s.JSON(http.MethodPost, path+"/seats", s.token, `{"agent": "a", "seat": 0}`, nil)
		s.JSON(http.MethodPost, path+"/seats", s.token, `{"agent": "b", "seat": 1}`, nil)
		var o observation.Observation
		s.JSON(http.MethodGet, path+"/observation?agent=a&wait_ms=20000", s.token, nil, &o)
		fold := fmt.Sprintf(`{"action": {"type": "fold"}, "expected_version": %d, "idempotency_key": "k"}`, o.Version)
		s.JSON(http.MethodPost, path+"/actions?agent=a", s.token, fold, nil)
	}
	if r := s.play(m, 0, 1); r.Deals != 0 || !strings.Contains(r.Stopped, "did not have a in seat 1") {
		t.Errorf("%d deals count, with the notes %q", r.Deals, r.Notes)
	}
}

func TestAnotherHouseVersionIsScoredByThisBuild(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"house": "solid"}, {"house": "caller"}], "hands": 4}`)
	s.exec(`UPDATE matches SET method = method || '{"house_version": "1+solid.2"}'`)
	r := s.play(m, 0, 1)
	if r.Deals != 2 || !strings.Contains(strings.Join(r.Notes, " "), "house 1+solid.2") {
		t.Errorf("the headline is %s, with the notes %q", r.Headline, r.Notes)
	}
}

func TestBadDeclarationsNameTheCause(t *testing.T) {
	s := newSite(t)
	const two = `"entrants": [{"name": "a"}, {"house": "solid"}]`
	const three = `"compare": true, "entrants": [{"name": "a"}, {"name": "b"}, {"house": "solid"}]`
	for body, want := range map[string]string{
		`"entrants": [{"name": "a"}]`:                                     "2 to 9 entrants",
		`"entrants": [{"name": "a"}, {"name": "A"}]`:                      "two entrants are called",
		`"entrants": [{"name": "a"}, {"house": "shark"}]`:                 "caller, random",
		`"entrants": [{"name": "a"}, {"name": "house:solid"}]`:            "entrant 2",
		`"entrants": [{"name": "a"}, {"name": "b\n", "house": "solid"}]`:  "entrant 2",
		two + `, "hands": 0`:                                              "hands is 0",
		two + `, "hands": 1000000, "room_hands": 1`:                       "Rooms",
		two + `, "headline": "best"`:                                      "control_variate",
		two + `, "room_hands": 4, "process_hands": 6`:                     "multiple of room_hands",
		two + `, "max_forfeits": 101`:                                     "percentage",
		two + `, "clock": "mine"`:                                         "runner",
		two + `, "compare": true`:                                         "opponents",
		two + `, "gate": {"low": 0, "high": 20}`:                          "only a comparison",
		three + `, "gate": {"low": 20, "high": 0}`:                        "the lower one first",
		three + `, "gate": {}`:                                            "two numbers",
		three + `, "gate": {"low": 0, "high": 20}, "until_decided": true`: "one of them",
		two + `, "stack": 1`:                                              "stack is 1",
		two + `, "turn_ms": -1`:                                           "turn_ms",
		two + `, "seed": "\u0000"`:                                        "NUL",
	} {
		reply := s.Do(http.MethodPost, "/v1/matches", s.token, "{"+body+"}")
		if reply.Code() != "invalid_request" || !bytes.Contains(reply.Body, []byte(want)) {
			t.Errorf("%s: want %q, got %s", body, want, reply.Body)
		}
	}
	path := "/v1/matches/" + s.declare("{"+two+"}").ID
	for _, wrong := range []string{path + "/rooms/-1", path + "/rooms/20", "/v1/matches/%00/rooms/0"} {
		if code := s.Do(http.MethodPut, wrong, s.token, nil).Code(); code != "not_found" {
			t.Errorf("%s gave %q", wrong, code)
		}
	}
}
