package llm

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"cardroom/internal/contract/wire"
)

// maxReplyBytes is the most that is read of one reply.
const maxReplyBytes = 8 << 20

// exchange carries one call of the client library over HTTP. It adds to the request what
// the library has no field for, and keeps what the library does not pass on from the reply.
type exchange struct {
	endpoint *endpoint

	sent atomic.Bool // whether the whole request has gone out, so that it may be charged for

	status int // 0 until a whole reply has come
	header http.Header
	body   []byte
	took   time.Duration
}

// Do is how the library sends its request.
func (x *exchange) Do(request *http.Request) (*http.Response, error) {
	request, err := x.endpoint.adapt(request)
	if err != nil {
		return nil, err
	}
	trace := &httptrace.ClientTrace{WroteRequest: func(wrote httptrace.WroteRequestInfo) { x.sent.Store(wrote.Err == nil) }}
	request = request.WithContext(httptrace.WithClientTrace(request.Context(), trace))
	start := time.Now()
	defer func() { x.took = time.Since(start) }()
	response, err := x.endpoint.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	// The request's deadline holds here too, which matters because some endpoints send blank lines while they work.
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	if err != nil {
		return nil, err
	}
	if len(body) > maxReplyBytes {
		return nil, fmt.Errorf("its reply is over the limit of %d bytes", maxReplyBytes)
	}
	if response.StatusCode == http.StatusOK {
		response.StatusCode = statusInBody(body)
	}
	x.status = response.StatusCode
	x.header = response.Header
	x.body = bytes.TrimSpace(body)
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// latencyMS is at least 1, since 0 would mean that it is not known.
func (x *exchange) latencyMS() int64 { return max(1, x.took.Milliseconds()) }

// adapt gives a request the endpoint's whole address, and the user's options.
func (e *endpoint) adapt(request *http.Request) (*http.Request, error) {
	var members map[string]json.RawMessage
	if err := json.NewDecoder(request.Body).Decode(&members); err != nil {
		return nil, err
	}
	for name, value := range e.config.Options {
		members[name] = value
		if wire.Absent(value) {
			delete(members, name)
		}
	}
	body, err := json.Marshal(members)
	if err != nil {
		return nil, err
	}
	adapted, err := http.NewRequestWithContext(request.Context(), request.Method, e.address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	adapted.Header = request.Header
	adapted.Header.Set("User-Agent", "cardroom")
	isAzure := e.address.Query().Has("api-version") || strings.HasSuffix(e.address.Hostname(), ".azure.com")
	if isAzure && e.config.Key != "" {
		adapted.Header.Set("Api-Key", e.config.Key)
	}
	return adapted, nil
}

// statusInBody finds the error in a reply of status 200. A gateway that has begun to answer can report it no other way.
func statusInBody(body []byte) int {
	var reply struct {
		Error   json.RawMessage
		Choices []struct {
			Error        json.RawMessage
			FinishReason string `json:"finish_reason"`
		}
	}
	_ = json.Unmarshal(body, &reply) // The library reports what is wrong with it.
	failure := reply.Error
	failed := !wire.NotGiven(failure)
	if !failed && len(reply.Choices) > 0 {
		choice := reply.Choices[0]
		failure = choice.Error
		failed = !wire.NotGiven(failure) || slices.Contains(failedFinishes, choice.FinishReason)
	}
	if !failed {
		return http.StatusOK
	}
	var coded struct{ Code int }
	if json.Unmarshal(failure, &coded) == nil && coded.Code >= http.StatusBadRequest && coded.Code < 600 {
		return coded.Code
	}
	return http.StatusBadGateway
}

// failedFinishes are the values of finish_reason with which OpenRouter, DeepSeek and vLLM say that they gave up on a call.
var failedFinishes = []string{"error", "insufficient_system_resource", "abort"}
