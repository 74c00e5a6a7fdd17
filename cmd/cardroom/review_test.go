package main

import (
	"encoding/json"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/matchapi"
	"cardroom/internal/measure/report"
	"cardroom/internal/measure/review"
)

func (term terminal) playMatch(args ...string) (id string) {
	term.t.Helper()
	printed, _ := term.run(append([]string{"match", "--json", "--seed", "review"}, args...)...)
	var results matchapi.Results
	if err := json.Unmarshal([]byte(printed), &results); err != nil {
		term.t.Fatal(err)
	}
	return results.Match.ID
}

func TestOnlyItsOwnerGetsAReviewInTheTerminalAsJSONAndInTheReport(t *testing.T) {
	term := newTerminal(t)
	id := term.playMatch("--hands", "1000", "house:solid", script(t, checksOrCalls))

	var derived report.Report
	term.JSON(http.MethodGet, "/v1/matches/"+id+"/report", term.Token, nil, &derived)
	printed, _ := term.run("review", id, "--json")
	var found review.Review
	if err := json.Unmarshal([]byte(printed), &found); err != nil || found.Agent != "mine" || len(found.Leaks) == 0 {
		t.Fatalf("%v in %s", err, printed)
	}
	if derived.Players[0].Review != nil || !reflect.DeepEqual(derived.Players[1].Review, &found) {
		t.Errorf("the report has %+v, and the command gave %+v", derived.Players[1].Review, found)
	}
	first := found.Leaks[0]
	if !strings.HasPrefix(first.Spot, "calls a river bet") || !strings.HasPrefix(first.Better, "fold") ||
		!strings.HasPrefix(first.Holding, "no pair") {
		t.Errorf("the first leak is %+v", first)
	}
	if page := term.Do(http.MethodGet, first.Hands[0].Page, term.Token, nil); page.Status != http.StatusOK {
		t.Errorf("%s gives %d", first.Hands[0].Page, page.Status)
	}
	words, _ := term.run("review", strings.ToUpper(id), "--agent", "MINE")
	for _, want := range []string{
		"1. It " + first.Spot, term.URL + first.Hands[0].Page, "costs assume", "house:expert then played", term.URL + "/matches/" + id,
	} {
		if !strings.Contains(words, want) {
			t.Errorf("no %q in\n%s", want, words)
		}
	}
	html, _ := term.run("report", id, "--format", "html")
	if link := `<a href="` + term.URL + first.Hands[0].Page + `">`; !strings.Contains(html, link) {
		t.Errorf("the HTML report lacks %s", link)
	}
	term.fails("you have no match", "review", id, "--server", term.URL, "--token", term.Owner("stranger"))
	term.fails("it has house:solid, mine", "review", id, "--agent", "ada")
}

func TestAReviewRefusesAShortMatchAndWhatIsNoMatch(t *testing.T) {
	term := newTerminal(t)
	id := term.playMatch("--hands", "20", script(t, checksOrCalls), "house:solid")
	const tooShort = "mine played 20 hands, and it takes about 1000"
	term.fails(tooShort, "review", id)
	if printed, _ := term.run("report", id); !strings.Contains(strings.Join(strings.Fields(printed), " "), tooShort) {
		t.Errorf("the report is\n%s", printed)
	}
	term.fails("only a match can be reviewed", "review", "ABCD-EFGH")
}
