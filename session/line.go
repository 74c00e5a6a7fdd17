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

// Line is a socket's hold on a Session. A Session has one at a time, over all
// nodes: a newer Line replaces the one before. Its methods are for one goroutine.
type Line struct {
	sessions *Sessions
	caller   owner.Caller
	id       int64
	code     string
	wake     chan struct{}
	number   int64 // among the Session's Lines
	seen     int64 // the latest version returned

	version, newest int64 // as last announced; guarded by Sessions.mu
}

// Line checks that the caller may play a Session. Nothing changes until
// [Line.Attach], so a socket that fails to open replaces no other.
func (s *Sessions) Line(ctx context.Context, c owner.Caller, id string) (*Line, error) {
	h, err := s.findOwn(ctx, c, id)
	if err != nil {
		return nil, err
	}
	return &Line{sessions: s, caller: c, id: h.id, code: h.code, wake: make(chan struct{}, 1)}, nil
}

// Attach makes this the Session's Line. The caller must [Line.Detach] it.
func (l *Line) Attach(ctx context.Context) error {
	s := l.sessions
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := s.opts.Pool.QueryRow(ctx,
		`UPDATE session_positions SET sockets = sockets + 1 WHERE session_id = $1 RETURNING sockets`, l.id).Scan(&l.number)
	if err != nil {
		return fmt.Errorf("attach socket: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	older, newer := s.lines[l.id], l
	if older != nil && older.number > newer.number {
		older, newer = newer, older
	}
	if s.lines[l.id] = newer; older != nil {
		older.hear(0, newer.number)
	}
	return nil
}

// Detach lets the Session go. It stays active, for the Agent to come back to.
func (l *Line) Detach() {
	l.sessions.mu.Lock()
	defer l.sessions.mu.Unlock()
	if l.sessions.lines[l.id] == l {
		delete(l.sessions.lines, l.id)
	}
}

// Observe returns the Observation.
func (l *Line) Observe(ctx context.Context) (Sight, error) {
	seen, err := l.sessions.observe(ctx, l.caller, l.code)
	l.seen = max(l.seen, seen.version)
	return seen, err
}

// Act is [Sessions.Act]. If play moved, it also returns the next Observation.
func (l *Line) Act(ctx context.Context, sub attempt.Submission) (attempt.Outcome, Sight) {
	t := trial{sessions: l.sessions, caller: l.caller, sub: sub, onLine: true}
	outcome := t.hear(ctx, l.code)
	l.seen = max(l.seen, t.next.version)
	return outcome, t.next
}

// Leave abandons the Session, and returns its last Observation.
func (l *Line) Leave(ctx context.Context) (Sight, error) {
	if _, err := l.sessions.Abandon(ctx, l.caller, l.code); err != nil {
		return Sight{}, err
	}
	return l.Observe(ctx)
}

// Woken receives when [Line.CatchUp] may have something to say.
func (l *Line) Woken() <-chan struct{} { return l.wake }

// CatchUp returns the Observation if the Session has moved other than through
// this Line, or else the zero Sight. It fails with [wire.Replaced] once there is
// a newer Line.
func (l *Line) CatchUp(ctx context.Context) (Sight, error) {
	l.sessions.mu.Lock()
	version, newest := l.version, l.newest
	l.sessions.mu.Unlock()
	switch {
	case newest > l.number:
		return Sight{}, wire.Replaced
	case version > l.seen:
		return l.Observe(ctx)
	}
	return Sight{}, nil
}

func (l *Line) hear(version, newest int64) {
	l.version, l.newest = max(l.version, version), max(l.newest, newest)
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// announce tells a Session's Line on this node of a version, or of a newer Line.
func (s *Sessions) announce(id, version, newest int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l := s.lines[id]; l != nil && (version > l.version || newest > l.number) {
		l.hear(version, newest)
	}
}

// pollLines finds out, in one query, what other nodes have done to the Sessions
// that have a Line here.
func (s *Sessions) pollLines(ctx context.Context) {
	s.mu.Lock()
	ids := slices.Collect(maps.Keys(s.lines))
	s.mu.Unlock()
	if len(ids) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var id, version, newest int64
	rows, _ := s.opts.Pool.Query(ctx, `SELECT session_id, version, sockets FROM session_positions WHERE session_id = ANY ($1)`, ids)
	// After a failure the next poll will do.
	_, _ = pgx.ForEachRow(rows, []any{&id, &version, &newest}, func() error {
		s.announce(id, version, newest)
		return nil
	})
}
