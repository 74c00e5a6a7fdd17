package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFlagsForProgramsAreCheckedBeforePlay(t *testing.T) {
	term := newTerminal(t)
	mine := script(t, checksOrCalls)
	for flag, want := range map[string]string{
		"--tables=0":                "--tables is 0",
		"--parallel=1001":           "--parallel is 1001",
		"--turn-ms=0":               "turn_ms is 0",
		"--max-tokens=0":            "--max-tokens is 0",
		"--max-cost=nan":            "--max-cost is NaN",
		"--max-cost=5":              "needs a price",
		"--transcript=no/such/file": "no such file",
	} {
		term.fails(want, "match", flag, mine, "house:solid")
	}
	term.fails("needs a price", "session", "run", "--agent", "ada", "--max-cost", "5", "--", "sh", "-c", checksOrCalls)
	for _, flag := range []string{"--text=true", "--transcript=file", "--max-tokens=5", "--max-cost=5"} {
		name, _, _ := strings.Cut(flag, "=")
		term.fails(name+" is for a program that speaks lines of JSON", "play", "7KQ2M9XD", "--agent", "ada", "--acpc", flag)
	}
}

func TestPlayFollowsAHelloLineAndPausesWithItsOwnStatus(t *testing.T) {
	term := newTerminal(t)
	transcript := filepath.Join(t.TempDir(), "transcript.jsonl")
	code, _ := term.run("room", "create", "--seats", "2", "--house", "caller", "--hands", "1")
	play := func(program string) []string {
		const hello = `sleep 0.3; echo '{"type":"hello","text":true}'; `
		return []string{"play", code, "--agent", "ada", "--anonymous", "--transcript", transcript, "--", "sh", "-c", hello + program}
	}
	term.exits(exitPaused, play(strings.ReplaceAll(checksOrCalls, `echo '{"type":"check"}'`, `echo '{"type":"unavailable"}'`))...)
	term.run(play(checksOrCalls)...)

	written, _ := os.ReadFile(transcript)
	kept := string(written)
	if strings.Count(kept, `"outcome":"action"`) != 4 || strings.Count(kept, "Your turn") != 5 || strings.Contains(kept, "caller") {
		t.Errorf("the transcript is\n%s", kept)
	}
}
