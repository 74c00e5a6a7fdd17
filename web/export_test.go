package web

import (
	"github.com/prometheus/client_golang/prometheus"

	"cardroom/internal/base/limits/limitstest"
	"cardroom/web/internal/api"
)

// Routes lists every route that a node serves.
func Routes() ([]api.Route, error) {
	h, err := New(Options{Limits: limitstest.Default(), Metrics: prometheus.NewRegistry()})
	if err != nil {
		return nil, err
	}
	return h.router.Routes(), nil
}
