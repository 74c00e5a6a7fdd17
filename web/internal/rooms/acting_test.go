package rooms_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
)

func TestAnOldVersionUnderANewKeyChangesNothing(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2}`)
	ada := tb.seat("ada")
	bo := tb.seat("bo")
	old := ada.Turn().Version
	ada.Send(act(call, old, "a"))
	want(t, "what comes before the Observation", ada.Next().Type, "accepted")
	bo.Send(act(`{"type":"raise","to":300}`, bo.Turn().Version, "b"))
	ada.Turn()
	before := tb.view()

	ada.Send(act(call, old, "c"))
	conflict := ada.Answer()
	wantRejected(t, conflict, "version_conflict")
	want(t, "the conflict names a number", strings.ContainsAny(string(ada.Received[len(ada.Received)-1]), "0123456789"), false)
	want(t, "seq", tb.view().Seq, before.Seq)

	ada.Send(act(call, old, "c"))
	want(t, "the retry of a rejection is replayed", ada.Answer().Replayed, true)
	ada.Send(act(call, before.Version, "c"))
	wantRejected(t, ada.Answer(), "idempotency_key_reused")
}

func TestAnIllegalActionIsPrivateAndSaysWhatIsLegal(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2}`)
	ada := tb.seat("ada")
	bo := tb.seat("bo")
	turn := ada.Turn()
	before := tb.view()

	ada.Send(act(`{"type":"raise","to":199}`, turn.Version, "a"))
	tooLittle := ada.Answer()
	wantRejected(t, tooLittle, "amount_out_of_range")
	want(t, tooLittle.Error.Detail, strings.Contains(tooLittle.Error.Detail, "200") && strings.Contains(tooLittle.Error.Detail, "10000"), true)
	ada.Send(act(check, turn.Version, "b"))
	wantRejected(t, ada.Answer(), "action_not_legal")
	want(t, "out of turn", tb.as("bo", http.MethodPost, "/actions", act(fold, turn.Version, "a")).Code(), "not_your_turn")
	want(t, "seq", tb.view().Seq, before.Seq)

	ada.Send(act(`{"type":"raise","to":200.0}`, turn.Version, "c"))
	want(t, "the version after", ada.Answer().Version, turn.Version+1)
	bo.Turn()
	for _, message := range bo.Received {
		want(t, "the other seat heard of it", strings.Contains(string(message), "rejected"), false)
	}
}

func TestBadInputIsNamedKeptAndHarmless(t *testing.T) {
	t.Parallel()
	bad := []struct{ message, names string }{
		{`{"type":"act",`, "JSON"},
		{``, "JSON"},
		{`[1]`, "object"},
		{`null`, "object"},
		{`{"action":{"type":"call"},"expected_version":1,"idempotency_key":"k"}`, "type"},
		{`{"type":"dance"}`, "type"},
		{`{"type":"act","expected_version":1,"idempotency_key":"k"}`, "action"},
		{act(`"call"`, 1, "k"), "action"},
		{act(`{"type":"bet"}`, 1, "k"), "action.type"},
		{act(`{"type":7}`, 1, "k"), "action.type"},
		{act(`{"type":"raise"}`, 1, "k"), "action.to"},
		{act(`{"type":"raise","to":"300"}`, 1, "k"), "action.to"},
		{act(`{"type":"raise","to":-300}`, 1, "k"), "action.to"},
		{act(`{"type":"raise","to":300.5}`, 1, "k"), "action.to"},
		{act(`{"type":"raise","to":1e999999}`, 1, "k"), "action.to"},
		{act(`{"type":"raise","to":9223372036854775807}`, 1, "k"), "action.to"},
		{`{"type":"act","action":{"type":"call"},"idempotency_key":"k"}`, "expected_version"},
		{act(call, -1, "k"), "expected_version"},
		{`{"type":"act","action":{"type":"call"},"expected_version":1}`, "idempotency_key"},
		{act(call, 1, ""), "idempotency_key"},
		{act(call, 1, strings.Repeat("k", 256)), "idempotency_key"},
		{strings.Replace(act(call, 1, "k"), `"k"`, `"k\u0000"`, 1), "idempotency_key"},
		{strings.Replace(act(call, 1, "k"), `"k"`, "\"k\xff\"", 1), "idempotency_key"},
		{strings.Replace(act(call, 1, "k"), `"k"`, "\"k\x00\"", 1), "JSON"},
		{strings.Replace(act(call, 1, "k"), `"k"`, `"k","usage":{"model":"\u0000"}`, 1), "usage.model"},
		{strings.Replace(act(call, 1, "k"), `"k"`, `"k","usage":{"input_tokens":-1}`, 1), "usage.input_tokens"},
		{strings.Repeat("[", 5000), "nests"},
	}
	tb := newTable(t, `{"seats":2}`)
	ada := tb.seat("ada")
	tb.seat("bo")
	ada.Turn()
	before := tb.view().Seq
	for _, c := range bad {
		ada.Send(c.message)
		answer := ada.Next()
		wantRejected(t, answer, "invalid_request")
		want(t, fmt.Sprintf("%.60q gave %q, which names %s", c.message, answer.Error.Detail, c.names),
			strings.Contains(answer.Error.Detail, c.names), true)
	}
	if err := ada.Write(t.Context(), websocket.MessageBinary, []byte(act(call, 1, "k"))); err != nil {
		t.Fatal(err)
	}
	want(t, "a binary frame is named", strings.Contains(ada.Next().Error.Detail, "binary"), true)
	want(t, "broken JSON over HTTP", tb.as("ada", http.MethodPost, "/actions", "{").Status, http.StatusBadRequest)
	want(t, "a huge body over HTTP", tb.as("ada", http.MethodPost, "/actions", strings.Repeat(" ", 1<<16)).Code(), "invalid_request")
	want(t, "seq", tb.view().Seq, before)

	ada.Send(act(call, 1, "k"))
	want(t, "the key was not used up", ada.Answer().Type, "accepted")
	audit := tb.audit("ada")
	want(t, "Attempts kept", len(audit), len(bad)+4)
	for i, c := range bad {
		kept := audit[i].Attempt
		want(t, "the request as sent", kept.Request+string(kept.RequestBase64), c.message[:min(len(c.message), attempt.MaxKeptBytes)])
	}

	ada.Send(strings.Repeat(" ", 16<<10+1))
	want(t, "the close code for a message too big", ada.Closed().Code, websocket.StatusMessageTooBig)
}

func TestARetryIsAnsweredHoweverLateAndByAnyTransport(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2,"house":["caller"],"hands":6}`)
	ada := tb.seat("ada")
	want(t, "the close code at the end", <-playOut(t, ada, passive), 1000)
	tb.node.Restart()

	var again attempt.Accepted
	retry := strings.Replace(act(call, 1, "secret-key-1"), `{`, `{"usage":{"input_tokens":5},`, 1)
	tb.JSON(http.MethodPost, tb.path+"/actions?agent=ADA", tb.tokens["ada"], retry, &again)
	want(t, "the retry", again, attempt.Accepted{Type: "accepted", Key: "secret-key-1", Version: 2, Replayed: true})
	want(t, "its key with another action",
		tb.as("ada", http.MethodPost, "/actions", act(fold, 1, "secret-key-1")).Code(), "idempotency_key_reused")
	want(t, "its key from another Agent", tb.as("bo", http.MethodPost, "/actions", act(call, 1, "secret-key-1")).Code(), "forbidden")
	want(t, "a new action", tb.as("ada", http.MethodPost, "/actions", act(fold, tb.view().Version, "new")).Code(), "finished")

	audit := tb.audit("ada")
	want(t, "the retry points at the first", audit[len(audit)-3].Attempt.Repeats, audit[0].Attempt.ID)
}

func TestTheAuditShowsWhatTheSeatWasSent(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"house":["random","aggressor","solid"],"min_players":4,"hands":40,
		"ante":5,"stacks":"carry","stack":1000000,"seed":"audit"}`)
	ada := tb.seat("ada")
	<-playOut(t, ada, passive)
	var turns []servertest.Message
	for _, data := range ada.Received {
		var m servertest.Message
		if json.Unmarshal(data, &m) == nil && len(m.Legal) > 0 {
			m.Deadline = time.Time{}
			m.RemainingMS = 0
			turns = append(turns, m)
		}
	}
	audit := tb.audit("ada")
	want(t, "Attempts", len(audit), len(turns))
	for i, item := range audit {
		if !reflect.DeepEqual(*item.Observation, turns[i].Observation) {
			t.Fatalf("turn %d:\n audit %+v\n  sent %+v", i, *item.Observation, turns[i].Observation)
		}
		want(t, "delivered version", *item.Attempt.DeliveredVersion, turns[i].Version)
		want(t, "resulting version", item.Result.Version, turns[i].Version+1)
	}
}

func TestAFloodIsCountedAndNeverStopsALegalAction(t *testing.T) {
	t.Parallel()
	const flood = 300
	tb := newTable(t, `{"seats":2}`, func(c *server.Config) { c.Limits.Rejections = 1 })
	ada := tb.seat("ada")
	tb.seat("bo")
	turn := ada.Turn()
	limited := 0
	for range flood {
		ada.Send(act(check, turn.Version, "k"))
		if e := ada.Answer().Error; e.Code == "rate_limited" && e.RetryAfterMS > 0 {
			limited++
		}
	}
	want(t, "most were limited", limited > flood/2, true)
	ada.Send(act(call, turn.Version, "legal"))
	want(t, "the legal action", ada.Answer().Type, "accepted")

	var counted int64
	audit := tb.audit("ada")
	for _, item := range audit {
		counted += max(item.Attempt.Count, 1)
	}
	want(t, "Attempts counted", counted, flood+1)
	want(t, "far fewer were kept in full", len(audit) < flood/2, true)
}

func TestImpossibleSettingsAreRefusedWithTheReason(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	for settings, names := range map[string]string{
		`{"seats":1}`: "seats", `{"seats":10}`: "seats", `{"seats":"6"}`: "seats", `{"seats":2.5}`: "seats",
		`{"seats":2,"min_players":3}`: "min_players", `{"small_blind":200}`: "small_blind", `{"big_blind":0}`: "big_blind",
		`{"ante":-1}`: "ante", `{"stack":0}`: "stack", `{"stack":9007199254740991}`: "stack", `{"stack":1e30}`: "stack",
		`{"stacks":"deep"}`: "stacks", `{"hands":-1}`: "hands", `{"turn_ms":0}`: "turn_ms", `{"pace_ms":-1}`: "pace_ms",
		`{"visibility":"secret"}`: "visibility", `{"house":["shark"]}`: "solid", `{"house":"solid"}`: "house",
		`{"seats":2,"house":["solid","solid","solid"]}`: "house", `{"house":["solid","solid"],"house_seats":[1,1]}`: "house_seats",
		`{"house":["solid"],"house_seats":[-1]}`: "house_seats", `{"invited":["no one"]}`: "invited", `{"name":"a\u0000"}`: "name",
		"{\"name\":\"\xff\"}": "name", `{"name":"` + strings.Repeat("é", 81) + `"}`: "name", `{"seed":7}`: "seed",
		`{"bigblind":10}`: "bigblind", `{"seats":`: "JSON", `[]`: "object",
	} {
		reply := n.Do(http.MethodPost, "/v1/rooms", n.Token, settings)
		if reply.Status != http.StatusBadRequest || !strings.Contains(string(reply.Body), names) {
			t.Errorf("%s: got %d %s, want 400 naming %s", settings, reply.Status, reply.Body, names)
		}
	}
	for _, settings := range []string{``, "\ufeff{}", `{"stack":2e4,"seats":6.0,"name":"<b>Ünï 🃏","house":null}`} {
		want(t, settings, n.Do(http.MethodPost, "/v1/rooms", n.Token, settings).Status, http.StatusCreated)
	}
}
