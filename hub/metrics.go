package hub

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"cardroom/internal/contract/attempt"
)

// metrics are public, so they name no Room, Agent or Owner, and count no Rooms.
type metrics struct {
	commitTime prometheus.Histogram
	commitSize prometheus.Histogram
	attempts   *prometheus.CounterVec
	accepted   prometheus.Counter
}

func newMetrics(r prometheus.Registerer) *metrics {
	auto := promauto.With(r)
	m := &metrics{
		commitTime: auto.NewHistogram(prometheus.HistogramOpts{
			Name: "cardroom_commit_seconds", Help: "Time for one group commit.", Buckets: prometheus.ExponentialBuckets(0.00025, 4, 8),
		}),
		commitSize: auto.NewHistogram(prometheus.HistogramOpts{
			Name: "cardroom_commit_transitions", Help: "Transitions in one group commit.", Buckets: prometheus.ExponentialBuckets(1, 4, 6),
		}),
		attempts: auto.NewCounterVec(prometheus.CounterOpts{
			Name: "cardroom_room_attempts_total", Help: "Attempts in Rooms: accepted, replayed, or the code of the rejection.",
		}, []string{"outcome"}),
	}
	m.accepted = m.attempts.WithLabelValues(string(attempt.StatusAccepted))
	return m
}

func (m *metrics) countCommit(entries int, took time.Duration) {
	m.commitSize.Observe(float64(entries))
	m.commitTime.Observe(took.Seconds())
}

func (m *metrics) countAttempt(o attempt.Outcome) {
	switch {
	case o.Moved():
		m.accepted.Inc()
	case o.Replayed:
		m.attempts.WithLabelValues(string(attempt.StatusReplayed)).Inc()
	default:
		m.attempts.WithLabelValues(string(o.Err.Code)).Inc()
	}
}
