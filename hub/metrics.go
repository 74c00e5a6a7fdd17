package hub

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"cardroom/internal/attempt"
)

// metrics have no label that names a Room, an Agent or an Owner.
type metrics struct {
	transitions prometheus.Counter
	commitTime  prometheus.Histogram
	commitRooms prometheus.Histogram
	attempts    *prometheus.CounterVec
	accepted    prometheus.Counter
}

func newMetrics(r prometheus.Registerer, n *Node) *metrics {
	auto := promauto.With(r)
	auto.NewGaugeFunc(prometheus.GaugeOpts{Name: "cardroom_hubs", Help: "Hub goroutines on this node."}, func() float64 {
		n.mu.Lock()
		defer n.mu.Unlock()
		return float64(len(n.hubs))
	})
	m := &metrics{
		transitions: auto.NewCounter(prometheus.CounterOpts{Name: "cardroom_transitions_total", Help: "Room Transitions committed."}),
		commitTime: auto.NewHistogram(prometheus.HistogramOpts{
			Name: "cardroom_commit_seconds", Help: "Time for one group commit.", Buckets: prometheus.ExponentialBuckets(0.00025, 4, 8),
		}),
		commitRooms: auto.NewHistogram(prometheus.HistogramOpts{
			Name: "cardroom_commit_rooms", Help: "Rooms in one group commit.", Buckets: prometheus.ExponentialBuckets(1, 4, 6),
		}),
		attempts: auto.NewCounterVec(prometheus.CounterOpts{
			Name: "cardroom_room_attempts_total", Help: "Attempts in Rooms: accepted, replayed, or the code of the rejection.",
		}, []string{"outcome"}),
	}
	m.accepted = m.attempts.WithLabelValues(string(attempt.StatusAccepted))
	return m
}

func (m *metrics) committed(rooms, entries int, took time.Duration) {
	m.transitions.Add(float64(entries))
	m.commitRooms.Observe(float64(rooms))
	m.commitTime.Observe(took.Seconds())
}

func (m *metrics) judged(o attempt.Outcome) {
	switch {
	case o.Moved():
		m.accepted.Inc()
	case o.Replayed:
		m.attempts.WithLabelValues(string(attempt.StatusReplayed)).Inc()
	default:
		m.attempts.WithLabelValues(string(o.Err.Code)).Inc()
	}
}
