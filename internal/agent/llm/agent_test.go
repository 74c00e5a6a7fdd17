package llm

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/text/prompt"
)

const (
	testKey = "sk-test-1234567890"
	call    = `{"type":"call"}`
)

// sent is a request as the stand-in endpoint got it.
type sent struct {
	*http.Request  `json:"-"`
	Messages       []message
	ResponseFormat struct{ Type string } `json:"response_format"`
	members        map[string]json.RawMessage
}

func (s sent) isCheck() bool { return s.Messages[1].Content == sampleTurn }

// printed is a line of the agent's.
type printed struct {
	attempt.Action
	Detail       string
	RetryAfterMS int64 `json:"retry_after_ms"`
	Table        string
	Usage        attempt.Usage
	Note         note
	line         string
}

// scene is an agent, with a stand-in for its endpoint and a test for its runner.
type scene struct {
	t      *testing.T
	config Config
	stdin  io.Writer
	stdout *bufio.Scanner
	hello  string

	mu   sync.Mutex
	sent []sent
}

func newScene(t *testing.T, respond func(http.ResponseWriter, sent), configure ...func(*Config)) *scene {
	s := &scene{t: t}
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request := sent{Request: r}
		if json.Unmarshal(body, &request) != nil || json.Unmarshal(body, &request.members) != nil {
			t.Errorf("the endpoint was sent %s", body)
			return
		}
		s.mu.Lock()
		s.sent = append(s.sent, request)
		s.mu.Unlock()
		respond(w, request)
	}))
	t.Cleanup(endpoint.Close)
	s.config = Config{Model: "m", BaseURL: endpoint.URL + "/v1", Key: testKey, Timeout: time.Minute, MaxWait: time.Hour, Warn: func(string) {}}
	for _, change := range configure {
		change(&s.config)
	}
	s.start()
	return s
}

// start runs a new agent, as a new process would.
func (s *scene) start() {
	agent, err := New(s.config)
	if err != nil {
		s.t.Fatal(err)
	}
	in, stdin := io.Pipe()
	stdout, out := io.Pipe()
	go func() { out.CloseWithError(agent.Play(s.t.Context(), in, out)) }()
	s.t.Cleanup(func() { stdin.Close() })
	s.stdin = stdin
	s.stdout = bufio.NewScanner(stdout)
	s.stdout.Scan()
	s.hello = s.stdout.Text()
}

func (s *scene) requests() []sent {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sent
}

func (s *scene) write(format string, args ...any) { fmt.Fprintf(s.stdin, format+"\n", args...) }

func (s *scene) read() (p printed) {
	s.t.Helper()
	if !s.stdout.Scan() || json.Unmarshal(s.stdout.Bytes(), &p) != nil {
		s.t.Fatalf("the agent printed %q: %v", s.stdout.Text(), s.stdout.Err())
	}
	p.line = s.stdout.Text()
	if strings.Contains(p.line, testKey) {
		s.t.Errorf("the key is in %s", p.line)
	}
	return p
}

const turnLine = `{"type":"observation","hand":1,"legal":[{"type":"call"}],"text":%q%s}`

func (s *scene) turn(text string) printed {
	s.t.Helper()
	s.write(turnLine, text, "")
	return s.read()
}

// settle asks again for as long as the agent says to, without waiting. It returns the last line, and how many came before.
func (s *scene) settle(text string) (p printed, retries int) {
	s.t.Helper()
	for p = s.turn(text); p.RetryAfterMS > 0 && retries < 100; p = s.turn(text) {
		retries++
	}
	return p, retries
}

func (s *scene) reject(class, detail string) {
	s.write(`{"type":"rejected","error":{"class":%q,"detail":%q}}`, class, detail)
}

func say(w http.ResponseWriter, content string) {
	fmt.Fprintf(w, `{"choices":[{"message":{"content":%q},"finish_reason":"stop"}],`+
		`"usage":{"prompt_tokens":200,"completion_tokens":10}}`, content)
}

func alwaysCall(w http.ResponseWriter, _ sent) { say(w, call) }

func always(status int, body string) func(http.ResponseWriter, sent) {
	return func(w http.ResponseWriter, _ sent) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func exceptForChecks(respond func(http.ResponseWriter, sent)) func(http.ResponseWriter, sent) {
	return func(w http.ResponseWriter, r sent) {
		if r.isCheck() {
			say(w, call)
			return
		}
		respond(w, r)
	}
}

func TestARequestHasWhatTheUserAskedFor(t *testing.T) {
	t.Parallel()
	s := newScene(t, alwaysCall, func(c *Config) {
		c.BaseURL += "/chat/completions/?api-version=2024-10-21"
		c.Instructions = "Play tight."
		c.Options, _ = ParseOptions([]string{"temperature=0", "reasoning_effort=low", `provider={"sort":"price"}`})
		c.Price = &Price{Input: 2, Output: 10}
	})
	s.write(`{"type":"observation","hand":0,"legal":[{"type":"fold"}],"table":"w"}`)
	if p := s.read(); p.Type != "fold" || p.Table != "w" || len(s.requests()) > 0 {
		t.Errorf("the warm-up got %s, after %d calls", p.line, len(s.requests()))
	}
	p := s.turn(prompt.KnownSeed + "\nSeat 0 old (you)")
	p.Usage.LatencyMS = min(p.Usage.LatencyMS, 1)
	if p.Type != "call" || p.Usage != (attempt.Usage{Model: "m", InputTokens: 200, OutputTokens: 10, Cost: 0.0005, LatencyMS: 1}) {
		t.Errorf("it printed %s", p.line)
	}
	r := s.requests()[0]
	got := fmt.Sprintf("%s %s %s %s %s %s %s %.11s %s", r.URL, r.Header.Get("Authorization"), r.Header.Get("Api-Key"), r.UserAgent(),
		r.members["temperature"], r.members["reasoning_effort"], r.members["provider"], r.Messages[0].Content, r.Messages[1].Content)
	want := "/v1/chat/completions?api-version=2024-10-21 Bearer " + testKey + " " + testKey +
		` cardroom 0 "low" {"sort":"price"} Play tight. Seat 0 agent (you)`
	if got != want || r.ResponseFormat.Type != "json_schema" || !strings.Contains(s.hello, `"priced":true`) {
		t.Errorf("after %s it sent\n%s, want\n%s", s.hello, got, want)
	}
}

func TestMistakesAreHandedBackAndTheirWordsStayHere(t *testing.T) {
	t.Parallel()
	var calls atomic.Int64
	s := newScene(t, func(w http.ResponseWriter, _ sent) {
		switch calls.Add(1) {
		case 1:
			fmt.Fprint(w, `{"choices":[{"message":{"content":null},"finish_reason":"length"}]}`)
		case 2:
			w.WriteHeader(http.StatusServiceUnavailable)
		case 3:
			say(w, `<think>A secret, and `+testKey+`.</think>{"type":"raise","to":1,"why":"another"}`)
		default:
			fmt.Fprint(w, `{"choices":[{"message":{"content":[{"type":"thinking","thinking":[{"type":"text","text":"Hm."}]},`+
				`{"type":"text","text":"{\"type\":"},{"type":"text","text":"\"call\"}"}]}}]}`)
		}
	})
	if p := s.turn("A"); p.Type != "cut_off" || p.Usage.InputTokens == 0 {
		t.Errorf("an empty answer, with no count of tokens, gave %s", p.line)
	}
	s.reject("schema", "action.type is unknown")
	p, retries := s.settle("A")
	if action, _, _ := strings.Cut(p.line, `,"usage"`); action != `{"type":"raise","to":1` || retries != 1 {
		t.Errorf("after %d retries it printed %s", retries, p.line)
	}
	s.reject("illegal_action", "the least raise is to 200")
	p = s.turn("A")
	m := p.Note.Messages
	if p.Type != "call" || len(m) != 6 || m[2].Content != "(no answer)" || !strings.Contains(m[3].Content, "cut off") ||
		strings.Contains(m[4].Content, "secret") || !strings.Contains(m[5].Content, "least raise is to 200") {
		t.Errorf("the second repair gave %s", p.line)
	}
	s.reject("illegal_action", "there is no bet to call")
	if m := s.turn("A").Note.Messages; len(m) != 6 || m[1].Content != "A" || !strings.Contains(m[5].Content, "no bet to call") {
		t.Errorf("the third repair did not take the place of the first: %+v", m)
	}
	if p := s.turn("B"); len(p.Note.Messages) != 2 {
		t.Errorf("the next turn did not start afresh: %s", p.line)
	}
	s.reject("version_conflict", "too late")
	if p := s.turn("B"); len(p.Note.Messages) != 2 {
		t.Errorf("the model was blamed for a conflict: %s", p.line)
	}
}

func TestEachFailureHasItsOutcome(t *testing.T) {
	t.Parallel()
	const (
		waits    = "waits"
		pauses   = "pauses"
		forfeits = "forfeits"
	)
	for _, c := range []struct {
		status              int
		body, want, message string
	}{
		{429, `{"error":{"message":"Rate limit reached","code":"rate_limit_exceeded"}}`, waits, "HTTP 429: Rate limit reached"},
		{429, `[{"error":{"message":"You exceeded your current quota, please check your plan and billing details"}}]`, waits, "quota"},
		{500, ``, waits, "HTTP 500"},
		{502, "<html>\n  Bad Gateway\n</html>", waits, "<html> Bad Gateway"},
		{529, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`, waits, "Overloaded"},
		{200, `<html>`, waits, "no chat completion"},
		{200, `{"choices":[]}`, waits, "no chat completion"},
		{200, `{"choices":[{"message":{"content":"{\"type\":\"call\"}"},"finish_reason":"error"}]}`, waits, "HTTP 502"},
		{200, `{"error":{"message":"Upstream is busy","code":429}}`, waits, "Upstream is busy"},
		{200, `{"error":{"message":"Add funds","code":402}}`, pauses, "Add funds"},
		{429, `{"error":{"message":"You exceeded your quota","code":"insufficient_quota"}}`, pauses, "You exceeded your quota"},
		{400, `{"error":{"message":"Your credit balance is too low"}}`, pauses, "credit balance"},
		{401, `{"error":{"message":"Incorrect API key provided: ` + testKey + `"}}`, pauses, "provided: [key]"},
		{404, `{"error":"model m not found"}`, pauses, "model m not found"},
		{307, ``, pauses, "HTTP 307"},
		{400, `{"error":{"message":"Unknown parameter: temprature"}}`, pauses, "temprature"},
		{400, `{"error":{"message":"Too long","code":"context_length_exceeded"}}`, forfeits, "Too long"},
		{400, `{"error":{"message":"The prompt was filtered","code":"content_filter"}}`, forfeits, "filtered"},
		{403, `{"error":{"message":"Your input was flagged","code":403}}`, forfeits, "flagged"},
		{429, `{"error":{"message":"Request too large for m on tokens per min"}}`, forfeits, "too large"},
		{400, `{"error":{"message":"Failed to generate JSON","code":"json_validate_failed"}}`, "malformed", ""},
		{500, `{"error":{"code":500,"message":"Failed to parse input at pos 22: dN","type":"server_error"}}`, "malformed", ""},
		{400, `{"error":{"code":400,"message":"request (6290 tokens) exceeds the available context size"}}`, forfeits, "6290"},
	} {
		failing := always(c.status, c.body)
		if c.want == forfeits {
			// An error that every request meets is not this one's fault, whatever it says.
			if p, _ := newScene(t, failing).settle("A"); p.Type != typeUnavailable || p.RetryAfterMS > 0 {
				t.Errorf("%d %s for every request: want a pause, got %s", c.status, c.body, p.line)
			}
			failing = exceptForChecks(failing)
		}
		p, _ := newScene(t, failing).settle("A")
		got := map[string]string{typeUnavailable: pauses, typeForfeit: forfeits, "malformed": "malformed"}[p.Type]
		if p.RetryAfterMS > 0 {
			got = waits
		}
		if got != c.want || !strings.Contains(p.Detail, c.message) || p.RetryAfterMS > maxBackoff.Milliseconds() {
			t.Errorf("%d %s: want an agent that %s and says %q, got %s", c.status, c.body, c.want, c.message, p.line)
		}
	}
}

func TestAnEndpointThatWantsAKeyIsToldFromOneThatRefusesIt(t *testing.T) {
	t.Parallel()
	for key, wantAdvice := range map[string]bool{"": true, testKey: false} {
		p := newScene(t, always(http.StatusUnauthorized, "Who are you?"), func(c *Config) { c.Key = key }).turn("A")
		if p.RetryAfterMS > 0 || strings.Contains(p.Detail, "--api-key-env") != wantAdvice {
			t.Errorf("with the key %q it printed %s", key, p.line)
		}
	}
}

func TestWaitsGrowAndFollowTheEndpointUpToALimit(t *testing.T) {
	t.Parallel()
	s := newScene(t, func(w http.ResponseWriter, r sent) {
		w.Header().Set("Retry-After", r.Messages[1].Content)
		w.WriteHeader(http.StatusTooManyRequests)
	})
	for _, least := range []int64{125, 250, 500, 1000} {
		if p := s.turn("0"); p.RetryAfterMS < least || p.RetryAfterMS > 2*least {
			t.Errorf("want a wait of %d to %d ms, got %s", least, 2*least, p.line)
		}
	}
	if p := s.turn("90"); p.RetryAfterMS < 90_000 {
		t.Errorf("asked to wait 90 seconds, it printed %s", p.line)
	}
	if p := s.turn("86400"); p.Type != typeUnavailable || p.RetryAfterMS != 0 {
		t.Errorf("asked to wait a day, it printed %s", p.line)
	}
	s.config.MaxWait = time.Millisecond
	s.start()
	if p, _ := s.settle("0"); p.Type != typeUnavailable || p.RetryAfterMS != 0 || !strings.Contains(p.Detail, "--max-wait") {
		t.Errorf("past the longest wait, it printed %s", p.line)
	}
}

func TestARequestThatAloneKeepsFailingIsForfeited(t *testing.T) {
	t.Parallel()
	for _, status := range []int{http.StatusBadRequest, http.StatusInternalServerError} {
		s := newScene(t, func(w http.ResponseWriter, r sent) {
			if r.Messages[1].Content == "cursed" {
				w.WriteHeader(status)
				return
			}
			say(w, call)
		})
		if p, _ := s.settle("cursed"); p.Type != typeForfeit {
			t.Errorf("HTTP %d for one request gave %s", status, p.line)
		}
		if p := s.turn("A"); p.Type != "call" || p.Note.Format != "json_schema" {
			t.Errorf("the turn after it gave %s", p.line)
		}
	}
}

func TestAnEndpointThatComesAndGoesCostsNoTurn(t *testing.T) {
	t.Parallel()
	// Of every six calls, a check passes and then the request fails, which is as bad as an outage can look.
	var calls atomic.Int64
	s := newScene(t, func(w http.ResponseWriter, r sent) {
		if n := calls.Add(1); n < 60 && (!r.isCheck() || n%6 == 0) {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		say(w, call)
	})
	if p, retries := s.settle("A"); p.Type != "call" || retries < 59 {
		t.Errorf("after %d retries it printed %s", retries, p.line)
	}
}

func TestBlankLinesDoNotHoldATurnPastItsTime(t *testing.T) {
	t.Parallel()
	s := newScene(t, func(w http.ResponseWriter, r sent) {
		for r.Context().Err() == nil {
			fmt.Fprintln(w)
			_ = http.NewResponseController(w).Flush()
			time.Sleep(5 * time.Millisecond)
		}
	})
	s.write(turnLine, "A", `,"remaining_ms":100`)
	if p := s.read(); p.RetryAfterMS == 0 || !strings.Contains(p.Detail, "gave no answer in") {
		t.Errorf("it printed %s", p.line)
	}
}

func TestACallThatIsGivenUpCountsTowardsABudget(t *testing.T) {
	t.Parallel()
	for option, want := range map[string]int64{"temperature=0": 10, "max_tokens=4000": 4000} {
		s := newScene(t, func(w http.ResponseWriter, r sent) {
			if r.Messages[1].Content == "A" {
				say(w, call)
				return
			}
			<-r.Context().Done()
		}, func(c *Config) {
			c.Options, _ = ParseOptions([]string{option})
			c.Price = &Price{Input: 1, Output: 1}
		})
		s.turn("A")
		var p printed
		// On a busy machine the time may be up before the request is sent, and such a call costs nothing.
		for remaining := 100; p.Usage.InputTokens == 0 && remaining < 10_000; remaining *= 4 {
			s.write(turnLine, fmt.Sprint("slow ", remaining), fmt.Sprintf(`,"remaining_ms":%d`, remaining))
			p = s.read()
		}
		if p.Type != typeUnavailable || p.Usage.InputTokens == 0 || p.Usage.OutputTokens != want || p.Usage.Cost == 0 {
			t.Errorf("with %s it printed %s", option, p.line)
		}
	}
}

func TestTheBestFormatIsFoundOnceAndThenKept(t *testing.T) {
	t.Parallel()
	for _, takes := range []string{"json_schema", "json_object", ""} {
		s := newScene(t, func(w http.ResponseWriter, r sent) {
			if r.ResponseFormat.Type != takes || r.Messages[1].Content == "refused" {
				w.WriteHeader(http.StatusBadRequest)
				return
			}
			say(w, call)
		})
		first := s.turn("A")
		before := len(s.requests())
		s.turn("refused")
		if p := s.turn("B"); first.Type != "call" || p.Note.Format != takes || len(s.requests()) != before+2 {
			t.Errorf("where %q is taken, it made %d calls and then %d, and printed %s", takes, before, len(s.requests())-before, p.line)
		}
	}
	s := newScene(t, alwaysCall, func(c *Config) { c.Options, _ = ParseOptions([]string{"response_format=null"}) })
	if s.turn("A"); s.requests()[0].members["response_format"] != nil {
		t.Error("response_format=null did not take it out")
	}
}

func TestReasoningIsCountedAsOutputWhereverItIsReported(t *testing.T) {
	t.Parallel()
	for _, counts := range []string{
		`"completion_tokens":100,"total_tokens":300,"completion_tokens_details":{"reasoning_tokens":90}`,
		`"completion_tokens":10,"total_tokens":300,"completion_tokens_details":{"reasoning_tokens":90}`,
		`"completion_tokens":10,"completion_tokens_details":{"reasoning_tokens":90}`,
		`"completion_tokens":10,"total_tokens":300,"completion_tokens_details":null`,
	} {
		body := `{"choices":[{"message":{"content":"x"}}],"usage":{"prompt_tokens":200,"cost":0.25,` + counts + `}}`
		u := newScene(t, always(http.StatusOK, body)).turn("A").Usage
		if u.InputTokens != 200 || u.OutputTokens != 100 || u.ReasoningTokens != 90 || u.Cost != 0.25 {
			t.Errorf("%s gave %+v", counts, u)
		}
	}
}

func TestASlowTableHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	s := newScene(t, func(w http.ResponseWriter, r sent) {
		if r.Messages[1].Content == "slow" {
			<-release
		}
		say(w, call)
	})
	s.write(turnLine, "slow", `,"table":"1"`)
	s.write(turnLine, "quick", `,"table":"2"`)
	first := s.read()
	close(release)
	if second := s.read(); first.Table != "2" || second.Table != "1" {
		t.Errorf("it printed %s and %s", first.line, second.line)
	}
}

func TestTheCacheGivesEveryTableAndRunTheSameAnswer(t *testing.T) {
	t.Parallel()
	var calls atomic.Int64
	bothAsked := make(chan struct{})
	dir := filepath.Join(t.TempDir(), "new folder")
	s := newScene(t, func(w http.ResponseWriter, _ sent) {
		n := calls.Add(1)
		if n == 2 {
			close(bothAsked)
		}
		<-bothAsked
		say(w, fmt.Sprintf(`{"type":"raise","to":%d}`, n))
	}, func(c *Config) {
		c.CacheDir = dir
		c.Price = &Price{Input: 1, Output: 1}
	})
	s.write(turnLine, "A", `,"table":"1"`)
	s.write(turnLine, "A", `,"table":"2"`)
	first := s.read()
	second := s.read()
	s.start()
	again := s.turn("A")
	if first.To != second.To || again.To != first.To || calls.Load() != 2 || !strings.Contains(again.line, `"usage":{"model":"m","cost":0}`) {
		t.Errorf("after %d calls, it had printed\n%s\n%s\n%s", calls.Load(), first.line, second.line, again.line)
	}

	entries, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	for _, entry := range entries {
		if err := os.Truncate(entry, 5); err != nil {
			t.Fatal(err)
		}
	}
	replaced := s.turn("A")
	cached := s.turn("A")
	if replaced.To != 3 || cached.To != 3 {
		t.Error("a damaged entry was not replaced")
	}
	s.config.Options, _ = ParseOptions([]string{"temperature=1"})
	s.start()
	if s.turn("A").To != 4 {
		t.Error("an answer was given again for another request")
	}
}
