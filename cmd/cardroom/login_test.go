package main

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
)

func TestLoginKeepsATokenUntilLogout(t *testing.T) {
	term := newTerminal(t)
	home := t.TempDir()
	elsewhere := func(args ...string) *exec.Cmd { // a machine with no data folder and no browser
		cmd := exec.CommandContext(t.Context(), testenv.Binary(t), append(args, "--server", strings.TrimPrefix(term.URL, "http://"))...)
		cmd.Env = []string{"HOME=" + home, "BROWSER=" + filepath.Join(home, "none")}
		return cmd
	}
	says := func(want string, args ...string) {
		t.Helper()
		if out, err := elsewhere(args...).CombinedOutput(); !strings.Contains(string(out), want) {
			t.Errorf("%q: want %q, got %s (%v)", args, want, out, err)
		}
	}
	bo := term.Owner("bo")
	for range 2 { // The second login must end the first one's token.
		login := elsewhere("login")
		notes, _ := login.StderrPipe()
		keyboard, _ := login.StdinPipe()
		if err := login.Start(); err != nil {
			t.Fatal(err)
		}
		for lines := bufio.NewScanner(notes); lines.Scan(); {
			if _, path, ok := strings.Cut(lines.Text(), term.URL); ok {
				_, _ = io.WriteString(keyboard, term.Do(http.MethodPost, path, bo, "decision=allow").Header.Get("Location")+"\n")
				keyboard.Close()
			}
		}
		if err := login.Wait(); err != nil {
			t.Fatal(err)
		}
	}
	says("cardroom login (in use here)", "token", "list")
	says("Signed out", "logout")
	says("cardroom login --server", "token", "list")
	says("Not signed in", "logout")
	if left := term.Do(http.MethodGet, "/v1/me/tokens", bo, nil).Body; strings.Contains(string(left), "cardroom login") {
		t.Errorf("logout left the token alive: %s", left)
	}
}

func TestTokenCommands(t *testing.T) {
	term := newTerminal(t)
	token, _ := term.run("token", "create", "ноутбук", "--agent", "shark", "--expires", "30d")
	list, _ := term.run("token", "list")
	row := regexp.MustCompile(`(?m)^(\d+) +api +shark +[\d: -]+ ноутбук$`).FindStringSubmatch(list)
	if row == nil {
		t.Fatalf("listed as\n%s", list)
	}
	term.fails("limited token", "token", "create", "wider", "--token", token)
	term.fails("--expires", "token", "create", "x", "--expires", "soon")
	term.run("token", "revoke", row[1])
	term.fails("revoked", "token", "list", "--token", token)
}

func TestOwnerCommandsWorkWhileTheServerRuns(t *testing.T) {
	term := newTerminal(t)
	database := "--database-url=" + term.Config.Store.DatabaseURL
	status := func(token string) int { return term.Do(http.MethodGet, "/v1/me", token, nil).Status }

	first, _ := term.run("owner", "add", "Ada", database)
	second, _ := term.run("owner", "token", "ada", database)
	if first == second || status(first) != http.StatusOK || status(second) != http.StatusOK {
		t.Errorf("the tokens %q and %q should both work", first, second)
	}
	term.fails("already an Owner", "owner", "add", "ADA", database)
	term.fails("cannot be a number", "owner", "add", "1", database)
	term.fails("no Owner", "owner", "revoke", "nobody", database)

	link, _ := term.run("owner", "link", database)
	if reply := term.Do(http.MethodGet, strings.TrimPrefix(link, term.URL), "", nil); reply.Header.Get("Set-Cookie") == "" {
		t.Errorf("%s: %d and no cookie", link, reply.Status)
	}

	list, _ := term.run("owner", "list", database)
	term.run("owner", "revoke", strings.Fields(list[strings.LastIndex(list, "\n"):])[0], database)
	testenv.Eventually(t, "Ada's tokens to end", func() bool {
		return status(first) == http.StatusUnauthorized && status(second) == http.StatusUnauthorized
	})
	if status(term.Token) != http.StatusOK {
		t.Error("another Owner's token ended too")
	}
}
