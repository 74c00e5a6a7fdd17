package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
	"cardroom/session/record"
)

// verifies runs verify with no server in reach, and checks how it ends.
func verifies(t *testing.T, status int, says string, args ...string) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), testenv.Binary(t), append([]string{"verify"}, args...)...).CombinedOutput()
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	}
	if got != status || !bytes.Contains(out, []byte(says)) {
		t.Errorf("verify %q exits with %d, want %d and %q:\n%s", args, got, status, says, out)
	}
}

func TestASessionFromRunToVerify(t *testing.T) {
	term := newTerminal(t)
	run := func(args ...string) (s record.Session) {
		out, _ := term.run(append([]string{"session", "run", "--agent", "ada", "--rounds", "5", "--json"}, args...)...)
		if err := json.Unmarshal([]byte(out), &s); err != nil || s.Status != record.Completed || s.RoundsPlayed != 5 {
			t.Fatalf("session run %q printed %s", args, out)
		}
		return s
	}
	counted := run("--game", "Blackjack")
	seeded := run("--seed", "s", "--house", "Caller, random")
	byProgram := run("--seed", "s", "--", "sh", "-c", checksOrCalls)
	list, _ := term.run("session", "list", "--agent", "ada")
	if strings.Count(list, "deterministic") != 2 || !strings.Contains(list, byProgram.ID) {
		t.Errorf("the list is:\n%s", list)
	}
	if out, _ := term.run("standings"); !strings.Contains(strings.Join(strings.Fields(out), " "), fmt.Sprintf("1 ada %+d 5", counted.Net)) {
		t.Errorf("after a net of %d the standings are:\n%s", counted.Net, out)
	}
	term.fails("blackjack, holdem", "session", "run", "--agent", "ada", "--game", "craps")
	term.fails("takes no seed", "session", "run", "--agent", "ada", "--mode", "simulation", "--seed", "s")
	term.fails("ask again", "session", "top-up", "--agent", "ada")

	// Only an active Session takes an Attempt into its audit.
	var active record.Session
	term.JSON(http.MethodPost, "/v1/sessions", term.Token, record.SessionRequest{Agent: "ada", Game: "holdem"}, &active)
	term.Do(http.MethodPost, "/v1/sessions/"+active.ID+"/actions", term.Token, "\x1b[2J")
	ofEnded, _ := term.run("session", "audit", seeded.ID)
	ofActive, _ := term.run("session", "audit", active.ID)
	audit := ofEnded + ofActive
	for _, want := range []string{
		"1. SESSION", "blind: false", "2. ENVIRONMENT", "3. OBSERVATION", "4. ATTEMPT 1: accepted", "5. RESULT", "invalid_request",
	} {
		if !strings.Contains(audit, want) || strings.Contains(audit, "\x1b") {
			t.Fatalf("the audit lacks %q, or steers the terminal:\n%s", want, audit)
		}
	}

	evidence, _ := term.run("session", "evidence", counted.ID)
	save := func(text string) string {
		file := filepath.Join(t.TempDir(), "evidence.json")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	verifies(t, 0, "Replay does not prove", save(evidence))
	verifies(t, 1, "items[0].result.entries[0].kind", save(strings.Replace(evidence, `"wager"`, `"refund"`, 1)))
	verifies(t, 2, "stops short", save(evidence[:len(evidence)/2]))
	verifies(t, 0, "The ledger reconciles: 3 accounts", "--database-url", term.Config.Store.DatabaseURL)
	verifies(t, 2, "holds no database", "--data", t.TempDir())
	verifies(t, 2, "not both", "--data", t.TempDir(), save(evidence))
	verifies(t, 2, "name files")
}
