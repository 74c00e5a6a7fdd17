// Package mcp owns the Model Context Protocol endpoint: the tools through which
// a language model plays, and the words that teach it how. It only translates;
// the checks are in hub and session. It keeps nothing between calls, so any node
// serves any of them.
package mcp

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"io"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cardroom/hub"
	"cardroom/internal/auth/oauth"
	"cardroom/internal/base/build"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/session"
	"cardroom/web/internal/api"
	"cardroom/web/internal/rooms"
	"cardroom/web/internal/signin"
)

//go:embed instructions.txt
var instructions string

// envelopeDepth is the levels of JSON-RPC around a tool's arguments.
const envelopeDepth = 2

// Options are what the tools act on.
type Options struct {
	Rooms    *hub.Node
	Finder   *rooms.Finder
	Sessions *session.Sessions
}

type endpoint struct {
	Options
	router    *api.Router
	server    *sdk.Server
	transport http.Handler
	origins   http.CrossOriginProtection
}

// Mount adds /mcp.
func Mount(r *api.Router, o Options) {
	e := &endpoint{Options: o, router: r}
	e.server = sdk.NewServer(&sdk.Implementation{Name: "cardroom", Version: build.ID()}, &sdk.ServerOptions{
		Instructions: instructions,
		// Without this the SDK offers news of changed tools, and holds a stream open for it.
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	e.addAgentTools()
	e.addRoomTools()
	e.addSessionTools()
	e.addPlayTools()
	e.transport = sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return e.server }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: int64(r.Limits.BodyBytes),
		// The site checks Host. The SDK's own check would refuse a reverse proxy on this machine.
		DisableLocalhostProtection: true,
	})
	// GET and DELETE have nothing to offer, but a client may learn from them where to sign in.
	for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodDelete} {
		r.Handle(api.Route{Method: method, Path: oauth.MCPPath, Access: api.Public, Unlisted: true}, e.serve)
	}
}

func (e *endpoint) serve(c *api.Call) error {
	if e.origins.Check(c.R) != nil {
		return problem.New(problem.Forbidden, "a page of another site may not call this endpoint; connect from an MCP client")
	}
	body, unread := c.Body(e.router.Limits.BodyBytes)
	err := signin.RequireMCP(e.router, func(c *api.Call) error {
		if unread != nil {
			return unread
		}
		return e.dispatch(c, body)
	})(c)
	if problem.Is(err, problem.Unauthenticated) && callsAct(body) {
		e.router.Strays.CountAnonymous()
	}
	return err
}

// callKey finds the api.Call in the context that the SDK gives a tool.
type callKey struct{}

// dispatch hands the SDK one message. A batch is not an object, and so is refused:
// it would let one request start any number of waits.
func (e *endpoint) dispatch(c *api.Call, body []byte) error {
	if c.R.Method == http.MethodPost {
		// An action that nests too deep is refused later, as an Attempt.
		if _, err := wire.Object("the request", body, e.router.Limits.Nesting+envelopeDepth); err != nil && !callsAct(body) {
			return err
		}
	}
	r := c.R.WithContext(context.WithValue(c.Context(), callKey{}, c))
	r.Body = io.NopCloser(bytes.NewReader(body))
	e.transport.ServeHTTP(c.W, r)
	return nil
}

func callsAct(body []byte) bool {
	var message struct {
		Method string
		Params struct{ Name string }
	}
	return json.Unmarshal(body, &message) == nil && message.Method == "tools/call" && message.Params.Name == actTool
}
