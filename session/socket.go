package session

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
)

// Socket is a Session's side of a WebSocket. A Session has one at a time across
// all nodes, so a newer Socket replaces the older. Its methods must not be called concurrently.
type Socket struct {
	sessions *Sessions
	caller   owner.Caller
	id       int64
	code     string
	changed  chan struct{}
	number   int64 // above that of every earlier Socket of the Session, even a lost one
	returned int64 // the latest version that a method has returned

	// The latest that this node knows of. All are guarded by Sessions.mu.
	version int64 // of the Session
	newest  int64 // the number of its newest Socket
	rewound bool  // Postgres may have lost what the Socket has returned
}

// NewSocket checks that the caller may play a Session. Nothing changes until
// [Socket.Attach], so a socket that fails to open replaces no other.
func (s *Sessions) NewSocket(ctx context.Context, c owner.Caller, id string) (*Socket, error) {
	cs, err := s.findOwn(ctx, c, id)
	if err != nil {
		return nil, err
	}
	return &Socket{sessions: s, caller: c, id: cs.id, code: cs.code, changed: make(chan struct{}, 1)}, nil
}

// Attach makes this the Session's Socket. The caller must [Socket.Detach] it.
func (sock *Socket) Attach(ctx context.Context) error {
	s := sock.sessions
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	err := s.opts.Pool.QueryRow(ctx, `
		UPDATE session_positions SET sockets = greatest(sockets + 1, clock_microseconds())
		WHERE session_id = $1 RETURNING sockets`, sock.id).Scan(&sock.number)
	if err != nil {
		return fmt.Errorf("attach socket: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	other := s.sockets[sock.id]
	if other != nil && other.number > sock.number {
		// A newer Socket attached while this one was waiting for Postgres.
		sock.notify(0, other.number)
		return nil
	}
	s.sockets[sock.id] = sock
	if other != nil {
		other.notify(0, sock.number)
	}
	return nil
}

// Detach releases the Session. It stays active, so the Agent can reconnect.
func (sock *Socket) Detach() {
	sock.sessions.mu.Lock()
	defer sock.sessions.mu.Unlock()
	if sock.sessions.sockets[sock.id] == sock {
		delete(sock.sessions.sockets, sock.id)
	}
}

// Observe returns the Observation. It fails with [wire.Rewound] sooner than go back to an earlier version.
func (sock *Socket) Observe(ctx context.Context) (Snapshot, error) {
	snapshot, err := sock.sessions.observe(ctx, sock.caller, sock.code)
	if err == nil && snapshot.version < sock.returned {
		return Snapshot{}, wire.Rewound
	}
	sock.returned = max(sock.returned, snapshot.version)
	return snapshot, err
}

// Act is [Sessions.Act]. If play moved, it also returns the next Observation.
func (sock *Socket) Act(ctx context.Context, sub attempt.Submission) (attempt.Outcome, Snapshot) {
	call := actCall{sessions: sock.sessions, caller: sock.caller, sub: sub, fromSocket: true}
	outcome := call.run(ctx, sock.code)
	sock.returned = max(sock.returned, call.next.version)
	return outcome, call.next
}

// Leave abandons the Session, and returns its last Observation.
func (sock *Socket) Leave(ctx context.Context) (Snapshot, error) {
	if _, err := sock.sessions.Abandon(ctx, sock.caller, sock.code); err != nil {
		return Snapshot{}, err
	}
	return sock.Observe(ctx)
}

// Changed receives when [Socket.CatchUp] may have something to return.
func (sock *Socket) Changed() <-chan struct{} { return sock.changed }

// CatchUp returns the Observation if the Session has moved other than through
// this Socket, or else the zero Snapshot. It fails with [wire.Replaced] once there is
// a newer Socket, and with [wire.Rewound] if Postgres may have gone backwards.
func (sock *Socket) CatchUp(ctx context.Context) (Snapshot, error) {
	sock.sessions.mu.Lock()
	version := sock.version
	newest := sock.newest
	rewound := sock.rewound
	sock.sessions.mu.Unlock()
	switch {
	case newest > sock.number:
		return Snapshot{}, wire.Replaced
	case rewound:
		return Snapshot{}, wire.Rewound
	case version > sock.returned:
		return sock.Observe(ctx)
	}
	return Snapshot{}, nil
}

// notify records a newer version or Socket, and signals Changed. The caller holds Sessions.mu.
func (sock *Socket) notify(version, newest int64) {
	sock.version = max(sock.version, version)
	sock.newest = max(sock.newest, newest)
	select {
	case sock.changed <- struct{}{}:
	default:
	}
}

// announce tells a Session's Socket on this node of a version, or of a newer Socket.
func (s *Sessions) announce(id, version, newest int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if sock := s.sockets[id]; sock != nil && (version > sock.version || newest > sock.number) {
		sock.notify(version, newest)
	}
}

// pollSockets finds out, in one query, what other nodes have done to the Sessions
// that have a Socket here.
func (s *Sessions) pollSockets(ctx context.Context) {
	s.mu.Lock()
	ids := slices.Collect(maps.Keys(s.sockets))
	s.mu.Unlock()
	if len(ids) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	var id, version, newest int64
	rows, _ := s.opts.Pool.Query(ctx, `SELECT session_id, version, sockets FROM session_positions WHERE session_id = ANY ($1)`, ids)
	// After a failure the next poll will do.
	_, _ = pgx.ForEachRow(rows, []any{&id, &version, &newest}, func() error {
		s.announce(id, version, newest)
		return nil
	})
}
