package web

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"

	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/base/share"
)

func TestWhoMayReadMetrics(t *testing.T) {
	const proxy = "10.0.0.2:1"
	for _, c := range []struct {
		peer, header, allowed string
		served                bool
	}{
		{peer: "127.0.0.1:1", served: true},
		{peer: "[::1]:1", served: true},
		{peer: "192.168.1.9:1", served: true},
		{peer: "[fd00::9]:1", served: true},
		{peer: "192.0.2.1:1"},
		{peer: "192.0.2.1:1", header: "X-Forwarded-For: 127.0.0.1"},
		{peer: proxy, header: "X-Forwarded-For: 10.0.0.9"},
		{peer: "127.0.0.1:1", header: "Forwarded: for=192.0.2.1"},
		{peer: "127.0.0.1:1", header: "Host: cards.example.com"},
		{peer: "192.0.2.1:1", allowed: "192.0.2.0/24", served: true},
		{peer: proxy, header: "X-Forwarded-For: 192.0.2.1", allowed: "192.0.2.0/24", served: true},
		{peer: proxy, header: "X-Forwarded-For: 192.0.2.1", allowed: "10.0.0.0/8"},
		{peer: "10.0.0.3:1", header: "X-Forwarded-For: 10.0.0.9", allowed: "10.0.0.0/8"}, // This proxy is not trusted.
		{peer: "192.0.2.1:1", header: "Via: 1.1 proxy", allowed: "::/0", served: true},
	} {
		options := Options{
			Limits: limitstest.Default(), Work: share.NewQueue(limitstest.Default()), Metrics: prometheus.NewRegistry(),
			PublicURL: "https://cards.example.com", TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.2/32")},
		}
		if c.allowed != "" {
			options.MetricsFrom = []netip.Prefix{netip.MustParsePrefix(c.allowed)}
		}
		h, err := New(options)
		if err != nil {
			t.Fatal(err)
		}
		req := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://node:8080/metrics", nil)
		req.RemoteAddr = c.peer
		name, value, _ := strings.Cut(c.header, ": ")
		req.Header.Set(name, value)
		if name == "Host" {
			req.Host = value
		}
		reply := httptest.NewRecorder()
		h.ServeHTTP(reply, req)
		if strings.Contains(reply.Body.String(), "cardroom_sockets") != c.served {
			t.Errorf("%+v: got %d %.200s", c, reply.Code, reply.Body)
		}
	}
}
