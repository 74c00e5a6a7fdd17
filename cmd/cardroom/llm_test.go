package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"cardroom/internal/matchapi"
	"cardroom/internal/testkit/testenv"
)

const modelKey = "sk-stand-in-key"

// standIn is a chat endpoint whose answer depends only on the prompt. It plays
// a legal action that the prompt offers, though for some prompts only after a mistake.
type standIn struct {
	url      string
	calls    atomic.Int64
	answered atomic.Int64 // less the made-up turns with which the agent checks a failing endpoint
}

var offeredAction = regexp.MustCompile(`(?m)^(\{"type".*?\})(?: with N \D*(\d+))?`)

// newStandIn gives each call to fail first, which reports whether it has dealt with it.
func newStandIn(t *testing.T, fail func(w http.ResponseWriter, call int64, prompt string) bool) *standIn {
	s := &standIn{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []struct{ Content string } }
		if json.NewDecoder(r.Body).Decode(&request) != nil || r.Header.Get("Authorization") != "Bearer "+modelKey {
			http.Error(w, "no such key", http.StatusUnauthorized)
			return
		}
		prompt := request.Messages[1].Content
		call := s.calls.Add(1)
		if fail != nil && fail(w, call, prompt) {
			return
		}
		dice := int(crc32.ChecksumIEEE([]byte(prompt)))
		offers := offeredAction.FindAllStringSubmatch(prompt, -1)
		offer := offers[dice%len(offers)]
		answer := "Private thoughts.\n" + strings.Replace(offer[1], "N", offer[2], 1)
		if dice%7 == 0 && len(request.Messages) == 2 {
			answer = "Private thoughts, and no action."
		}
		if !strings.Contains(prompt, "Seat 1 opponent:") {
			s.answered.Add(1)
		}
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%q}}],"usage":{"prompt_tokens":90,"completion_tokens":10}}`, answer)
	}))
	t.Cleanup(server.Close)
	s.url = server.URL + "/v1"
	return s
}

// command is the program that plays for the stand-in's model, at a cost of 0.01 a call.
func (s *standIn) command() string {
	return "cardroom llm --model stand-in --price 100,100 --base-url " + s.url
}

// modelFolder is where a test runs its commands, since a match resumes only in its own folder.
type modelFolder struct {
	terminal
	dir string
}

func newModelFolder(t *testing.T) modelFolder {
	return modelFolder{terminal: newTerminal(t), dir: t.TempDir()}
}

// play runs a command that must end with the given status.
func (f modelFolder) play(status int, args ...string) (stdout, stderr string) {
	f.t.Helper()
	cmd := testenv.Command(f.t, f.dir, testenv.Binary(f.t), args...)
	cmd.Env = append(cmd.Env, "CARDROOM_DATA="+f.Config.Store.Data, "OPENAI_API_KEY="+modelKey)
	var out, errs strings.Builder
	cmd.Stdout = &out
	cmd.Stderr = &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		f.t.Fatalf("%q: want status %d, got %v:\n%s%s", args, status, err, &errs, &out)
	}
	return out.String(), errs.String()
}

func (f modelFolder) match(status int, args ...string) (results matchapi.Results) {
	f.t.Helper()
	stdout, _ := f.play(status, append([]string{"match", "--json", "--seed", "s"}, args...)...)
	if err := json.Unmarshal([]byte(stdout), &results); err != nil {
		f.t.Fatal(err, stdout)
	}
	return results
}

func (f modelFolder) read(name string) []byte {
	f.t.Helper()
	content, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.t.Fatal(err)
	}
	return content
}

// usageMember differs from run to run in its latency, and in repairs that a pause has cut short.
var usageMember = regexp.MustCompile(`,"usage":\{[^}]*\}`)

func TestOutagesAndAPauseForCreditChangeNoHand(t *testing.T) {
	f := newModelFolder(t)
	steady := newStandIn(t, nil)
	want := f.match(0, "--hands", "40", "--decisions", "steady.jsonl", "model="+steady.command(), "house:caller")

	var paid atomic.Bool
	troubled := newStandIn(t, func(w http.ResponseWriter, call int64, _ string) bool {
		switch {
		case call > 100 && !paid.Load():
			http.Error(w, `{"error":{"message":"Your credit is spent","code":"insufficient_quota"}}`, http.StatusTooManyRequests)
		case call > 10 && call < 70:
			http.Error(w, "down", http.StatusServiceUnavailable)
		case call%11 == 0:
			http.Error(w, "slow down", http.StatusTooManyRequests)
		case call%17 == 0:
			fmt.Fprint(w, `{"choices":[{"message":{"content":"{\"type\":\"fold\"}"},"finish_reason":"error"}]}`)
		case call%23 == 0:
			panic(http.ErrAbortHandler)
		default:
			return false
		}
		return true
	})
	args := []string{"--hands", "40", "--decisions", "troubled.jsonl", "model=" + troubled.command(), "house:caller"}
	if _, stderr := f.play(5, append([]string{"match", "--seed", "s"}, args...)...); !strings.Contains(stderr, "Your credit is spent") {
		t.Errorf("the pause did not give the endpoint's message:\n%s", stderr)
	}
	paid.Store(true)
	got := f.match(0, args...)

	wantHands := usageMember.ReplaceAll(f.read("steady.jsonl"), nil)
	if gotHands := usageMember.ReplaceAll(f.read("troubled.jsonl"), nil); !bytes.Equal(gotHands, wantHands) || got.Hands != 40 {
		t.Errorf("with outages it played\n%s\nand without\n%s", gotHands, wantHands)
	}
	model := got.Entrants[0]
	if model.BBPer100 != want.Entrants[0].BBPer100 || model.Forfeits != 0 {
		t.Errorf("it scored %v in place of %v, with %d forfeits", model.BBPer100, want.Entrants[0].BBPer100, model.Forfeits)
	}
	if model.Usage.Attempts != troubled.answered.Load() {
		t.Errorf("%d answers were paid for, and %d played", troubled.answered.Load(), model.Usage.Attempts)
	}
}

func TestABudgetPausesAMatchAndACachedOneMakesNoCalls(t *testing.T) {
	f := newModelFolder(t)
	s := newStandIn(t, nil)
	other := newStandIn(t, nil)
	args := []string{"--hands", "20", "--tables", "2", "a=" + s.command() + " --cache kept", "b=" + other.command() + " --cache kept"}
	calls := func() int64 { return s.calls.Load() + other.calls.Load() }
	const inFlight = 4 // --tables, for each of the two rotations

	f.play(5, append([]string{"match", "--seed", "s", "--max-cost", "0.1"}, args...)...)
	if calls() < 10 || calls() > 10+inFlight {
		t.Errorf("a budget of 10 calls paid for %d", calls())
	}
	f.play(5, append([]string{"match", "--seed", "s", "--max-tokens", "2000"}, args...)...)
	if calls() < 20 || calls() > 20+inFlight {
		t.Errorf("a budget of 20 calls in all paid for %d", calls())
	}
	first := f.match(0, append(args, "--max-cost", "100", "--transcript", "said.jsonl", "--evidence", "evidence.jsonl")...)
	paidFor := calls()
	a := first.Entrants[0].Usage
	if a.InputTokens != 90*s.calls.Load() || a.LegalActionRate == 0 || a.LegalActionRate == 1 || *first.AlwaysFold != -75 {
		t.Errorf("after %d calls, the first model has %+v", s.calls.Load(), a)
	}
	if said := f.read("said.jsonl"); !bytes.Contains(said, []byte("Private thoughts")) || bytes.Contains(said, []byte(modelKey)) {
		t.Errorf("the transcript is\n%s", said)
	}
	if bytes.Contains(f.read("evidence.jsonl"), []byte("Private thoughts")) {
		t.Error("the model's words reached the server")
	}
	if again := f.match(0, args...); calls() != paidFor || again.Entrants[0].Net != first.Entrants[0].Net || again.Match.ID == first.Match.ID {
		t.Errorf("the repeat made %d calls, and won %d in place of %d", calls()-paidFor, again.Entrants[0].Net, first.Entrants[0].Net)
	}
	shown, _ := f.play(0, "match", "--show", first.Match.ID)
	for _, want := range []string{"legal actions", fmt.Sprintf("%% of %d", a.Attempts), "scores -75.0 bb/100"} {
		if !strings.Contains(shown, want) {
			t.Errorf("no %q in\n%s", want, shown)
		}
	}
}

func TestAMatchThatIsPausedAtOnceHasNoScoreAndCanBeEnded(t *testing.T) {
	f := newModelFolder(t)
	s := newStandIn(t, nil)
	said, _ := f.play(5, "match", "--hands", "4", "--max-tokens", "1", "a="+s.command(), "b="+s.command())
	if !strings.Contains(said, "there is no score") || strings.Contains(said, "+0.0") {
		t.Fatalf("it said\n%s", said)
	}
	id := strings.TrimSuffix(strings.Fields(said)[1], ",")
	if _, stderr := f.play(1, "match", "--show", id, "--evidence", "evidence.jsonl"); !strings.Contains(stderr, "add --end") {
		t.Errorf("evidence of an open match gave %s", stderr)
	}
	f.play(0, "match", "--show", id, "--end", "--evidence", "evidence.jsonl")
	f.play(0, "verify", "evidence.jsonl")
}

func TestARequestThatIsAlwaysRefusedCostsOneTurn(t *testing.T) {
	f := newModelFolder(t)
	var blocked atomic.Value
	s := newStandIn(t, func(w http.ResponseWriter, call int64, prompt string) bool {
		if call == 3 {
			blocked.Store(prompt)
		}
		if blocked.Load() != prompt {
			return false
		}
		http.Error(w, `{"error":{"message":"Filtered","code":"content_filter"}}`, http.StatusBadRequest)
		return true
	})
	results := f.match(0, "--hands", "10", "--max-forfeits", "50", "model="+s.command(), "house:caller")
	if results.Status != matchapi.Complete || results.Entrants[0].Forfeits != 1 {
		t.Errorf("the match is %s, with %+v", results.Status, results.Entrants[0])
	}
}

func TestAModelPlaysRoomsAndSessionsWithNoExtraFlags(t *testing.T) {
	f := newModelFolder(t)
	s := newStandIn(t, func(w http.ResponseWriter, call int64, _ string) bool {
		if call == 2 {
			http.Error(w, "down", http.StatusServiceUnavailable)
		}
		return call == 2
	})
	code := f.Room(f.Token, `{"seats":2,"house":["caller"],"hands":2,"turn_ms":600000}`)
	program := append([]string{"--agent", "model", "--"}, strings.Fields(s.command())...)
	f.play(0, append([]string{"play", code}, program...)...)
	if events := f.Do(http.MethodGet, "/v1/rooms/"+code+"/events", "", nil).Body; bytes.Contains(events, []byte(`"timed_out":true`)) {
		t.Errorf("a turn timed out: %s", events)
	}
	stdout, _ := f.play(0, append([]string{"session", "run", "--game", "blackjack", "--rounds", "3"}, program...)...)
	if !strings.Contains(stdout, "completed") {
		t.Errorf("the Session went:\n%s", stdout)
	}
}

func TestTheDefaultKeyGoesOnlyToItsOwnProvider(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", modelKey)
	const other = "https://other.example/v1"
	for _, c := range []struct{ environmentURL, baseURL, keyEnv, want string }{
		{want: modelKey},
		{baseURL: defaultBaseURL + "/", want: modelKey},
		{baseURL: "http://localhost:8080/v1", want: modelKey},
		{environmentURL: other, baseURL: other, want: modelKey},
		{baseURL: other, keyEnv: "OPENAI_API_KEY", want: modelKey},
		{baseURL: other},
		{baseURL: "http://api.openai.com/v1"},
		{baseURL: "https://api.openai.com.example/v1"},
		{environmentURL: other, baseURL: defaultBaseURL},
	} {
		t.Setenv("OPENAI_BASE_URL", c.environmentURL)
		command := llmCommand{BaseURL: c.baseURL, APIKeyEnv: c.keyEnv}
		if got, err := command.key(); got != c.want || err != nil {
			t.Errorf("%+v gave the key %q, %v", c, got, err)
		}
	}
}

func TestAModelThatCannotPlayIsRefusedBeforeAnyCall(t *testing.T) {
	f := newModelFolder(t)
	s := newStandIn(t, nil)
	unpriced := "model=cardroom llm --model m --base-url " + s.url
	if _, stderr := f.play(1, "match", "--max-cost", "1", unpriced, "house:caller"); !strings.Contains(stderr, "price") {
		t.Errorf("a limit on cost with no price gave %s", stderr)
	}
	for name, want := range map[string]string{"NO_SUCH_KEY": "NO_SUCH_KEY is not set", modelKey: "not the key itself"} {
		_, stderr := f.play(1, "llm", "--model", "m", "--base-url", s.url, "--api-key-env", name)
		if !strings.Contains(stderr, want) || strings.Contains(stderr, modelKey) {
			t.Errorf("--api-key-env %s gave %s", name, stderr)
		}
	}
	if s.calls.Load() != 0 {
		t.Errorf("it made %d calls", s.calls.Load())
	}
}
