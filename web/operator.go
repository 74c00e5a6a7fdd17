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
		route := api.Route{Method: http.MethodGet, Path: path, Access: api.Public, Immediate: true, Summary: summary}
		api.JSON(h.router, route, func(*api.Call) (health, error) {
			if !healthy() {
				return health{}, problem.New(problem.Unavailable, "this node is draining, or cannot reach Postgres")
			}
			return health{Status: "ok"}, nil
		})
	}
	probe("/healthz", "Ask whether the process is alive", func() bool { return true })
	probe("/readyz", "Ask whether the node can take work", func() bool { return o.Ready() && o.Quota.CheckDisk() == nil })

	metrics := promhttp.HandlerFor(o.Metrics, promhttp.HandlerOpts{})
	h.router.Handle(api.Route{
		Method: http.MethodGet, Path: "/metrics", Access: api.Public, Immediate: true, ContentType: "text/plain",
		Summary:     "Read the node's Prometheus metrics",
		Description: "Only for direct callers on loopback or a private network, unless the operator allows others.",
	}, func(c *api.Call) error {
		if err := mayReadMetrics(c, o.MetricsFrom); err != nil {
			return err
		}
		metrics.ServeHTTP(c.W, c.R)
		return nil
	})

	for _, method := range []string{http.MethodGet, http.MethodPost} {
		route := api.Route{Method: method, Path: hub.PeerPath, Access: api.Public, Immediate: true, Unlisted: true}
		h.router.Handle(route, func(c *api.Call) error {
			o.Rooms.ServePeer(c.W, c.R)
			return nil
		})
	}

	auto := promauto.With(o.Metrics)
	auto.NewGaugeFunc(prometheus.GaugeOpts{Name: "cardroom_sockets", Help: "WebSockets open on this node."},
		func() float64 { return float64(h.sockets.Count()) })
	auto.NewGaugeFunc(prometheus.GaugeOpts{Name: "cardroom_connections", Help: "HTTP connections open on this node, idle ones included."},
		func() float64 { return float64(h.connections.Count()) })
	auto.NewGaugeFunc(prometheus.GaugeOpts{Name: "cardroom_bulk_calls", Help: "Calls other than play that are under way."},
		func() float64 { return float64(o.Work.UnderWay()) })
	auto.NewGaugeFunc(prometheus.GaugeOpts{Name: "cardroom_waiting_calls", Help: "Calls that are waiting to get under way."},
		func() float64 { return float64(o.Work.Waiting()) })
	calls := auto.NewCounterVec(prometheus.CounterOpts{
		Name: "cardroom_http_calls_total", Help: "HTTP calls, by the route's pattern and by ok or the error's code.",
	}, []string{"method", "route", "outcome"})
	h.router.Served = func(route *api.Route, code problem.Code) {
		calls.WithLabelValues(route.Method, route.Path, cmp.Or(string(code), "ok")).Inc()
	}
}
