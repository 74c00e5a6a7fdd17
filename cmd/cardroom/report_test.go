package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cardroom/internal/contract/wire"
)

func TestReportFindsItsSubjectAndItsFormat(t *testing.T) {
	term := newTerminal(t)
	code, _ := term.run("room", "create", "--seats", "2", "--house", "caller", "--hands", "3")
	term.run("play", code, "--agent", "ada", "--", "sh", "-c", checksOrCalls)
	session, _ := term.run("session", "run", "--agent", "ada", "--rounds", "3", "--json")
	_, id, _ := strings.Cut(session, `"id":"`)
	id = id[:wire.SessionIDLength]

	for want, args := range map[string][]string{
		"Room " + code + ", finished":      {strings.ToLower(code[:4] + "-" + code[4:])},
		"Rejections were not visible":      {code, "--server", term.URL, "--data", t.TempDir()},
		`"kind":"session"`:                 {" " + id, "--json"},
		"Recovery policy, custom":          {id, "--repairs", "any"},
		"Report,,,Subject,Sessions of ada": {"--agent", "ada", "--format", "CSV"},
	} {
		if out, _ := term.run(append([]string{"report"}, args...)...); !strings.Contains(out, want) {
			t.Errorf("report %q lacks %q:\n%s", args, want, out)
		}
	}
	file := filepath.Join(t.TempDir(), "out.HTML")
	term.run("report", code, "-o", file)
	if saved, _ := os.ReadFile(file); !strings.HasPrefix(string(saved), "<!doctype html>") {
		t.Errorf("the file holds %s", saved)
	}
	term.fails("or give --agent", "report")
	term.fails("for an Agent, use --agent", "report", "ada")
	term.fails("you have no match", "report", "abcdefghijkl")
	term.fails("standard, strict or lenient", "report", code, "--policy", "kind")
	term.fails("json, text, csv, html", "report", code, "--format", "xml")
	term.fails("holds no database", "report", code, "--data", t.TempDir())
}
