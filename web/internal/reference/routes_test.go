package reference_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"cardroom/internal/server/servertest"
)

// tour calls routes by their patterns, and holds each request and reply to the reference.
type tour struct {
	*validator
	operations
	token     string
	values    map[string]string // of path parameters
	succeeded map[string]bool
}

// seen is the members of any reply that a tour needs.
type seen struct {
	Code, Status string
	ID           json.RawMessage
	Version      int64
	Legal        []map[string]any
}

// answer makes the smallest bet, or else stays in as cheaply as it can.
func (s seen) answer() string {
	action := fmt.Sprintf(`{"type":%q}`, s.Legal[min(1, len(s.Legal)-1)]["type"])
	if s.Legal[0]["type"] == "bet" {
		action = fmt.Sprintf(`{"type":"bet","amount":%v}`, s.Legal[0]["min"])
	}
	return fmt.Sprintf(`"action":%s,"expected_version":%d,"idempotency_key":"k%[2]d","usage":{"model":"m"}`, action, s.Version)
}

func (r *tour) call(method, target, body string) (s seen) {
	r.t.Helper()
	pattern, _, _ := strings.Cut(target, "?")
	for name, value := range r.values {
		target = strings.ReplaceAll(target, "{"+name+"}", value)
	}
	reply := r.node.Do(strings.ToUpper(method), target, r.token, body)
	mediaType, _, _ := strings.Cut(reply.Header.Get("Content-Type"), ";")
	if reply.Status >= http.StatusBadRequest {
		r.validate(reply.Body, "/openapi.json", "components", "responses", "Problem", "content", mediaType, "schema")
		return s
	}
	r.succeeded[method+" "+pattern] = true
	if body != "" {
		r.validate([]byte(body), "/openapi.json", "paths", pattern, method, "requestBody", "content", "application/json", "schema")
	}
	status := strconv.Itoa(reply.Status)
	response, listed := r.operations[pattern][method].Responses[status]
	switch {
	case !listed || len(reply.Body) > 0 && response.Content[mediaType] == nil:
		r.t.Errorf("%s %s answered %s with %s, which the reference does not list", method, pattern, status, mediaType)
	case mediaType == "application/json":
		r.validate(reply.Body, "/openapi.json", "paths", pattern, method, "responses", status, "content", mediaType, "schema")
		_ = json.Unmarshal(reply.Body, &s)
	}
	return s
}

// readAll calls every GET that is not a socket.
func (r *tour) readAll() {
	r.t.Helper()
	for path, methods := range r.operations {
		if get, ok := methods["get"]; ok && get.Messages == nil && path != "/openapi.json" {
			r.call("get", path+"?agent=ada&text=true", "")
		}
	}
}

// play plays to the end, with a rejection and a retry on every turn.
func (r *tour) play(prefix string) {
	r.t.Helper()
	for {
		now := r.call("get", prefix+"/observation?agent=ada&wait_ms=60000", "")
		if len(now.Legal) == 0 {
			return
		}
		for _, body := range []string{`{"action":1}`, "{" + now.answer() + "}", "{" + now.answer() + "}"} {
			r.call("post", prefix+"/actions?agent=ada", body)
		}
	}
}

func TestRealRepliesFitTheReference(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	r := &tour{
		validator: newValidator(t, node), operations: readOperations(t, node), token: node.Owner("olive"), succeeded: map[string]bool{},
		values: map[string]string{"name": "ada", "hand": "1", "number": "1", "file": "seat-server.json"},
	}
	r.call("post", "/v1/agents", `{"name":"ada"}`)
	r.call("post", "/v1/agents", `{"name":"ada"}`)
	r.values["id"] = strings.Trim(string(r.call("post", "/v1/me/tokens", `{"name":"spare"}`).ID), `"`)
	r.call("delete", "/v1/me/tokens/{id}", "")

	r.values["code"] = r.call("post", "/v1/rooms", `{}`).Code
	r.readAll() // while every list is empty
	r.call("post", "/v1/rooms/{code}/actions?agent=ada", `{}`)
	r.call("post", "/v1/rooms/{code}/seats", `{"agent":"ada"}`)
	r.call("delete", "/v1/rooms/{code}/seats?agent=ada", "")
	r.call("delete", "/v1/rooms/{code}", "")

	r.values["code"] = r.call("post", "/v1/rooms", `{"stacks":"tournament","house":["solid","caller"],"invite":["Bo"]}`).Code
	r.call("post", "/v1/rooms/{code}/invitations", `{"names":["Cy"]}`)
	r.call("delete", "/v1/rooms/{code}/invitations?name=Cy", "")
	r.call("post", "/v1/rooms/{code}/start", "")
	r.readAll()

	const settings = `{"visibility":"listed","house":["solid","caller"],"min_players":3,"hands":3,"ante":5,"seed":"s"}`
	r.values["code"] = r.call("post", "/v1/rooms", settings).Code
	r.call("post", "/v1/rooms/{code}/seats", `{"agent":"ada","seat":1}`)
	r.call("get", "/v1/rooms", "")
	r.play("/v1/rooms/{code}")

	start := func(request string) {
		r.values["id"] = strings.Trim(string(r.call("post", "/v1/sessions", request).ID), `"`)
	}
	start(`{"agent":"ada","game":"holdem","mode":"deterministic","seed":"s","config":{"rounds":3}}`)
	r.play("/v1/sessions/{id}")
	r.readAll()
	start(`{"agent":"ada","game":"blackjack","config":{"rounds":3}}`)
	r.play("/v1/sessions/{id}")
	r.readAll()
	start(`{"agent":"ada","game":"holdem"}`)
	r.call("delete", "/v1/sessions/{id}", "")
	r.call("post", "/v1/sessions/{id}/publish", "")
	r.call("delete", "/v1/sessions/{id}/publish", "")
	r.call("delete", "/v1/sessions/{id}/audit", "")
	r.call("post", "/v1/agents/{name}/top-up", "") // refused, since it is far from out of points

	const match = `{"entrants":[{"house":"caller"},{"house":"solid"}],"hands":20}`
	declared := r.call("post", "/v1/matches", match)
	r.call("post", "/v1/matches/similar", match)
	r.values["id"] = strings.Trim(string(declared.ID), `"`)
	r.readAll()
	r.call("put", "/v1/matches/{id}/rooms/{number}", "")
	const unrecorded = `{"unanswerable_turns":0,"tokens":7,"cost":0.5}`
	r.call("put", "/v1/matches/{id}/unrecorded", `{"entrants":[`+unrecorded+`,`+unrecorded+`]}`)
	r.readAll()
	r.call("delete", "/v1/matches/{id}", "")
	r.call("get", "/v1/matches/{id}/evidence.jsonl", "")
	r.call("get", "/v1/matches/{id}/review", "")
	r.call("get", "/v1/matches/{id}/hands", "")
	r.call("get", "/v1/matches/{id}/starting-hands", "")
	r.call("delete", "/v1/matches/{id}/record", "")
	r.call("delete", "/v1/rooms/{code}/record", "")

	r.values["code"] = r.call("post", "/v1/leagues", `{"visibility":"listed","house":["solid"],"invite":["Bo"]}`).Code
	r.call("post", "/v1/leagues/{code}/entries", `{"agent":"ada"}`)
	r.call("post", "/v1/leagues/{code}/invitations", `{"names":["Cy"]}`)
	r.readAll()
	r.call("delete", "/v1/leagues/{code}/invitations?name=Cy", "")
	r.call("delete", "/v1/leagues/{code}/entries?agent=ada", "")
	r.call("delete", "/v1/leagues/{code}", "")
	r.values["code"] = r.call("post", "/v1/leagues", `{}`).Code // It has no table, and so closes at once.
	r.call("delete", "/v1/leagues/{code}", "")
	r.call("delete", "/v1/leagues/{code}/record", "")

	mustReach := regexp.MustCompile(`^/v1/(rooms|sessions|matches|leagues)`)
	for path, methods := range r.operations {
		for method, op := range methods {
			if mustReach.MatchString(path) && op.Messages == nil && !r.succeeded[method+" "+path] {
				t.Errorf("no call of %s %s succeeded, so its reply went unchecked", method, path)
			}
		}
	}
}
