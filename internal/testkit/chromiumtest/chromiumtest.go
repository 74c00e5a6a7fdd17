// Package chromiumtest says how tests start Chromium. It knows nothing of the pages.
package chromiumtest

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"cardroom/internal/testkit/testenv"
)

// unusedFeatures are costly parts of the browser that no page can tell are missing.
// Even without a screen, each window would load its address bar's menus as web pages.
var unusedFeatures = []string{
	"InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton",
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup",
	"SpareRendererForSitePerProcess", "Translate", "OptimizationHints", "MediaRouter", "AutofillServerCommunication",
}

// Options are for chromedp.NewExecAllocator. The test is skipped if Chromium is not installed.
func Options(t testing.TB) []chromedp.ExecAllocatorOption {
	t.Helper()
	return append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.WSURLReadTimeout(90*time.Second),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", strings.Join(unusedFeatures, ",")),
		// With no GPU, animations would take most of a small machine's time.
		chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
}
