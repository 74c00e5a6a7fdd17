package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
	"cardroom/room/holdem"
)

func source(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(testenv.Root(t), path))
	must(t, err)
	return string(content)
}

func TestTheGuidePrintsTheExamplesAsTheyAre(t *testing.T) {
	guide := source(t, "docs/agents.md")
	for _, l := range languages {
		for _, name := range []string{"room", "blackjack", "watch", "stdio"} {
			example := source(t, l.example(name))
			if lines := strings.Count(example, "\n"); lines > 15 {
				t.Errorf("%s has %d lines", l.example(name), lines)
			}
			if block := fmt.Sprintf("```%s\n%s```", strings.ToLower(l.name), example); !strings.Contains(guide, block) {
				t.Errorf("docs/agents.md lacks\n%s", block)
			}
		}
	}
}

// wantNoMistakes checks that the Agent acted, and that nothing was rejected.
func (tb *table) wantNoMistakes() {
	tb.t.Helper()
	if got := tally(tb.audit()); len(got) != 1 || got["accepted"] == 0 {
		tb.t.Errorf("the audit has %v", got)
	}
}

func TestTheExamplesPlayAndWatch(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		tb.open(object{"hands": 40, "min_players": 3, "seats": 3, "house": []string{"aggressor", "random"}, "seed": "pairs"})
		tb.succeed(tb.command(t, tb.example("room"), tb.code), "finished after 40 hands\n")
		tb.wantNoMistakes()
		raised := false
		for _, r := range tb.audit() {
			raised = raised || r.Action.Type == "raise"
		}
		if !raised {
			t.Error("the example never raised, so this seed leaves that line untested")
		}

		var pots strings.Builder
		for _, e := range tb.events() {
			if e.Type == holdem.PotAwarded {
				fmt.Fprintln(&pots, "hand", e.Hand, "seat", *e.Seat, "wins", e.Amount)
			}
		}
		tb.succeed(tb.command(t, tb.example("watch"), tb.code), pots.String())
		tb.succeed(tb.command(t, tb.example("blackjack")), "completed after 20 rounds, net ")
	})
}

func TestTheStdioExamplesNeedNoLibrary(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		dir := t.TempDir()
		testenv.Copy(t, dir, tb.example("stdio"))
		program := []string{testenv.Program(t, map[string]string{".py": "python3", ".mjs": "node"}[tb.extension]), "stdio" + tb.extension}
		play := append([]string{"play", tb.open(nil).code, "--agent", tb.agent, "--"}, program...)
		tb.succeed(testenv.Command(t, dir, testenv.Binary(t), play...), "")
		tb.wantAudit(map[string]int{"accepted": 8})
	})
}

func TestPipInstallsThePythonClient(t *testing.T) {
	t.Parallel()
	interpreter, dir := testenv.Interpreter(t), t.TempDir()
	if testenv.Command(t, dir, interpreter, "-c", "import setuptools.command.bdist_wheel, pip").Run() != nil {
		testenv.Missing(t, "pip with setuptools 71 or later")
	}
	tb := startServer(t).table(t, python).open(nil)
	testenv.Copy(t, filepath.Join(dir, "checkout"), "client/python/pyproject.toml", "client/python/cardroom")
	tb.succeed(testenv.Command(t, dir, interpreter, "-m", "pip", "install", "--no-index", "--no-deps",
		"--no-build-isolation", "--no-cache-dir", "--target", "project", "./checkout"), "Successfully installed cardroom")
	_, err := os.Stat(filepath.Join(dir, "project/cardroom/py.typed"))
	must(t, err)

	testenv.Copy(t, filepath.Join(dir, "project"), python.example("room"))
	tb.succeed(testenv.Command(t, dir, interpreter, "project/room.py", tb.code), "finished after 2 hands")
}

func TestNpmInstallsTheJavaScriptClient(t *testing.T) {
	t.Parallel()
	npm, dir := testenv.Program(t, "npm"), t.TempDir()
	tb := startServer(t).table(t, javascript).open(nil)
	must(t, os.WriteFile(filepath.Join(dir, "package.json"), []byte("{}"), 0o644))
	tb.succeed(testenv.Command(t, dir, npm, "install", "--install-links", "--offline", "--no-audit", "--cache", t.TempDir(),
		filepath.Join(testenv.NodeModules(t, "client/js"), "ws"), filepath.Join(testenv.Root(t), "client/js")), "added 2 packages")
	for _, declarations := range []string{"index.d.ts", "wire.d.ts"} {
		_, err := os.Stat(filepath.Join(dir, "node_modules/cardroom", declarations))
		must(t, err)
	}

	testenv.Copy(t, dir, javascript.example("room"))
	tb.succeed(testenv.Command(t, dir, testenv.Program(t, "node"), "room.mjs", tb.code), "finished after 2 hands")
}
