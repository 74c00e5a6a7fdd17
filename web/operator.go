package web

import (
	"cmp"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"cardroom/hub"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

// health is the reply of a node that is healthy.
type health struct {
	Status string `json:"status" enum:"ok"`
}

// mountOperator adds the routes that load balancers, Prometheus and other nodes call.
func (h *Handler) mountOperator(o Options) {
	probe := func(path, summary string, healthy func() bool) {
		for _, method := range []string{http.MethodGet, http.MethodHead} {
			route := api.Route{Method: method, Path: path, Access: api.Public, Summary: summary, Unlisted: method == http.MethodHead}
			api.JSON(h.router, route, func(*api.Call) (health, error) {
				if !healthy() {
					return health{}, problem.New(problem.Unavailable, "this node is draining, or cannot reach Postgres")
				}
				return health{Status: "ok"}, nil
			})
		}
	}
	probe("/healthz", "Ask whether the process is alive", func() bool { return true })
	probe("/readyz", "Ask whether the node can take work", o.Ready)

	h.router.Handle(api.Route{
		Method: http.MethodGet, Path: "/metrics", Access: api.Public, ContentType: "text/plain", Summary: "Read the node's Prometheus metrics",
	}, fromHTTP(promhttp.HandlerFor(o.Metrics, promhttp.HandlerOpts{}).ServeHTTP))

	for _, method := range []string{http.MethodGet, http.MethodPost} {
		h.router.Handle(api.Route{Method: method, Path: hub.PeerPath, Access: api.Public, Unlisted: true}, fromHTTP(o.Rooms.ServePeer))
	}

	auto := promauto.With(o.Metrics)
	auto.NewGaugeFunc(prometheus.GaugeOpts{Name: "cardroom_sockets", Help: "WebSockets open on this node."},
		func() float64 { return float64(h.sockets.Count()) })
	calls := auto.NewCounterVec(prometheus.CounterOpts{
		Name: "cardroom_http_calls_total", Help: "HTTP calls, by the route's pattern and by ok or the error's code.",
	}, []string{"method", "route", "outcome"})
	h.router.Served = func(route *api.Route, code problem.Code) {
		calls.WithLabelValues(route.Method, route.Path, cmp.Or(string(code), "ok")).Inc()
	}
}

func fromHTTP(handle http.HandlerFunc) func(*api.Call) error {
	return func(c *api.Call) error {
		handle(c.W, c.R)
		return nil
	}
}
