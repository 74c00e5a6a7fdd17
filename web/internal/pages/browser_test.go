package pages_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"cardroom/internal/testkit/chromiumtest"
	"cardroom/internal/testkit/testenv"
)

// testTimeout is reached only by a test that fails.
const testTimeout = 90 * time.Second

// browser is a window that shares no cookie or cache with any other. Any fault in its console fails the test.
type browser struct {
	t   *testing.T
	ctx context.Context

	mu       sync.Mutex
	expected []string // parts of console errors that the test brings about on purpose
}

// One Chromium serves all the tests, because starting it costs more than most of them.
var chromium struct {
	sync.Once
	ctx  context.Context
	err  error
	stop func()
}

func TestMain(m *testing.M) {
	testenv.RaiseParallel()
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func startChromium(options []chromedp.ExecAllocatorOption) {
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, quit := chromedp.NewContext(allocator)
	chromium.ctx = ctx
	chromium.err = chromedp.Do(ctx)
	chromium.stop = func() {
		quit()
		stop()
	}
}

func newBrowser(t *testing.T) *browser {
	t.Helper()
	options := chromiumtest.Options(t)
	chromium.Do(func() { startChromium(options) })
	if chromium.err != nil {
		t.Fatalf("starting Chromium: %v", chromium.err)
	}
	ctx, quit := chromedp.NewContext(chromium.ctx, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	b := &browser{t: t, ctx: ctx}
	var reading sync.WaitGroup
	console := chromedp.Console(ctx)
	reading.Go(func() {
		for message, err := range console {
			if err == nil && isFault(message) && !b.expects(message.Text) {
				t.Errorf("console error at %s:%d: %s", message.URL, message.Line+1, message.Text)
			}
		}
	})
	t.Cleanup(func() {
		quit()
		reading.Wait()
	})
	b.do("size the window", chromedp.EmulateViewport(1100, 900))
	return b
}

func (b *browser) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testTimeout)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
}

func (b *browser) open(url string) {
	b.t.Helper()
	b.do("open "+url, chromedp.Navigate(url))
}

// fits fails the test if the page scrolls sideways, or a table splits a word, on a phone or on a desktop.
// If $SHOTS names a folder, it saves both there in light and in dark, as NAME-375-dark.png and so on.
func (b *browser) fits(name string) {
	b.t.Helper()
	before := eval[[2]int64](b, `[innerWidth, innerHeight]`)
	for _, size := range [][2]int64{{375, 553}, {1280, 900}} {
		b.do("size the window", chromedp.EmulateViewport(size[0], size[1]))
		if wide := eval[string](b, overflowScript); wide != "" {
			b.t.Errorf("%s scrolls sideways at a width of %d: %s", name, size[0], wide)
		}
		if broken := eval[[]string](b, brokenWordsScript); len(broken) > 0 {
			b.t.Errorf("%s breaks the words %q at a width of %d", name, broken, size[0])
		}
		if folder := os.Getenv("SHOTS"); folder != "" {
			b.screenshots(filepath.Join(folder, fmt.Sprintf("%s-%d", name, size[0])))
		}
	}
	b.do("size the window", chromedp.EmulateViewport(before[0], before[1]))
}

// overflowScript names some of the elements that make the page too wide. It first lets charts follow the window's size.
const overflowScript = `(async () => {
	for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
	const {scrollWidth, clientWidth} = document.documentElement;
	if (scrollWidth <= clientWidth) return "";
	const wide = [...document.querySelectorAll("body *")]
		.filter((e) => e.getBoundingClientRect().right > clientWidth && !e.parentElement.closest(".scroll"));
	return scrollWidth + " px, with " + wide.slice(0, 5).map((e) => e.cloneNode().outerHTML).join(" ");
})()`

// brokenWordsScript lists the ordinary words that a table's cell splits over two lines. Names and code may be split.
const brokenWordsScript = `[...document.querySelectorAll(":is(td, th), :is(td, th) :not(bdi, code, a)")]
	.flatMap((e) => [...e.childNodes].filter((node) => node instanceof Text))
	.flatMap((text) => [...text.data.matchAll(/(?<!\S)[A-Za-z][a-z]{1,9}(?!\S)/g)].filter((word) => {
		const range = new Range();
		range.setStart(text, word.index);
		range.setEnd(text, word.index + word[0].length);
		return new Set([...range.getClientRects()].filter((box) => box.width > 0).map((box) => box.top)).size > 1;
	}))
	.map((word) => word[0])`

func (b *browser) screenshots(prefix string) {
	b.t.Helper()
	if err := os.MkdirAll(filepath.Dir(prefix), 0o750); err != nil {
		b.t.Fatal(err)
	}
	for _, scheme := range []string{"dark", "light"} {
		b.do("take a screenshot", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			features := []*emulation.MediaFeature{
				{Name: "prefers-color-scheme", Value: scheme},
				{Name: "prefers-reduced-motion", Value: "reduce"},
			}
			if _, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
				return err
			}
			png, err := chromedp.Run(ctx, chromedp.FullScreenshot(100))
			if err != nil {
				return err
			}
			if _, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{}); err != nil {
				return err
			}
			return os.WriteFile(prefix+"-"+scheme+".png", png, 0o600)
		}))
	}
}

// enter types over whatever a field holds.
func (b *browser) enter(selector, text string) {
	b.t.Helper()
	b.see(selector, "")
	eval[any](b, `document.querySelector(%s).value = ""`, selector)
	b.do("type into "+selector, chromedp.SendKeys(chromedp.CSS(selector), text))
}

func (b *browser) press(keys string) {
	b.t.Helper()
	b.do("press "+keys, chromedp.KeyEvent(keys))
}

// see waits for a visible element whose text has the given part.
func (b *browser) see(selector, part string) {
	b.t.Helper()
	b.until(`[...document.querySelectorAll(%s)].some((e) => e.checkVisibility() && e.textContent.includes(%s))`, selector, part)
}

// until waits for a loaded page on which an expression is true, across any navigation.
func (b *browser) until(expression string, args ...any) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testTimeout)
	defer cancel()
	condition := `document.readyState === "complete" && Boolean(` + script(expression, args) + `)`
	for pause := 20 * time.Millisecond; ctx.Err() == nil; pause = min(pause+pause/10, time.Second/2) {
		if holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](condition)); holds {
			return
		}
		time.Sleep(pause)
	}
	b.t.Fatalf("never true: %s\nThe page says:\n%s", condition, eval[string](b, `location.href + "\n" + document.body.innerText`))
}

// cards lists the cards that are face up inside an element.
func (b *browser) cards(selector string) []string {
	b.t.Helper()
	return eval[[]string](b, `[...document.querySelectorAll(%s)].map((e) => e.dataset.card)`, selector+" [data-card]")
}

// eval gives the value of an expression, or of the promise that it makes. Each %s takes an argument as JSON.
func eval[T any](b *browser, expression string, args ...any) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testTimeout)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script(expression, args), chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

func script(expression string, args []any) string {
	literals := make([]any, len(args))
	for i, arg := range args {
		literals[i], _ = json.Marshal(arg)
	}
	return fmt.Sprintf(expression, literals...)
}
