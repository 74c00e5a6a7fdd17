package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
)

// script saves a shell program, and returns it as the entrant called mine.
func script(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "my agent.sh")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("mine=sh '%s'", path)
}

func TestAMatchPrintsItsVerdictAndWritesItsHands(t *testing.T) {
	term := newTerminal(t)
	hands := filepath.Join(t.TempDir(), "hands.phhs")
	evidence := filepath.Join(t.TempDir(), "evidence.jsonl")
	page := filepath.Join(t.TempDir(), "report.html")
	table, _ := term.run("match", "--hands", "200", "--seed", "1", "--phh", hands, "--report", page, "--evidence", evidence,
		script(t, checksOrCalls), "house:solid")
	for _, want := range []string{
		"100 deals", "mine: behind", "regression (headline)", "lives for up to 500 hands", "only 100 of their 500 hands", "chose the seed",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
	term.run("verify", hands)
	term.run("verify", evidence)
	if html, _ := os.ReadFile(page); !strings.Contains(string(html), "<svg") {
		t.Errorf("the report has no curve: %.200s", html)
	}

	few, _ := term.run("match", "--hands", "10", "--json", "house:solid", "house:solid")
	var results struct {
		Match    matchapi.Match
		Entrants []map[string]any
	}
	if err := json.Unmarshal([]byte(few), &results); err != nil {
		t.Fatal(err)
	}
	second := results.Entrants[1]
	if low, there := second["low"]; !there || low != nil || second["bb_per_100"] == nil || second["name"] != "house:solid:2" {
		t.Errorf("ten hands gave %v", second)
	}
	shown, _ := term.run("match", "--show", results.Match.ID)
	if !strings.Contains(shown, "too few hands") || !strings.Contains(shown, *results.Match.Seed) {
		t.Errorf("--show gave\n%s", shown)
	}
}

func TestAMatchThatCannotBePlayedNeverBegins(t *testing.T) {
	term := newTerminal(t)
	term.fails("it went wrong", "match", script(t, "echo it went wrong >&2; exit 1"), "house:solid")
	term.fails("2 to 9 entrants", "match", "house:solid")
	term.fails("NAME=PROGRAM", "match", "mine=python3", "bot.py", "house:solid")
	term.fails("no such file", "match", "--phh", "no/such/folder", "house:solid", "house:caller")
	term.fails("no such file", "compare", "--evidence", "no/such/folder", "house:solid", "house:caller")
	term.fails("two versions", "compare", "house:solid")
	term.fails("nobody", "compare", "house:solid", "house:caller", "--against", "house:nobody")
	for _, gate := range []string{"20,0", "5,5", "20", "0,", "", "nan,1"} {
		term.fails("LOW,HIGH", "compare", "house:solid", "house:caller", "--gate", gate)
	}
	if list := term.Do(http.MethodGet, "/v1/matches", term.Token, nil).Body; !strings.Contains(string(list), `"items":[]`) {
		t.Errorf("a match was declared: %s", list)
	}
}

// exits runs a command that must end with the given status.
func (term terminal) exits(status exitCode, args ...string) (stdout string) {
	term.t.Helper()
	stdout, stderr, err := term.try(args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != int(status) {
		term.t.Errorf("%q: want %v, got %v: %s\n%s", args, status, err, stderr, stdout)
	}
	return stdout
}

func TestAProgramThatDiesGetsNoVerdict(t *testing.T) {
	term := newTerminal(t)
	dies := script(t, `read -r line; echo '{"type":"call"}'`)
	said := term.exits(exitNoVerdict, "match", "--hands", "80", dies, "house:solid")
	if strings.Count(said, "withheld") != 1 || strings.Contains(said, "ahead") {
		t.Errorf("it said\n%s", said)
	}
}

func TestAComparisonsExitStatusFollowsItsGate(t *testing.T) {
	term := newTerminal(t)
	gated := []string{"compare", "--seed", "1", "--against", "house:caller", "--process-hands", "50", "--gate", "-100,100"}
	said, _ := term.run(append(gated, "new=house:solid", "old=house:caller")...)
	for _, want := range []string{"pass. The hands fit a difference of 100 bb/100 or more", "against house:caller", "differed most"} {
		if !strings.Contains(said, want) {
			t.Errorf("no %q in\n%s", want, said)
		}
	}
	if strings.Contains(said, "more hands") || strings.Contains(said, "not yet known") {
		t.Errorf("the gate has decided, but it said\n%s", said)
	}
	said, _ = term.run("compare", "--seed", "1", "--against", "house:caller", "--hands", "300", "new=house:solid", "old=house:caller")
	if !strings.Contains(said, "new is better than old") {
		t.Errorf("with no gate it said\n%s", said)
	}
	var failed struct {
		Difference estimate.Estimate
		Hands      int64
		Decision   estimate.Decision
	}
	err := json.Unmarshal([]byte(term.exits(exitGateFailed, append(gated, "--json", "new=house:caller", "old=house:solid")...)), &failed)
	if err != nil || failed.Decision != estimate.Fail || failed.Difference.BBPer100 >= 0 || failed.Hands == 0 || failed.Hands > 2000 {
		t.Errorf("got %+v (%v)", failed, err)
	}
	term.exits(exitNoVerdict, append(gated, "--hands", "4", "new=house:solid", "old=house:caller")...)
}

func TestIdenticalProgramsNeverDiffer(t *testing.T) {
	term := newTerminal(t)
	same := strings.TrimPrefix(script(t, checksOrCalls), "mine")
	said, _ := term.run("compare", "--hands", "20", "new"+same, "old"+same)
	if !strings.Contains(said, "20 hands for each version, against 5 opponents") || !strings.Contains(said, "never differed") {
		t.Errorf("it said\n%s", said)
	}
}

// ownMatch is a match of 100 hands on a data folder that has no server.
type ownMatch struct {
	t      *testing.T
	cmd    *exec.Cmd
	stdout bytes.Buffer
	stderr *bufio.Reader
	said   string // on stderr, so far
}

// stallingEntrant waits at its 30th line for as long as the gate, a file, is there. It says so on stderr.
func stallingEntrant(t *testing.T) (entrant, gate string) {
	gate = filepath.Join(t.TempDir(), "gate")
	if err := os.WriteFile(gate, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	stalls := fmt.Sprintf(`n=$((n+1)); while [ $n = 30 ] && [ -e '%s' ]; do echo stalled >&2; sleep 0.2; done; case`, gate)
	return script(t, strings.Replace(checksOrCalls, "case", stalls, 1)), gate
}

func startOwnMatch(t *testing.T, data string, args ...string) *ownMatch {
	t.Helper()
	args = append([]string{"match", "--data", data, "--hands", "100", "--turn-ms", "600000", "--json", "--show-stderr"}, args...)
	m := &ownMatch{t: t, cmd: exec.CommandContext(t.Context(), testenv.Binary(t), append(args, "house:solid")...)}
	m.cmd.Stdout = &m.stdout
	stderr, err := m.cmd.StderrPipe()
	if err == nil {
		err = m.cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	m.stderr = bufio.NewReader(stderr)
	return m
}

func (m *ownMatch) awaitStall() {
	m.t.Helper()
	for !strings.Contains(m.said, "stalled") {
		line, err := m.stderr.ReadString('\n')
		m.said += line
		if err != nil {
			m.t.Fatal("the match never stalled: ", m.said)
		}
	}
}

func (m *ownMatch) kill() {
	_ = m.cmd.Process.Kill()
	_ = m.cmd.Wait()
}

func (m *ownMatch) finish() (results matchapi.Results) {
	m.t.Helper()
	rest, _ := io.ReadAll(m.stderr)
	m.said += string(rest)
	if err := errors.Join(m.cmd.Wait(), json.Unmarshal(m.stdout.Bytes(), &results)); err != nil {
		m.t.Fatal(err, m.said)
	}
	if results.Hands != 100 || results.Entrants[0].Forfeits != 0 {
		m.t.Errorf("it played %d hands, and forfeited %d", results.Hands, results.Entrants[0].Forfeits)
	}
	return results
}

// The first match runs the server, so the second must take that over when the first is killed.
func TestMatchesOnOneFolderOutliveEachOtherAndResumeAfterAKill(t *testing.T) {
	t.Parallel()
	data := pgtest.DataDir(t)
	entrant, gate := stallingEntrant(t)
	killed := startOwnMatch(t, data, "--seed", "7", entrant)
	killed.awaitStall()
	other, otherGate := stallingEntrant(t)
	second := startOwnMatch(t, data, "--seed", "7", other)
	second.awaitStall()
	if !strings.Contains(second.said, "is unfinished") || !strings.Contains(second.said, "mine has changed") {
		t.Errorf("the first match went unmentioned: %s", second.said)
	}

	killed.kill()
	resumed := startOwnMatch(t, data, "--seed", "7", entrant)
	resumed.awaitStall()
	_ = os.Remove(otherGate)
	whole := second.finish()
	_ = os.Remove(gate)
	results := resumed.finish()
	if !strings.Contains(resumed.said, "Resuming match "+results.Match.ID) {
		t.Errorf("the killed match was not resumed: %s", resumed.said)
	}
	if !reflect.DeepEqual(results.Entrants[0].Result, whole.Entrants[0].Result) {
		t.Errorf("resumed, it gave\n%+v, and in one go\n%+v", results.Entrants[0], whole.Entrants[0])
	}
}
