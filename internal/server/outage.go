package server

import (
	"context"
	"net/http"
	"time"

	"cardroom/hub"
)

// giveUpInOutages ends the calls that wait on a Postgres which neither answers
// nor refuses, so that they too get unavailable. While the node is ready a call
// may take as long as it needs, as long polls and exports do.
func giveUpInOutages(next http.Handler, ready func() bool, timing hub.Timing) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, giveUp := context.WithCancel(r.Context())
		defer giveUp()
		timer := time.AfterFunc(timing.PostgresTimeout, func() {
			for ctx.Err() == nil && ready() {
				select {
				case <-time.After(timing.Heartbeat):
				case <-ctx.Done():
				}
			}
			giveUp()
		})
		defer timer.Stop()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}
