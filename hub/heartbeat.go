package hub

import (
	"context"
	"time"

	"go.uber.org/zap"
)

// healthy reports whether the latest heartbeat worked, and the lease that it gave still holds.
func (n *Node) healthy() bool {
	last := n.lastBeat.Load()
	return last != nil && time.Since(*last) < n.timing.Lease
}

// stalledRecently is true during a stall or an outage, and for one heartbeat after it.
func (n *Node) stalledRecently() bool {
	if !n.healthy() {
		return true
	}
	recovered := n.lastRecovery.Load()
	return recovered != nil && time.Since(*recovered) <= n.timing.Heartbeat
}

func (n *Node) keepBeating() {
	for {
		wait := n.timing.Heartbeat
		if err := n.beat(); err != nil {
			previous := n.lastBeat.Swap(nil)
			if previous != nil && n.life.Err() == nil {
				n.log.Warn("postgres is away; rooms are paused", zap.Error(err))
			}
			wait = n.timing.Retry
		}
		select {
		case <-time.After(wait):
		case <-n.life.Done():
			return
		}
	}
}

// beat renews the node's lease, and acts on what Postgres says about the cluster.
func (n *Node) beat() error {
	// Draining must not cancel a beat: it could still reach Postgres after Stop, and revive the lease.
	ctx, cancel := context.WithTimeout(context.Background(), n.timing.Lease)
	defer cancel()
	began := time.Now()
	if err := n.journal.CheckHistory(ctx, n.history); err != nil {
		return err
	}
	heartbeat, err := n.journal.Beat(ctx, n.house.agentsAreActingHere())
	if err != nil {
		return err
	}
	if heartbeat.Rewound {
		n.log.Warn("postgres has gone backwards; dropping all that was read from it")
		n.history.Changed()
	}
	if n.leasesInDoubt.Swap(false) {
		n.goroutines.Go(n.wakeHeld)
	}
	n.house.actingElsewhere.Store(heartbeat.ActingElsewhere)
	n.peers.update(heartbeat.Peers, began)
	if heartbeat.Lapsed || !n.healthy() {
		n.log.Info("lease renewed after a gap; reloading rooms")
		n.lastRecovery.Store(new(time.Now()))
		n.recheckAll()
	}
	n.lastBeat.Store(&began)
	// After an outage every node's lease has lapsed, and the first one back must not take all the Rooms.
	if len(heartbeat.Orphans) > 0 && !heartbeat.Lapsed {
		n.goroutines.Go(func() { n.adopt(heartbeat.Orphans) })
	}
	return nil
}

func (n *Node) recheckAll() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, h := range n.hubs {
		h.recheck()
	}
}

// adopt wakes Rooms whose node is gone, so that their hands end even if nobody comes back.
func (n *Node) adopt(codes []string) {
	ctx, cancel := context.WithTimeout(n.life, n.timing.Heartbeat)
	defer cancel()
	for _, code := range codes {
		if r, err := n.Find(ctx, code); err == nil {
			n.wake(r.header)
		}
	}
}
