package pages_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cardroom/observation"
)

// againOnTheNextTurn runs a script in the page, and again in the very frame that shows the next street.
const againOnTheNextTurn = `new Promise((resolve) => {
	const press = () => { %s };
	const cards = () => document.querySelectorAll(".board .card").length;
	const before = cards();
	const observer = new MutationObserver(() => {
		if (cards() === before) return;
		observer.disconnect();
		press();
		resolve(true);
	});
	observer.observe(document.querySelector(".board"), {childList: true, subtree: true});
	press();
})`

func TestAPressActsOnlyOnTheTurnThatWasSeen(t *testing.T) {
	t.Parallel()
	h := sitHeadsUp(t)
	h.doubleClick("#stay", func() { h.awaitTurn(3) })
	h.wantAttempts(1)

	const key = `controls.dispatchEvent(new KeyboardEvent("keydown", {key: "c", repeat: %t}))`
	eval[any](h.browser, fmt.Sprintf(againOnTheNextTurn, fmt.Sprintf(key, false)))
	h.awaitTurn(4)
	eval[any](h.browser, fmt.Sprintf(key, true))
	h.wantAttempts(2)

	// Some browsers count no double tap, and a screen reader sends only clicks.
	eval[any](h.browser, fmt.Sprintf(againOnTheNextTurn, `stay.click()`))
	h.awaitTurn(5)
	h.wantAttempts(3)

	// The button goes down on one turn, and comes up on another.
	at := eval[[2]float64](h.browser, `(({x, y}) => [x + 10, y + 10])(stay.getBoundingClientRect())`)
	mouse := func(kind input.DispatchMouseEventType) {
		h.do("use the mouse", chromedp.MouseEvent(kind, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	mouse("mousePressed")
	var view observation.Room
	h.node.JSON(http.MethodGet, h.api, "", nil, &view)
	fold := object{"action": object{"type": "fold"}, "expected_version": view.Version, "idempotency_key": "elsewhere"}
	h.node.JSON(http.MethodPost, h.api+"/actions?agent=ada", h.token, fold, nil)
	h.awaitTurn(0)
	mouse("mouseReleased")
	h.click("#fold")
	h.see("#hand", "Hand 3")
	h.see(".felt .message", "Last hand: you folded and lost 100")
	h.wantAttempts(5)
}

func TestThePageFindsOutWhatBecameOfAnAction(t *testing.T) {
	t.Parallel()
	h := sitHeadsUp(t)
	const noError = `document.querySelector("#seat-alert").textContent === ""`
	h.enter("#amount", "7"+kb.Enter)
	h.see("#seat-alert", "The amount must be from 200 to 10,000.")

	h.front.socket("play").losesReplies.Store(true)
	h.click("#stay")
	h.awaitTurn(3)
	h.until(noError)
	h.wantAttempts(1)

	h.front.socket("play").losesRequests.Store(true)
	h.click("#stay")
	h.awaitTurn(4)
	h.until(noError)
	h.wantAttempts(2)

	h.front.socket("play").losesRequests.Store(true)
	h.click("#leave")
	h.see("#log", "ada leaves")
	h.see("#standing", "Take a seat")
	h.until(noError + ` && document.activeElement.id === "standing"`)
}

func TestATurnIsOfferedWhicheverSocketHasGoneQuiet(t *testing.T) {
	t.Parallel()
	h := sitHeadsUp(t)
	h.front.socket("play").losesReplies.Store(true)
	call := object{"action": object{"type": "call"}, "expected_version": 1, "idempotency_key": "elsewhere"}
	h.node.JSON(http.MethodPost, h.api+"/actions?agent=ada", h.token, call, nil)
	h.awaitTurn(3)

	h.front.refuses.Store("watch")
	h.front.socket("watch").losesReplies.Store(true)
	h.click("#stay")
	h.awaitTurn(4)
}

func TestATournamentsChipsStayRightWhileTheStreamIsBehindTheSeat(t *testing.T) {
	t.Parallel()
	h := sitAt(t, object{"house": []string{"caller"}, "stacks": "tournament", "turn_ms": 600_000})
	h.click("#fold")
	h.see("#places", "9,950")
	h.awaitTurn(0)
	h.front.refuses.Store("watch")
	h.front.socket("watch").losesReplies.Store(true)
	h.click("#stay")
	h.awaitTurn(3)
	if places := eval[string](h.browser, `places.textContent`); !strings.Contains(places, "9,950") {
		t.Errorf("the places are %q", places)
	}
}

func TestTheLogFollowsPlayWhenItsBoxShrinks(t *testing.T) {
	t.Parallel()
	h := sitHeadsUp(t)
	const atEnd = `log.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 2`
	eval[any](h.browser, `void (log.style.maxHeight = "60px")`)
	h.until(atEnd)
	h.click("#stay")
	h.awaitTurn(3)
	h.until(atEnd)

	eval[any](h.browser, `void (log.scrollTop = 0)`)
	h.click("#stay")
	h.awaitTurn(4)
	h.until(`log.scrollTop === 0`)
}

func TestNothingOnThePageUsesUpATurn(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	code := node.Room(token, object{"house": slices.Repeat([]string{"caller"}, 5), "turn_ms": 600_000})
	b.open(node.URL + "/rooms/" + code)
	b.click("#pause")
	b.sit("ada")
	b.awaitTurn(0)

	// With its timers stopped, the page can show the next turn only if it waits for none.
	eval[any](b, `window.setTimeout = () => -1, true`)
	b.click("#fold")
	b.see("#log", "Hand 2")
	b.see(".place.acting", "ada")
	b.see(".felt .message", "Last hand: you folded")
	b.fits("table-recap")

	// A hidden tab is not drawn, and says in its title that it is wanted.
	b.do("reload", chromedp.Reload())
	b.awaitTurn(0)
	eval[any](b, `window.requestAnimationFrame = () => -1, document.title = "", fold.click()`)
	b.until(`document.title.startsWith("Your turn")`)

	b.do("reload", chromedp.Reload())
	b.awaitTurn(0)
	b.see("#log a", "Replay")
	leaving := eval[[]string](b, `{
		addEventListener("click", (event) => event.preventDefault());
		window.open = (url, target) => (window.opened = url + " " + target);
		const links = [...document.querySelectorAll("a:not([download], [href^='#'])")];
		links.forEach((link) => link.click());
		links.filter((link) => link.target !== "_blank").map((link) => link.href);
	}`)
	if len(leaving) > 0 {
		t.Errorf("these links would leave the seat: %q", leaving)
	}
	eval[any](b, `{
		const form = document.querySelector("#find-hand");
		form.hand.value = "1";
		form.requestSubmit();
	}`)
	b.until(`window.opened === %s`, "/rooms/"+code+"/hands/1 _blank")

	b.do("reload", chromedp.Reload())
	b.awaitTurn(0)
	replay := b.followToNewTab(`#log a[href$="/hands/2"]`)
	replay.see("#position", "1 of ")
	replay.see(".turn-notice", "It is your turn in another tab.Close this tab")
	eval[any](b, `leave.click()`)
	replay.until(`!document.querySelector(".turn-notice")`)
}

func TestAPlayerWhoHasScrolledAwayIsCalledBack(t *testing.T) {
	t.Parallel()
	h := sitHeadsUp(t)
	for _, size := range [][2]int64{{375, 553}, {1280, 500}} {
		h.do("size the window", chromedp.EmulateViewport(size[0], size[1]))
		eval[any](h.browser, `scrollTo(0, document.body.scrollHeight)`)
		h.see("#reminder", "It is your turn")
		eval[any](h.browser, `document.querySelector("#to-table").click()`)
		h.until(`reminder.hidden && document.activeElement === controls && controls.getBoundingClientRect().bottom <= innerHeight`)
	}
}

// followToNewTab clicks a link, and returns the tab that it opens.
func (b *browser) followToNewTab(selector string) *browser {
	b.t.Helper()
	opened := chromedp.WaitNewTarget(b.ctx, func(*target.Info) bool { return true })
	b.click(selector)
	select {
	case id := <-opened:
		return b.newTab(chromedp.WithTargetID(id))
	case <-time.After(testTimeout):
		b.t.Fatalf("%s opened no tab", selector)
		return nil
	}
}
