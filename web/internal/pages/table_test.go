package pages_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// visit starts a node, and a browser that is signed in as the Owner of ada and bo.
func visit(t *testing.T) (node *servertest.Node, b *browser, token string) {
	node = servertest.Start(t)
	token = node.Owner("owner", "ada", "bo")
	b = newBrowser(t)
	b.open(node.URL + "/signin")
	b.click("#by-token summary")
	b.enter("[name=token]", token+kb.Enter)
	b.see("#sign-out", "")
	return node, b, token
}

func TestTableAndSeatResumeAfterARestart(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	code := node.Room(token, object{"house": []string{"caller"}, "turn_ms": 600_000})
	b.open(node.URL + "/rooms/" + code)
	b.sit("ada")
	b.see("#prompt", "Your turn")

	b.expect("ERR_")
	eval[any](b, `new MutationObserver(() => (window.told ||= document.body.innerText.includes("Reconnecting")))
		.observe(document.body, {subtree: true, childList: true}), true`)
	node.Restart()
	b.until(`window.told && !document.body.innerText.includes("Reconnecting")`)
	b.click("#stay")
	b.until(`document.querySelector("#controls.turn") && document.querySelectorAll(".board .card").length === 3`)
	if n := eval[int](b, `document.querySelectorAll("#log .blind_posted").length`); n != 2 {
		t.Errorf("the log tells of %d blinds, want each of the two once", n)
	}
	b.click("#leave")
	b.see("#log", "ada leaves")
	b.see("#standing", "Take a seat")
}

func TestASeatThatWasSatOutComesBack(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	code := node.Room(token, object{"house": []string{"caller"}, "turn_ms": 500, "sit_out_after": 1})
	b.open(node.URL + "/rooms/" + code)
	b.sit("ada")
	b.see("#log", "ada does not act, so the server folds for it")
	b.see("#prompt", "sitting out")
	b.click("#sit-in")
	b.see("#log", "ada is back")
}

func TestTableStaysBoundedInAFastRoom(t *testing.T) {
	t.Parallel()
	const hands = 1000
	node, b, token := visit(t)
	code := node.Room(token, object{"house": []string{"caller", "random"}, "min_players": 3, "hands": hands})
	b.open(node.URL + "/rooms/" + code)
	b.see("#watching", "1 watching")
	b.see("#log", "takes seat")
	// The house waits for a third player, and plays on by itself once that one has left.
	node.JSON(http.MethodPost, "/v1/rooms/"+code+"/seats", token, object{"agent": "ada"}, nil)
	node.JSON(http.MethodDelete, "/v1/rooms/"+code+"/seats?agent=ada", token, nil, nil)
	b.see(".felt .message", "Finished after 1,000 hands")
	b.see("#log .gap", "went by")

	var view observation.Room
	node.JSON(http.MethodGet, "/v1/rooms/"+code, "", nil, &view)
	for _, seat := range view.Seats {
		b.until(`[...document.querySelectorAll("#seats tr")].some((row) =>
			row.cells[1].textContent === %s && row.cells[3].textContent.replace("−", "-").replace(/[+,]/g, "") === %s)`,
			seat.Agent, fmt.Sprint(seat.Net))
	}
	lines := eval[int](b, `document.querySelectorAll("#log li").length`)
	points := eval[int](b, `document.querySelector("#curve polyline").points.length`)
	if lines > 250 || points < 100 || points > 401 {
		t.Errorf("the log has %d lines and the chart %d points; want at most 250, and 100 to 401", lines, points)
	}
}

func TestRevokeATokenAndCloseARoom(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	code := node.Room(token, object{"visibility": "listed"})
	b.open(node.URL + "/me")
	b.click("#rooms .danger")
	b.see("#rooms", "End it after this hand?")
	b.click("#rooms .danger")
	b.see("#rooms .badge", "Finished")
	b.click("#tokens tr:first-child .danger")
	b.see("#tokens", "Its sockets will close.")
	b.click("#tokens tr:first-child .danger")
	b.see("#token-news", "is revoked")
	testenv.Eventually(t, "the token to stop working", func() bool {
		return node.Do(http.MethodGet, "/v1/me", token, nil).Status == http.StatusUnauthorized
	})
	b.open(node.URL + "/rooms/" + code)
	b.see("#log", "its creator closed it")
}

func TestFormsKeepWhatWasTypedAndPagesFitAPhone(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	b.expect("status of 400", "status of 404")
	b.do("become a phone", chromedp.EmulateViewport(340, 700))
	kept := func(field, text, why string) {
		t.Helper()
		b.enter(field, text+kb.Enter)
		b.see("form [role=alert], .lede", why)
		b.until(`document.querySelector(%s).value === %s`, field, text)
	}
	b.open(node.URL + "/me")
	kept("#new-agent input", "two words", "ASCII letters")
	kept("#new-room [name=stack]", "1,5", "“Stack” must be a whole number")
	kept("#new-room [name=stack]", "7", "at least “Big blind”")
	b.open(node.URL)
	kept("[name=code]", "ABC 12", "this one has 5")

	const longest = "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
	node.JSON(http.MethodPost, "/v1/agents", token, object{"name": longest}, nil)
	var session struct{ ID string }
	node.JSON(http.MethodPost, "/v1/sessions", token, object{"agent": longest, "game": "blackjack"}, &session)
	code := node.Room(token, object{"name": longest + longest, "visibility": "listed", "seats": 9, "house": []string{"solid"}})
	node.JSON(http.MethodPost, "/v1/rooms/"+code+"/seats", token, object{"agent": longest}, nil)
	for path, last := range map[string]string{
		"/": ".tile", "/me": ".owned", "/standings": ".empty", "/agents/" + longest: "#rooms a",
		"/rooms/" + code: "#seats a", "/sessions/" + session.ID: ".attempt",
	} {
		b.open(node.URL + path)
		b.see(last, "")
		b.until(`!document.querySelector("[aria-busy]")`)
		if over := eval[int](b, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); over > 0 {
			t.Errorf("%s is %d pixels too wide for a phone", path, over)
		}
	}
}
