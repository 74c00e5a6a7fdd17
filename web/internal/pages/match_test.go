package pages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5"

	"cardroom/internal/matchapi"
	"cardroom/internal/measure/review"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

var longEntrant = strings.Repeat("w", 40)

// playedMatch is a match that a test plays through the API, as a runner would.
type playedMatch struct {
	matchapi.Match
	t     *testing.T
	node  *servertest.Node
	token string
	path  string // of its page
}

func declareMatch(t *testing.T, node *servertest.Node, token, request string) *playedMatch {
	t.Helper()
	m := &playedMatch{t: t, node: node, token: token}
	node.JSON(http.MethodPost, "/v1/matches", token, request, &m.Match)
	m.path = "/matches/" + m.ID
	return m
}

func (m *playedMatch) read(route string, reply any) {
	m.t.Helper()
	m.node.JSON(http.MethodGet, "/v1"+m.path+route, m.token, nil, reply)
}

func (m *playedMatch) overview() (o matchapi.Overview) {
	m.t.Helper()
	m.read("/overview", &o)
	return o
}

func (m *playedMatch) room(number int64) (r matchapi.Room) {
	m.t.Helper()
	m.node.JSON(http.MethodPut, fmt.Sprint("/v1", m.path, "/rooms/", number), m.token, nil, &r)
	return r
}

// playOut lets the house play every Room, and ends the match.
func (m *playedMatch) playOut() matchapi.Overview {
	m.t.Helper()
	for number := range m.Rooms {
		testenv.Eventually(m.t, "the Room finishes", func() bool { return m.room(number).Finished })
	}
	m.node.JSON(http.MethodDelete, "/v1"+m.path, m.token, nil, nil)
	m.read("/results", nil)
	return m.overview()
}

// sit seats the first entrant in a Room.
func (m *playedMatch) sit(number int64) *servertest.Socket {
	m.t.Helper()
	r := m.room(number)
	return m.node.Dial(fmt.Sprintf("/v1/rooms/%s/play?agent=%s&seat=%d", r.Code, m.Entrants[0].Agent, r.Seats[0]), m.token)
}

// answer plays the first entrant to the end of some Rooms. The message has a place for the version.
func (m *playedMatch) answer(message string, numbers ...int64) {
	m.t.Helper()
	for _, number := range numbers {
		seat := m.sit(number)
		for next := seat.Next(); next.Status != observation.Finished; next = seat.Next() {
			if len(next.Legal) > 0 {
				seat.Send(fmt.Sprintf(message, next.Version))
			}
		}
	}
}

func (m *playedMatch) exec(sql string) {
	m.t.Helper()
	conn, err := pgx.Connect(m.t.Context(), m.node.Config.Store.DatabaseURL)
	if err != nil {
		m.t.Fatal(err)
	}
	defer conn.Close(m.t.Context())
	if _, err := conn.Exec(m.t.Context(), sql); err != nil {
		m.t.Fatal(err)
	}
}

// seeVerdict waits for the server's first sentence, with its figures as pages write them.
func (b *browser) seeVerdict(overview matchapi.Overview) {
	b.t.Helper()
	b.see(".verdict", eval[string](b, `import("/static/layout/format.js").then((m) => m.withPageFigures(%s))`, overview.Verdict[0]))
}

// seeDeal waits until the page has a deal's hands, and returns the cards in seat 0 of each.
func (b *browser) seeDeal(deal int64, hands int) []string {
	b.t.Helper()
	b.until(`document.querySelector("#deal-number").value === %s && !document.querySelector("#rotations[aria-busy]") &&
		document.querySelectorAll(".rotation").length === %s`, humanize.Comma(deal), hands)
	return b.cards(".rotation .seats li:first-child")
}

func TestAMatchsPageLeadsFromItsVerdictToItsHands(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	m := declareMatch(t, node, token, `{"entrants": [{"name": "mine", "house": "caller"}, {"house": "solid"}], "hands": 1000, "seed": "s"}`)
	overview := m.playOut()
	var found review.Review
	m.read("/review", &found)
	var starting matchapi.StartingHands
	m.read("/starting-hands", &starting)

	b.open(node.URL + "/matches")
	b.see(".matches .result", "mine: behind, at −")
	b.click(".matches h2 a")
	b.see("#curve .band", "")
	b.seeVerdict(overview)
	b.see(".leaks h3", found.Leaks[0].Spot)
	b.see(fmt.Sprintf(".examples a[href=%q]", found.Leaks[0].Hands[0].Page), "pot")
	b.see("#grids .total", "500 hands: calls 100%")
	b.see("#worst .replay", "")
	b.see(".rotation", "Replay this hand")
	b.fits("match")

	b.click(".holdings td")
	b.press(kb.ArrowDown)
	b.see(".readout", fmt.Sprintf("AKo, %d hands: calls 100%%", starting.Grids[0].Cells[13].Call))
	b.choose("#grids select", "big_blind-raise")
	b.see("#grids .columns > :first-child .holdings[aria-label='mine: Big blind, facing a raise']", "")

	b.enter("#deal-number", "7"+kb.Enter)
	if held := b.seeDeal(7, 2); held[0] != held[2] || held[1] != held[3] {
		t.Errorf("seat 0 held %v in the two rotations", held)
	}
	b.click(".rotation a")
	b.click("nav a[href*='?deal=7&']")
	b.seeDeal(7, 2)

	b.choose("#entrant", "house:solid")
	b.see("#grids .total", "raises")
	eval[any](b, `document.querySelector("#curve svg").focus()`)
	b.press(kb.End + kb.Enter)
	b.until(`location.pathname.endsWith("/hands") && location.search === "?sort=pot&agent=house%%3Asolid&from=497&to=500"`)
	b.see(".hands .replay", "500")

	b.open(node.URL + m.path + "/hands?agent=nobody")
	b.click("#hands .note a")
	b.see(".hands .replay", "500")
	node.JSON(http.MethodDelete, "/v1"+m.path+"/record", token, nil, nil)
	b.choose("[name=sort]", "pot")
	b.see("#hands .note", `You have no match "`+m.ID+`". List`)
}

func TestAMatchsPageFollowsItThroughEveryState(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	b.open(node.URL + "/matches")
	b.see(".empty", "no match yet")
	m := declareMatch(t, node, token, `{"entrants": [{"name": "`+longEntrant+`", "fingerprint": "9f2c41"}, {"house": "aggressor"}],
		"hands": 400, "room_hands": 20, "clock": "runner", "turn_ms": 100, "seed": "s"}`)
	seat := m.sit(4)
	seat.Turn()
	b.click(".matches h2 a")
	b.see(".verdict", "No deal counts yet")
	b.see("#verdict a[href='/rooms/"+m.room(4).Code+"']", "Table")

	m.answer(`{"type": "act", "action": {"type": "fold"}, "expected_version": %d, "idempotency_key": "k%[1]d"}`, 0, 1)
	b.see("#extent", "40 of 400 hands")
	b.see("#review .empty", "has played about 1,000 hands")
	b.see("#grids .total", "20 hands: folds 100%")
	b.see(".rotation", longEntrant)
	b.fits("match-running")

	// The details are next read when the match pauses, and that first try is lost.
	eval[any](b, `{
		const fetchOnce = fetch;
		window.fetch = (path, options) => {
			if (!path.includes("/review")) return fetchOnce(path, options);
			window.fetch = fetchOnce;
			window.lost = true;
			return Promise.reject(new TypeError("lost"));
		};
	}; 0`)
	b.click(".holdings td")
	m.answer(`{"type": "time_out", "expected_version": %d}`, 2, 3)
	_ = seat.CloseNow()
	m.exec(`UPDATE matches SET created_at = now() - interval '1 hour';
		UPDATE rooms SET created_at = now() - interval '1 hour', finished_at = finished_at - interval '1 hour'`)
	b.see("#state", "Paused")
	b.see(".verdict", "The verdict is withheld")
	b.until(`window.lost && !document.querySelector(".failed")`)
	b.until(`document.activeElement.matches(".holdings td")`)
	b.fits("match-paused")

	b.click("#verdict .twice button")
	b.click("#verdict .twice .danger")
	b.see("#state", "Stopped early")
	b.see("#review .empty", "played 80 hands, and a review takes about 1,000")
	testenv.Eventually(t, "the last hand runs out of time", func() bool { return m.room(4).Finished })

	m.exec("DELETE FROM rooms WHERE code = (SELECT code FROM match_rooms WHERE number = 0)")
	b.open(node.URL + m.path)
	b.see(".verdict", "pruned")
	b.click("#verdict a")
	b.click(".matches .twice button")
	b.click(".matches .twice .danger")
	b.see("#news", "Deleted: match "+m.ID)
	b.see(".empty", "no match yet")
}

func TestComparisonsAndRoundRobinsHavePagesOfTheirOwnKind(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	m := declareMatch(t, node, token, `{"compare": true, "gate": {"low": 0, "high": 20}, "hands": 320, "seed": "s", "entrants": [
		{"name": "new", "house": "solid"}, {"name": "`+longEntrant+`", "house": "caller"}, {"house": "random"}, {"house": "aggressor"}]}`)
	overview := m.playOut()
	largest := overview.Results.Comparison.Largest
	b.open(node.URL + m.path)
	b.seeVerdict(overview)
	b.see(".gate", "Gate 0,20")
	b.see("#curve .line", "difference")
	b.see("#standings", "Overall")
	b.until(`document.querySelector(".versions th:nth-child(2)").innerText === "new"`)
	b.see("#grids .columns > :last-child", longEntrant)
	b.see("#worst .replay", "")
	b.seeDeal(largest[0].Deal, 4)
	b.see(".rotation", "First difference")
	b.fits("comparison")
	for _, d := range largest[1:5] {
		b.click(fmt.Sprintf("#standings a[href$='deal=%d&against=%s']", d.Deal, url.QueryEscape(d.Opponent)))
		b.seeDeal(d.Deal, 4)
		b.see(".rotation .seats", d.Opponent)
	}

	m = declareMatch(t, node, token, `{"league": true, "hands": 240, "seed": "s",
		"entrants": [{"house": "solid"}, {"name": "`+longEntrant+`", "house": "caller"}, {"house": "random"}]}`)
	overview = m.playOut()
	b.open(node.URL + m.path + "?deal=3&against=house:random")
	b.seeVerdict(overview)
	b.see(".ratings", longEntrant)
	b.see(".pairs", "house:random")
	b.seeDeal(3, 2)
	b.see(".rotation .seats", "house:random")
	b.fits("round-robin")

	declareMatch(t, node, token, `{"entrants": [{"name": "ada"}, {"house": "solid"}, {"house": "random"}, {"house": "caller"}]}`)
	b.open(node.URL + "/matches")
	b.see(".matches li:nth-child(3)", "Gate 0,20")
	b.fits("matches")
}

func TestOnlyWhoeverMayOpenAMatchIsLedToIt(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("owner", "ada")
	m := declareMatch(t, node, token, `{"entrants": [{"house": "solid"}, {"house": "caller"}], "hands": 8, "room_hands": 2}`)
	m.playOut()
	var limited struct{ Token string }
	node.JSON(http.MethodPost, "/v1/me/tokens", token, object{"name": "limited", "agent": "ada"}, &limited)
	table := "/rooms/" + m.room(2).Code
	others := map[string]string{"a stranger": "", "another Owner": node.Owner("other"), "a limited token": limited.Token}
	for path, link := range map[string]string{table: m.path, table + "/hands/2": m.path + "?deal=4", m.path + "/report": m.path} {
		if page := node.Do(http.MethodGet, path, token, nil); !strings.Contains(string(page.Body), `href="`+link) {
			t.Errorf("%s does not link to %s", path, link)
		}
	}
	for who, other := range others {
		for _, path := range []string{table, table + "/hands/2"} {
			if page := node.Do(http.MethodGet, path, other, nil); page.Status != http.StatusOK || strings.Contains(string(page.Body), m.ID) {
				t.Errorf("%s gets %d from %s, or learns its match", who, page.Status, path)
			}
		}
		if page := node.Do(http.MethodGet, m.path, other, nil); page.Status == http.StatusOK {
			t.Errorf("%s can open the match's page", who)
		}
	}
}
