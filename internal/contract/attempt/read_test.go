package attempt

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	compactCall = `{"type":"act","action":{"type":"call"},"expected_version":12,"idempotency_key":"k"}`
	spacedRaise = `{"type": "act", "action": {"type": "raise", "to": 300}, "expected_version": 0, "idempotency_key": " a b"}`
	roomFirst   = `{"room": "R", "type": "act", "action": {"type": "call"}, "expected_version": 12, "idempotency_key": "k"}`
	roomSecond  = `{"type":"act","room":"R","action":{"type":"call"},"expected_version":12,"idempotency_key":"k"}`
	roomLast    = `{"type":"act","action":{"type":"call"},"expected_version":12,"idempotency_key":"k","room":"R"}`
)

func TestInputAsPeopleWriteIt(t *testing.T) {
	t.Parallel()
	raise := Request{Action: Action{Type: "raise", To: 300}, ExpectedVersion: 2, Key: "é"}
	for _, body := range []string{
		`{"idempotency_key":"é","expected_version":2,"action":{"to":300,"type":"raise"}}`,
		"\ufeff{\r\n\t\"action\": {\"type\": \"raise\", \"to\": 3e2}, \"expected_version\": 2.0, \"idempotency_key\": \"\\u00e9\"}\r\n",
		`{"action":{"type":"raise","to":300,"min":200,"max":900},"expected_version":2,"idempotency_key":"é","usage":null,"note":"\\u0000"}`,
	} {
		if s := Read([]byte(body), Holdem, 32); s.Malformed != nil || s.Request != raise {
			t.Errorf("%s: got %+v, %v", body, s.Request, s.Malformed)
		}
	}
}

func TestTheCommonFormsUseTheCompactReader(t *testing.T) {
	t.Parallel()
	for _, message := range []string{compactCall, spacedRaise, roomFirst, roomSecond, roomLast} {
		if _, _, ok := readCompact([]byte(message), Holdem); !ok {
			t.Errorf("%s was left to the general reader", message)
		}
	}
}

// The compact reader must agree with the general one, and whatever is read must be fit to store and send.
func FuzzReadMessage(f *testing.F) {
	for _, seed := range []string{
		roomFirst, roomSecond, roomLast, `{"room":"A",` + roomLast[1:], `{"room":"A",` + strings.Replace(roomLast[1:], `"R"`, `""`, 1),
		compactCall, spacedRaise, compactCall + "x", `{"type":"observe"}`, `{"type":"act","action":{"type":"raise","to":1e2}}`,
		`{"type":"act","action":{"type":"raise","to":0300},"expected_version":1,"idempotency_key":"k"}`,
		`{"type":"act","action":{"type":"call"},"expected_version":9007199254740992,"idempotency_key":"k"}`,
		`{"type":"act","action":{"type":"call"},"expected_version":1,"idempotency_key":"\u0041"}`,
		`{"type":"act","action":{"type":"call"},"expected_version":1,"idempotency_key":"k","usage":{"model":"m","input_tokens":1}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		kind, s := ReadMessage(data, false, Holdem, 32)
		if plainKind, plain := readAnyMessage(data, Holdem, 32, nil); kind != plainKind || !reflect.DeepEqual(s, plain) {
			t.Fatalf("the compact reader gave %+v, and the general one %+v", s, plain)
		}
		if quick, plain := ReadAddressed(data, 32, 200), readAnyAddressed(data, 32, 200); !reflect.DeepEqual(quick, plain) {
			t.Fatalf("on a shared socket the compact reader gave %+v, and the general one %+v", quick, plain)
		}
		if kind != TypeAct {
			return
		}
		if s.Malformed == nil && (s.Key == "" || s.ExpectedVersion < 0 || s.Action.To < 0 || s.Action.Type == "") {
			t.Fatalf("%+v passed as whole", s.Request)
		}
		answer, err := json.Marshal(Outcome{Key: s.Key, Err: s.Malformed}.Message())
		if err != nil || !utf8.Valid(answer) || !utf8.ValidString(s.Key) || len(s.Raw) > MaxKeptBytes {
			t.Fatalf("cannot answer or keep %+v: %v", s, err)
		}
	})
}

// A frame that is valid JSON must come apart as the standard library would take it apart.
func FuzzSplitFrame(f *testing.F) {
	for _, seed := range []string{`[]`, ` [ 1 , "a,]\"" ,{"b":[{},","]},"\\",[[],[]] ] `, "[" + roomLast + ",\n" + roomFirst + "]", `["\`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		var got [][]byte
		messages, err := SplitFrame(frame, false)
		if err == nil {
			got = slices.Collect(messages)
		}
		var want []json.RawMessage
		if json.Unmarshal(frame, &want) != nil || want == nil {
			return
		}
		if err != nil || !slices.EqualFunc(got, want, func(a []byte, b json.RawMessage) bool { return string(a) == string(b) }) {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}

func BenchmarkReadMessage(b *testing.B) {
	message := []byte(compactCall)
	b.Run("compact", func(b *testing.B) {
		for b.Loop() {
			ReadMessage(message, false, Holdem, 32)
		}
	})
	b.Run("general", func(b *testing.B) {
		for b.Loop() {
			readAnyMessage(message, Holdem, 32, nil)
		}
	})
}

func TestUsageIsReadWholeOrRefused(t *testing.T) {
	t.Parallel()
	read := func(usage string) Submission {
		return Read([]byte(`{"action":{"type":"call"},"expected_version":2,"idempotency_key":"k","usage":`+usage+`}`), Holdem, 32)
	}
	want := Usage{Model: "m", InputTokens: 400, OutputTokens: 90, ReasoningTokens: 80, Cost: 0.00025, LatencyMS: 1200}
	s := read(`{"model":"m","input_tokens":400,"output_tokens":90,"reasoning_tokens":80,"cost":2.5e-4,"latency_ms":1200}`)
	if s.Malformed != nil || *s.Usage != want {
		t.Errorf("got %+v, %v", s.Usage, s.Malformed)
	}
	if s := read(`{"cost":-0.0}`); s.Malformed != nil || math.Signbit(s.Usage.Cost) {
		t.Errorf("minus zero gave %+v, %v", s.Usage, s.Malformed)
	}
	for _, usage := range []string{`{"cost":-1}`, `{"cost":"0.1"}`, `{"cost":1e999}`, `{"cost":1e16}`, `{"reasoning_tokens":0.5}`} {
		if read(usage).Malformed == nil {
			t.Errorf("%s was accepted", usage)
		}
	}
}
