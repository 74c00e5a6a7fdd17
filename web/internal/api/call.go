package api

import (
	"context"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

const defaultPageSize = 100

// Call is one request, and the means to answer it.
type Call struct {
	W      http.ResponseWriter
	R      *http.Request
	Caller owner.Caller // zero for a stranger
	Status int          // that Send will use

	router  *Router
	route   *Route
	query   url.Values
	refused problem.Code
}

// Context ends when the client goes away.
func (c *Call) Context() context.Context { return c.R.Context() }

// Path returns a parameter of the path.
func (c *Call) Path(name string) string {
	value := chi.URLParam(c.R, name)
	if plain, err := url.PathUnescape(value); err == nil && c.R.URL.RawPath != "" {
		return plain
	}
	return value
}

// Query returns a query parameter. The route must declare it, which keeps the reference whole.
func (c *Call) Query(name string) string {
	if !c.route.Unlisted && !slices.ContainsFunc(c.route.Query, func(p Param) bool { return p.Name == name }) {
		panic("the route does not declare the parameter " + name)
	}
	if c.query == nil {
		c.query = c.R.URL.Query()
	}
	return c.query.Get(name)
}

// Int returns a query parameter from least to most, or fallback if it is not there.
func (c *Call) Int(name string, fallback, least, most int64) (int64, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil || n < least || n > most {
		return 0, problem.Invalid("%s is %.40q; it must be a whole number from %d to %d", name, text, least, most)
	}
	return n, nil
}

// Limit returns the size of page that was asked for.
func (c *Call) Limit() (int, error) {
	most := int64(c.router.Limits.PageSize)
	n, err := c.Int("limit", min(defaultPageSize, most), 1, most)
	return int(n), err
}

// Page returns the cursor and size of a list whose cursors are numbers. The cursor is 0 at the start.
func (c *Call) Page() (after int64, limit int, err error) {
	if limit, err = c.Limit(); err == nil {
		after, err = c.Int("after", 0, 0, wire.MaxInteger)
	}
	return after, limit, err
}

// Decode reads a JSON body over the defaults already in v.
func (c *Call) Decode(v any) error {
	body, err := c.Body(c.router.Limits.BodyBytes)
	if err != nil {
		return err
	}
	return wire.Decode(body, c.router.Limits.Nesting, v)
}

// Submission reads the body as an Attempt. What is wrong with it is for its audit to keep.
func (c *Call) Submission(g attempt.Grammar) attempt.Submission {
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
	body, err := io.ReadAll(io.LimitReader(c.R.Body, int64(limit)+1))
	switch {
	case err != nil:
		return body, problem.Invalid("the body did not arrive whole within %v", c.router.Limits.HeaderTimeout)
	case len(body) > limit:
		return body, problem.Invalid("the body is over the limit of %d bytes", limit)
	}
	_ = control.SetReadDeadline(time.Time{})
	return body, nil
}

// Address is the client's address, as limits count it: an IPv6 client is its /64.
// X-Forwarded-For is believed only as far as the proxies that the operator trusts.
func (c *Call) Address() netip.Addr {
	peer, _ := netip.ParseAddrPort(c.R.RemoteAddr)
	addr := peer.Addr().Unmap()
	trusted := func(p netip.Prefix) bool { return p.Contains(addr) }
	hops := strings.Split(strings.Join(c.R.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		before, ok := parseHop(strings.TrimSpace(hop))
		if !ok || !slices.ContainsFunc(c.router.TrustedProxies, trusted) {
			break
		}
		addr = before.Unmap()
	}
	if network, err := addr.Prefix(64); err == nil {
		return network.Addr()
	}
	return addr
}

func parseHop(hop string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), true
	}
	addr, err := netip.ParseAddr(hop)
	return addr, err == nil
}

// OneOf returns a query parameter that must be one of the choices. The first is the default.
func (c *Call) OneOf(name string, choices ...string) (string, error) {
	value := strings.ToLower(c.Query(name))
	if value == "" {
		return choices[0], nil
	}
	if !slices.Contains(choices, value) {
		return "", problem.Invalid("%s is %.40q; it must be %s", name, value, strings.Join(choices, " or "))
	}
	return value, nil
}

// Bool returns a query parameter that is true or false, or fallback if it is not there.
func (c *Call) Bool(name string, fallback bool) (bool, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, problem.Invalid("%s is %.40q; it must be true or false", name, text)
	}
	return value, nil
}
