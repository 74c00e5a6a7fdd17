package reference_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"

	"cardroom/internal/server/servertest"
)

// converse runs a socket to its end, holding both directions to the schemas of
// the named socket. It returns the types of message that passed.
func (v *validator) converse(socket, path, token string, respond func(seen) []string) []string {
	v.t.Helper()
	ctx, cancel := context.WithTimeout(v.t.Context(), time.Minute)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, v.node.URL+path, &websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + token}}})
	if err != nil {
		v.t.Fatal(err)
	}
	defer conn.CloseNow()
	conn.SetReadLimit(1 << 20)
	types := map[string]bool{}
	note := func(sender string, message []byte) {
		v.validate(message, "/schemas/"+socket+"-"+sender+".json")
		var typed struct{ Type string }
		_ = json.Unmarshal(message, &typed)
		types[typed.Type] = true
	}
	for {
		_, message, err := conn.Read(ctx)
		if websocket.CloseStatus(err) == websocket.StatusNormalClosure {
			return slices.Sorted(maps.Keys(types))
		} else if err != nil {
			v.t.Fatal(err)
		}
		note("server", message)
		var s seen
		_ = json.Unmarshal(message, &s)
		for _, reply := range respond(s) {
			note("client", []byte(reply))
			_ = conn.Write(ctx, websocket.MessageText, []byte(reply)) // the next Read reports a closed socket
		}
	}
}

// player sends an observe and a stale action before each real one, and leaves on its
// twelfth turn. With mayTimeOut, it sends time_out on its second turn.
func player(mayTimeOut bool) func(seen) []string {
	turns := 0
	answered := int64(-1)
	return func(s seen) []string {
		if len(s.Legal) == 0 || s.Version == answered {
			return nil
		}
		answered = s.Version
		turns++
		switch {
		case turns >= 12:
			return []string{`{"type":"leave"}`}
		case turns == 2 && mayTimeOut:
			return []string{fmt.Sprintf(`{"type":"time_out","expected_version":%d}`, s.Version)}
		}
		stale := fmt.Sprintf(`{"type":"act","action":{"type":"fold"},"expected_version":99999,"idempotency_key":"x%d"}`, turns)
		return []string{`{"type":"observe"}`, stale, `{"type":"act",` + s.answer() + "}"}
	}
}

func TestRealMessagesFitTheirSchemas(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	v := newValidator(t, node)
	token := node.Owner("olive", "ada")
	expect := func(got []string, want ...string) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("the messages that passed were %v, want %v", got, want)
		}
	}

	room := "/v1/rooms/" + node.Room(token, `{"house":["caller","aggressor"],"ante":5,"seed":"s"}`)
	expect(v.converse("seat", room+"/play?agent=ada&text=true", token, player(true)),
		"accepted", "act", "leave", "observation", "observe", "rejected", "time_out")
	expect(v.converse("spectator", room+"/watch", token, func(seen) []string {
		node.Do(http.MethodDelete, room, token, nil)
		return nil
	}), "events", "snapshot")
	expect(v.converse("spectator", room+"/watch?after=0", token, func(seen) []string { return nil }), "events")

	for _, game := range []string{"holdem", "blackjack"} {
		var session struct{ ID string }
		node.JSON(http.MethodPost, "/v1/sessions", token, map[string]string{"agent": "ada", "game": game}, &session)
		expect(v.converse("session", "/v1/sessions/"+session.ID+"/play?text=true", token, player(false)),
			"accepted", "act", "leave", "observation", "observe", "rejected")
	}
}

func TestASharedSocketsMessagesFitTheirSchemas(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	v := newValidator(t, node)
	token := node.Owner("olive", "ada")
	code := node.Room(token, `{"house":["caller","aggressor"],"seed":"s"}`)
	s := node.DialShared("agent=ada&text=true", token)
	send := func(room, message string) {
		message = servertest.In(room, message)
		v.validate([]byte(message), "/schemas/shared-client.json")
		s.Send(message)
	}
	send("mistyped", `{"type":"sit"}`)
	send(code, `{"type":"sit","seat":0}`)
	respond := player(true)
	types := map[string]bool{}
	for ended := 0; ended < 2; {
		m := s.Next()
		v.validate(m.JSON, "/schemas/shared-server.json")
		types[m.Type] = true
		if m.Type == "seat_ended" {
			ended++
		}
		var now seen
		_ = json.Unmarshal(m.JSON, &now)
		for _, reply := range respond(now) {
			send(code, reply)
		}
	}
	got := slices.Sorted(maps.Keys(types))
	if !slices.Equal(got, []string{"accepted", "observation", "rejected", "seat_ended", "seat_opened"}) {
		t.Errorf("the messages that passed were %v", got)
	}
}
