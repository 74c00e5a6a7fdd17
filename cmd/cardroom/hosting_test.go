package main

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func (term terminal) table(args ...string) [][]string {
	term.t.Helper()
	stdout, _ := term.run(args...)
	rows, err := csv.NewReader(strings.NewReader(stdout)).ReadAll()
	if err != nil {
		term.t.Fatal(err)
	}
	return rows
}

func (term terminal) wantPrinted(pattern string, args ...string) {
	term.t.Helper()
	stdout, stderr, _ := term.try(args...)
	if !regexp.MustCompile(pattern).MatchString(stdout + stderr) {
		term.t.Errorf("%q printed\n%s\n%s\nwant %s", args, stdout, stderr, pattern)
	}
}

func TestAHostTakesAListOfNamesToATournamentsPlaces(t *testing.T) {
	term := newTerminal(t)
	list := filepath.Join(t.TempDir(), "class.csv")
	if err := os.WriteFile(list, []byte("\ufeffId;Name\r\n1;Lovelace, Ada\r\n2;=1+1\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	owner := func(args ...string) []string {
		return append(append([]string{"owner"}, args...), "--database-url", term.Config.Store.DatabaseURL)
	}
	term.run(owner("add", "lovelace, ada")...)
	owners := term.table(owner("import", list, "--public-url", term.URL)...)
	if len(owners) != 3 || owners[1][1] != "existing" || owners[2][0] != "'=1+1" || owners[2][1] != "new" {
		t.Fatalf("owner import printed %q", owners)
	}
	if reply := term.Do("GET", strings.TrimPrefix(owners[2][2], term.URL), "", nil); reply.Header.Get("Set-Cookie") == "" {
		t.Errorf("a sign-in link got %d, and no cookie", reply.Status)
	}
	token, _ := term.run(owner("token", "Lovelace, Ada")...)

	code, told := term.run("room", "create", "--stacks", "tournament", "--level-hands", "1", "--house", "caller", "--invite-from", list)
	link := term.table("room", "invite", code, "--csv")[1][2]
	if !strings.Contains(told, link) {
		t.Errorf("room create did not print %s:\n%s", link, told)
	}
	term.run("room", "uninvite", code, "=1+1")
	program := []string{"--agent", "ada", "--token", token, "--", "sh", "-c", checksOrCalls}
	term.wantPrinted("no invitation has that link", append([]string{"play", link + "X"}, program...)...)
	term.wantPrinted("add --server "+term.URL, "play", link, "--server=", "--data", t.TempDir(), "--agent", "ada", "--", "true")
	term.wantPrinted("ada is not invited", append([]string{"play", code}, program...)...)
	term.wantPrinted(`ada took place \d of 2`, append([]string{"play", link}, program...)...)
	term.wantPrinted(`(?s)finished.*\n1 +\S+ +20000\n2 `, "room", "show", code)
	term.wantPrinted("lovelace, ada", owner("of", "ADA")...)
	term.wantPrinted("ada has played", "agent", "retire", "ada", "--token", token)
}

func TestAHostStartsARoomAndRemovesASeat(t *testing.T) {
	term := newTerminal(t)
	code, told := term.run("room", "create", "--start", "host", "--house", "caller,caller,caller")
	if !strings.Contains(told, term.URL+"/rooms/"+code) {
		t.Errorf("create gave no address of a page: %q", told)
	}
	term.wantPrinted("has no seat in this Room", "room", "remove", code, "nobody")
	term.run("room", "start", code)
	term.run("room", "remove", code, "House:Caller:2")
	term.wantPrinted(`(?s)1 hand,.*house:caller:2 +\S+ +left`, "room", "show", code)

	term.Agents(term.Token, "tpyo", "typo")
	term.run("agent", "retire", "tpyo")
	term.wantPrinted("^typo$", "agent", "list")
}
