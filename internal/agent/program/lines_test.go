package program

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"cardroom/internal/remote"
)

func TestANoteNeverGoesWithTheAction(t *testing.T) {
	long := strings.Repeat("secret ", 10_000)
	for line, want := range map[string]string{
		`{"type":"call","note":{"prompt":"` + long + `"},"table":"t1"}`: `{"type":"call"}`,
		`{"action":{"type":"call"},"note":"secret"}`:                    `{"type":"call"}`,
		`{"action":{"type":"raise","to":300,"note":"secret"}}`:          `{"to":300,"type":"raise"}`,
		`{"type":"call","note":"secret`:                                 `"{\"type\":\"call\","`,
		`{'type': 'call', 'note': 'secret'}`:                            `"{'type': 'call', "`,
	} {
		if a := parseAnswer([]byte(line)); string(a.Action) != want || a.Outcome != Acted {
			t.Errorf("%.60s: got %.60s, want %s", line, a.Action, want)
		}
	}
}

func TestLinesThatAreNoDecision(t *testing.T) {
	for line, want := range map[string]Answer{
		`{"type":"unavailable","detail":"busy","retry_after_ms":1500}`: {Outcome: Unavailable, RetryAfter: 1500 * time.Millisecond},
		`{"type":"unavailable","retry_after_ms":0}`:                    {Outcome: Unavailable, RetryAfter: shortestRetry},
		`{"type":"unavailable","retry_after_ms":1e300}`:                {Outcome: Unavailable, RetryAfter: longestRetry},
		`{"type":"unavailable","retry_after_ms":null}`:                 {Outcome: Unavailable},
		`{"action":{"type":"unavailable"},"usage":{}}`:                 {Outcome: Unavailable},
		`{"type":"forfeit","detail":"too long"}`:                       {Outcome: Forfeited},
	} {
		a := parseAnswer([]byte(line))
		if a.Outcome != want.Outcome || a.RetryAfter != want.RetryAfter || a.Action != nil || a.Detail == "" {
			t.Errorf("%s: got %+v", line, a)
		}
	}
}

func TestAHelloLineIsCheckedAndIsNoAnswer(t *testing.T) {
	for line, want := range map[string]string{
		`{"type":"hello","tables":"many"}`:    "tables is a JSON string",
		`{"type":"hello","tables":-1}`:        "tables is -1",
		`{"type":"hello","turn_ms":-5}`:       "turn_ms is -5",
		`{"type":"hello","process_hands":-2}`: "process_hands is -2",
	} {
		if _, err := parseHello([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", line, err)
		}
	}

	p := shell(t, `echo loading; sleep 0.1; echo '{"type": "hello", "tables": 4, "text": true, "more": 1}'
		read -r line; echo '{"type":"hello"}'; echo "$line"`, Options{})
	if hello, err := p.AwaitLoading(t.Context(), time.Minute); err != nil || hello != (Hello{Tables: 4, Text: true}) {
		t.Fatalf("got %+v (%v)", hello, err)
	}
	answers(t, p, turn(1), string(turn(1).JSON))
}

const sentTurn = `{"room":"ABCD2345","type":"observation","seat":1,"hole":["As","Kd"],"legal":[{"type":"fold"},{"type":"check"}],` +
	`"deadline":"2001-01-01T00:00:00Z","remaining_ms":30000,"version":12,"status":"playing","hand":3,"street":"flop",` +
	`"seats":[{"seat":0,"agent":"house:solid","status":"active"},{"seat":1,"agent":"mine","status":"active"}]}`

func TestAViewHidesTheRoomAndTheOpponentsFromTheTextToo(t *testing.T) {
	m := &remote.Message{JSON: []byte(sentTurn), Room: "ABCD2345"}
	line := View{Table: "t2", Text: true, Anonymous: true}.show(m)
	var got struct{ Table, Text string }
	if err := json.Unmarshal(line, &got); err != nil || got.Table != "t2" || !strings.Contains(got.Text, "mine (you)") {
		t.Errorf("got %s (%v)", line, err)
	}
	if bytes.Contains(line, []byte("solid")) || bytes.Contains(line, []byte(m.Room)) || !strings.Contains(got.Text, "player-0") {
		t.Errorf("it gives something away: %s", line)
	}

	idle, err := remote.ParseMessage(withoutTurn(line))
	if err != nil || len(idle.Legal) > 0 || idle.RemainingMS > 0 || idle.Version != 12 || !bytes.Contains(idle.JSON, []byte("Not your turn")) {
		t.Errorf("without its turn it is %s (%v)", withoutTurn(line), err)
	}
	if string(m.JSON) != sentTurn {
		t.Errorf("the message itself became %s", m.JSON)
	}
}

func TestATurnIsTimedOnThisMachineFromWhenItIsAsked(t *testing.T) {
	sent := `{"agent":"\"remaining_ms\":1","deadline":"2001-01-01T00:00:00Z","remaining_ms":30000}`
	before := time.Now().Truncate(time.Millisecond)
	timed := withTimeLeft(&remote.Message{JSON: []byte(sent)}, time.Minute)
	var got struct {
		Deadline    time.Time
		RemainingMS int64 `json:"remaining_ms"`
		Agent       string
	}
	err := json.Unmarshal(timed.JSON, &got)
	if err != nil || got.Deadline.Sub(before) < time.Minute || got.RemainingMS != 60_000 || got.Agent != `"remaining_ms":1` {
		t.Errorf("got %s (%v)", timed.JSON, err)
	}
}

func TestWhereTheServerKeepsTheClockNothingIsPlayedForAnUnavailableProgram(t *testing.T) {
	t.Parallel()
	seat := supervise(t, `say() { read -r _; echo "$1"; }
		say '{"type":"unavailable","retry_after_ms":1}'; say '{"type":"call"}'
		say '{"type":"unavailable","retry_after_ms":7200000}'
		say '{"type":"forfeit"}'
		say '{"type":"unavailable","detail":"no credit"}'; read -r _`)
	decide := func(version int64) (remote.Decision, error) {
		m := turn(version)
		m.Deadline = time.Now().Add(time.Hour)
		return seat.Decide(t.Context(), m)
	}
	if d, err := decide(1); err != nil || string(d.Action) != `{"type":"call"}` {
		t.Errorf("after a short outage: got %+v (%v)", d, err)
	}
	if d, err := decide(2); err != nil || d.Action != nil || d.TimeOut {
		t.Errorf("an outage that outlasts the turn: got %+v (%v), want it left to the clock", d, err)
	}
	if d, err := decide(3); err != nil || !d.TimeOut {
		t.Errorf("a forfeit: got %+v (%v)", d, err)
	}
	_, err := decide(4)
	if paused, ok := errors.AsType[*Paused](err); !ok || !strings.Contains(paused.Reason, "no credit") {
		t.Errorf("an outage with no end: got %v", err)
	}
}

func TestATranscriptHoldsNoKey(t *testing.T) {
	var out strings.Builder
	transcript := &Transcript{out: &out, keys: keyRemover([]string{
		"OPENAI_API_KEY=sk-abcdefgh\n", "HF_TOKEN=sk-abcdefgh<ij", "MAX_TOKENS=100000000", "MY_KEY=none", "MODEL=the-big-one",
	})}
	note := `["sk-abcdefgh","sk-abcdefgh<ij",100000000,"none","the-big-one"]`
	if err := transcript.write(transcriptLine{Note: []byte(note)}); err != nil {
		t.Fatal(err)
	}
	if want := `"note":["[removed]","[removed]",100000000,"none","the-big-one"]`; !strings.Contains(out.String(), want) {
		t.Errorf("got %s", out.String())
	}
}
