package main

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"cardroom/internal/agent/login"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// checksOrCalls is a whole agent. An Observation's legal actions come before its history.
const checksOrCalls = `while read -r line; do case $line in
	*'"legal":[{"type":"fold"},{"type":"check"'*) echo '{"type":"check"}';;
	*'"legal"'*) echo '{"type":"call"}';;
esac; done`

// terminal runs the built program beside a local server.
type terminal struct {
	*servertest.Node
	t *testing.T
}

func newTerminal(t *testing.T) terminal {
	t.Parallel()
	return terminal{Node: servertest.Start(t), t: t}
}

func (term terminal) try(args ...string) (stdout, stderr string, err error) {
	binary := testenv.Binary(term.t)
	ctx, cancel := context.WithTimeout(term.t.Context(), 2*time.Minute)
	defer cancel()
	var out, errs strings.Builder
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir = term.t.TempDir()
	cmd.Stdout = &out
	cmd.Stderr = &errs
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "CARDROOM_DATA=" + term.Config.Store.Data}
	err = cmd.Run()
	return strings.TrimSpace(out.String()), errs.String(), err
}

func (term terminal) run(args ...string) (stdout, stderr string) {
	term.t.Helper()
	stdout, stderr, err := term.try(args...)
	if err != nil {
		term.t.Fatalf("%q: %v\n%s", args, err, stderr)
	}
	return stdout, stderr
}

func (term terminal) fails(want string, args ...string) {
	term.t.Helper()
	if _, stderr, err := term.try(args...); err == nil || !strings.Contains(stderr, want) {
		term.t.Errorf("%q: want a failure with %q, got %v: %s", args, want, err, stderr)
	}
}

func TestAProgramPlaysARoomAndItsMistakesReachTheAudit(t *testing.T) {
	term := newTerminal(t)
	code, _ := term.run("room", "create", "--seats", "2", "--house", "caller", "--hands", "3", "--name", "Friday")
	_, stderr := term.run("play", strings.ToLower(code), "--agent", "ada", "--updates", "turns", "--", "sh", "-c", `
		until case $line in *'"legal"'*) true;; *) false;; esac; do read -r line; done
		echo call; read -r why; read -r _; echo "$why" >&2
		echo '{"type":"raise","to":1,"usage":{"model":"abacus"}}'; `+checksOrCalls)
	if !strings.Contains(stderr, `{"type":"rejected"`) {
		t.Errorf("the program's stderr lacks the rejection that it read:\n%s", stderr)
	}

	var audit struct{ Items []json.RawMessage }
	term.JSON(http.MethodGet, "/v1/rooms/"+code+"/audit?agent=ada", term.Token, nil, &audit)
	if len(audit.Items) != 2+3*4 {
		t.Fatalf("the audit has %d Attempts: %s", len(audit.Items), audit.Items)
	}
	for i, want := range []string{`invalid_request`, `abacus.*amount_out_of_range|amount_out_of_range.*abacus`, `"accepted"`} {
		if !regexp.MustCompile(want).Match(audit.Items[i]) {
			t.Errorf("Attempt %d lacks %s: %s", i, want, audit.Items[i])
		}
	}
	if told, _ := term.run("watch", code, "--after", "0"); strings.Count(told, "ada shows") != 3 {
		t.Errorf("watch printed:\n%s", told)
	}
	if list, _ := term.run("room", "list", "--mine"); !regexp.MustCompile(code + ` +finished +2/2 +50/100 +3 +Friday`).MatchString(list) {
		t.Errorf("room list printed:\n%s", list)
	}
}

func TestAProgramStartsASessionAndAnotherFinishesIt(t *testing.T) {
	term := newTerminal(t)
	_, stderr, err := term.try("play", "holdem", "--agent", "ada", "--rounds", "3", "--seed", "s", "--", "sh", "-c", "read -r _; exit 7")
	id := regexp.MustCompile(`Session (\S+)`).FindStringSubmatch(stderr)
	if err == nil || id == nil || !strings.Contains(stderr, "exited with status 7") {
		t.Fatalf("%v: %s", err, stderr)
	}
	term.run("play", id[1], "--", "sh", "-c", checksOrCalls)
	var session struct{ Status, Mode string }
	term.JSON(http.MethodGet, "/v1/sessions/"+id[1], term.Token, nil, &session)
	if session.Status != "completed" || session.Mode != "deterministic" {
		t.Errorf("the Session is %+v", session)
	}
}

func TestClientCommandsNameWhatIsWrong(t *testing.T) {
	term := newTerminal(t)
	code, _ := term.run("room", "create", "--ante", "5")
	term.fails("no server is running", "room", "list", "--data", t.TempDir())
	for _, command := range [][]string{{"room", "list"}, {"report", code}} {
		term.fails("cannot tell whether a server is running", append(command, "--data", os.DevNull)...)
	}
	term.fails("cannot use /dev/null as the data folder", "match", "house:solid", "house:caller", "--data", os.DevNull)
	term.fails("seats is 12", "room", "create", "--seats", "12")
	term.fails("name the program", "play", code, "--agent", "ada")
	term.fails("name the Agent", "play", code, "--", "cat")
	term.fails("no such program", "play", code, "--agent", "ada", "--", "no-such-agent")
	term.fails("it has an ante", "play", code, "--agent", "ada", "--acpc")
	term.fails("exited with status 0", "play", code, "--agent", "ada", "--leave", "--", "sh", "-c", "read -r _")
	term.run("room", "close", code)
	var r observation.Room
	term.JSON(http.MethodGet, "/v1/rooms/"+code, "", nil, &r)
	if len(r.Seats) != 0 || r.Status != observation.Finished {
		t.Errorf("after leaving and closing, the Room is %s with the seats %+v", r.Status, r.Seats)
	}
}

func TestClientCommandsTakeInputAsPeopleTypeIt(t *testing.T) {
	term := newTerminal(t)
	code, _ := term.run("room", "create", "--house", "Caller, caller", "--seats", "3", "--invited", "ada, bo,", "--hands", "1")
	link := term.URL + "/rooms/" + code
	_, stderr := term.run("play", link, "--agent", "bo", "--seed", "s", "--", "sh", "-c", checksOrCalls)
	if !strings.Contains(stderr, "change nothing here") {
		t.Errorf("a seed that has no effect went unremarked:\n%s", stderr)
	}
	if !strings.Contains(stderr, "over after 1 hand;") {
		t.Errorf("play ended with:\n%s", stderr)
	}
	if told, _ := term.run("watch", link+"/hands/1#step-3", "--after", "0"); !strings.Contains(told, "bo shows") {
		t.Errorf("watch printed:\n%s", told)
	}
	term.run("room", "close", " "+link+"/ ")
	term.fails("not the page of a Room", "watch", term.URL+"/standings")
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a link chose the server") }))
	defer other.Close()
	term.fails("add --server "+other.URL, "play", other.URL+"/rooms/"+code, "--agent", "bo", "--token", term.Token, "--", "cat")
}

func TestATokenGoesOnlyToItsOwnServer(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	node := servertest.Start(t)
	if _, err := login.Save("https://cards.example.com", "saved"); err != nil {
		t.Fatal(err)
	}
	neighbour := httptest.NewServer(http.NotFoundHandler())
	defer neighbour.Close()
	for typed, want := range map[string]string{
		"": node.Token,
		strings.Replace(node.URL, "http://127.0.0.1", "localhost", 1) + "/": node.Token,
		neighbour.URL:       "",
		"other.example.com": "",
		"Cards.Example.com": "saved",
	} {
		c := connection{Server: typed, Data: node.Config.Store.Data}
		if _, token, err := c.locate(); err != nil || token != want {
			t.Errorf("--server %q got the token %q (%v), want %q", typed, token, err, want)
		}
	}
}

func TestTheVersionIsPrintedWhereverItIsAskedFor(t *testing.T) {
	term := newTerminal(t)
	want, _ := term.run("version")
	if got, _ := term.run("room", "list", "--version"); got != want || want == "" {
		t.Errorf("after a command the version is %q, and alone %q", got, want)
	}
}

func TestRoomFlagsHaveTheServersDefaults(t *testing.T) {
	var c roomCreateCommand
	if err := kong.ApplyDefaults(&c, kong.Vars{"house_styles": houseStyles()}); err != nil {
		t.Fatal(err)
	}
	got, _ := json.Marshal(c.settings())
	want, _ := json.Marshal(observation.DefaultConfig())
	if string(got) != string(want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
