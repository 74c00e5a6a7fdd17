package mcp

import (
	"encoding/json"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cardroom/internal/contract/problem"
)

// result gives a reply both as structured content and as text.
func (c call) result(reply any) *sdk.CallToolResult {
	encoded, err := json.Marshal(reply)
	if err != nil {
		return c.refusal(err)
	}
	text := string(encoded)
	if t, ok := reply.(texter); ok {
		text = t.text()
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}, StructuredContent: json.RawMessage(encoded)}
}

// refused is the result of a call that failed. It is sent as a result because a model never sees a protocol error.
type refused struct {
	Error *problem.Error `json:"error"`
}

func (r refused) text() string {
	text := fmt.Sprintf("%s: %s.", r.Error.Code, r.Error.Detail)
	if r.Error.Class == problem.ClassConflict || r.Error.Code == problem.NotYourTurn {
		text += " Call wait_for_turn."
	}
	return text
}

// routesToTools rewords the errors that advise an HTTP route, which a model cannot call.
var routesToTools = strings.NewReplacer(
	"POST /v1/agents", "register_agent",
	"GET /v1/agents/{name}/sessions", "list_sessions",
	"DELETE /v1/sessions/{id}", "abandon_session",
)

func (c call) refusal(err error) *sdk.CallToolResult {
	e := *c.Explain(err)
	e.Detail = routesToTools.Replace(e.Detail)
	result := c.result(refused{Error: &e})
	result.IsError = true
	return result
}
