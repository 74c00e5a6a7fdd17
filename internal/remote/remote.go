// Package remote owns how a program talks to a server: calls that are repeated
// when that is safe, a seat's own socket, the socket that an Agent's seats share, and the
// public stream. It knows the paths of Rooms and Sessions, but no game's rules:
// Observations and actions pass through it as raw JSON. A refusal is a [*problem.Error].
package remote

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// CommandAgent is the User-Agent of cardroom's own commands.
const CommandAgent = "cardroom-cli/1.0.0"

// Server is one server, as one Owner reaches it. It is safe for concurrent use.
type Server struct {
	URL       string      // such as http://127.0.0.1:8080, with no final slash
	Token     string      // empty for a spectator
	Notify    func(error) // if set, is told of each failure that is about to be retried
	UserAgent string

	reached atomic.Bool // whether the server has ever answered
	folder  string      // the data folder whose server this may be
	isLocal atomic.Bool // whether it is known to be that folder's

	livenessTick time.Duration // a second, unless a test shortens it
}

// New returns the server at an address as a person gives it. If that cannot be used, every call says why.
func New(address, token string) *Server {
	if origin, err := wire.Origin(address); err == nil {
		address = origin
	}
	return &Server{URL: address, Token: strings.Trim(token, "\ufeff \t\r\n"), UserAgent: CommandAgent}
}

// RoomPath is the path of a Room, or of one of its routes such as "/events".
func RoomPath(code, route string) string { return "/v1/rooms/" + url.PathEscape(code) + route }

// SessionPath is the path of a Session's socket.
func SessionPath(id string) string { return "/v1/sessions/" + url.PathEscape(id) + "/play" }

// Register makes sure that the Owner has an Agent of this name.
func (s *Server) Register(ctx context.Context, agent string) error {
	return s.DoKeyed(ctx, http.MethodPost, "/v1/agents", map[string]string{"name": agent}, nil)
}

// Do sends body as JSON and decodes the answer into reply; either may be nil. It
// waits out rate limits and short outages, but does not repeat a POST whose
// answer was lost, since that may have taken effect.
func (s *Server) Do(ctx context.Context, method, path string, body, reply any) error {
	return s.do(ctx, request{method: method, path: path}, body, reply)
}

// DoKeyed is Do for a POST that is safe to repeat, either by nature or because
// its route honours the Idempotency-Key that this sends.
func (s *Server) DoKeyed(ctx context.Context, method, path string, body, reply any) error {
	return s.do(ctx, request{method: method, path: path, key: rand.Text()}, body, reply)
}

// Open is a GET whose answer the caller reads and closes, for files of any size.
func (s *Server) Open(ctx context.Context, path string) (body io.ReadCloser, err error) {
	r := request{method: http.MethodGet, path: path}
	err = s.retry(ctx, callTimeout, func() (err error) {
		body, err = s.send(ctx, r)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.newDownload(ctx, r, body), nil
}

type request struct {
	method string
	path   string
	key    string // the Idempotency-Key, if any
	body   []byte
}

// networkError marks a failure of the network as an outage, if it is safe to repeat the request.
func (r request) networkError(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	op, ok := errors.AsType[*net.OpError](err)
	neverSent := ok && op.Op == "dial"
	if neverSent || r.method != http.MethodPost || r.key != "" {
		return outage{err}
	}
	return fmt.Errorf("POST %s got no answer, and may or may not have taken effect: %w", r.path, err)
}

func (s *Server) do(ctx context.Context, r request, body, reply any) error {
	if body != nil {
		encoded, err := json.Marshal(body)
		if err != nil {
			return err
		}
		r.body = encoded
	}
	return s.retry(ctx, callTimeout, func() error {
		answer, err := s.send(ctx, r)
		if err != nil {
			return err
		}
		defer answer.Close()
		data, err := io.ReadAll(answer)
		if err != nil {
			return r.networkError(err)
		}
		if reply == nil {
			return nil
		}
		if err := json.Unmarshal(data, reply); err != nil {
			return fmt.Errorf("%s does not answer like a cardroom server: %w", s.URL, err)
		}
		return nil
	})
}

func (s *Server) send(ctx context.Context, r request) (io.ReadCloser, error) {
	address, err := s.address()
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, r.method, address+r.path, bytes.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	req.Header = s.header()
	if r.body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if r.key != "" {
		req.Header.Set("Idempotency-Key", r.key)
	}
	response, err := httpClient.Do(req)
	if err != nil {
		return nil, r.networkError(err)
	}
	s.reached.Store(true)
	if response.StatusCode/100 != 2 {
		defer response.Body.Close()
		return nil, s.refusal(r, response)
	}
	return response.Body, nil
}

// refusal reads an answer that is not a success. It may come from a proxy instead of the server.
func (s *Server) refusal(r request, response *http.Response) error {
	var refused problem.Error
	err := json.NewDecoder(io.LimitReader(response.Body, 64<<10)).Decode(&refused)
	if err == nil && refused.Code != "" {
		return &refused
	}
	status := response.StatusCode
	switch {
	case status == http.StatusTooManyRequests:
		return problem.Limited(time.Second, "a proxy answered "+response.Status)
	case status >= http.StatusInternalServerError:
		return r.networkError(errors.New(response.Status))
	case status/100 == 3:
		return fmt.Errorf("%s redirects to %q; use that server's address", s.URL, response.Header.Get("Location"))
	}
	return fmt.Errorf("%s answered %q; is that a cardroom server?", s.URL, response.Status)
}

func (s *Server) header() http.Header {
	header := http.Header{"User-Agent": {s.UserAgent}}
	if s.Token != "" {
		header.Set("Authorization", "Bearer "+s.Token)
	}
	return header
}

// A redirect is not followed, because the token is meant for this server alone.
var httpClient = &http.Client{
	Transport:     newTransport(),
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// newTransport keeps more idle connections than the usual two, since a match opens many Rooms at once.
func newTransport() http.RoundTripper {
	usual, ok := http.DefaultTransport.(*http.Transport)
	if !ok {
		return http.DefaultTransport
	}
	transport := usual.Clone()
	transport.MaxIdleConnsPerHost = 16
	return transport
}

// check refuses an address or a token that no retry could make work.
func (s *Server) check() error {
	if _, err := wire.Origin(s.URL); err != nil {
		return err
	}
	if strings.ContainsFunc(s.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("the token has a space or a character that no token has; copy it again")
	}
	return nil
}
