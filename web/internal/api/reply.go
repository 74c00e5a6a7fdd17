package api

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"

	"go.uber.org/zap"

	"cardroom/internal/base/share"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
)

// Problem is an error as HTTP carries it (RFC 9457).
type Problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	*problem.Error
	Key      string `json:"idempotency_key,omitempty" doc:"Of a rejected Attempt."`
	Replayed bool   `json:"replayed,omitempty" doc:"The same Attempt had been rejected before."`
}

// Send answers with JSON.
func (c *Call) Send(reply any) error {
	body, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	c.W.Header().Set("Content-Type", "application/json")
	c.W.WriteHeader(c.Status)
	_, _ = c.W.Write(append(body, '\n'))
	return nil
}

// Answer sends what became of an Attempt.
func (c *Call) Answer(o attempt.Outcome) error {
	if o.Err == nil {
		return c.Send(o.Message())
	}
	c.refused = o.Err.Code
	sendProblem(c.W, Problem{Status: o.Err.Status(), Error: o.Err, Key: o.Key, Replayed: o.Replayed})
	return nil
}

// Stream answers with whatever write produces. An error before its first byte
// is sent as a problem. A later one breaks the connection, so that a part is
// never taken for the whole.
func (c *Call) Stream(contentType string, write func(io.Writer) error) error {
	c.W.Header().Set("Content-Type", contentType)
	// HTTP/1.0, which some proxies speak, has no chunks. There only a reset tells a part from the whole.
	c.reply.resetOnClose(!c.R.ProtoAtLeast(1, 1))
	out := bufio.NewWriterSize(stream{call: c}, streamBufferBytes)
	err := write(out)
	if err == nil {
		err = out.Flush()
	}
	if err != nil && c.reply.hasBegun() {
		c.logFailure(err)
		panic(http.ErrAbortHandler)
	}
	c.reply.resetOnClose(false)
	return err
}

const streamBufferBytes = 32 << 10

// stream waits for the call's next turn after each write, and writes nothing once the call has ended.
type stream struct{ call *Call }

func (s stream) Write(p []byte) (int, error) {
	ctx := s.call.Context()
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	n, err := s.call.W.Write(p)
	if err != nil {
		return n, err
	}
	return n, share.Yield(ctx)
}

// Refuse answers with a problem. An error that is not a refusal is logged, and masked.
func (c *Call) Refuse(err error) {
	e := c.Explain(err)
	c.W.Header().Del("Content-Disposition")
	Refuse(c.W, e)
}

// Refuse answers with a problem where there is no Call.
func Refuse(w http.ResponseWriter, e *problem.Error) {
	sendProblem(w, Problem{Status: e.Status(), Error: e})
}

// Explain returns what the client may be told of an error, and logs what it may not.
func (c *Call) Explain(err error) *problem.Error {
	c.logFailure(err)
	e := problem.From(err)
	// Work that is cut short fails as unavailable, and the reason for cutting it says more.
	if why, wasCut := errors.AsType[*problem.Error](context.Cause(c.Context())); wasCut && e.Code == problem.Unavailable {
		e = why
	}
	e = c.router.Quota.Explain(err, e)
	c.refused = e.Code
	return e
}

// Failed is [Call.Explain] for a refusal that the caller sends in a form of its
// own, such as a page. It sets the Status and the headers that go with it.
func (c *Call) Failed(err error) *problem.Error {
	e := c.Explain(err)
	c.Status = e.Status()
	setRetryAfter(c.W, e)
	return e
}

func (c *Call) logFailure(err error) {
	_, shownToClient := errors.AsType[*problem.Error](err)
	if !shownToClient && c.Context().Err() == nil {
		c.router.Log.Warn("call failed", zap.String("method", c.route.Method), zap.String("route", c.route.Path), zap.Error(err))
	}
}

func sendProblem(w http.ResponseWriter, p Problem) {
	p.Title = http.StatusText(p.Status)
	w.Header().Set("Content-Type", "application/problem+json")
	if p.Code == problem.Unauthenticated {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	setRetryAfter(w, p.Error)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p)
}

func setRetryAfter(w http.ResponseWriter, e *problem.Error) {
	if e.RetryAfterMS > 0 {
		w.Header().Set("Retry-After", strconv.FormatInt((e.RetryAfterMS+999)/1000, 10))
	}
}
