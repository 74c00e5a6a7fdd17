package pages_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"
)

// findScript gives the first visible element that matches.
const findScript = `[...document.querySelectorAll(%[1]s)].find((e) => e.checkVisibility())`

// aimScript gives the middle of that element, or null. A page that is still drawing may move or replace it
// before the mouse arrives, so until it has been clicked, the mouse has no effect on anything else.
const aimScript = `(() => {
	window.aim?.abort();
	window.aim = new AbortController();
	const check = (event) => {
		if (!event.isTrusted) return;
		if (!event.target.closest(%[1]s)) {
			event.preventDefault();
			event.stopImmediatePropagation();
		} else if (event.type === "click") {
			aim.abort();
		}
	};
	for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, check, {capture: true, signal: aim.signal});
	const control = ` + findScript + `;
	control?.scrollIntoViewIfNeeded();
	const box = control?.getClientRects()[0];
	return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
})()`

// click clicks an element once.
func (b *browser) click(selector string) {
	b.t.Helper()
	b.aimAndClick(selector, 1)
}

// doubleClick clicks twice on one spot, as a mouse does. It runs anything in between, such as a wait for
// the first click's effect, so the second click may land on whatever has taken the control's place.
func (b *browser) doubleClick(selector string, between ...func()) {
	b.t.Helper()
	if len(between) == 0 {
		b.aimAndClick(selector, 2)
		return
	}
	at := b.aimAndClick(selector, 1)
	for _, step := range between {
		step()
	}
	b.do("click again on "+selector, chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
}

// aimAndClick waits until an element is enabled, clicks it so many times in a row, and returns where. It aims again after a miss.
func (b *browser) aimAndClick(selector string, clicks int) (at []float64) {
	b.t.Helper()
	const tries = 20
	for range tries {
		b.until(findScript+`?.matches(":not(:disabled, [aria-disabled=true])")`, selector)
		if at = eval[[]float64](b, aimScript, selector); at == nil {
			continue
		}
		for n := range clicks {
			b.do("click "+selector, chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(n+1)))
		}
		if !b.missed() {
			return at
		}
	}
	b.t.Fatalf("%s cannot be clicked", selector)
	return nil
}

// missed reports whether the element that was aimed at has had no click. A page that cannot answer was left by that click.
func (b *browser) missed() bool {
	ctx, cancel := context.WithTimeout(b.ctx, testTimeout)
	defer cancel()
	missed, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](`window.aim?.signal.aborted === false`))
	return missed
}

func TestAClickFindsAControlThatMovesAndPressesNothingElse(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">
			<body onclick="document.title += event.target.id">
			<button id="other" hidden>Button</button><button id="wanted">Button</button>
			<script>wanted.scrollIntoViewIfNeeded = () => queueMicrotask(() => (other.hidden = false))</script>`)
	}))
	t.Cleanup(site.Close)
	b := newBrowser(t)
	b.open(site.URL)
	b.click("#wanted")
	if clicked := eval[string](b, `document.title`); clicked != "wanted" {
		t.Errorf("the page had clicks on %q", clicked)
	}
}
