package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/remote"
	"cardroom/internal/server/servertest"
)

// agentScript checks or calls, after running a command on each turn that counts. It exits when it is told that the game has finished.
func agentScript(onTurn string) string {
	return `n=0
	while read -r line; do case $line in
	*'"status":"finished"'*) exit;;
	*'"legal"'*'"hand":0,'*) echo '{"type":"call"}';;
	*'"legal"'*)
		n=$((n+1)); ` + onTurn + `
		case $line in *'{"type":"fold"},{"type":"check"'*) echo '{"type":"check"}';; *) echo '{"type":"call"}';; esac
	esac; done`
}

func shellAgent(script string) *Entrant {
	return &Entrant{Entrant: matchapi.Entrant{Name: "mine"}, Command: []string{"sh", "-c", script}}
}

func agent(onTurn string) *Entrant { return shellAgent(agentScript(onTurn)) }

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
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
	match.request.Clock = matchapi.RunnerClock
	match.request.Seed = new("the-seed-itself")
	for _, e := range entrants {
		match.request.Entrants = append(match.request.Entrants, e.Entrant)
	}
	match.Runner = &Runner{
		Entrants: entrants, Parallel: 4, Progress: func(int64, *matchapi.Results) {},
		Warn: func(message string) {
			match.mu.Lock()
			defer match.mu.Unlock()
			match.warnings = append(match.warnings, message)
		},
	}
	if node != nil {
		match.Server = remote.New(node.URL, node.Token)
	}
	return match
}

func (match *testMatch) declare() matchapi.Match {
	match.t.Helper()
	if err := match.Preflight(match.t.Context(), &match.request); err != nil {
		match.t.Fatal(err)
	}
	m, err := match.Declare(match.t.Context(), match.request, false)
	if err != nil {
		match.t.Fatal(err)
	}
	return m
}

func (match *testMatch) run() matchapi.Results {
	match.t.Helper()
	match.declare()
	results, err := match.Play(match.t.Context())
	if err != nil {
		match.t.Fatal(err, match.warnings)
	}
	return results
}

func TestASeedRepeatsAMatchHoweverItIsRun(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	// While the gate is there, each process stops at its 40th turn until it is interrupted.
	gate := filepath.Join(t.TempDir(), "gate")
	three := func() *testMatch {
		other := agent("")
		other.Name = "other"
		stalls := agent(fmt.Sprintf(`[ $n = 40 ] && [ -e '%s' ] && read -r line;`, gate))
		match := newTestMatch(t, node, 180, stalls, housePlayer("solid"), other)
		match.IgnoredFiles = []string{gate}
		return match
	}
	whole := three().run()
	if whole.Status != matchapi.Complete || whole.Hands != 180 || whole.Entrants[0].Forfeits != 0 || !whole.Match.Ended() {
		t.Fatalf("got %+v", whole)
	}

	write(t, gate, "")
	broken := three()
	ctx, interrupt := context.WithCancel(t.Context())
	broken.Parallel = 1
	broken.Progress = func(hands int64, _ *matchapi.Results) {
		if hands > 3 {
			interrupt()
		}
	}
	first := broken.declare()
	if _, err := broken.Play(ctx); err == nil {
		t.Fatal("the match was not interrupted")
	}
	_ = os.Remove(gate)
	node.Restart()
	resumed := three().run()
	if resumed.Match.ID != first.ID || !reflect.DeepEqual(resumed.Entrants, whole.Entrants) {
		t.Errorf("match %s resumed as %s, with\n%+v, want\n%+v", first.ID, resumed.Match.ID, resumed.Entrants[0], whole.Entrants[0])
	}
}

func TestProgressGoesOnWhileScoringCatchesUp(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, node.Config.Store.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	// The scorer cannot store its values until this connection closes.
	if _, err := conn.Exec(ctx, "BEGIN; LOCK match_values IN EXCLUSIVE MODE"); err != nil {
		t.Fatal(err)
	}

	match := newTestMatch(t, node, 4, housePlayer("solid"), housePlayer("caller"))
	reports := 0
	match.Progress = func(int64, *matchapi.Results) {
		reports++
		if reports == 3 {
			_ = conn.Close(ctx)
		}
	}
	match.declare()
	if results, err := match.Play(ctx); err != nil || results.Hands != 4 || reports < 3 {
		t.Errorf("%d hands after %d reports of progress: %v", results.Hands, reports, err)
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
			match.request.MaxForfeits = 100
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

func TestOnlyALateAnswerIsAForfeit(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	// Loading takes longer than a turn, and so does the restart after the program's exit at its 6th turn.
	loads := `echo loading; sleep 1.2; echo '{"loaded": true}'; `
	for name, c := range map[string]struct {
		script   string
		forfeits int64
	}{
		"loads slowly":    {script: loads + agentScript(""), forfeits: 0},
		"restarts slowly": {script: loads + agentScript(`[ $n = 6 ] && mkdir "$0" && exit;`), forfeits: 1},
		"is late once":    {script: agentScript(`[ $n = 6 ] && mkdir "$0" && sleep 1.2;`), forfeits: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := shellAgent(c.script)
			e.Command = append(e.Command, filepath.Join(t.TempDir(), "once"))
			match := newTestMatch(t, node, 10, e, housePlayer("caller"))
			match.request.TurnMS = 1000
			match.request.MaxForfeits = 100
			if r := match.run(); r.Hands != 10 || r.Entrants[0].Forfeits != c.forfeits {
				t.Errorf("it forfeited %d of %d hands: %q", r.Entrants[0].Forfeits, r.Hands, match.warnings)
			}
		})
	}
}

func TestAProcessThatCannotStartStopsTheMatchAndForfeitsNothing(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	for name, c := range map[string]struct {
		spoil func(program string) error
		says  string
	}{
		"loads too slowly": {spoil: func(program string) error { return os.Mkdir(program+".slow", 0o700) }, says: "--start-timeout"},
		"cannot be run":    {spoil: func(program string) error { return os.Chmod(program, 0o600) }, says: "must be executable"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program := filepath.Join(t.TempDir(), "bot")
			write(t, program, "#!/bin/sh\n"+`[ -e "$0.slow" ] && cat >/dev/null; `+agentScript(""))
			begin := func() *testMatch {
				if err := errors.Join(os.Chmod(program, 0o700), os.RemoveAll(program+".slow")); err != nil {
					t.Fatal(err)
				}
				e := agent("")
				e.Command = []string{program}
				return newTestMatch(t, node, 10, e, housePlayer("caller"))
			}
			spoiled := begin()
			first := spoiled.declare()
			spoiled.StartTimeout = 100 * time.Millisecond
			if err := c.spoil(program); err != nil {
				t.Fatal(err)
			}
			if _, err := spoiled.Play(t.Context()); err == nil || !strings.Contains(err.Error(), c.says) {
				t.Fatalf("want an error with %q, got %v", c.says, err)
			}
			if r := begin().run(); r.Match.ID != first.ID || r.Hands != 10 || r.Entrants[0].Forfeits != 0 {
				t.Errorf("match %s resumed as %s, with %d forfeits in %d hands", first.ID, r.Match.ID, r.Entrants[0].Forfeits, r.Hands)
			}
		})
	}
}

func TestPlayStopsOnceNoVerdictIsPossible(t *testing.T) {
	t.Parallel()
	match := newTestMatch(t, servertest.Start(t), 100_000, agent("exit"), housePlayer("caller"))
	match.request.MaxForfeits = 0.05
	match.Parallel = 2
	r := match.run()
	if r.Withheld == "" || r.Entrants[0].Verdict != estimate.Withheld || r.Entrants[0].Forfeits <= 50 || r.Hands > 50_000 || !r.Match.Ended() {
		t.Errorf("after %d hands and %d forfeits the verdict is %s", r.Hands, r.Entrants[0].Forfeits, r.Entrants[0].Verdict)
	}
}

func TestAProcessLivesThroughRoomsAndSeesNoDealTwiceAndNoSecret(t *testing.T) {
	node := servertest.Start(t)
	dir := t.TempDir()
	t.Setenv("CARDROOM_SEED", "the-seed-itself")
	t.Setenv("CARDROOM_TOKEN", node.Token)
	recorder := agent(fmt.Sprintf(`{ [ $n = 1 ] && env; echo "$line"; } >> '%s'/$$;`, dir))
	match := newTestMatch(t, node, 48, recorder, housePlayer("caller"))
	match.request.RoomHands = 4
	match.request.ProcessHands = 12
	results := match.run()
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(files) != 4 || results.Entrants[0].Forfeits != 0 {
		t.Errorf("%d processes played, and forfeited %d hands", len(files), results.Entrants[0].Forfeits)
	}
	for _, file := range files {
		seen, _ := os.ReadFile(file)
		for _, secret := range []string{"the-seed-itself", node.Token, results.Match.ID} {
			if strings.Contains(string(seen), secret) || !strings.Contains(string(seen), "PATH=") {
				t.Errorf("a program was given %s, or wrote nothing down", secret)
			}
		}
		// Every hand reaches the river, and every rotation of a deal has the same board.
		boards := regexp.MustCompile(`"board":\[("..",){4}".."\]`).FindAllString(string(seen), -1)
		slices.Sort(boards)
		if len(boards) != 12 || len(slices.Compact(boards)) != 12 {
			t.Errorf("a process saw these boards, where 12 different ones were due: %s", boards)
		}
	}
}

func TestAnEntrantThatChangesDuringPlayIsNeverBlendedIn(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	file := filepath.Join(t.TempDir(), "bot.sh")
	begin := func(script string) (*testMatch, matchapi.Match) {
		write(t, file, script)
		match := newTestMatch(t, node, 20, shellAgent("sh '"+file+"'"), housePlayer("caller"))
		match.Parallel = 1
		return match, match.declare()
	}
	original := agentScript("")
	match, first := begin(original)
	write(t, file, original+"\n# edited")
	if _, err := match.Play(t.Context()); err == nil || !strings.Contains(err.Error(), file+" has changed") {
		t.Fatalf("got %v", err)
	}

	edited, second := begin(original + "\n# edited")
	others, err := edited.Unfinished(t.Context(), edited.request)
	if err != nil || second.ID == first.ID || len(others) != 1 || others[0].Changes[0].Member != "fingerprint" {
		t.Errorf("the edited entrant got match %s after %s, beside %+v (%v)", second.ID, first.ID, others, err)
	}

	restored, third := begin(original)
	write(t, file, original) // A file that is only saved again has not changed.
	results, err := restored.Play(t.Context())
	if err != nil || third.ID != first.ID || results.Hands != 20 {
		t.Errorf("the restored entrant got match %s after %s, and played %d hands (%v)", third.ID, first.ID, results.Hands, err)
	}
}

func TestAFingerprintCoversWhatACommandNamesButNotItsOwnOutput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	write(t, in("bot.sh"), `echo started >> "$1"; `+agentScript(""))
	fingerprint := func() string {
		e := agent("")
		e.Command = []string{"sh", in("bot.sh"), in("log"), "--weights=" + in("weights"), dir}
		request := matchapi.DefaultRequest()
		request.Entrants = []matchapi.Entrant{e.Entrant, {House: "solid"}}
		r := &Runner{Entrants: []*Entrant{e, housePlayer("solid")}, Warn: func(string) {}}
		if err := r.Preflight(t.Context(), &request); err != nil {
			t.Fatal(err)
		}
		return request.Entrants[0].Fingerprint
	}
	before := fingerprint()
	for file, counts := range map[string]bool{"weights": true, "helper.py": true, "log": false, "notes.txt": false} {
		write(t, in(file), "new")
		after := fingerprint()
		if (after != before) != counts {
			t.Errorf("after writing %s the fingerprint went from %s to %s", file, before, after)
		}
		before = after
	}
}

func TestAPythonModuleIsANamedFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll("bots/tight", 0o700); err != nil {
		t.Fatal(err)
	}
	for file, command := range map[string][]string{
		"bot.py":                 {"python3", "-m", "bot"},
		"bots/loose.py":          {"sh", "-c", "exec python3 -m bots.loose"},
		"bots/tight/__main__.py": {"python3", "-u", "-m", "bots.tight"},
	} {
		write(t, file, "")
		if !slices.ContainsFunc(namedFiles(command), func(f namedFile) bool { return f.path == file }) {
			t.Errorf("%q does not name %s", command, file)
		}
	}
}

func TestAnEntrantThatCannotStartIsRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`x=sh -c 'echo no module named torch >&2; exit 1'`: "no module named torch",
		`x=no-such-program-anywhere`:                       "no such program",
		`x=sh -c 'read -r line'`:                           "exited with status 0",
		`x=sh -c 'cat >/dev/null'`:                         "--start-timeout",
		`x=acpc:sh -c 'echo no game file >&2; exit 1'`:     "no game file",
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			e, err := ParseEntrant(text)
			if err != nil {
				t.Fatal(err)
			}
			request := matchapi.DefaultRequest()
			request.Entrants = []matchapi.Entrant{e.Entrant, {House: "solid"}}
			r := &Runner{Entrants: []*Entrant{e, housePlayer("solid")}, StartTimeout: 2 * time.Second, Warn: func(string) {}}
			err = r.Preflight(t.Context(), &request)
			if err == nil || !strings.Contains(err.Error(), "x cannot start") || !strings.Contains(err.Error(), want) {
				t.Errorf("want %q, got %v", want, err)
			}
		})
	}
}

func TestParseEntrant(t *testing.T) {
	for text, want := range map[string][]string{
		"house:solid":                    {"", "solid"},
		" House:Solid ":                  {"", "solid"},
		"rock=house:solid":               {"rock", "solid"},
		`mine = python3 "my bot.py" a=b`: {"mine", "", "python3", "my bot.py", "a=b"},
		"old=acpc:./bot {game}":          {"old", "", "./bot", "{game}"},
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
