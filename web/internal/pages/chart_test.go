package pages_test

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cardroom/internal/server/servertest"
)

func TestAChartHasABandAndPicksAPoint(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	b := newBrowser(t)
	b.open(node.URL + "/signin")
	eval[any](b, `import("/static/layout/chart.js").then(({Chart}) => {
		window.picked = [];
		const chart = new Chart("A rate", "Deal", {pick: (x) => picked.push(x)});
		document.querySelector("main").prepend(chart.node);
		chart.draw([{
			name: "W".repeat(32), colour: 0,
			points: [[10, 0.1], [20, 0.25], [30, 0.2], [40, 0.2]],
			band: [[10, -900, 900], [20, 0.1, 0.4], [30, 0.1, 0.3], [40, 0.15, 0.25]],
		}]);
	})`)
	b.see(".chart text", "0.3") // The first interval has not flattened the axis.
	b.until(`[...document.querySelector(".band").points].every((p) => p.y >= 0 && p.y <= 280)`)
	b.until(`document.querySelector(".chart .name").getBoundingClientRect().right <=
		document.querySelector(".chart").getBoundingClientRect().right`)

	eval[any](b, `document.querySelector(".chart svg").focus()`)
	b.press(kb.Home + kb.ArrowRight + kb.Enter)
	b.see(".tip", "0.25 (0.1 to 0.4)")
	b.press(kb.End + kb.ArrowRight + kb.Enter)
	b.click(".chart svg")
	b.until(`picked.length === 3`)
	picked := eval[[]int](b, `picked`)
	if !slices.Equal(picked[:2], []int{20, 40}) || picked[2] != 20 && picked[2] != 30 {
		t.Errorf("picked %v, want 20 and 40 by key, and a middle point by a click", picked)
	}
}
