// Printopenapi prints the OpenAPI file that a server has at /openapi.json, for
// .ci/types. It only mounts the routes, so it needs no database and opens no port.
package main

import (
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/base/share"
	"cardroom/web"
)

func main() {
	limits := limitstest.Default()
	handler, err := web.New(web.Options{Limits: limits, Work: share.NewQueue(limits), Log: zap.NewNop(), Metrics: prometheus.NewRegistry()})
	if err != nil {
		log.Fatal(err)
	}
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/openapi.json", nil))
	if reply.Code != http.StatusOK {
		log.Fatalf("/openapi.json answered %d: %s", reply.Code, reply.Body)
	}
	if _, err := reply.Body.WriteTo(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
