// Package api owns the table of routes, and what all of them share: who is
// calling, whose turn it is, how a request is read and how an error is sent. Other packages
// add their routes to its Router, so the reference and the tests can list them all. It knows
// no route by name.
package api

import (
	"cmp"
	"net/http"
	"net/netip"
	"reflect"
	"strings"

	"github.com/go-chi/chi/v5"
	lru "github.com/hashicorp/golang-lru/v2"
	"go.uber.org/zap"

	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/quota"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/limits"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
)

// Access says who may call a route.
type Access int

// A route that forgets to say is for Owners only.
const (
	SignedIn Access = iota // needs an Owner
	Optional               // may show an Owner more than a stranger
	Public                 // the same for everybody; credentials only say whose share a call uses
)

// Route describes one route, for the router and for the reference.
type Route struct {
	Method, Path string // the path has {name} for a parameter
	Summary      string
	Description  string
	Access       Access
	Query        []Param
	Body         any    // a value of the request body's type, if it has one
	Reply        any    // a value of the reply's type; JSON sets it
	Status       int    // of success; 200 unless set
	Finds        bool   // a route that creates answers 200 when the thing is already there
	Keyed        bool   // it takes an Idempotency-Key header
	ContentType  string // of a reply that is not JSON
	Socket       bool   // it upgrades to a WebSocket
	Attempt      bool   // a call is an Attempt, and is counted even with no valid token
	// Immediate is for play, and for routes that need no database. An Attempt is always
	// immediate. Any other route is bulk work, which waits its turn and may be refused.
	Immediate bool
	Unlisted  bool // not part of the API's reference: a page, an asset, a step of signing in
	// Arrived, if set, runs before the caller is identified. What it returns runs once the call is answered.
	Arrived func(*Call) (done func())
}

// takesHead is true of every GET that only reads. Play does more: it opens a socket, or notes
// that the Agent has been shown an Observation.
func (route *Route) takesHead() bool {
	plays := route.Socket || route.Immediate && route.Access == SignedIn
	return route.Method == http.MethodGet && !plays
}

// Param is a query parameter.
type Param struct {
	Name, Doc string
	Integer   bool
	Required  bool
}

// Paged returns the parameters of a list, followed by any others.
func Paged(others ...Param) []Param {
	return append([]Param{
		{Name: "limit", Integer: true, Doc: "The most items to return; 100 by default."},
		{Name: "after", Doc: "The next of the page before."},
	}, others...)
}

// Router routes calls. Set its fields before it serves.
type Router struct {
	Owners         *owner.Store
	Quota          *quota.Meter
	Strays         *stray.Store
	Work           *share.Queue
	Limits         limits.Limits
	Log            *zap.Logger
	TrustedProxies []netip.Prefix
	// PublicURL is where people reach the site, spelt as an Origin. If empty, each request says.
	PublicURL string
	// Cookie identifies a request that has no Authorization header. It returns
	// the zero Caller for a stranger.
	Cookie func(*http.Request) (owner.Caller, error)
	// NotFound answers a request outside /v1 that matches no route.
	NotFound func(*Call) error
	// RefusePage answers a browser whose request for a page was refused before its handler ran.
	RefusePage func(*Call, error) error
	// Served is called after each call is answered.
	Served func(route *Route, code problem.Code)

	mux     *chi.Mux
	routes  []Route
	senders *lru.Cache[uint64, int64] // the Owner who last sent some credentials, by their hash
}

// Handle adds a route. If handle returns an error, that is sent as a problem.
func (r *Router) Handle(route Route, handle func(*Call) error) {
	if r.mux == nil {
		r.senders, _ = lru.New[uint64, int64](maxKnownSenders) // It fails only for a size below 1.
		r.mux = chi.NewMux()
		r.mux.NotFound(r.serve(&Route{Path: "unknown", Access: Optional}, r.notFound))
		r.mux.MethodNotAllowed(r.wrongMethod)
	}
	r.routes = append(r.routes, route)
	serve := r.serve(&route, handle)
	r.mux.Method(route.Method, route.Path, serve)
	if route.takesHead() {
		r.mux.Method(http.MethodHead, route.Path, serve) // net/http leaves the body out.
	}
}

// JSON adds a route whose reply is the JSON of what handle returns.
func JSON[Reply any](r *Router, route Route, handle func(*Call) (Reply, error)) {
	route.Reply = reflect.Zero(reflect.TypeFor[Reply]()).Interface()
	r.Handle(route, func(c *Call) error {
		reply, err := handle(c)
		if err != nil {
			return err
		}
		return c.Send(reply)
	})
}

// Routes lists every route, in the order added.
func (r *Router) Routes() []Route { return r.routes }

// Origin is the address at which a request's sender reaches the site. A sender who
// lies about the host or the scheme misleads only themselves.
func (r *Router) Origin(req *http.Request) string {
	if r.PublicURL != "" {
		return r.PublicURL
	}
	if req.TLS != nil || strings.HasPrefix(req.Header.Get("X-Forwarded-Proto"), "https") {
		return "https://" + strings.ToLower(req.Host)
	}
	return "http://" + strings.ToLower(req.Host)
}

func (r *Router) ServeHTTP(w http.ResponseWriter, req *http.Request) { r.mux.ServeHTTP(w, req) }

func (r *Router) serve(route *Route, handle func(*Call) error) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		c := r.newCall(w, req, route)
		defer c.end()
		defer func() {
			v := recover()
			if v == http.ErrAbortHandler { //nolint:errorlint // net/http compares it the same way
				panic(v)
			}
			if v != nil {
				r.Log.Error("panic", zap.String("route", route.Path), zap.Any("value", v), zap.Stack("stack"))
				c.Refuse(problem.From(nil))
			}
			if r.Served != nil {
				r.Served(route, c.refused)
			}
		}()
		if route.Arrived != nil {
			done := route.Arrived(c)
			defer done()
		}
		if err := r.answer(c, handle); err != nil {
			c.Refuse(err)
		}
	}
}

func (r *Router) answer(c *Call, handle func(*Call) error) error {
	if err := r.identify(c); err != nil {
		return r.refusePage(c, err)
	}
	return c.run(handle)
}

func (r *Router) identify(c *Call) error {
	if c.route.Access == Public {
		return nil
	}
	caller, err := r.authenticate(c)
	if err == nil && caller.Owner == 0 && c.route.Access == SignedIn {
		err = problem.New(problem.Unauthenticated, "this needs an Owner: send the header Authorization: Bearer TOKEN")
	}
	if c.route.Attempt && problem.Is(err, problem.Unauthenticated) {
		r.Strays.CountAnonymous()
	}
	c.SetCaller(caller)
	return err
}

// authenticate returns the zero Caller for a request with no credentials.
func (r *Router) authenticate(c *Call) (owner.Caller, error) {
	scheme, token, _ := strings.Cut(c.R.Header.Get("Authorization"), " ")
	switch {
	case strings.EqualFold(scheme, "Bearer"):
		return r.Owners.Authenticate(c.Context(), strings.TrimSpace(token))
	case r.Cookie != nil:
		return r.Cookie(c.R)
	}
	return owner.Caller{}, nil
}

func (r *Router) notFound(c *Call) error {
	if r.NotFound != nil && !strings.HasPrefix(c.R.URL.Path, "/v1/") {
		return r.NotFound(c)
	}
	return problem.New(problem.NotFound, "no route is at %.80q; /openapi.json lists them", c.R.URL.Path)
}

var methods = []string{
	http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions,
}

func (r *Router) wrongMethod(w http.ResponseWriter, req *http.Request) {
	var allowed []string
	for _, method := range methods {
		if r.mux.Match(chi.NewRouteContext(), method, cmp.Or(req.URL.RawPath, req.URL.Path)) {
			allowed = append(allowed, method)
		}
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	e := problem.Invalid("%.80q does not take %.10s; /openapi.json lists the routes", req.URL.Path, req.Method)
	sendProblem(w, Problem{Status: http.StatusMethodNotAllowed, Error: e})
}
