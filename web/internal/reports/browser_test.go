package reports_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"cardroom/internal/testkit/chromiumtest"
)

// faultsOnThePage lists whatever is wrong with a Report as the browser has drawn it.
const faultsOnThePage = `Object.entries({
	"scrolls sideways": document.documentElement.scrollWidth > innerWidth,
	"has no styles": getComputedStyle(document.querySelector(".curve polyline")).fill !== "none",
	"shows no interval": document.querySelector(".curve polygon").getBoundingClientRect().height < 10,
	"made markup of a name": document.querySelector(".lede").textContent !== "<img src=x> & co",
	"is not marked as derived": !document.body.innerText.includes("Derived from the Record"),
	"loads something": location.protocol === "file:" && document.querySelector("[src], [href], script") !== null,
}).filter(([, wrong]) => wrong).map(([fault]) => fault)`

func TestThePageAndTheFileInABrowser(t *testing.T) {
	options := chromiumtest.Options(t)
	s := start(t)
	path := s.longRoom("<img src=x> & co") + "/report"
	file := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(file, s.Do(http.MethodGet, path+"?format=html", "", nil).Body, 0o600); err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	ctx, release := chromedp.NewExecAllocator(ctx, options...)
	defer release()
	ctx, quit := chromedp.NewContext(ctx)
	defer quit()

	for _, address := range []string{"file://" + file, s.URL + strings.TrimPrefix(path, "/v1")} {
		for _, width := range []int64{1300, 340} {
			if err := chromedp.Do(ctx, chromedp.EmulateViewport(width, 800), chromedp.Navigate(address)); err != nil {
				t.Fatal(err)
			}
			if faults, err := chromedp.Run(ctx, chromedp.Evaluate[[]string](faultsOnThePage)); err != nil || len(faults) > 0 {
				t.Errorf("%d wide, %s %q: %v", width, address, faults, err)
			}
		}
	}
	const controls = `[...document.querySelectorAll(".controls a")].map((a) => a.pathname + a.search)`
	links, err := chromedp.Run(ctx, chromedp.Evaluate[[]string](controls))
	if err != nil || len(links) != 8 {
		t.Fatalf("the page links to %q: %v", links, err)
	}
	for _, link := range links {
		reply := s.Do(http.MethodGet, link, "", nil)
		_, policy, changes := strings.Cut(link, "policy=")
		if reply.Status != http.StatusOK || changes && !strings.Contains(string(reply.Body), "Recovery policy, "+policy) {
			t.Errorf("%s gives %d %.300s", link, reply.Status, reply.Body)
		}
	}
}
