package runner

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/remote"
	"cardroom/internal/server/servertest"
)

// agent is a shell program that checks or calls, after running a command on each turn.
func agent(onTurn string) *Entrant {
	return &Entrant{Entrant: matchapi.Entrant{Name: "mine"}, Command: []string{"sh", "-c", `n=0
	while read -r line; do case $line in *'"legal"'*)
		n=$((n+1)); ` + onTurn + `
		case $line in *'{"type":"fold"},{"type":"check"'*) echo '{"type":"check"}';; *) echo '{"type":"call"}';; esac
	esac; done`}}
}

func housePlayer(style string) *Entrant { return &Entrant{Entrant: matchapi.Entrant{House: style}} }

type testMatch struct {
	*Runner
	t        *testing.T
	request  matchapi.Request
	mu       sync.Mutex
	warnings []string
}

func newTestMatch(t *testing.T, node *servertest.Node, hands int64, entrants ...*Entrant) *testMatch {
	match := &testMatch{t: t, request: matchapi.DefaultRequest()}
	match.request.Hands = hands
	match.request.Seed = new("the-seed-itself")
	for _, e := range entrants {
		match.request.Entrants = append(match.request.Entrants, e.Entrant)
	}
	match.Runner = &Runner{
		Server: remote.New(node.URL, node.Token), Entrants: entrants, Parallel: 4, Progress: func(int64, *matchapi.Results) {},
		Warn: func(message string) {
			match.mu.Lock()
			defer match.mu.Unlock()
			match.warnings = append(match.warnings, message)
		},
	}
	return match
}

func (match *testMatch) run() matchapi.Results {
	match.t.Helper()
	if _, err := match.Declare(match.t.Context(), match.request, false); err != nil {
		match.t.Fatal(err)
	}
	results, err := match.Play(match.t.Context())
	if err != nil {
		match.t.Fatal(err, match.warnings)
	}
	return results
}

func TestASeedRepeatsAMatchHoweverItIsRun(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	three := func(onTurn string) *testMatch {
		other := agent("")
		other.Name = "other"
		return newTestMatch(t, node, 180, agent(onTurn), housePlayer("solid"), other)
	}
	whole := three("").run()
	if whole.Status != matchapi.Complete || whole.Hands != 180 || whole.Entrants[0].Forfeits != 0 || !whole.Match.Ended() {
		t.Fatalf("got %+v", whole)
	}

	// While the file is there, each process stops at its 40th turn until it is interrupted.
	gate := filepath.Join(t.TempDir(), "gate")
	if err := os.WriteFile(gate, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	stall := fmt.Sprintf(`[ $n = 40 ] && [ -e '%s' ] && read -r line;`, gate)
	broken := three(stall)
	ctx, interrupt := context.WithCancel(t.Context())
	broken.Parallel = 1
	broken.Progress = func(hands int64, _ *matchapi.Results) {
		if hands > 3 {
			interrupt()
		}
	}
	first, err := broken.Declare(ctx, broken.request, false)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := broken.Play(ctx); err == nil {
		t.Fatal("the match was not interrupted")
	}
	_ = os.Remove(gate)
	node.Restart()
	resumed := three(stall).run()
	if resumed.Match.ID != first.ID || !reflect.DeepEqual(resumed.Entrants, whole.Entrants) {
		t.Errorf("match %s resumed as %s, with\n%+v, want\n%+v", first.ID, resumed.Match.ID, resumed.Entrants[0], whole.Entrants[0])
	}
}

func TestUntilDecidedStopsAtTheSameDeal(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	var results [2]matchapi.Results
	for i, parallel := range []int{1, 3} {
		match := newTestMatch(t, node, 100_000, housePlayer("solid"), housePlayer("caller"))
		match.request.UntilDecided = true
		match.request.RoomHands = 50
		match.Parallel = parallel
		results[i] = match.run()
	}
	r := results[0]
	if r.Status != matchapi.Decided || r.Hands > 1000 || r.Entrants[0].Verdict != estimate.Ahead || *r.Entrants[0].Low <= 0 {
		t.Errorf("got %s after %d hands, and %s", r.Status, r.Hands, r.Entrants[0].Verdict)
	}
	if !reflect.DeepEqual(results[0].Entrants, results[1].Entrants) {
		t.Errorf("it stopped after %d hands, and then after %d", results[0].Hands, results[1].Hands)
	}
}

// Turns of an hour mean that only the runner's own forfeits can end these matches.
func TestAFaultyEntrantForfeitsAndTheMatchGoesOn(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	const hour = 3_600_000
	for name, c := range map[string]struct {
		onTurn      string
		turnMS      int64
		least, most int64 // forfeited hands, of 60
		says        string
	}{
		"dies now and then": {`[ $n = 20 ] && { echo boom >&2; exit 3; }`, hour, 6, 14, "boom"},
		"dies for good":     {`exit 1`, hour, 60, 60, "keeps exiting"},
		"is never legal":    {`echo '{"type":"raise","to":1}'; continue`, hour, 60, 60, "keep being rejected"},
		"hangs":             {`continue`, 200, 60, 60, "keeps hanging"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			match := newTestMatch(t, node, 60, agent(c.onTurn), housePlayer("caller"))
			match.request.TurnMS = c.turnMS
			match.request.RoomHands = 30
			match.hangGrace = 100 * time.Millisecond
			r := match.run()
			mine := r.Entrants[0]
			if r.Hands != 60 || mine.Forfeits < c.least || mine.Forfeits > c.most || r.Entrants[1].Forfeits != 0 {
				t.Errorf("it forfeited %d of %d hands", mine.Forfeits, r.Hands)
			}
			if !strings.Contains(strings.Join(match.warnings, "\n"), c.says) {
				t.Errorf("want a warning with %q, got %q", c.says, match.warnings)
			}
		})
	}
}

func TestEachRoomHasItsOwnProcessAndNoneGetsASecret(t *testing.T) {
	node := servertest.Start(t)
	dir := t.TempDir()
	t.Setenv("CARDROOM_SEED", "the-seed-itself")
	t.Setenv("CARDROOM_TOKEN", node.Token)
	recorder := agent(fmt.Sprintf(`{ [ $n = 1 ] && env; echo "$line"; } >> '%s'/$$;`, dir))
	results := newTestMatch(t, node, 100, recorder, housePlayer("caller")).run()
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if int64(len(files)) != results.Match.Rooms || len(files) != 4 {
		t.Errorf("%d processes played %d Rooms", len(files), results.Match.Rooms)
	}
	for _, file := range files {
		seen, _ := os.ReadFile(file)
		for _, secret := range []string{"the-seed-itself", node.Token, results.Match.ID} {
			if strings.Contains(string(seen), secret) || !strings.Contains(string(seen), "PATH=") {
				t.Errorf("a program was given %s, or wrote nothing down", secret)
			}
		}
	}
}

func TestAnEntrantThatCannotStartIsRefusedWithItsStderr(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`x=sh -c 'echo no module named torch >&2; exit 1'`: "no module named torch",
		`x=no-such-program-anywhere`:                       "no such program",
		`x=sh -c 'read -r line'`:                           "exited with status 0",
	} {
		e, err := ParseEntrant(text)
		if err != nil {
			t.Fatal(err)
		}
		d := matchapi.DefaultRequest().Declaration
		d.Entrants = make([]matchapi.Entrant, 3)
		r := &Runner{Entrants: []*Entrant{agent(""), e, housePlayer("solid")}, Warn: func(string) {}}
		err = r.Preflight(t.Context(), d)
		if err == nil || !strings.Contains(err.Error(), "x cannot start") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", text, want, err)
		}
	}
}

func TestParseEntrant(t *testing.T) {
	for text, want := range map[string][]string{
		"house:solid":                    {"", "solid"},
		" House:Solid ":                  {"", "solid"},
		"rock=house:solid":               {"rock", "solid"},
		`mine = python3 "my bot.py" a=b`: {"mine", "", "python3", "my bot.py", "a=b"},
		"python3 bot.py":                 nil,
		"mine=":                          nil,
		"house:":                         nil,
	} {
		var got []string
		if e, err := ParseEntrant(text); err == nil {
			got = append([]string{e.Name, e.House}, e.Command...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}
