package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/testkit/testenv"
)

func readCSV(t *testing.T, path string) [][]string {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestALeagueOnOneMachineRatesEveryEntrant(t *testing.T) {
	term := newTerminal(t)
	ratings := filepath.Join(t.TempDir(), "ratings.csv")
	evidence := filepath.Join(t.TempDir(), "evidence.jsonl")
	printed, _ := term.run("league", "run", "--hands", "100", "--seed", "1", "--json", "--csv", ratings, "--evidence", evidence,
		script(t, checksOrCalls), "007=house:caller", "house:solid")
	var league roundRobinJSON
	if err := json.Unmarshal([]byte(printed), &league); err != nil {
		t.Fatal(err)
	}
	solid := league.Ratings[0]
	mine := league.Ratings[1]
	caller := league.Ratings[2]
	if solid.Name != "house:solid" || *solid.Low <= 0 || solid.Played != 200 || len(league.Pairs) != 3 || league.Hands != 300 {
		t.Fatalf("got %s", printed)
	}
	// The program plays as the house's caller does, and on the same cards.
	if !slices.Contains(mine.LevelWith, caller.Name) || math.Abs(solid.BBPer100+mine.BBPer100+caller.BBPer100) > 1e-6 {
		t.Errorf("the ratings are %+v", league.Ratings)
	}
	if program := slices.IndexFunc(league.Ratings, func(r estimate.Rating) bool { return r.LegalRate != nil }); program < 1 {
		t.Errorf("the program has no legal-action rate in %+v", league.Ratings)
	}
	if !slices.ContainsFunc(readCSV(t, ratings), func(line []string) bool { return line[1] == "'007" }) {
		t.Errorf("the name 007 is not kept as text in %v", readCSV(t, ratings))
	}
	term.run("verify", evidence)
	term.run("report", league.Match.ID)

	shown, _ := term.run("league", "run", "--show", league.Match.ID)
	for _, want := range []string{"100 hands for each of 3 pairs", "cannot be told apart", "bb/100 won from"} {
		if !strings.Contains(shown, want) {
			t.Errorf("no %q in\n%s", want, shown)
		}
	}
	term.fails("2 to 32 entrants", "league", "run", "house:solid")
	term.fails("--hands is 0", "league", "run", "--hands", "0", "house:solid", "house:caller")
}

func TestAHostRunsALeagueThatOwnersEnterWithPlay(t *testing.T) {
	term := newTerminal(t)
	term.fails("in the past", "league", "create", "--ends", "2020-01-01")
	code, told := term.run("league", "create", "--house=solid", "--hands=30", "--ends=7d", "--name=Friday", "--visibility=listed")
	page := term.URL + "/leagues/" + code
	if shown, _ := term.run("league", "show", page); !strings.Contains(told, page) || !strings.HasSuffix(shown, page) {
		t.Errorf("create said %q, and show printed\n%s", told, shown)
	}
	term.fails("no league on this server", "play", "0000000000", "--agent", "ada", "--", "sh", "-c", checksOrCalls)
	term.fails("exit", "play", code, "--agent", "ada", "--", "sh", "-c", "exit 3")

	ada := term.Owner("Ada Lovelace")
	lastWords := make(chan string)
	go func() {
		_, stderr, err := term.try("play", strings.ToLower(code), "--token", ada, "--agent", "ada", "--", "sh", "-c", checksOrCalls)
		lastWords <- fmt.Sprint(stderr, err)
	}()
	testenv.Eventually(t, "the hands", func() bool {
		var l matchapi.League
		term.JSON(http.MethodGet, leaguePath(code, ""), "", nil, &l)
		return l.Hands == 30
	})
	term.fails("each Owner has one entry", "play", code, "--token", ada, "--agent", "eve", "--", "sh", "-c", checksOrCalls)
	term.fails("only the league's host", "league", "close", code, "--token", ada)
	if shown, _ := term.run("league", "show", code); !strings.Contains(shown, "(Friday) is open") || !strings.Contains(shown, "now: ada.") {
		t.Errorf("show printed\n%s", shown)
	}
	if listed, _ := term.run("league", "list"); !strings.Contains(listed, code) {
		t.Errorf("list printed\n%s", listed)
	}

	pairs := filepath.Join(t.TempDir(), "pairs.csv")
	if final, _ := term.run("league", "close", code, "--pairs-csv", pairs); !strings.Contains(final, "These results are final") {
		t.Errorf("close printed\n%s", final)
	}
	if lines := readCSV(t, pairs); len(lines) != 2 || lines[1][5] != "30" {
		t.Errorf("the pairs are %v", lines)
	}
	if said := <-lastWords; !strings.Contains(said, "the league has closed; ada has played 30 hands") || !strings.HasSuffix(said, "<nil>") {
		t.Errorf("play ended with %s", said)
	}
	term.fails("has closed", "league", "remove", code, "ada")
}

func TestALeaguesEndIsReadAsPeopleWriteIt(t *testing.T) {
	t.Parallel()
	now := time.Date(2031, 5, 10, 12, 0, 0, 0, time.FixedZone("", 2*60*60))
	for typed, want := range map[string]string{
		"7d": "2031-05-17T10:00:00Z", "90m": "2031-05-10T11:30:00Z", " 2031-05-17 18:00 ": "2031-05-17T16:00:00Z",
		"2031-05-17": "2031-05-17T22:00:00Z", "2031-05-17T18:00:00Z": "2031-05-17T18:00:00Z", "2031-05-17 18:00-05:00": "2031-05-17T23:00:00Z",
	} {
		if end, err := parseEnd(typed, now); err != nil || end.UTC().Format(time.RFC3339) != want {
			t.Errorf("%q reads as %v and %v, want %s", typed, end, err, want)
		}
	}
	for _, typed := range []string{"7", "Friday", "05/06/2031"} {
		if _, err := parseEnd(typed, now); err == nil || !strings.Contains(err.Error(), "'2031-05-17 18:00'") {
			t.Errorf("%q gives %v", typed, err)
		}
	}
}
