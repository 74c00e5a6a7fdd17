package pages_test

import (
	"context"
	"net/http"
	"regexp"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cardroom/internal/contract/wire"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

// sit takes a seat through the form of the table that is open.
func (b *browser) sit(agent string) {
	b.t.Helper()
	b.see("#sit-seat", "Any")
	b.enter("#sit-agent", agent+kb.Enter)
}

// awaitTurn waits until the page offers a turn with so many cards on the board.
func (b *browser) awaitTurn(board int) {
	b.t.Helper()
	b.until(`document.querySelector("#controls.turn") && document.querySelectorAll(".board .card").length === %s`, board)
}

// newTab opens or finds another tab, which shares the browser's cookies.
func (b *browser) newTab(which chromedp.ContextOption) *browser {
	ctx, quit := chromedp.NewContext(b.ctx, which)
	b.t.Cleanup(quit)
	if err := chromedp.Do(ctx); err != nil {
		b.t.Fatal(err)
	}
	return &browser{t: b.t, ctx: ctx}
}

// headsUp is a table at which the browser plays ada, on the button, against a house player that only calls.
type headsUp struct {
	*browser
	node  *servertest.Node
	front *unreliable
	token string
	page  string // the table's address, by way of front
	api   string // the Room's path
}

func sitHeadsUp(t *testing.T) *headsUp {
	return sitAt(t, object{"house": []string{"caller"}, "turn_ms": 600_000})
}

func sitAt(t *testing.T, settings object) *headsUp {
	node, b, token := visit(t)
	code := node.Room(token, settings)
	h := &headsUp{browser: b, node: node, front: newUnreliable(t, node.URL), token: token, api: "/v1/rooms/" + code}
	h.page = h.front.URL + "/rooms/" + code
	b.open(h.page)
	b.sit("ada")
	b.awaitTurn(0)
	return h
}

// wantAttempts checks how many Attempts ada has made, and that each was accepted.
func (h *headsUp) wantAttempts(n int) {
	h.t.Helper()
	var audit struct{ Items []observation.AuditItem }
	h.node.JSON(http.MethodGet, h.api+"/audit?agent=ada", h.token, nil, &audit)
	if len(audit.Items) != n {
		h.t.Fatalf("ada has made %d Attempts, want %d", len(audit.Items), n)
	}
	for _, item := range audit.Items {
		if item.Attempt.Status != "accepted" {
			h.t.Errorf("an Attempt was %s", item.Attempt.Status)
		}
	}
}

func (h *headsUp) startProgram() *servertest.Socket {
	program := h.node.Dial(h.api+"/play?agent=ada", h.token)
	program.Turn()
	return program
}

// wantWatching waits for the offer to take over, and checks that the program still has the seat.
func (h *headsUp) wantWatching(program *servertest.Socket) {
	h.t.Helper()
	h.see("#played-seats", "Take over")
	program.Send(`{"type":"observe"}`)
	program.Turn()
}

func TestThePageDisplacesAProgramOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	h := sitHeadsUp(t)
	takeOverFrom := func(program *servertest.Socket) {
		h.click("#played-seats button")
		h.see("#played-seats", "Yes, take over")
		h.click("#played-seats .danger")
		h.awaitTurn(0)
		if code := int(program.Closed().Code); code != wire.Replaced.Code {
			t.Errorf("the program was closed with %d", code)
		}
	}

	h.do("reload", chromedp.Reload())
	h.awaitTurn(0)
	h.open(h.front.URL)
	program := h.startProgram()
	h.open(h.page)
	h.wantWatching(program)
	h.fits("table-played")
	takeOverFrom(program)

	h.open(h.front.URL)
	program = h.startProgram()
	eval[any](h.browser, `history.back()`)
	h.wantWatching(program)
	h.do("reload", chromedp.Reload())
	h.wantWatching(program)
	takeOverFrom(program)

	h.front.refuses.Store("play")
	_ = h.front.socket("play").Close()
	h.see("#prompt", "Reconnecting")
	program = h.startProgram()
	h.front.refuses.Store("")
	h.wantWatching(program)
}

func TestASecondTabWatchesAndASeatIsOfferedBack(t *testing.T) {
	t.Parallel()
	h := sitHeadsUp(t)
	// A duplicated tab starts with a copy of the first one's storage.
	second := h.newTab(chromedp.WithNewWindow(true))
	second.open(h.front.URL)
	eval[any](second, `void Object.assign(sessionStorage, %s)`, eval[object](h.browser, `({...sessionStorage})`))
	second.open(h.page)
	second.until(`sessionStorage.length > 0 && Object.values(sessionStorage).every((agent) => agent === "")`)
	second.see("#played-seats", "Take over")
	h.click("#stay")
	h.awaitTurn(3)

	h.open(h.front.URL)
	second.see("#idle-seats", "You have a seat as ada")
	second.fits("table-resume")
	second.click("#idle-seats button")
	second.awaitTurn(3)
}

func TestTheSeatFormSuggestsANameForSparring(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	b.expect("status of 403")
	host := node.Owner("host")
	settings := object{"house": []string{"caller"}, "turn_ms": 600_000}
	first := node.Room(host, settings)
	b.open(node.URL + "/rooms/" + first)
	b.see("#sit-seat", "Any")
	b.fits("table-standing")
	b.click("#sit button")
	b.awaitTurn(0)
	name := eval[string](b, `document.querySelector("#playing-as").textContent`)
	if !regexp.MustCompile(`^sparring-\d+$`).MatchString(name) {
		t.Errorf("the form seated %q", name)
	}

	second := node.Room(host, settings)
	node.JSON(http.MethodPost, "/v1/rooms/"+second+"/seats", token, object{"agent": "bo"}, nil)
	b.open(node.URL + "/rooms/" + second)
	b.until(`document.querySelector("#sit-agent").value === %s`, name)
	b.see("#played-seats", "bo")
	b.until(`[...document.querySelectorAll("#commands option")].map((option) => option.text).join() === "ada,bo"`)
	b.see("#commands pre", "--agent=ada")
	b.click("#sit button")
	b.see("#sit [role=alert]", "This Room allows an Owner 1 seat, so play here as bo.")
	b.enter("#sit-agent", "b")
	b.until(`document.querySelector("#sit [role=alert]").textContent === ""`)
}

func TestAMatchsTableOffersNoSeat(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	m := declareMatch(t, node, token, `{"entrants": [{"name": "ada"}, {"house": "caller"}], "hands": 2}`)
	m.sit(0).Next()
	b.open(node.URL + "/rooms/" + m.room(0).Code)
	b.see("#seats", "ada")
	if eval[bool](b, `["#own-seat", "#program"].some((part) => document.querySelector(part).checkVisibility())`) {
		t.Error("the page offers a seat in a match's Room")
	}
}

func TestABrowserThatBlocksCookiesCanWatch(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	code := node.Room(node.Token, object{"house": []string{"caller"}})
	b := newBrowser(t)
	const block = `Object.defineProperty(window, "sessionStorage", {get() { throw new DOMException("Denied", "SecurityError"); }})`
	b.do("block the storage", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: block})
		return err
	}))
	b.open(node.URL + "/rooms/" + code)
	b.see("#log", "takes seat")
}
