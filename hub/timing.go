package hub

import (
	"cmp"
	"time"
)

// Timing holds the delays that a node works by. A field that is zero takes its
// default. Operators cannot set them; they exist so that tests need not wait.
type Timing struct {
	// Lease is how long a node keeps its Rooms after its last heartbeat.
	Lease time.Duration
	// Heartbeat is the time between renewals of the lease.
	Heartbeat time.Duration
	// PostgresTimeout is how long Postgres may stay silent before that counts as an outage.
	PostgresTimeout time.Duration
	// Retry is the time between tries to reach Postgres during an outage.
	Retry time.Duration
	// Presence is how long other nodes believe this one's list of who is connected.
	Presence time.Duration
	// Absence is how long an Agent may be absent before its seat can be freed.
	Absence time.Duration
	// Watch is the time between the calls that tell a hub that it has spectators.
	Watch time.Duration
}

// WithDefaults returns t with every zero field set to its default.
func (t Timing) WithDefaults() Timing {
	t.Lease = cmp.Or(t.Lease, 3*time.Second)
	t.Heartbeat = cmp.Or(t.Heartbeat, t.Lease/3)
	t.PostgresTimeout = cmp.Or(t.PostgresTimeout, 5*time.Second)
	t.Retry = cmp.Or(t.Retry, 200*time.Millisecond)
	t.Presence = cmp.Or(t.Presence, 5*time.Second)
	t.Absence = cmp.Or(t.Absence, 10*time.Minute)
	t.Watch = cmp.Or(t.Watch, time.Second)
	return t
}
