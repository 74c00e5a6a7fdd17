package pages_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/jackc/pgx/v5"

	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/session"
)

// longAgentName is as long as a name may be, in the widest letter.
var longAgentName = strings.Repeat("w", 40)

// sessionPlayer plays one Session through the API.
type sessionPlayer struct {
	node        *servertest.Node
	token, page string
	keys        int
}

func startSession(node *servertest.Node, token string, request object) *sessionPlayer {
	var made struct{ ID string }
	request["agent"] = longAgentName
	node.JSON(http.MethodPost, "/v1/sessions", token, request, &made)
	return &sessionPlayer{node: node, token: token, page: "/sessions/" + made.ID}
}

// againstCaller asks for Hold'em in which the Agent has a turn in every hand, so that each fold makes one version.
func againstCaller(bigBlind int) object {
	return object{"game": "holdem", "config": object{"house": []string{"caller"}, "rounds": 1000, "big_blind": bigBlind}}
}

func (p *sessionPlayer) send(times int, action string) {
	var seen struct{ Version int64 }
	p.node.JSON(http.MethodGet, "/v1"+p.page+"/observation", p.token, nil, &seen)
	for range times {
		p.keys++
		reply := p.node.Do(http.MethodPost, "/v1"+p.page+"/actions", p.token, servertest.Act(action, seen.Version, fmt.Sprint(p.keys)))
		if reply.Status == http.StatusOK {
			seen.Version++
		}
	}
}

func (p *sessionPlayer) fold(times int)  { p.send(times, `{"type":"fold"}`) }
func (p *sessionPlayer) flood(times int) { p.send(times, `{"type":"raise","to":1}`) }

func (p *sessionPlayer) abandon() *sessionPlayer {
	p.node.JSON(http.MethodDelete, "/v1"+p.page, p.token, nil, nil)
	return p
}

// isAtRow waits until a row has the focus, and is in the window.
func (b *browser) isAtRow(id string) {
	b.t.Helper()
	b.until(`document.activeElement.id === %s && document.activeElement.getBoundingClientRect().top >= 0 &&
		document.activeElement.getBoundingClientRect().top < innerHeight`, id)
}

func TestAFloodHasOneCountInTheAuditAndTheReport(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t, func(c *server.Config) { c.Limits.Rejections = 1 })
	p := startSession(node, node.Owner("olive", longAgentName), againstCaller(100))
	p.fold(1)
	p.flood(400)
	p.fold(1)
	p.abandon()

	b := newBrowser(t)
	b.open(node.URL + p.page)
	b.see("#balance .figures", "Accepted2Rejected400Retries0")
	b.see("#chain .rejected", "A flood of")
	b.see("#chain .rejected", "The Agent was told to wait")
	b.until(`!/\d{3} ms/.test(document.body.innerText)`)
	b.fits("audit")

	b.click(`header a[href$="/report"]`)
	b.until(`document.querySelector('[aria-label="Counts"] tbody tr').cells[3].textContent === "400"`)
	b.until(`!document.body.innerText.includes("forfeited")`)
}

func TestAnAbandonedSessionSaysWhatHappened(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	p := startSession(node, node.Owner("olive", longAgentName), againstCaller(100))
	p.fold(2)
	p.abandon()

	b := newBrowser(t)
	b.open(node.URL + p.page)
	b.see("#chain .unasked", "The server plays for it: ")
	b.see("#chain .unasked", "because its Owner abandoned it")
	b.until(`!document.body.innerText.includes("out of time")`)
}

func TestALinkOrANumberLeadsToItsRow(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	p := startSession(node, node.Owner("olive", longAgentName), againstCaller(100))
	p.flood(3)
	p.fold(107) // Attempt N makes version N-2.
	p.flood(1)
	p.abandon()

	b := newBrowser(t)
	b.open(node.URL + "/agents/" + longAgentName)
	b.see("#sessions", "by its Owner")
	b.click("#account summary")
	b.see("#account td", "Wager")
	b.fits("agent")
	b.click(`#account a[href$="#version-75"]`)
	b.isAtRow("attempt-77")
	b.see("#attempt-77", "Transition to version 75")
	b.see("#balance .figures", "Accepted107Rejected4")

	b.enter("#find-attempt input", "104"+kb.Enter)
	b.isAtRow("attempt-104")
	b.until(`location.hash === "#attempt-104"`)
	b.click(`.pages a[href="#attempt-100"]`)
	b.isAtRow("attempt-100")
	eval[any](b, `history.back()`)
	b.isAtRow("attempt-104")
	b.enter("#find-attempt input", "1,000"+kb.Enter)
	b.see("#missing", "There is no Attempt 1,000. They run from 1 to 111.")
	b.fits("audit-last-page")
	b.enter("#find-attempt input", "last"+kb.Enter)
	b.see("#find-attempt .note", "“Attempt” must be a whole number")

	b.click("#only-refused")
	b.until(`[...document.querySelectorAll("#chain .attempt")].map((row) => row.id).join() === "attempt-1,attempt-2,attempt-3,attempt-111"`)
	b.until(`document.activeElement.id === "only-refused"`)

	for _, id := range []string{"version-1", "version-109", "attempt-50", "attempt-51"} {
		eval[any](b, `location.hash = %s`, id)
		b.isAtRow(id)
	}
	eval[any](b, `location.hash = "version-110"`)
	b.see("#missing", "There is no version 110. The latest is 109.")
}

func TestTheAuditOffersOnlyACheckThatWorks(t *testing.T) {
	t.Parallel()
	node, owner, token := visit(t)
	node.Agents(token, longAgentName)
	stranger := newBrowser(t)
	start := func(request object) *sessionPlayer { return startSession(node, token, request) }
	const (
		anybody   = "Anybody's copy verifies"
		yours     = "Only your copy verifies"
		itsOwners = "Only its Owner's copy verifies"
		nobody    = "No copy verifies until"
	)
	for _, c := range []struct {
		session             *sessionPlayer
		toOwner, toStranger string
	}{
		{start(object{"game": "blackjack", "mode": "deterministic", "seed": "s"}).abandon(), yours, itsOwners},
		{start(object{"game": "holdem", "mode": "deterministic", "seed": "s", "publish": true}).abandon(), yours, itsOwners},
		{start(object{"game": "holdem", "mode": "deterministic", "seed": "s"}), nobody, nobody},
		{start(object{"game": "blackjack"}).abandon(), anybody, anybody},
		{start(object{"game": "holdem", "publish": true}).abandon(), anybody, anybody},
		{start(object{"game": "holdem"}).abandon(), yours, itsOwners},
	} {
		for b, want := range map[*browser]string{owner: c.toOwner, stranger: c.toStranger} {
			b.open(node.URL + c.session.page)
			b.see("#verify", want)
			offered := eval[bool](b, `document.body.innerText.includes("cardroom verify " + evidence.download)`)
			verdict, err := session.VerifyEvidence(strings.NewReader(eval[string](b, `fetch(evidence.href).then((reply) => reply.text())`)))
			if offered != verdict.OK {
				t.Errorf("where it says %q, the command is offered: %t; but it gives %v, %v", want, offered, verdict, err)
			}
		}
	}
	owner.doubleClick("#disclosure button")
	owner.see("#verify", anybody)
	owner.until(`document.activeElement.textContent === "Withdraw"`)
	owner.fits("audit-own")
}

func TestAnAgentIsRankedAndReportedOnlyByWhatItFinished(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("olive", longAgentName)
	long := startSession(node, token, againstCaller(100))
	b := newBrowser(t)
	b.open(node.URL + "/standings")
	b.see("#ranks", "Nobody is ranked yet")

	long.fold(60)
	startSession(node, token, againstCaller(1000)).fold(2)
	b.open(node.URL + "/standings")
	b.see("#ranks tr", "62−5,550")
	b.fits("standings")

	b.open(node.URL + "/agents/" + longAgentName + "/report")
	b.see(".columns .panel", "Hold'em, simulation, big blind 100")
	b.see(".columns .panel", "−75.0 bb per 100 hands")
	b.see(".columns .panel", "big blind 1,000")
	b.see(".columns .panel", "−52.5 bb per 100 hands over 2")
	b.until(`document.querySelector(".checks .badge.good") && !document.querySelector(".checks .badge.bad")`)
	b.fits("agent-report")

	b.open(node.URL + "/docs")
	b.see("#first-hand", "curl")
	b.fits("docs")
}

func TestTheAuditSaysWhyAnIdleSessionEnded(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t, func(c *server.Config) { c.SessionIdle = 50 * time.Millisecond })
	token := node.Owner("olive", longAgentName)
	b := newBrowser(t)
	for want, p := range map[string]*sessionPlayer{
		"played out the open round": startSession(node, token, againstCaller(100)),
		"No round was under way":    startSession(node, token, object{"game": "blackjack"}),
	} {
		testenv.Eventually(t, "the Session to be abandoned", func() bool {
			return strings.Contains(string(node.Do(http.MethodGet, "/v1"+p.page, "", nil).Body), `"status":"abandoned"`)
		})
		b.open(node.URL + p.page)
		b.see("#version-2", want)
		b.see("#version-2", "because it was left idle")
	}
}

// occupyReports starts a Report of the Owner's, and keeps it waiting for a table that strangers' Reports do not read.
func occupyReports(t *testing.T, node *servertest.Node, token string) (release func()) {
	conn, err := pgx.Connect(t.Context(), node.Config.Store.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	var occupying sync.WaitGroup
	release = func() {
		_ = conn.Close(context.Background())
		occupying.Wait()
	}
	t.Cleanup(release)
	if _, err := conn.Exec(t.Context(), `BEGIN; LOCK TABLE stray_attempts`); err != nil {
		t.Fatal(err)
	}
	occupying.Go(func() { node.Do(http.MethodGet, "/v1/agents/ada/report", token, nil) })
	testenv.Eventually(t, "the Report to begin", func() (waits bool) {
		const query = `SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))`
		return conn.QueryRow(t.Context(), query).Scan(&waits) == nil && waits
	})
	return release
}

func TestABusyReportTriesAgainByItself(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t, func(c *server.Config) {
		c.Limits.Reports = 1
		c.Timing.PostgresTimeout = time.Minute
	})
	b := newBrowser(t)
	b.expect("429")
	release := occupyReports(t, node, node.Owner("olive", "ada"))
	for _, path := range []string{"/v1/agents/ada/report?format=csv", "/agents/ada/report"} {
		b.open(node.URL + path)
		b.see("h1", "One moment")
	}
	release()
	b.see("h1", "Sessions of ada")
}
