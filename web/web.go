// Package web owns every way into a node: HTTP routes, WebSockets, sign-in, MCP
// and the pages. It only translates; the rules and the checks are in hub and session.
package web

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/provider"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/limits"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/session"
	"cardroom/web/internal/api"
	"cardroom/web/internal/socket"
)

// Options are what a Handler is made from.
type Options struct {
	Rooms    *hub.Node
	Sessions *session.Sessions
	Owners   *owner.Store
	Strays   *stray.Store
	Pool     *pgxpool.Pool
	Limits   limits.Limits
	Log      *zap.Logger
	Metrics  *prometheus.Registry
	SignIn   provider.Config
	// PublicURL is where browsers reach the site. If empty, each request's Host says.
	PublicURL string
	// LoopbackOnly refuses any Host that is not this machine, so that a web page
	// cannot reach a private server by pointing a name of its own at it.
	LoopbackOnly   bool
	TrustedProxies []netip.Prefix
	Ready          func() bool
}

// Handler serves a node's whole surface.
type Handler struct {
	router       *api.Router
	sockets      *socket.Sockets
	loopbackOnly bool
}

// New returns a Handler with every route.
func New(o Options) (*Handler, error) {
	h := &Handler{
		router:       &api.Router{Owners: o.Owners, Strays: o.Strays, Limits: o.Limits, Log: o.Log, TrustedProxies: o.TrustedProxies},
		sockets:      socket.New(o.Owners, o.Limits),
		loopbackOnly: o.LoopbackOnly,
	}
	h.router.PublicURL, _ = wire.Origin(o.PublicURL) // as browsers spell it; none stays none
	return h, h.mount(o)
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	timed := timedWriter{w, h.router.Limits.WriteTimeout}
	h.serve(timed, r)
	if r.Header.Get("Upgrade") == "" { // a socket keeps its own time
		timed.renew() // for what net/http still holds in its buffer
	}
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	if r.ContentLength != 0 { // a body that is sent slowly, even one that no route reads, must not hold the connection
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(h.router.Limits.HeaderTimeout))
	}
	if h.loopbackOnly && !wire.IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
		api.Refuse(w, problem.New(problem.Forbidden, "this server answers only to localhost; behind a proxy, start it with --public-url"))
		return
	}
	h.router.ServeHTTP(w, r)
}

// Drain tells the client of every socket to reconnect, and waits for them until ctx ends.
func (h *Handler) Drain(ctx context.Context) { h.sockets.Drain(ctx) }
