package pages_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// misfitsScript names what is outside the first screen, is too small to read, or covers another part of the felt.
const misfitsScript = `(async () => {
	scrollTo(0, 0);
	await new Promise(requestAnimationFrame);
	const boxes = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility({visibilityProperty: true}))
		.map((e) => ({e, box: e.getBoundingClientRect(), name: e.className + " " + e.id + " " + e.textContent.slice(-12)}))
		.filter(({box}) => box.width > 0);
	const parts = boxes(".felt :is(.plate, .tag, .hole .card:not(.back), .bet > span, .board, .pot, .message)");
	const outside = [...parts, ...boxes(".table :is(button, input, .note)")]
		.filter(({box}) => box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth);
	const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
		Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
	const apart = (a, b) => !a.closest(".seat") || a.closest(".seat") !== b.closest(".seat");
	const covered = parts.flatMap((a, i) => parts.slice(i + 1)
		.filter((b) => apart(a.e, b.e) && overlap(a.box, b.box)).map((b) => a.name + " meets " + b.name));
	const size = parseFloat(getComputedStyle(document.querySelector(".plate .chips")).fontSize);
	const small = size < 10 ? ["a stack is written at " + size + " px"] : [];
	return [...outside.map(({name}) => name + " is off the screen"), ...covered, ...small];
})()`

func (b *browser) wantOneScreen(name string) {
	b.t.Helper()
	if misfits := eval[[]string](b, misfitsScript); len(misfits) > 0 {
		b.t.Errorf("%s does not fit a phone: %q", name, misfits)
	}
	b.fits(name)
}

func TestTheTableAndItsControlsFitAPhoneTogether(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	b.do("become a phone", chromedp.EmulateViewport(375, 553))
	longest := strings.Repeat("W", 40)
	for _, seats := range []int{2, 6, 9} {
		house := slices.Repeat([]string{"caller"}, seats-1)
		code := node.Room(token, object{"name": longest + longest, "seats": seats, "house": house, "turn_ms": 600_000, "seed": "phone"})
		b.open(node.URL + "/rooms/" + code)
		b.click("#accept-known-seed")
		b.sit(longest)
		b.awaitTurn(0)
		b.enter("#amount", "1"+kb.Enter)
		b.see("#seat-alert", "The amount")
		b.until(`document.querySelector("#controls").getBoundingClientRect().bottom + scrollY <= innerHeight`)
		b.enter("#amount", "10,000"+kb.Enter)
		b.see(".felt .message", "Last hand")
		b.awaitTurn(0)
		b.wantOneScreen(fmt.Sprint("play-", seats))
		node.JSON(http.MethodDelete, "/v1/rooms/"+code, token, nil, nil)

		// Everybody was all in, so the last steps have the most on the felt.
		b.open(node.URL + "/rooms/" + code + "/hands/1#step-" + fmt.Sprint(seats))
		b.see("#position", fmt.Sprint(seats, " of "))
		b.wantOneScreen(fmt.Sprint("replay-bets-", seats))
		b.press(kb.End)
		b.see(".place.winner", "Wins")
		b.wantOneScreen(fmt.Sprint("replay-end-", seats))
	}
}
