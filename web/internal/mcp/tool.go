package mcp

import (
	"context"
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cardroom/internal/base/panics"
	"cardroom/internal/base/schema"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

// effect tells a client what a tool may do, and so whether to ask its user first.
type effect int

const (
	readOnly effect = iota
	additive
	destructive // it ends something for good
)

type tool struct {
	name, title, description string
	effect                   effect
	immediate                bool                     // it is play, and waits for no turn
	amend                    func(input *huma.Schema) // if set, says how the tool differs from the type of its arguments
}

// call is one use of a tool.
type call struct {
	*api.Call
	*endpoint
}

// texter is a result that a model reads better as text than as JSON.
type texter interface{ text() string }

// addTool adds a tool whose arguments are decoded into the value that defaults returns.
func addTool[Args any](e *endpoint, t tool, defaults func() Args, run func(call, Args) (any, error)) {
	input := schema.Inline(defaults())
	if t.amend != nil {
		t.amend(input)
	}
	nesting := e.router.Limits.Nesting
	e.addRawTool(t, input, func(c call, raw json.RawMessage) (any, error) {
		args := defaults()
		if !wire.NotGiven(raw) {
			if err := wire.Decode(tidy(raw, input, nesting), nesting, &args); err != nil {
				return nil, err
			}
		}
		return run(c, args)
	})
}

// noDefaults is for a tool whose arguments all default to zero.
func noDefaults[Args any]() (args Args) { return args }

// addRawTool adds a tool that parses its own arguments. The SDK is not asked to validate
// them, because it would then refuse a malformed Attempt before that was recorded.
func (e *endpoint) addRawTool(t tool, input *huma.Schema, run func(call, json.RawMessage) (any, error)) {
	if len(input.Properties) == 0 {
		input.Extensions = map[string]any{"properties": struct{}{}} // some model vendors insist on it
	}
	e.server.AddTool(&sdk.Tool{
		Name: t.name, Title: t.title, Description: t.description, InputSchema: input,
		Annotations: &sdk.ToolAnnotations{
			ReadOnlyHint: t.effect == readOnly, DestructiveHint: new(t.effect == destructive), OpenWorldHint: new(false),
		},
	}, func(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		c := call{Call: ctx.Value(callKey{}).(*api.Call), endpoint: e}
		result, err := c.runTool(t, run, req.Params.Arguments)
		if err != nil {
			return c.refusal(err), nil
		}
		return result, nil
	})
}

// runTool turns a panic into an error. Tools run on the SDK's goroutines, where the router cannot recover it.
func (c call) runTool(t tool, run func(call, json.RawMessage) (any, error), args json.RawMessage) (_ *sdk.CallToolResult, err error) {
	defer panics.Recover(&err)
	if !t.immediate {
		c.Call, err = c.WaitForTurn()
		if err != nil {
			return nil, err
		}
		defer share.PauseToReply(c.Context())
	}
	reply, err := run(c, args)
	if err != nil {
		return nil, err
	}
	return c.result(reply), nil
}
