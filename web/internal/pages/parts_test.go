package pages_test

import (
	"fmt"
	"slices"
	"testing"

	"cardroom/internal/server/servertest"
)

// The parts that all pages share, each tried on its own.
func TestSharedParts(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	b := newBrowser(t)
	b.open(node.URL + "/standings")
	b.fits("frame")
	checkFormats(b)
	checkRounding(b)
	checkFiguresInSentences(b)
	checkRewording(b)
	checkKeyedTable(b)
	checkOneEffect(b)
	checkBusyServer(b)
}

func checkFormats(b *browser) {
	for expression, want := range map[string]string{
		`bbPer100({bb_per_100: 1234.56, low: 1230.1, high: 1239.02})`: "+1,234.6\u00a0±\u00a04.5",
		`bbPer100({bb_per_100: -0.04, low: null, high: null})`:        "0.0",
		`interval(-7.84, 16.8)`:                                       "−7.8 to +16.8",
		`percent(0.99999)`:                                            "99.9%",
		`percent(1)`:                                                  "100%",
		`duration(12.34)`:                                             "12 ms",
		`duration(99.7)`:                                              "0.1 s",
		`duration(250)`:                                               "0.25 s",
		`duration(59_999)`:                                            "1 min",
		`duration(150_000)`:                                           "2 min 30 s",
		`duration(3_900_000)`:                                         "1 h 5 min",
	} {
		if got := eval[string](b, `import("/static/layout/format.js").then((m) => m.`+expression+`)`); got != want {
			b.t.Errorf("%s is %q, want %q", expression, got, want)
		}
	}
}

// A figure that lies halfway between two tenths must come out as Go writes it, which is how a verdict and a Report have it.
func checkRounding(b *browser) {
	var halves []float64
	for hundredths := 5; hundredths < 2000; hundredths += 10 {
		halves = append(halves, float64(hundredths)/100)
	}
	written := eval[[]string](b, `import("/static/layout/format.js").then((m) => %s.map(m.decimal))`, halves)
	for i, half := range halves {
		if want := fmt.Sprintf("%.1f", half); written[i] != want {
			b.t.Errorf("%v is written %s, want %s", half, written[i], want)
		}
	}
}

func checkFiguresInSentences(b *browser) {
	for text, want := range map[string]string{
		"2026 less -5: at -1181.5 ± 1148.8 bb/100; 12000 more hands.": "2026 less -5: at −1,181.5 ± 1,148.8 bb/100; 12,000 more hands.",
		"a is better than 1000, by +2000.0 bb/100.":                   "a is better than 1000, by +2,000.0 bb/100.",
		"Gate -20,0: a difference of -20 or less.":                    "Gate -20,0: a difference of −20 or less.",
		"v-1000 forfeited 1200 of 24000 hands":                        "v-1000 forfeited 1,200 of 24,000 hands",
	} {
		if got := eval[string](b, `import("/static/layout/format.js").then((m) => m.withPageFigures(%s))`, text); got != want {
			b.t.Errorf("%q is shown as %q, want %q", text, got, want)
		}
	}
}

func checkRewording(b *browser) {
	labels := [][]string{{"min_players", "Players to begin"}, {"seats", "Seats"}, {"turn_ms", "Turn"}, {"name", "Name"}}
	for detail, want := range map[string]string{
		"min_players is 7000; it must be from 2 to 6 (seats)": "“Players to begin” is 7,000; it must be from 2 to 6 (“Seats”).",
		"turn_ms is 0; it must be from 100 to 600000":         "“Turn” is 0 s; it must be from 0.1 s to 10 min.",
		`the name "min_players" has no seats`:                 `The name "min_players" has no seats.`,
	} {
		got := eval[string](b, `(async () => {
			const {Refusal} = await import("/static/layout/api.js");
			const {explain} = await import("/static/layout/errors.js");
			return explain(new Refusal("invalid_request", %s), new Map(%s))[0];
		})()`, detail, labels)
		if got != want {
			b.t.Errorf("%q is shown as %q, want %q", detail, got, want)
		}
	}
}

func checkKeyedTable(b *browser) {
	focused := eval[[]string](b, `(async () => {
		const {keyedTable} = await import("/static/layout/table.js");
		const {twice} = await import("/static/layout/button.js");
		const show = keyedTable(["Name", "#"], (item) => item[0], (item) => [item, twice("Drop", "Sure?", async () => {})]);
		document.querySelector("main").replaceChildren(show(["a1", "b1", "c1"]));
		document.querySelectorAll("main button")[1].click();
		return [["a2", "b2", "c2"], ["c2", "a2", "b3"], ["b3", "a2", "c2"], ["a2", "c2"]].map((items) => {
			show(items);
			return document.activeElement.closest("tr").cells[0].textContent + " " + document.activeElement.textContent;
		});
	})()`)
	if want := []string{"b2 Keep it", "b3 Keep it", "b3 Keep it", "a2 Drop"}; !slices.Equal(focused, want) {
		b.t.Errorf("across refreshes the focus is on %q, want %q", focused, want)
	}
}

func checkOneEffect(b *browser) {
	eval[any](b, `import("/static/layout/button.js").then(({button}) => {
		window.runs = {quick: 0, slow: 0, step: 0};
		const step = button("Step", "step", () => runs.step++);
		step.dataset.repeats = "";
		const slow = button("Slow", "slow", () => new Promise(() => runs.slow++));
		document.querySelector("main").replaceChildren(button("Quick", "quick", () => runs.quick++), slow, step);
	})`)
	b.doubleClick(".quick")
	b.click(".slow")
	b.click(".slow")
	b.doubleClick(".step")
	if runs := eval[[]int](b, `Object.values(runs)`); !slices.Equal(runs, []int{1, 1, 2}) {
		b.t.Errorf("a quick, a slow and a repeating button ran %v times, want once, once and twice", runs)
	}
}

func checkBusyServer(b *browser) {
	got := eval[string](b, `import("/static/layout/api.js").then(({call}) => {
		const replies = [Response.json({code: "rate_limited", retry_after_ms: 1}, {status: 429}), Response.json("done")];
		window.fetch = async () => replies.shift();
		return call("POST", "/v1/rooms", {});
	})`)
	if got != "done" {
		b.t.Errorf("a call to a server that was busy at first gives %q", got)
	}
}
