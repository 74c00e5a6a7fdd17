package phh_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// record is a hand with no antes and a least bet of the second blind. Commas separate its actions.
// Every player is dealt unknown cards unless the actions begin with a deal.
func record(blinds, stacks, actions string, more ...string) string {
	const form = "variant = 'NT'\nantes = [%s]\nblinds_or_straddles = [%s]\nmin_bet = %s\nstarting_stacks = [%s]\nactions = ['%s']\n%s\n"
	amounts := strings.Split(blinds, ", ")
	for i := len(amounts); i > 0 && !strings.HasPrefix(actions, "d dh p1"); i-- {
		actions = fmt.Sprintf("d dh p%d ????, %s", i, actions)
	}
	return fmt.Sprintf(form,
		strings.Repeat("0, ", len(amounts)), blinds, amounts[1], stacks, strings.ReplaceAll(actions, ", ", "', '"), strings.Join(more, "\n"))
}

const (
	agrees    = "agrees"
	disagrees = "disagrees"
	unjudged  = "is not judged"
)

// An outcome's words must be in the error, or else in the notes. With none, there must be no note.
type outcome struct{ text, verdict, words string }

func checkOutcomes(t *testing.T, outcomes map[string]outcome) {
	t.Helper()
	for name, want := range outcomes {
		v := verifyOne(t, want.text)
		verdict := disagrees
		said := v.Error
		if v.Unreadable {
			verdict = unjudged
		}
		if v.OK {
			verdict = agrees
			said = strings.Join(v.Notes, "; ")
		}
		if verdict != want.verdict || !strings.Contains(said, want.words) || want.words == "" && said != "" {
			t.Errorf("%s: it %s with %q; want that it %s with %q", name, verdict, said, want.verdict, want.words)
		}
	}
}

const (
	kingsAndQueens = "d dh p1 KsKh, d dh p2 QsQh, "
	lowBoard       = "d db 2c7d9s, d db 3c, d db 4d"
	royalBoard     = "d db AcKcQc, d db Jc, d db Tc"
)

func TestRecordedResultsAreChecked(t *testing.T) {
	allIn := func(more ...string) string {
		return record("5, 10", "500, 700", kingsAndQueens+"p2 cbr 700, p1 cc, "+lowBoard, more...)
	}
	steal := func(more ...string) string { return record("5, 10", "500, 700", "p2 cbr 30, p1 f", more...) }
	hidden := func(more ...string) string {
		return record("5, 10, 0", "500, 500, 500", "p3 f, p1 cbr 500, p2 cc, "+lowBoard+", p1 sm 8s8h, p2 sm ????", more...)
	}
	checkOutcomes(t, map[string]outcome{
		"the winner is paid":         {allIn("winnings = [1000, 0]"), agrees, ""},
		"the loser is paid":          {allIn("winnings = [0, 1000]"), disagrees, "winnings is [0, 1000], but the rules give [1000, 0]"},
		"the loser is paid a little": {allIn("winnings = [990, 10]"), disagrees, "the rules give"},
		"more than the pot is paid":  {allIn("winnings = [1001, 0]"), disagrees, "the rules give"},
		"a rake":                     {allIn("winnings = [996.50, 0]"), agrees, "pays 3.5 less than the pot of 1000"},
		"the largest rake":           {allIn("winnings = [890, 0]"), agrees, "taken for a rake"},
		"too much for a rake":        {allIn("winnings = [889, 0]"), disagrees, "short by 111 in all, which no rake explains"},
		"half of a small pot":        {steal("winnings = [0, 10]"), disagrees, "no rake explains"},
		"all zeros":                  {allIn("winnings = [0, 0]"), agrees, "was not checked"},
		"with the uncalled bet":      {steal("winnings = [0, 40]"), agrees, "a bet that nobody called"},
		"misspelt":                   {allIn("Winnings = [0, 1000]"), unjudged, "must be spelled winnings"},
		"too short":                  {allIn("winnings = [1000]"), unjudged, "winnings has 1 items"},
		"right stacks do not excuse": {allIn("winnings = [0, 1000]", "finishing_stacks = [1000, 200]"), disagrees, "winnings is"},
		"nor do right winnings":      {allIn("winnings = [1000, 0]", "finishing_stacks = [999, 201]"), disagrees, "finishing_stacks is"},
		"one rake in both":           {allIn("winnings = [997, 0]", "finishing_stacks = [997, 200]"), agrees, "pays 3 less"},
		"two rakes":                  {allIn("winnings = [997, 0]", "finishing_stacks = [990, 200]"), disagrees, "and winnings by 3"},
		"raked stacks of money":      {allIn("currency = 'USD'", "finishing_stacks = [997, 200]"), agrees, "taken for a rake"},
		"a rake from the loser":      {allIn("currency = 'USD'", "finishing_stacks = [1000, 197]"), disagrees, "no rake explains"},
		"stacks before the showdown": {allIn("finishing_stacks = [0, 200]"), agrees, "before the hand is over"},
		"a history that is cut":      {record("5, 10", "500, 700", "p2 cbr 30", "winnings = [0, 20]"), unjudged, "before the hand is over"},
		"unknown cards are paid":     {hidden("winnings = [0, 1000, 0]"), unjudged, "p2's cards are unknown"},
		"a folded hand is paid":      {hidden("winnings = [0, 0, 1000]"), disagrees, "the rules give"},
	})
}

func TestOddChipsMayFollowAnotherCustom(t *testing.T) {
	const checkedDown = "p1 cc, p2 cc, p3 cc, "
	threeWays := func(stacks string) string {
		deal := "d dh p1 2s3h, d dh p2 2h3s, d dh p3 2d3d, d dh p4 ????, p3 cc, p4 cc, p1 cc, p2 cc, "
		play := "d db AcKcQc, " + checkedDown + "p4 f, d db Jc, " + checkedDown + "d db Tc, " + checkedDown + "p1 sm -"
		return record("1, 2, 0, 0", "50, 50, 50, 50", deal+play, "finishing_stacks = ["+stacks+"]")
	}
	twoWays := func(blinds, stacks string) string {
		return record(blinds, "500, 500, 500", "d dh p1 ????, d dh p2 2h3s, d dh p3 2d3d, p3 cbr 500, p1 f, p2 cc, "+royalBoard,
			"finishing_stacks = ["+stacks+"]")
	}
	checkOutcomes(t, map[string]outcome{
		"one each":             {threeWays("51, 51, 50, 48"), agrees, ""},
		"all to the first":     {threeWays("52, 50, 50, 48"), agrees, "odd chips otherwise"},
		"thirds":               {threeWays("50.67, 50.67, 50.66, 48"), agrees, "other fractions"},
		"more than are odd":    {threeWays("53, 50, 49, 48"), disagrees, "the rules give"},
		"the only one, last":   {twoWays("1, 2, 0", "499, 500, 501"), disagrees, "the rules give"},
		"a chip of 25":         {twoWays("25, 50, 0", "475, 525, 500"), agrees, "odd chips otherwise"},
		"a chip of 25, last":   {twoWays("25, 50, 0", "475, 500, 525"), disagrees, "the rules give"},
		"a cent goes to first": {twoWays("0.05, 0.1, 0", "499.95, 500.03, 500.02"), agrees, ""},
	})
}

func TestDollarsAndCentsAreExact(t *testing.T) {
	hand := func(raise, stacks string) string {
		return record("0.07, 0.14, 0", "8.2, 4.35, 19.99", "p3 cbr "+raise+", p1 f, p2 f", "finishing_stacks = ["+stacks+"]")
	}
	got, _ := json.Marshal(verifyOne(t, hand("0.57", "8.13, 4.21, 20.20")))
	want := `{"hand":"1","ok":true,"finishing_stacks":[8.13,4.21,20.2],"decisions":[` +
		`{"player":3,"legal":[{"type":"fold"},{"type":"call","amount":0.14},{"type":"raise","min":0.28,"max":19.99}]},`
	if !strings.HasPrefix(string(got), want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	checkOutcomes(t, map[string]outcome{
		"floating-point noise": {hand("0.5700000000000001", "8.129999999999999, 4.21, 20.2"), agrees, ""},
		"a cent is moved":      {hand("0.57", "8.14, 4.21, 20.19"), disagrees, "the rules give [8.13, 4.21, 20.2]"},
		"a cent too many":      {hand("0.57", "8.13, 4.21, 20.21"), disagrees, "the rules give"},
		"a cent short of legal": {
			hand("0.27", "8.13, 4.21, 20.20"), disagrees, "cannot raise to 0.27: the least raise is to 0.28 and the most is to 19.99",
		},
	})
}

func TestHandsByOtherRuleBooksAreNotCalledWrong(t *testing.T) {
	const (
		deep      = "900, 900, 900, 900"
		runOut    = kingsAndQueens + "p2 cbr 500, p1 cc, "
		limped    = "p3 cc, p1 cc, p2 cc, d db 2c7d9s, "
		shortBig  = "500, 6, 500"
		withShort = "d dh p1 ????, d dh p2 KsKh, d dh p3 QsQh, "
	)
	checkOutcomes(t, map[string]outcome{
		"a post keeps the order": {record("5, 10, 0, -10", deep, "p3 f, p4 cc, p1 f, p2 f", "winnings = [0, 0, 0, 25]"), agrees, ""},
		"a post is no straddle":  {record("5, 10, 0, -10", deep, "p1 f"), disagrees, "p3 is to act"},
		"a straddle":             {record("5, 10, 20, 0", deep, "p4 f, p1 f, p2 f", "winnings = [0, 0, 25, 0]"), agrees, ""},
		"run twice":              {record("5, 10", "500, 500", runOut+lowBoard+", "+royalBoard), unjudged, "second board"},
		"two flops":              {record("5, 10", "500, 500", runOut+"d db 2c7d9s, "+royalBoard), unjudged, "second board"},
		"wrong before a second":  {record("5, 10", "400, 400", runOut+lowBoard+", "+royalBoard), disagrees, "cannot raise to 500"},
		"a short big blind": {
			record("5, 10, 0", shortBig, withShort+"p3 cbr 16, p1 f, "+lowBoard, "finishing_stacks = [495, 17, 494]"), agrees, "cannot cover",
		},
		"short by either rule": {record("5, 10, 0", shortBig, withShort+"p3 cbr 15"), disagrees, "the least raise is to 20"},
		"equal blinds":         {record("10, 10", "500, 500", "p1 cbr 20, p2 f"), agrees, "equal blinds"},
		"a disputed reopening": {record("5, 10, 0", "500, 14, 500", limped+"p1 cc, p2 cbr 4, p3 cc, p1 cbr 50"), unjudged, "rule books differ"},
		"a fold with no turn":  {record("5, 10, 0", "500, 500, 6", "p3 cc, p1 f, p2 f"), unjudged, "has no turn here"},
		"unknown stacks":       {record("5, 10", "inf, inf", "p2 cbr 30, p1 f", "winnings = [0, 20]"), agrees, ""},
		"perhaps an all-in":    {record("5, 10", "inf, inf", "p2 cbr 15"), unjudged, "a stack is unknown"},
		"a card twice":         {record("5, 10", "inf, inf", "d dh p1 AsAh, d dh p2 AsKh"), disagrees, "duplicate card"},
		"unlike antes, trimmed": {
			strings.Replace(record("5, 10", "12, 500", "p2 cc, p1 cbr 12", "ante_trimming_status = true"), "[0, 0, ]", "[0, 10]", 1),
			unjudged, "the antes differ",
		},
		"cards kept hidden": {
			record("5, 10", "500, 500", runOut+lowBoard+", p1 sm ????, p2 sm -", "winnings = [0, 1000]"), unjudged, "does not show both",
		},
	})
	got, _ := json.Marshal(verifyOne(t, record("5, 10", "inf, 700", "p2 f")).FinishingStacks)
	if string(got) != "[null,695]" {
		t.Errorf("the stacks are %s", got)
	}
}
