package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"cardroom/internal/measure/review"
	"cardroom/internal/text"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// WriteReview writes a review for a terminal. Its pages are given under the origin, which may be empty.
func WriteReview(w io.Writer, r *review.Review, origin string) error {
	t := terminal{bufio.NewWriter(w)}
	t.line(fmt.Sprintf("Review of %s in match %s: %s.", r.Agent, r.Match, text.Plural(r.Hands, "hand")))
	for i, leak := range r.Leaks {
		t.line("")
		t.prose(fmt.Sprintf("%d. ", i+1), fmt.Sprintf("It %s: %.1f ± %.1f bb/100.", leak.Spot, leak.BBPer100, leak.High-leak.BBPer100))
		t.prose("   Holding:   ", leak.Holding+".")
		t.prose("   How often: ", fmt.Sprintf("%.1f times in 100 hands, and it does so in %.0f%% of them.", leak.Per100, 100*leak.DoesSo))
		t.prose("   Better:    ", leak.Better+".")
		for _, example := range leak.Hands {
			t.line("   " + origin + example.Page + "  " + describeExample(example))
		}
	}
	t.line("")
	if len(r.Leaks) == 0 {
		t.line("No spot is surely costly. A longer match would show smaller leaks.")
	}
	if r.Unconfirmed > 0 {
		t.prose("", fmt.Sprintf("It leaves out %s that looked costly on half of the deals, but not surely so on the rest.",
			text.Plural(int64(r.Unconfirmed), "spot")))
	}
	t.line("What the costs assume:")
	for _, assumption := range r.Assumptions {
		t.prose("* ", assumption)
	}
	return t.Flush()
}

func describeExample(e review.Example) string {
	words := cardsInWords(e.Hole)
	if len(e.Board) > 0 {
		words += " on " + cardsInWords(e.Board)
	}
	words += fmt.Sprintf(", pot %d", e.Pot)
	if e.ToCall > 0 {
		words += fmt.Sprintf(", %d to call", e.ToCall)
	}
	switch {
	case e.Action.Type != holdem.Raise:
		return words + ": " + string(e.Action.Type) + "s"
	case e.ToCall == 0 && len(e.Board) > 0:
		return words + fmt.Sprintf(": bets %d", e.Action.To)
	}
	return words + fmt.Sprintf(": raises to %d", e.Action.To)
}

func cardsInWords(run []cards.Card) string { return strings.Trim(fmt.Sprint(run), "[]") }

var leaksTable = table{
	Title: "Costliest spots", Caption: "What another action would gain, in bb/100 with a 95% interval. Times are in 100 hands.",
	Item: "Spot", Columns: []string{"Cost", "Low", "High", "Times", "Does so"},
}

// replays are the example hands of one spot.
type replays struct {
	Spot  string
	Hands []replayLink
}

type replayLink struct{ Label, URL string }

func leaks(t *table, player string, r *review.Review, site string) {
	switch {
	case r == nil:
		return
	case r.TooShort() != "":
		t.add(player, "not reviewed", blank(none), blank(none), blank(none), blank(none), blank(none))
		t.note("The " + r.TooShort() + ".")
		return
	case len(r.Leaks) == 0:
		t.add(player, "no spot is surely costly", blank(none), blank(none), blank(none), blank(none), blank(none))
	}
	for _, leak := range r.Leaks {
		doesSo := cell{Text: percent(leak.DoesSo), numeric: true, value: exact(leak.DoesSo)}
		t.add(player, leak.Spot, decimal("%.1f", &leak.BBPer100), decimal("%.1f", &leak.Low), decimal("%.1f", &leak.High),
			decimal("%.1f", &leak.Per100), doesSo)
		examples := replays{Spot: fmt.Sprintf("%s %s, holding %s. Better: %s.", player, leak.Spot, leak.Holding, leak.Better)}
		for _, example := range leak.Hands {
			examples.Hands = append(examples.Hands, replayLink{Label: describeExample(example), URL: site + example.Page})
		}
		t.Replays = append(t.Replays, examples)
	}
	for _, assumption := range r.Assumptions {
		t.note(assumption)
	}
}
