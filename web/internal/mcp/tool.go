package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/zap"

	"cardroom/internal/base/schema"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

// effect tells a client what a tool may do, and so whether to ask its user first.
type effect int

const (
	reads effect = iota
	adds
	ends // what it ends cannot be taken up again
)

type tool struct {
	name, title, description string
	effect                   effect
}

// call is one use of a tool.
type call struct {
	*api.Call
	*endpoint
}

// worded is a result that a model reads better as words than as JSON.
type worded interface{ words() string }

// add offers a tool whose arguments are read over what defaults returns.
func add[Args any](e *endpoint, t tool, defaults func() Args, run func(call, Args) (any, error)) {
	e.addRaw(t, defaults(), func(c call, raw json.RawMessage) (any, error) {
		args := defaults()
		if !wire.Absent(raw) {
			if err := wire.Decode(raw, e.router.Limits.Nesting, &args); err != nil {
				return nil, err
			}
		}
		return run(c, args)
	})
}

// zero is the defaults of a tool that has none.
func zero[Args any]() (args Args) { return args }

// addRaw offers a tool that reads its own arguments. The SDK does not hold them
// to their schema, since it would refuse an Attempt before that was recorded.
func (e *endpoint) addRaw(t tool, args any, run func(call, json.RawMessage) (any, error)) {
	input := schema.Inline(args)
	if len(input.Properties) == 0 {
		input.Extensions = map[string]any{"properties": struct{}{}} // some model vendors insist on it
	}
	e.server.AddTool(&sdk.Tool{
		Name: t.name, Title: t.title, Description: t.description, InputSchema: input,
		Annotations: &sdk.ToolAnnotations{
			ReadOnlyHint: t.effect == reads, DestructiveHint: new(t.effect == ends), OpenWorldHint: new(false),
		},
	}, func(ctx context.Context, req *sdk.CallToolRequest) (result *sdk.CallToolResult, _ error) {
		c := call{ctx.Value(callKey{}).(*api.Call), e}
		defer func() {
			if v := recover(); v != nil { // this goroutine is the SDK's, and out of the router's reach
				result = c.refusal(panicked(t.name, v))
			}
		}()
		reply, err := run(c, req.Params.Arguments)
		if err != nil {
			return c.refusal(err), nil
		}
		return c.result(reply), nil
	})
}

// panicked describes a panic for the log. Unlike the runtime's, zap's stack has
// no argument words, which can hold cards.
func panicked(tool string, value any) error {
	return fmt.Errorf("%s panicked: %v\n%s", tool, value, zap.Stack("").String)
}

func (c call) result(reply any) *sdk.CallToolResult {
	encoded, err := json.Marshal(reply)
	if err != nil {
		return c.refusal(err)
	}
	text := string(encoded)
	if w, ok := reply.(worded); ok {
		text = w.words()
	}
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}, StructuredContent: json.RawMessage(encoded)}
}

// refused is the result of a call that failed. It is not a protocol error, which a model would never see.
type refused struct {
	Error *problem.Error `json:"error"`
}

func (r refused) words() string {
	text := fmt.Sprintf("%s: %s.", r.Error.Code, r.Error.Detail)
	if r.Error.Class == problem.ClassConflict || r.Error.Code == problem.NotYourTurn {
		text += " Call wait_for_turn."
	}
	return text
}

// asTools rewords the errors that advise a route, which a model cannot call.
var asTools = strings.NewReplacer(
	"POST /v1/agents", "register_agent",
	"GET /v1/agents/{name}/sessions", "list_sessions",
	"DELETE /v1/sessions/{id}", "abandon_session",
)

func (c call) refusal(err error) *sdk.CallToolResult {
	e := *c.Explain(err)
	e.Detail = asTools.Replace(e.Detail)
	result := c.result(refused{&e})
	result.IsError = true
	return result
}

// Paging is the arguments of a list.
type Paging[Cursor any] struct {
	After Cursor `json:"after,omitempty" doc:"The next of the page before."`
	Limit int    `json:"limit,omitempty" default:"20" doc:"The most items to return."`
}

// defaultPageSize is small, since a page has to fit a model's context.
const defaultPageSize = 20

func (c call) pageSize(asked int) (int, error) {
	most := c.router.Limits.PageSize
	if asked < 0 || asked > most {
		return 0, problem.Invalid("limit is %d; it must be from 1 to %d", asked, most)
	}
	return cmp.Or(asked, min(defaultPageSize, most)), nil
}

// numberedPage checks the arguments of a list whose cursors are numbers.
func (c call) numberedPage(args Paging[int64]) (limit int, err error) {
	if args.After < 0 || args.After > wire.MaxInteger {
		return 0, problem.Invalid("after is %d; it must be the next of the page before", args.After)
	}
	return c.pageSize(args.Limit)
}
