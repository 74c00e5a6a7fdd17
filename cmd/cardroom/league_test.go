package main

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
