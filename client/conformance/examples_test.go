package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
	"cardroom/room/holdem"
)

var exampleNames = []string{"agent", "batch", "room", "rooms", "blackjack", "watch", "stdio"}

func source(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(testenv.Root(t), path))
	must(t, err)
	return string(content)
}

func TestTheGuidesPrintTheExamplesAsTheyAre(t *testing.T) {
	for _, l := range scriptLanguages {
		guide := source(t, l.guide())
		for _, name := range exampleNames {
			example := source(t, l.example(name))
			if lines := strings.Count(example, "\n"); lines > 15 {
				t.Errorf("%s has %d lines", l.example(name), lines)
			}
			if !slices.Contains(l.codeBlocks(guide), example) {
				t.Errorf("%s lacks a code block with\n%s", l.guide(), example)
			}
		}
	}
}

func TestEveryProgramInTheReadmeIsAnExampleThatIsRun(t *testing.T) {
	readme := source(t, "README.md")
	found := 0
	for _, l := range scriptLanguages {
		var examples []string
		for _, name := range exampleNames {
			examples = append(examples, source(t, l.example(name)))
		}
		for _, block := range l.codeBlocks(readme) {
			found++
			if !slices.Contains(examples, block) {
				t.Errorf("README.md has a program that is not in %s/examples:\n%s", l.folder, block)
			}
		}
	}
	if found == 0 {
		t.Error("README.md shows no Python or JavaScript program")
	}
}

func (l language) guide() string { return "docs/guides/" + strings.ToLower(l.name) + ".md" }

// codeBlocks returns the contents of a Markdown page's code blocks in this language.
func (l language) codeBlocks(page string) (blocks []string) {
	for _, rest := range strings.Split(page, "```"+strings.ToLower(l.name)+"\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	return blocks
}

// wantNoMistakes checks that the Agent acted, and that nothing was rejected.
func (tb *table) wantNoMistakes() {
	tb.t.Helper()
	if got := tally(tb.audit()); len(got) != 1 || got["accepted"] == 0 {
		tb.t.Errorf("the audit has %v", got)
	}
}

func TestTheExamplesPlayAndWatch(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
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
		codes := tb.openRooms(2)
		tb.succeed(tb.command(t, tb.example("rooms"), codes...), codes[1]+" finished after 1 hands\n")
		tb.succeed(tb.command(t, tb.example("blackjack")), "completed after 20 rounds, net ")
	})
}

func TestTheStdioExamplesNeedNoLibrary(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		dir := t.TempDir()
		testenv.Copy(t, dir, tb.example("stdio"))
		program := []string{testenv.Program(t, map[string]string{".py": "python3", ".mjs": "node"}[tb.extension]), "stdio" + tb.extension}
		play := append([]string{"play", tb.open(nil).code, "--agent", tb.agent, "--"}, program...)
		tb.succeed(testenv.Command(t, dir, testenv.Binary(t), play...), "")
		tb.wantAudit(map[string]int{"accepted": 8})
	})
}
