// Package mcp owns the Model Context Protocol endpoint: the tools through which
// a language model plays, and the instructions that it is given. It only
// translates, and leaves the rules of play to hub and session. It keeps nothing
// between calls, so any node can serve any call.
package mcp

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"cardroom/hub"
	"cardroom/internal/auth/invitation"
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

// envelopeDepth is how many levels of JSON-RPC enclose a tool's arguments.
const envelopeDepth = 2

// Options are what the tools act on.
type Options struct {
	Rooms       *hub.Node
	Finder      *rooms.Finder
	Invitations *invitation.Store
	Sessions    *session.Sessions
}

type endpoint struct {
	Options
	router    *api.Router
	server    *sdk.Server
	transport http.Handler
	actSchema *huma.Schema
	origins   http.CrossOriginProtection
}

// Mount adds /mcp.
func Mount(r *api.Router, o Options) {
	e := &endpoint{Options: o, router: r}
	e.server = sdk.NewServer(&sdk.Implementation{Name: "cardroom", Version: build.ID()}, &sdk.ServerOptions{
		Instructions: instructions,
		// Without this the SDK offers to announce changes to the tools, and holds a stream open for that.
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
		// Some clients add a slash, and would drop their token at a redirect.
		for _, path := range []string{oauth.MCPPath, oauth.MCPPath + "/"} {
			r.Handle(api.Route{Method: method, Path: path, Access: api.Public, Unlisted: true, Immediate: true}, e.serve)
		}
	}
}

func (e *endpoint) serve(c *api.Call) error {
	if e.origins.Check(c.R) != nil {
		return problem.New(problem.Forbidden, "a page of another site may not call this endpoint; connect from an MCP client")
	}
	// The body is read before the token is checked, so that an action with a bad token can be counted.
	body, readErr := c.Body(e.router.Limits.BodyBytes)
	place, isAct := e.actPlace(body)
	if isAct {
		// The turn must not time out while the token is checked.
		ctx, done := e.Rooms.ActionArrived(c.Context(), place.Room, place.Agent)
		defer done()
		c.R = c.R.WithContext(ctx)
	}
	authenticated := signin.RequireMCP(e.router, func(c *api.Call) error {
		if readErr != nil {
			return readErr
		}
		return e.dispatch(c, body, isAct)
	})
	err := authenticated(c)
	if problem.Is(err, problem.Unauthenticated) && isAct {
		e.router.Strays.CountAnonymous()
	}
	return err
}

// callKey finds the api.Call in the context that the SDK gives a tool.
type callKey struct{}

// dispatch hands one message to the SDK. It refuses a batch, which is not an
// object, because a batch would let one request start any number of waits.
func (e *endpoint) dispatch(c *api.Call, body []byte, isAct bool) error {
	if c.R.Method == http.MethodPost {
		// An action that nests too deep is refused later, as an Attempt.
		if _, err := wire.Object("the request", body, e.router.Limits.Nesting+envelopeDepth); err != nil && !isAct {
			return err
		}
	}
	// The SDK must outlast a call whose token is revoked, to send the refusal that the tool returns.
	r := c.R.WithContext(context.WithValue(c.ClientContext(), callKey{}, c))
	r.Body = io.NopCloser(bytes.NewReader(body))
	e.transport.ServeHTTP(c.W, r)
	return nil
}

// actPlace reports whether a message calls the tool act, and where, as far as that can be read.
func (e *endpoint) actPlace(body []byte) (place Place, isAct bool) {
	var message struct {
		Method string
		Params struct {
			Name      string
			Arguments json.RawMessage
		}
	}
	if json.Unmarshal(body, &message) != nil || message.Method != "tools/call" || message.Params.Name != actTool {
		return Place{}, false
	}
	args, _ := readWaitArgs(e.tidyAct(message.Params.Arguments)) // The tool reports what is wrong with them.
	return args.Place, true
}
