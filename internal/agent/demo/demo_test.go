package demo_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"cardroom/client"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/review"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/room/holdem"
)

// user runs the built program on one data folder.
type user struct {
	t          *testing.T
	data       string
	credential *syscall.Credential // nil for whoever runs the tests
	binary     string              // if it is empty, the one that is built from the checkout
}

// newUser has no data folder yet, as on a first run.
func newUser(t *testing.T, credential *syscall.Credential) user {
	t.Parallel()
	// Only the test's own user may enter t.TempDir.
	home, err := os.MkdirTemp("", "demo")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	if err := os.Chmod(home, 0o777); err != nil {
		t.Fatal(err)
	}
	return user{t: t, data: filepath.Join(home, "data"), credential: credential}
}

func (u user) demo(args ...string) *exec.Cmd {
	binary := u.binary
	if binary == "" {
		binary = testenv.Binary(u.t)
	}
	ctx, cancel := context.WithTimeout(u.t.Context(), 3*time.Minute)
	u.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, binary, append([]string{"demo", "--data", u.data, "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Dir = filepath.Dir(u.data)
	cmd.Stderr = u.t.Output()
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: u.credential, Setpgid: true}
	return cmd
}

// show starts the paced demo, and returns what it has printed by the first action.
func (u user) show() (*exec.Cmd, string) {
	cmd := u.demo()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		u.t.Fatal(err)
	}
	var printed strings.Builder
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		printed.WriteString(lines.Text() + "\n")
		if regexp.MustCompile(`^ +demo-\w+ (folds|checks|calls|bets|raises)`).MatchString(lines.Text()) {
			return cmd, printed.String()
		}
	}
	u.t.Fatalf("it ended (%v) after printing:\n%s", cmd.Wait(), &printed)
	return nil, ""
}

// end signals the demo's process group, as a terminal does, and waits for Postgres to go.
func (u user) end(cmd *exec.Cmd, signal syscall.Signal) error {
	lock := filepath.Join(u.data, "postgres", "postmaster.pid")
	if _, err := os.Stat(lock); err != nil {
		u.t.Fatal(err)
	}
	_ = syscall.Kill(-cmd.Process.Pid, signal)
	err := cmd.Wait()
	testenv.Eventually(u.t, fmt.Sprint("Postgres to stop after ", signal), func() bool {
		_, err := os.Stat(lock)
		return err != nil
	})
	return err
}

func find(t *testing.T, pattern, text string) []string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("no %s in:\n%s", pattern, text)
	}
	return found[1:]
}

func TestTheDemoSeatsAVisitorSurvivesAKillAndLeavesNoPostgres(t *testing.T) {
	t.Parallel()
	users := map[string]*syscall.Credential{"this user": nil}
	if os.Geteuid() == 0 {
		users["an ordinary user"] = &syscall.Credential{Uid: 65534, Gid: 65534}
	}
	for name, credential := range users {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, credential)
			cmd, printed := u.show()
			table := find(t, `Watch the table +(\S+)/rooms/(\w+)`, printed)
			takeTheOpenSeat(t, u, table[0], find(t, `cardroom play (\w+) --agent`, printed)[0])
			_ = u.end(cmd, syscall.SIGKILL)

			cmd, printed = u.show()
			if again := find(t, `Watch the table +\S+/rooms/(\w+)`, printed)[0]; again != table[1] {
				t.Errorf("the second run shows Room %s, and the first showed %s", again, table[1])
			}
			if err := u.end(cmd, syscall.SIGINT); err != nil {
				t.Errorf("after Ctrl-C: %v", err)
			}
		})
	}
}

// takeTheOpenSeat takes the seat that the demo offers, and plays until it is asked to act.
func takeTheOpenSeat(t *testing.T, u user, address, code string) {
	token, err := os.ReadFile(filepath.Join(u.data, "token"))
	if err != nil {
		t.Fatal(err)
	}
	ctx, asked := context.WithCancel(t.Context())
	err = client.New(address, string(token)).Play(ctx, code, "my-agent", func(*observation.Observation) holdem.Action {
		asked()
		return holdem.Action{Type: holdem.Fold}
	})
	if ctx.Err() == nil {
		t.Errorf("the visitor was never asked to act: %v", err)
	}
	asked()
	var seatsTaken []int
	for r, err := range client.New(address, "").Rooms(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		seatsTaken = append(seatsTaken, len(r.Seats))
	}
	if !slices.Equal(seatsTaken, []int{6}) {
		t.Errorf("the listed Rooms have %v seats taken, want one Room with 6", seatsTaken)
	}
}

func TestTheDemoShowsAMatchAndALeagueAndStoresEachOnce(t *testing.T) {
	t.Parallel()
	u := user{t: t, data: pgtest.DataDir(t)}
	const pages = `(?s)Study a match +(\S+&next=(/matches/\w+))\s+Follow a league +(\S+)(/leagues/\w+)`
	cmd, printed := u.show()
	first := find(t, pages, printed)
	_ = u.end(cmd, syscall.SIGKILL)

	cmd, printed = u.show()
	again := find(t, pages, printed)
	if again[1] != first[1] || again[3] != first[3] {
		t.Errorf("the second run shows %q, and the first showed %q", again, first)
	}
	b := newBrowser(t, again[2])
	if landed, _ := b.open(again[0]); landed != again[1] {
		t.Errorf("the match's link leads to %s", landed)
	}
	b.open(again[2] + again[3])
	runThePrintedCommand(t, b, printed)

	var match matchapi.Match
	testenv.Eventually(t, "the match to end", func() bool {
		b.read("/v1"+again[1], &match)
		return match.Ended()
	})
	var found review.Review
	b.read("/v1"+again[1]+"/review", &found)
	if found.Hands != match.Hands || found.HandsNeeded != 0 {
		t.Errorf("the match is too short for a review: %+v", found)
	}
	testenv.Eventually(t, "four ratings", func() bool {
		var l matchapi.League
		b.read("/v1"+again[3], &l)
		return len(l.Ratings) == 4 && l.Ratings[3].Place != nil
	})
	for _, path := range []string{"/v1/matches", "/v1/me/leagues", "/v1/agents/demo-shark/sessions"} {
		var list struct{ Items []any }
		b.read(path, &list)
		if len(list.Items) != 1 {
			t.Errorf("%s lists %d after two runs", path, len(list.Items))
		}
	}
	if err := u.end(cmd, syscall.SIGINT); err != nil {
		t.Errorf("after Ctrl-C: %v", err)
	}
}

// runThePrintedCommand pastes the command for the visitor's agent into a shell in an empty folder, and waits for the agent to act.
func runThePrintedCommand(t *testing.T, b browser, printed string) {
	testenv.Program(t, "python3")
	command := find(t, `(\S+ play (\w+) --agent .*)`, printed)
	cmd := testenv.Command(t, t.TempDir(), "sh", "-c", "exec "+command[0])
	cmd.Stderr = t.Output()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait()         //nolint:errcheck // it is killed
	defer cmd.Process.Kill() //nolint:errcheck // Wait would hang if this failed
	testenv.Eventually(t, "the visitor's agent to act", func() bool {
		var audit struct {
			Items []struct{ Attempt struct{ Status string } }
		}
		b.read("/v1/rooms/"+command[1]+"/audit?agent=my-agent", &audit)
		return len(audit.Items) > 0 && audit.Items[0].Attempt.Status == "accepted"
	})
}

// browser has no token, and only the cookies that it is given.
type browser struct {
	t      *testing.T
	site   string
	client *http.Client
}

func newBrowser(t *testing.T, site string) browser {
	jar, _ := cookiejar.New(nil)
	return browser{t: t, site: site, client: &http.Client{Jar: jar}}
}

// open returns the path to which an address leads, and what is there.
func (b browser) open(address string) (path, content string) {
	response, err := b.client.Get(address)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		b.t.Errorf("%s: %s: %v", address, response.Status, err)
	}
	return response.Request.URL.Path, string(body)
}

// read leaves out as it is if the call is refused.
func (b browser) read(path string, out any) {
	response, err := b.client.Get(b.site + path)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return
	}
	if err := json.NewDecoder(response.Body).Decode(out); err != nil {
		b.t.Fatal(err)
	}
}

func TestSoManyHandsEndInAResultForEachAgent(t *testing.T) {
	t.Parallel()
	u := user{t: t, data: pgtest.DataDir(t)}
	for range 2 {
		var stderr strings.Builder
		cmd := u.demo("--hands", "40")
		cmd.Stderr = &stderr
		printed, err := cmd.Output()
		if err != nil || !strings.Contains(stderr.String(), "40/40") || strings.Contains(stderr.String(), "Session") {
			t.Fatalf("%v, with this on stderr:\n%s", err, &stderr)
		}
		find(t, `\n40 hands and \d+ actions`, string(printed))
		results := regexp.MustCompile(`(?m)^demo-\w+ \D+ ([+-]\d+) `).FindAllSubmatch(printed, -1)
		sum := 0
		for _, result := range results {
			net, _ := strconv.Atoi(string(result[1]))
			sum += net
		}
		if len(results) != 6 || sum != 0 {
			t.Errorf("%d results that add up to %d in:\n%s", len(results), sum, printed)
		}
	}
}

func TestABusyAddressIsNamed(t *testing.T) {
	t.Parallel()
	u := user{t: t, data: pgtest.DataDir(t)}
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	cmd := u.demo("--listen", busy.Addr().String())
	cmd.Stderr = nil
	if printed, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(printed), "another address with --listen") {
		t.Errorf("%v: %s", err, printed)
	}
}
