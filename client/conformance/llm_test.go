package conformance

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"cardroom/internal/contract/attempt"
)

type chatMessage struct{ Role, Content string }

// A standIn is a chat completions endpoint with no model behind it. It follows
// its script, and then answers with the first action that the prompt offers.
type standIn struct {
	script []http.HandlerFunc

	mu      sync.Mutex
	prompts [][]chatMessage
}

func says(content any) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(object{
			"choices": []object{{"message": object{"role": "assistant", "content": content}}},
			"usage":   object{"prompt_tokens": 120, "completion_tokens": 9},
		})
	}
}

func answers(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "0")
		http.Error(w, body, status)
	}
}

var offered = regexp.MustCompile(`(?m)^\{"type".*?\}`)

func (s *standIn) ServeHTTP(w http.ResponseWriter, call *http.Request) {
	var body struct {
		Model    string
		Messages []chatMessage
	}
	if json.NewDecoder(call.Body).Decode(&body) != nil || body.Model != "stand-in" || len(body.Messages) < 2 ||
		call.URL.Path != "/v1/chat/completions" || call.Header.Get("Authorization") != "Bearer test-key" {
		http.Error(w, "not a request for this endpoint", http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.prompts = append(s.prompts, body.Messages)
	if len(s.prompts) <= len(s.script) {
		s.script[len(s.prompts)-1](w, call)
		return
	}
	says(strings.Replace(offered.FindString(body.Messages[1].Content), "N", "10", 1))(w, call)
}

func (s *standIn) asked() [][]chatMessage {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.prompts
}

// llm gives a table of one hand, and the command of the example that plays there.
func llm(t *testing.T, s *standIn, args ...string) (*table, *exec.Cmd) {
	t.Parallel()
	endpoint := httptest.NewServer(s)
	t.Cleanup(endpoint.Close)
	tb := startServer(t).table(t, python).open(object{"hands": 1})
	if args == nil {
		args = []string{"--room", tb.code}
	}
	cmd := python.command(t, python.example("llm"), append(args, "--model", "stand-in", "--agent", tb.agent)...)
	cmd.Env = append(cmd.Env, "OPENAI_BASE_URL="+endpoint.URL+"/v1/", "OPENAI_API_KEY=test-key")
	return tb, cmd
}

// wantAttempts checks each Attempt's outcome and action, and whether it has the stand-in's usage.
func (tb *table) wantAttempts(want ...string) {
	tb.t.Helper()
	var got []string
	for _, r := range tb.audit() {
		line := string(r.Status)
		if r.Action != nil {
			line += " " + r.Action.Type
		}
		if r.Usage != nil && *r.Usage == (attempt.Usage{Model: "stand-in", InputTokens: 120, OutputTokens: 9}) {
			line += " with usage"
		}
		got = append(got, line)
		if strings.Contains(r.Request, "secret") {
			tb.t.Errorf("the model's reasoning reached the server: %s", r.Request)
		}
	}
	if !slices.Equal(got, want) {
		tb.t.Errorf("the audit has\n%q, want\n%q", got, want)
	}
}

func TestTheLLMRepairsItsMistakesWhateverSurroundsItsJSON(t *testing.T) {
	tooSmall := "Not {\"type\":\"fold\"}, since {a secret}:\n```json\n{\n  \"type\": \"raise\",\n  \"to\": 101\n}\n```\nGood luck!"
	s := &standIn{script: []http.HandlerFunc{says(tooSmall), says(`{"action": {"type": "raise", "to": 200, "why": "a secret"}}`)}}
	tb, cmd := llm(t, s)
	tb.succeed(cmd, "finished after 1 hands")
	tb.wantAttempts("rejected raise with usage", "accepted raise with usage", "accepted fold with usage")

	asked := s.asked()
	if !strings.Contains(asked[0][1].Content, "Your cards: ") || len(asked[2]) != 2 {
		t.Errorf("each turn should start afresh from the text, but the prompts are %q", asked)
	}
	if repair := asked[1]; len(repair) != 4 || repair[2].Content != tooSmall || !strings.Contains(repair[3].Content, "least raise is to 200") {
		t.Errorf("the prompt for the repair is %q", repair)
	}
}

func TestTheLLMIsNotAskedForEver(t *testing.T) {
	s := &standIn{script: []http.HandlerFunc{says("My secret is that I never decide."), says(nil), says(`{"type": "raise", "to": N}`)}}
	tb, cmd := llm(t, s)
	tb.succeed(cmd, "the model found no legal action; playing fold")
	tb.wantAttempts("rejected with usage", "rejected with usage", "rejected with usage", "accepted fold")
}

func TestTheLLMOutlastsAFailingEndpoint(t *testing.T) {
	s := &standIn{script: []http.HandlerFunc{
		answers(429, "slow down"), func(w http.ResponseWriter, _ *http.Request) { hangUp(w) }, says(`{"type":"call"}`),
		answers(500, "oops"), answers(503, "oops"), answers(200, "<html>"),
	}}
	tb, cmd := llm(t, s)
	tb.succeed(cmd, "its answer is not a chat completion; playing check")
	tb.wantAttempts("accepted call with usage", "accepted check", "accepted fold with usage")
}

func TestTheLLMStopsAtAWrongKey(t *testing.T) {
	tb, cmd := llm(t, &standIn{script: []http.HandlerFunc{answers(401, "no such key")}})
	if output, err := tb.run(cmd); err == nil || !strings.Contains(output, "HTTP 401: no such key") || strings.Contains(output, "Traceback") {
		t.Errorf("%v, and printed\n%s", err, output)
	}
	tb.wantAttempts()
}

// The stand-in knows no rules, so this also shows that what the text offers is legal.
func TestTheLLMPlaysBlackjackFromTheTextAlone(t *testing.T) {
	s := &standIn{}
	tb, cmd := llm(t, s, "--game", "blackjack", "--rounds", "5")
	var id string
	_, err := fmt.Sscanf(tb.succeed(cmd, "completed"), "Session %s", &id)
	must(t, err)
	if got := tally(tb.auditAt("/v1/sessions/" + id + "/audit")); len(got) != 1 || got["accepted"] != len(s.asked()) {
		t.Errorf("after %d prompts, the audit has %v", len(s.asked()), got)
	}
}
