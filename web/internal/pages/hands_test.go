package pages_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cardroom/hub/handlist"
	"cardroom/internal/matchapi"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/room/holdem"
)

// callDown plays an Agent's seat to the Room's end, checking or calling every time.
func callDown(node *servertest.Node, token, code, agent string) {
	socket := node.Dial("/v1/rooms/"+code+"/play?agent="+agent, token)
	for m, err := socket.TryNext(); err == nil; m, err = socket.TryNext() {
		if _, free := m.Choice(holdem.Check); free {
			socket.Send(servertest.Act(`{"type":"check"}`, m.Version, fmt.Sprint(m.Version)))
		} else if len(m.Legal) > 0 {
			socket.Send(servertest.Act(`{"type":"call"}`, m.Version, fmt.Sprint(m.Version)))
		}
	}
}

// seeHands waits until the page lists the same hands as the API does for a query, and returns them.
func (b *browser) seeHands(node *servertest.Node, token, path, query string) []handlist.Item {
	b.t.Helper()
	var page handlist.Page
	node.JSON(http.MethodGet, "/v1"+path+"?limit=50&"+query, token, nil, &page)
	var replays []string
	for _, hand := range page.Items {
		if hand.Room == "" {
			replays = append(replays, fmt.Sprint(path, "/", hand.Hand.Hand))
		} else {
			replays = append(replays, fmt.Sprint("/rooms/", hand.Room, "/hands/", hand.Hand.Hand))
		}
	}
	if len(replays) == 0 {
		b.t.Fatalf("%s lists no hand", query)
	}
	b.until(`[...document.querySelectorAll(".hands .replay")].map((a) => a.pathname).join() === %s`, strings.Join(replays, ","))
	return page.Items
}

func TestTheHandsOfARoomAreSortedFilteredAndReplayed(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	agent := strings.Repeat("w", 32)
	node.Agents(token, agent)
	name := strings.Repeat("W", 80)
	code := node.Room(token, `{"name":"`+name+`","house":["solid","random"],"min_players":3,"hands":55,"seed":"s"}`)
	path := "/rooms/" + code + "/hands"
	b.open(node.URL + path)
	b.see(".empty", "No hand has finished")
	callDown(node, token, code, agent)

	b.open(node.URL + path)
	latest := b.seeHands(node, token, path, "sort=latest")[0]
	if got := fmt.Sprint(b.cards(`.hands tr:first-child [data-label="Cards"]`)); got != fmt.Sprint(latest.Hole[0].Cards) {
		t.Errorf("the first row has the cards %s, want %s", got, latest.Hole[0].Cards)
	}
	b.click(`a[rel="next"]`)
	b.seeHands(node, token, path, "sort=latest&after=6")
	b.fits("hands")

	eval[any](b, `document.querySelector("[name=sort]").focus()`)
	b.press(kb.End)
	b.seeHands(node, token, path, "sort=lost")
	b.until(`location.search === "?sort=lost" && document.activeElement.name === "sort"`)
	b.click("#filters summary")
	b.expect("status of 400")
	b.enter("[name=holding]", "AKx"+kb.Enter)
	b.see(".note.bad", "“Your cards” has")
	b.enter("[name=holding]", "")
	b.enter("[name=min_pot]", "2,000"+kb.Enter)
	worst := b.seeHands(node, token, path, "sort=lost&min_pot=2000")[0]
	b.fits("hands-filtered")

	b.until(`[...document.querySelector(".hands tbody tr").cells].slice(1).every((cell) => {
		cell.scrollIntoView({block: "center"});
		const box = cell.getBoundingClientRect();
		return document.elementFromPoint(box.x + box.width / 2, box.y + 2).matches(".replay");
	})`)
	b.click(".hands .replay")
	b.see("h1", fmt.Sprint("Hand ", worst.Hand.Hand))
	eval[any](b, `history.back()`)
	b.seeHands(node, token, path, "sort=lost&min_pot=2000")
	b.see("#chosen", "Least pot: 2,000")
	eval[any](b, `document.querySelector("#filters").open = true`)
	b.click("#clear")
	b.seeHands(node, token, path, "sort=lost")
	eval[any](b, `history.back()`)
	b.seeHands(node, token, path, "sort=lost&min_pot=2000")

	file := eval[string](b, `fetch(document.querySelector("a[download]").href).then((reply) => reply.text())`)
	if hidden := strings.Count(file, "????"); hidden != 2*55 {
		t.Errorf("the download hides %d holdings at the deal, want only the house's %d", hidden, 2*55)
	}

	stranger := newBrowser(t)
	stranger.open(node.URL + path + "?showdown=false&agent=" + agent)
	stranger.seeHands(node, "", path, "sort=latest&showdown=false")
	if cards := stranger.cards(`.hands [data-label="Cards"]`); len(cards) > 0 {
		t.Errorf("a stranger sees %v", cards)
	}
}

func TestTheHandsOfAMatchLeadToTheirRooms(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	var m matchapi.Match
	node.JSON(http.MethodPost, "/v1/matches", token, `{"entrants":[{"house":"solid"},{"house":"random"}],"hands":20,"room_hands":5}`, &m)
	for number := range m.Rooms {
		testenv.Eventually(t, "the Room finishes", func() bool {
			var room matchapi.Room
			node.JSON(http.MethodPut, fmt.Sprint("/v1/matches/", m.ID, "/rooms/", number), token, nil, &room)
			return room.Finished
		})
	}
	path := "/matches/" + m.ID + "/hands"
	node.JSON(http.MethodGet, "/v1"+path, token, nil, nil) // This waits until every deal is counted.
	b.open(node.URL + path + "?to=3")
	first := b.seeHands(node, token, path, "sort=latest&to=3")[0]
	b.see("#chosen", "To deal: 3")
	b.until(`document.querySelector("[name=agent]").length === 3`)
	b.until(`[...document.querySelectorAll(".hands .replay")].map((a) => a.text).join() === "3,3,2,2,1,1"`)
	b.fits("hands-match")

	// A list that is being indexed says so, and is asked for again.
	eval[any](b, `import("/static/pages/handlist.js").then(({showHands}) => {
		const real = fetch;
		const indexing = {code: "unavailable", detail: "40 in 100 are done", retry_after_ms: 1};
		window.fetch = async () => {
			window.fetch = (...call) => new Promise((resolve) => (window.answer = () => resolve(real(...call))));
			return Response.json(indexing, {status: 503});
		};
		showHands(document.querySelector("#hands"), %s, {sort: "latest", to: 3, limit: 1});
	})`, "/v1"+path)
	b.see("#hands .note", "40 in 100 are done.")
	eval[any](b, `answer()`)
	b.until(`document.querySelectorAll(".hands .replay").length === 1 && !document.querySelector("#hands .note")`)
	b.click(".hands .replay")
	b.until(`location.pathname === %s`, "/rooms/"+first.Room+"/hands/3")
}
