package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cardroom/internal/poker/probe"
	"cardroom/internal/server/servertest"
)

// offline is a terminal with a data folder and no server, which a probe does not need.
func offline(t *testing.T) terminal {
	t.Parallel()
	node := &servertest.Node{}
	node.Config.Store.Data = t.TempDir()
	return terminal{Node: node, t: t}
}

func probeResult(t *testing.T, printed string) (result probe.Result) {
	t.Helper()
	if err := json.Unmarshal([]byte(printed), &result); err != nil {
		t.Fatalf("%v in %s", err, printed)
	}
	return result
}

func TestAProbeCallsItsResultALowerBoundAndNamesItsLines(t *testing.T) {
	printed, _ := offline(t).run("probe", "house:caller", "--hands", "100", "--seed", "1")
	for _, want := range []string{"100 hands at 100 big blinds", "lower bound", "bets all in when checked to on the turn, for value"} {
		if !strings.Contains(printed, want) {
			t.Errorf("no %q in\n%s", want, printed)
		}
	}
}

func TestAProbeRefusesWhatItDoesNotCover(t *testing.T) {
	term := offline(t)
	term.fails("only heads-up", "probe", "house:solid", "house:caller")
	term.fails("does not cover acpc", "probe", "bot=acpc:./bot")
	term.fails("--seats", "probe", "house:solid", "--seats", "6")
	term.fails("--from", "probe", "house:solid", "--from", "flop")
	term.fails("stack is 50", "probe", "house:solid", "--stack", "50")
	term.fails("hands is 0", "probe", "house:solid", "--hands", "0")
	term.fails("--holdings is 0", "probe", "house:solid", "--holdings", "0")
	term.fails("no style", "probe", "house:shark")
	term.fails("give --max-tokens or --max-cost", "probe", script(t, `echo '{"type":"hello","priced":true}'; `+checksOrCalls))
}

// foldsUntilStopped first sends an illegal action in each turn of hand 2. It is unavailable in hand 4 while a file exists.
const foldsUntilStopped = `while read -r line; do case $line in
	*'"rejected"'*) repaired=1; continue;;
	*'"legal"'*'"version":200'*) [ -n "$repaired" ] || { echo '{"type":"raise","to":1}'; continue; };;
	*'"legal"'*'"version":400'*) [ -e %q ] && { echo '{"type":"unavailable","detail":"no credit"}'; continue; };;
	esac; repaired=; case $line in
	*'"legal":[{"type":"fold"},{"type":"check"'*) echo '{"type":"check"}';;
	*'"legal"'*) echo '{"type":"fold"}';;
esac; done`

func TestAProbeOfAProgramPausesResumesAndRefusesADamagedCheckpoint(t *testing.T) {
	term := offline(t)
	stopper := filepath.Join(t.TempDir(), "stop")
	if err := os.WriteFile(stopper, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"probe", script(t, fmt.Sprintf(foldsUntilStopped, stopper)), "--hands", "12", "--holdings", "3", "--process-hands", "5", "--json",
	}
	if paused := probeResult(t, term.exits(exitPaused, args...)); paused.Hands != 6 || paused.Complete || paused.Seed != "" {
		t.Errorf("when paused, got %+v", paused)
	}

	files, _ := filepath.Glob(filepath.Join(term.Config.Store.Data, "probes", "*"))
	if len(files) != 1 {
		t.Fatalf("the checkpoints are %q", files)
	}
	whole, _ := os.ReadFile(files[0])
	damaged := strings.Replace(string(whole), `"Hands":3`, `"Hands":4`, 1)
	if err := os.WriteFile(files[0], []byte(damaged), 0o600); err != nil {
		t.Fatal(err)
	}
	term.fails("is damaged", args...)
	if left, _ := os.ReadFile(files[0]); string(left) != damaged {
		t.Error("the damaged checkpoint was changed")
	}

	if err := errors.Join(os.WriteFile(files[0], whole, 0o600), os.Remove(stopper)); err != nil {
		t.Fatal(err)
	}
	printed, said := term.run(args...)
	if done := probeResult(t, printed); done.BBPer100 != 75 || done.Hands != 12 || done.Forfeits != 0 || !strings.Contains(said, "Resuming") {
		t.Errorf("got %+v, after %s", done, said)
	}
	if _, err := os.Stat(files[0]); err == nil {
		t.Error("the checkpoint outlived the probe")
	}
}

func TestAProbeAsksItsQuestionsAtManyTables(t *testing.T) {
	term := offline(t)
	args := []string{"probe", script(t, checksOrCalls), "--hands", "4", "--holdings", "6", "--seed", "1", "--json"}
	one, _ := term.run(args...)
	if many, _ := term.run(append(args, "--tables", "4")...); many != one {
		t.Errorf("at one table it gave %s, and at four %s", one, many)
	}
}

func TestAProbeOfAProgramThatDiesHasNoResult(t *testing.T) {
	said := offline(t).exits(exitNoVerdict, "probe", script(t, `read -r line; echo '{"type":"call"}'`), "--hands", "80")
	if !strings.Contains(said, "withheld") {
		t.Errorf("it said %s", said)
	}
}
