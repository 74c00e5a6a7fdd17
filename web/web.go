// Package web owns every way into a node: HTTP routes, WebSockets, sign-in, MCP
// and the pages. It translates requests into calls on the parts that it is given, and limits
// what one address may ask. It holds no rule of any game, and knows no database.
package web

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"cardroom/hub"
	"cardroom/internal/auth/invitation"
	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/provider"
	"cardroom/internal/auth/quota"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/limits"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/measure/league"
	"cardroom/internal/measure/match"
	"cardroom/internal/measure/report"
	"cardroom/session"
	"cardroom/web/internal/api"
	"cardroom/web/internal/connections"
	"cardroom/web/internal/socket"
)

// Options are what a Handler is made from.
type Options struct {
	Rooms       *hub.Node
	Sessions    *session.Sessions
	Matches     *match.Store
	Leagues     *league.Store
	Reports     *report.Sources
	Owners      *owner.Store
	Strays      *stray.Store
	Invitations *invitation.Store
	OAuth       *oauth.Server
	Work        *share.Queue
	Quota       *quota.Meter
	Limits      limits.Limits
	Log         *zap.Logger
	Metrics     *prometheus.Registry
	SignIn      provider.Config
	// PublicURL is where browsers reach the site. If empty, each request's Host says.
	PublicURL string
	// LoopbackOnly refuses any Host that is not this machine, so that a web page
	// cannot reach a private server by pointing a name of its own at it.
	LoopbackOnly   bool
	TrustedProxies []netip.Prefix
	// MetricsFrom may read /metrics, besides direct callers on loopback or a private network.
	MetricsFrom []netip.Prefix
	Ready       func() bool
}

// Handler serves a node's whole surface.
type Handler struct {
	router       *api.Router
	sockets      *socket.Sockets
	connections  *connections.Limiter
	loopbackOnly bool
}

// New returns a Handler with every route.
func New(o Options) (*Handler, error) {
	h := &Handler{
		router: &api.Router{
			Owners: o.Owners, Strays: o.Strays, Work: o.Work, Quota: o.Quota, Limits: o.Limits, Log: o.Log, TrustedProxies: o.TrustedProxies,
		},
		connections:  connections.New(o.Limits, o.TrustedProxies),
		sockets:      socket.New(o.Owners, o.Limits),
		loopbackOnly: o.LoopbackOnly,
	}
	h.router.PublicURL, _ = wire.Origin(o.PublicURL) // This is how browsers spell it. An empty one stays empty.
	return h, h.mount(o)
}

// WatchConnections lets the Handler limit a server's connections, and break those of calls that it cuts short.
func (h *Handler) WatchConnections(server *http.Server) {
	server.ConnState = h.connections.Track
	server.ConnContext = api.WithConnection
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	timed := timedWriter{ResponseWriter: w, timeout: h.router.Limits.WriteTimeout}
	h.serve(timed, r)
	// net/http has yet to write what is in its buffer. A socket sets its own deadlines.
	if r.Header.Get("Upgrade") == "" {
		timed.renew()
	}
}

func (h *Handler) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	// A body that is sent slowly must not hold the connection, even if no route reads it.
	if r.ContentLength != 0 {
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
