package api

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// Call is one request, and the means to answer it.
type Call struct {
	W      http.ResponseWriter
	R      *http.Request
	Caller owner.Caller // zero for a stranger
	Status int          // that Send will use

	router       *Router
	route        *Route
	query        url.Values
	refused      problem.Code
	reply        *replyWriter
	stopWatching func() // for the end of the token; nil for a stranger

	submission *attempt.Submission // once it has been read
}

func (r *Router) newCall(w http.ResponseWriter, req *http.Request, route *Route) *Call {
	ctx, cancel := context.WithCancelCause(req.Context())
	reply := &replyWriter{ResponseWriter: w, client: req.Context(), work: ctx, cancel: cancel}
	c := &Call{W: reply, R: req, Status: max(route.Status, http.StatusOK), router: r, route: route, reply: reply}
	c.setContext(share.For(ctx, c.likelyParty()))
	return c
}

func (c *Call) run(handle func(*Call) error) error {
	if c.route.Immediate || c.route.Attempt {
		return handle(c)
	}
	return c.inTurn(handle)
}

func (c *Call) end() {
	if c.stopWatching != nil {
		c.stopWatching()
	}
	c.reply.end()
}

// Context ends when the client goes away, or when the caller's token expires or is revoked.
func (c *Call) Context() context.Context { return c.R.Context() }

// ClientContext ends only when the client goes away. It is for telling them why [Call.Context] ended.
func (c *Call) ClientContext() context.Context { return c.reply.client }

// Decode reads a JSON body over the defaults already in v.
func (c *Call) Decode(v any) error {
	body, err := c.Body(c.router.Limits.BodyBytes)
	if err != nil {
		return err
	}
	return wire.Decode(body, c.router.Limits.Nesting, v)
}

// Submission reads the body as an Attempt. A bad body is no error here, because the audit must record it.
// Later calls return the same Submission.
func (c *Call) Submission(g attempt.Grammar) attempt.Submission {
	if c.submission == nil {
		c.submission = new(c.readSubmission(g))
	}
	return *c.submission
}

func (c *Call) readSubmission(g attempt.Grammar) attempt.Submission {
	body, err := c.Body(c.router.Limits.MessageBytes)
	if err != nil {
		return attempt.Unreadable(body, err)
	}
	return attempt.Read(body, g, c.router.Limits.Nesting)
}

// Body reads a body of at most limit bytes. With an error it returns what it read.
func (c *Call) Body(limit int) ([]byte, error) {
	control := http.NewResponseController(c.W)
	_ = control.SetReadDeadline(time.Now().Add(c.router.Limits.HeaderTimeout))
	share.Pause(c.Context())
	body, err := io.ReadAll(io.LimitReader(c.R.Body, int64(limit)+1))
	switch {
	case err != nil:
		return body, problem.Invalid("the body did not arrive whole within %v", c.router.Limits.HeaderTimeout)
	case len(body) > limit:
		return body, problem.Invalid("the body is over the limit of %d bytes", limit)
	}
	_ = control.SetReadDeadline(time.Time{})
	_ = share.Yield(c.Context()) // If the call has ended, its next step finds that out.
	return body, nil
}
