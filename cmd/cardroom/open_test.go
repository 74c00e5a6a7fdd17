package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"cardroom/internal/base/datadir"
	"cardroom/internal/matchapi"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
)

func TestCommandsPrintTheAddressOfTheirPageAndItsVerdict(t *testing.T) {
	term := newTerminal(t)
	for _, command := range []string{"match", "compare --against house:random", "league run"} {
		args := append(strings.Fields(command), "--hands", "60", "house:solid", "house:caller")
		printed, said := term.run(args...)
		found := regexp.MustCompile(`\nIts page: ` + term.URL + `(/matches/\w+) `).FindStringSubmatch(printed)
		if found == nil || !strings.Contains(said, "To follow it in a browser: "+term.URL+found[1]) {
			t.Fatalf("%s printed\n%s\nand said\n%s", command, printed, said)
		}
		var overview matchapi.Overview
		term.JSON(http.MethodGet, "/v1"+found[1]+"/overview", term.Token, nil, &overview)
		if verdict := strings.Join(overview.Verdict, "\n"); verdict == "" || !strings.Contains(printed, "\n\n"+verdict+"\n\n") {
			t.Errorf("the page's verdict is %q, and %s printed\n%s", verdict, command, printed)
		}
	}
	printed, said := term.run("match", "--json", "--hands", "2", "--server", term.URL, "--token", term.Token, "house:solid", "house:caller")
	var results matchapi.Results
	if err := json.Unmarshal([]byte(printed), &results); err != nil {
		t.Fatal(err)
	}
	page := term.URL + "/matches/" + results.Match.ID
	if !strings.Contains(said, "Its page: "+page+"\n") {
		t.Errorf("with --json it said\n%s", said)
	}
	// This server has a database of its own, in which the command can make no sign-in link.
	if address, said := term.run("open", results.Match.ID); address != page || !strings.Contains(said, "will ask you to sign in") {
		t.Errorf("open printed %s, and said %s", address, said)
	}
	term.fails("you have no match", "open", "abcdefghijkl")
	term.fails("neither a match's id", "open", "mine")
}

func TestOpenKeepsThePlaceThatALinkOrACodeNames(t *testing.T) {
	term := newTerminal(t)
	code := term.Room(term.Token, map[string]any{})
	step := "/rooms/" + code + "/hands/3#step-2"
	deal := "/matches/abcdefghijkl?deal=7&against=house%3Asolid"
	for typed, path := range map[string]string{
		term.URL + step:       step,
		term.URL + deal:       deal,
		defaultSite() + step:  step,
		strings.ToLower(code): "/rooms/" + code,
		"abcdefghijklmnop":    "/sessions/abcdefghijklmnop",
	} {
		if address, _ := term.run("open", typed); address != term.URL+path {
			t.Errorf("open %s printed %s, want the path %s", typed, address, path)
		}
	}
	term.fails("another server", "open", "https://cards.example"+step)
}

// The match runs the server at first, and `open` must take it over at the same address when the match ends.
func TestThePrintedWayToAPageWorksDuringAMatchAndAfterIt(t *testing.T) {
	t.Parallel()
	data := pgtest.DataDir(t)
	entrant, gate := stallingEntrant(t)
	match := startOwnMatch(t, data, entrant)
	match.awaitStall()
	way := regexp.MustCompile(`To follow it in a browser: cardroom (open \w+ .*)\n`).FindStringSubmatch(match.said)
	if way == nil {
		t.Fatal("the match said ", match.said)
	}

	open := exec.CommandContext(t.Context(), "sh", "-c", `exec "$0" `+way[1], testenv.Binary(t))
	open.Stderr = t.Output()
	stdout, err := open.StdoutPipe()
	if err == nil {
		err = open.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	link, _ := bufio.NewReader(stdout).ReadString('\n')
	jar, _ := cookiejar.New(nil) // fails only on options
	browser := &http.Client{Jar: jar}
	address, page := fetchPage(t, browser, strings.TrimSpace(link))

	_ = os.Remove(gate)
	id := match.finish().Match.ID
	if !strings.HasSuffix(address, "/matches/"+id) || !strings.Contains(page, `data-id="`+id) {
		t.Errorf("the link %s led to %s:\n%s", link, address, page)
	}
	testenv.Eventually(t, "open takes the server over", func() bool {
		_, _, err := datadir.FindServer(data)
		return err == nil
	})
	if _, page := fetchPage(t, browser, address); !strings.Contains(page, `data-id="`+id) {
		t.Errorf("after the match, %s is\n%s", address, page)
	}
	_ = open.Process.Signal(os.Interrupt)
	if err := open.Wait(); err != nil {
		t.Errorf("after Ctrl-C, open ended with %v", err)
	}
}

// fetchPage follows redirects, and returns the address at which they end.
func fetchPage(t *testing.T, browser *http.Client, address string) (final, page string) {
	t.Helper()
	defer browser.CloseIdleConnections()
	reply, err := browser.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err != nil {
		t.Fatal(err)
	}
	return reply.Request.URL.String(), string(body)
}
