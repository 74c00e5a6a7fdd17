package pages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"cardroom/internal/matchapi"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

// longestAgent has no place at which a line could break.
var longestAgent = strings.Repeat("W", 32)

// withQuickLeagues opens tables at once, and does not end one because the machine has stalled.
func withQuickLeagues(c *server.Config) {
	c.Timing.Heartbeat = 100 * time.Millisecond
	c.Timing.Lease = 15 * time.Second
}

func newLeague(node *servertest.Node, host string, settings object) string {
	var created matchapi.League
	node.JSON(http.MethodPost, "/v1/leagues", host, settings, &created)
	return created.Code
}

// signInWith fills in the page of signing in, at which the browser must be arriving.
func (b *browser) signInWith(token string) {
	b.t.Helper()
	b.click("#by-token summary")
	b.enter("[name=token]", token+kb.Enter)
	b.see("#sign-out", "")
}

func (b *browser) texts(selector string) []string {
	b.t.Helper()
	return eval[[]string](b, `[...document.querySelectorAll(%s)].map((e) => e.textContent)`, selector)
}

// confirm presses a button that asks once more, and says yes.
func (b *browser) confirm(within string) {
	b.t.Helper()
	b.click(within + " .twice button")
	b.doubleClick(within + " .twice .danger")
}

func TestAGuestGoesFromAnInvitationToALeaguesStandings(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t, withQuickLeagues)
	hostToken := node.Owner("host")
	host := newBrowser(t)
	host.open(node.URL + "/leagues")
	host.click("main .empty a")
	host.signInWith(hostToken)
	host.see("#own-leagues", "No league yet")
	host.click("#host-league summary")
	host.enter("#new-league [name=name]", "Autumn <b>league</b>")
	host.click("#new-league [value=solid]")
	host.click("#new-league [value=random]")
	host.choose("#new-league [name=invitation_only]", "true")
	host.enter("#new-league [name=hands]", "100")
	host.doubleClick("#new-league .primary")
	host.see("h1", "Autumn <b>league</b>")
	page := eval[string](host, `location.href`)
	host.enter("#inviting textarea", "Lovelace, Ada\n"+strings.Repeat("M", 40))
	host.doubleClick("#inviting .primary")
	host.see("#inviting li:first-child", "Lovelace, Ada")
	link := eval[string](host, `document.querySelector("#inviting li [title]").title`)

	guest := newBrowser(t)
	guest.open(page)
	guest.see("#own-entry", "by invitation")
	guest.open(link)
	guest.click("main a.button")
	guest.signInWith(node.Owner("guest"))
	guest.click("main button")
	guest.see("h1", "You have accepted")
	guest.fits("invitation-accepted")
	guest.click("main a.button")
	guest.enter("#own-entry input", "ada"+kb.Enter)
	guest.see("#own-entry pre", "--agent=ada")
	guest.until(`!document.querySelector("#host").checkVisibility()`)
	guest.fits("league-joining")
	pasted := guest.texts("#own-entry pre")
	shell := bareMachine(t)
	allowLogin(guest, shell(pasted[0]))
	var said strings.Builder
	play := shell(pasted[1])
	play.Stderr = &said
	if err := play.Start(); err != nil {
		t.Fatal(err)
	}

	guest.open(page)
	guest.see("#hands", "300 hands")
	guest.see("#own-entry", "ada is here")
	guest.until(`[...document.querySelectorAll(".ratings tbody tr")].some((row) =>
		/^[123]adaYoursHere/.test(row.textContent) && row.querySelector("svg .span"))`)
	guest.click("#past summary")
	guest.choose("#past-of", "ada")
	guest.until(`document.querySelectorAll("#past-tables li").length === 2`)
	guest.fits("league-entered")
	guest.click("#past-tables a")
	guest.click("#room-links a[href^='/leagues/']")
	guest.see("h1", "Autumn")

	host.see("#inviting li:first-child", "Accepted")
	host.see("#removing", "ada")
	host.fits("league-hosting")
	host.confirm("#removing li:nth-child(2)")
	host.until(`document.querySelectorAll(".ratings tbody tr").length === 2 && document.activeElement.closest("#removing")`)
	host.confirm("#ending")
	guest.see("#end", "These results are final")
	guest.until(`!document.querySelector("#entry").checkVisibility()`)
	if err := play.Wait(); err != nil || !strings.Contains(said.String(), "the league has closed; ada has played 100 hands") {
		t.Errorf("%s ended with %v:\n%s", pasted[1], err, &said)
	}
	host.open(node.URL + "/leagues")
	host.see("#own-leagues", "Closed")
	if rows := host.texts("#own-leagues tbody tr"); len(rows) != 1 {
		t.Errorf("the host has the leagues %q, want one", rows)
	}
	guest.open(node.URL + "/leagues")
	guest.see("#own-leagues", "ada has entered")
}

func TestALeaguesPageNoticesAnInvitationThatIsAcceptedElsewhere(t *testing.T) {
	t.Parallel()
	node, b, guest := visit(t)
	host := node.Owner("host")
	code := newLeague(node, host, object{"invite": []string{"Ann"}})
	b.open(node.URL + "/leagues/" + code)
	b.see("#own-entry", "Ask its host for a link")

	var invitations struct{ Items []observation.Invitation }
	node.JSON(http.MethodGet, "/v1/leagues/"+code+"/invitations", host, nil, &invitations)
	node.JSON(http.MethodPost, "/v1/invitations/accept", guest, object{"link": invitations.Items[0].Link}, nil)
	b.see("#own-entry pre", "--agent=ada")
}

func TestALeaguesPageSaysWhoIsHereAndLeadsToTheirTables(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t, withQuickLeagues)
	code := newLeague(node, node.Owner("host"), object{"visibility": "listed", "name": strings.Repeat("N", 80), "turn_ms": 600_000})
	b := newBrowser(t)
	b.open(node.URL + "/leagues")
	b.see("#listed-leagues", "NNN")
	b.fits("leagues-stranger")
	b.click("#listed-leagues a")
	b.see("#standings", "Nobody has entered yet")
	b.see("#own-entry", "Sign in")

	for _, agent := range []string{"ada", longestAgent, "cy"} {
		token := node.Owner("owner of "+agent, agent)
		node.JSON(http.MethodPost, "/v1/leagues/"+code+"/entries", token, object{"agent": agent, "tables": 1}, nil)
		if agent != "cy" {
			node.DialShared("agent="+agent, token)
		}
	}
	b.see("#entrants", "3 Agents, 2 here")
	b.see(".ratings tr", "cyAwayUnrated: it has 0 of the 100 hands that it needs with ada")
	b.see("#live-tables a", "ada v "+longestAgent)
	b.fits("league-unrated")
	b.click("#live-tables a")
	b.see("#stage", longestAgent)
	b.see("#room-links a[href='/leagues/"+code+"']", "")
}

func TestStandingsShareOneScaleAndPairsShowBothSides(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	b := newBrowser(t)
	host := node.Owner("host")
	code := newLeague(node, host, object{})
	node.JSON(http.MethodDelete, "/v1/leagues/"+code, host, nil, nil) // Its page then stops drawing.
	b.open(node.URL + "/leagues/" + code)
	b.see("#standings", "Nobody entered")

	// Each entrant is 100 below the one before, give or take 80, so only neighbours overlap.
	const entrants = 12
	var ratings, pairs []object
	for i := range entrants {
		mean := 550 - 100*i
		name := fmt.Sprint("agent-", i)
		ratings = append(ratings, object{
			"name": name, "place": i + 1, "bb_per_100": mean, "low": mean - 80, "high": mean + 80,
			"hands_played": 11_000, "forfeits": i % 5 / 4, "legal_action_rate": 1,
		})
		for j := i + 1; j < entrants; j++ {
			gap := 100 * (j - i)
			verdict := map[bool]string{true: "ahead", false: "not_yet_known"}[gap > 150]
			pairs = append(pairs, object{
				"a": name, "b": fmt.Sprint("agent-", j), "bb_per_100": gap, "low": gap - 150, "high": gap + 150, "hands": 1000, "verdict": verdict,
			})
		}
	}
	eval[any](b, `(async (standings) => {
		const {ratingsTable} = await import("/static/pages/ratings.js");
		const {pairsTable} = await import("/static/pages/pairs.js");
		const drawn = document.createElement("section");
		drawn.className = "panel stack";
		const showRatings = ratingsTable();
		showRatings({ratings: standings.ratings.with(0, {...standings.ratings[0], high: 650})}); // The scale then moves, and keeps its marks.
		drawn.append(showRatings(standings), pairsTable()(standings));
		document.querySelector("main").replaceChildren(drawn);
	})(%s)`, object{"ratings": ratings, "pairs": pairs})

	bars := eval[[]struct{ Left, Right float64 }](b, `[...document.querySelectorAll(".span")].map((e) => e.getBoundingClientRect().toJSON())`)
	for i := range entrants - 2 {
		if bars[i].Left >= bars[i+1].Right || bars[i].Left <= bars[i+2].Right {
			t.Errorf("bar %d should overlap the next and no other: %v", i, bars[i:i+3])
		}
	}
	zero := eval[[2]string](b, `[
		[...document.querySelectorAll(".ratings text")].find((e) => e.textContent === "0"), document.querySelector(".zero"),
	].map((e) => e.getAttribute("x") ?? e.getAttribute("x1"))`)
	if zero[0] != zero[1] {
		t.Errorf("zero's label is at %s, and its line at %s", zero[0], zero[1])
	}
	cells := b.texts(".pairs tbody tr:nth-child(3) td")[:5]
	if !slices.Equal(cells, []string{"−200± 150", "−100± 150", "", "+100± 150", "+200± 150"}) {
		t.Errorf("the third row begins %q", cells)
	}
	if sure := b.texts(".pairs tbody tr:nth-child(3) strong")[:2]; !slices.Equal(sure, []string{"−200", "+200"}) {
		t.Errorf("the third row's sure results begin %q", sure)
	}
	b.fits("standings-of-twelve")
}

func TestALeaguesPageIsFoundByItsCodeAndOnlySo(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t, func(c *server.Config) { c.Limits.UnknownCodes = 2 })
	host := node.Owner("host")
	unlisted := newLeague(node, host, object{})
	listed := newLeague(node, host, object{"visibility": "listed"})
	for code, hidden := range map[string]bool{unlisted: true, listed: false} {
		reply := node.Do(http.MethodGet, "/leagues/"+strings.ToLower(code), "", nil)
		if reply.Status != http.StatusOK || strings.Contains(reply.Header.Get("X-Robots-Tag"), "noindex") != hidden {
			t.Errorf("a league that is hidden: %v answers %d with %v", hidden, reply.Status, reply.Header)
		}
	}
	typed := url.QueryEscape(unlisted[:5] + " " + unlisted[5:])
	if to := node.Do(http.MethodGet, "/rooms?code="+typed, "", nil).Header.Get("Location"); to != "/leagues/"+unlisted {
		t.Errorf("the lobby's box leads to %q", to)
	}
	hints := map[string]string{"/leagues/0000000000": "one character may be off", "/leagues/ABC": "has 10, and this one has 3"}
	for path, hint := range hints {
		body := string(node.Do(http.MethodGet, path, "", nil).Body)
		if !strings.Contains(body, "No league has") || !strings.Contains(body, hint) {
			t.Errorf("%s does not say %q: %s", path, hint, body)
		}
	}
	if reply := node.Do(http.MethodGet, "/leagues/"+unlisted, node.Owner("guesser"), nil); reply.Status != http.StatusTooManyRequests {
		t.Errorf("after two wrong codes, a right one answers %d", reply.Status)
	}
}

func TestTheLeagueFormSpeaksInItsOwnLabels(t *testing.T) {
	t.Parallel()
	node, b, _ := visit(t)
	b.expect("400")
	b.open(node.URL + "/leagues")
	b.click("#host-league summary")
	b.click("#host-tournament summary")
	b.enter("#new-league [name=hands]", "1"+kb.Enter)
	b.see("#new-league [role=alert]", "“Hands a pair” is 1")
	b.enter("#new-league [name=hands]", "1,000")
	b.choose("#new-league [name=ends_at]", "2020-01-01T12:00")
	b.click("#new-league .primary")
	b.see("#new-league [role=alert]", "“Closes at” must be in the future")
	b.fits("leagues-forms")

	b.choose("#new-league [name=ends_at]", time.Now().AddDate(1, 0, 0).Format("2006-01-02")+"T18:30")
	b.click("#new-league .primary")
	b.see("#end", "18:30")
	b.see("#rules", "Up to 1,000 for each pair")
}
