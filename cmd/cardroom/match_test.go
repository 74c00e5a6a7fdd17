package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/matchapi"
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
	page := filepath.Join(t.TempDir(), "report.html")
	table, _ := term.run("match", "--hands", "200", "--seed", "1", "--phh", hands, "--report", page, script(t, checksOrCalls), "house:solid")
	for _, want := range []string{"100 deals", "mine: behind", "control_variate (headline)", "shares memory", "chose the seed"} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
	term.run("verify", hands)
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
	if list := term.Do(http.MethodGet, "/v1/matches", term.Token, nil).Body; !strings.Contains(string(list), `"items":[]`) {
		t.Errorf("a match was declared: %s", list)
	}
}

func TestAMatchOnItsOwnNodeResumesAfterAKill(t *testing.T) {
	t.Parallel()
	data := pgtest.DataDir(t)
	gate := filepath.Join(t.TempDir(), "gate")
	// While the gate is there, each process says so at its 30th line and goes no further.
	stalls := fmt.Sprintf(`n=$((n+1)); [ $n = 30 ] && [ -e '%s' ] && echo stalled >&2 && read -r line; case`, gate)
	entrant := script(t, strings.Replace(checksOrCalls, "case", stalls, 1))
	command := func() *exec.Cmd {
		return exec.CommandContext(t.Context(), testenv.Binary(t), "match", "--data", data, "--hands", "100", "--seed", "7",
			"--turn-ms", "600000", "--json", "--show-stderr", entrant, "house:solid")
	}
	finish := func() (results matchapi.Results, stderr string) {
		var errs strings.Builder
		cmd := command()
		cmd.Stderr = &errs
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err, errs.String())
		}
		if err := json.Unmarshal(out, &results); err != nil {
			t.Fatal(err)
		}
		return results, errs.String()
	}

	if err := os.WriteFile(gate, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	killed := command()
	stderr, err := killed.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(stderr); lines.Scan() && lines.Text() != "stalled"; {
		t.Log(lines.Text())
	}
	_ = killed.Process.Kill()
	_ = killed.Wait()
	_ = os.Remove(gate)

	resumed, said := finish()
	whole, _ := finish()
	if !strings.Contains(said, "Resuming match "+resumed.Match.ID) || whole.Match.ID == resumed.Match.ID {
		t.Errorf("the second run did not resume, or the third did: %s", said)
	}
	if resumed.Hands != 100 || !reflect.DeepEqual(resumed.Entrants, whole.Entrants) {
		t.Errorf("resumed, it gave\n%+v, and in one go\n%+v", resumed.Entrants[0], whole.Entrants[0])
	}
}
