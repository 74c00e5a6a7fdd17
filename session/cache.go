package session

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/time/rate"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/panics"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

// cacheLifetime is how long an unused Session stays in the cache.
const cacheLifetime = time.Minute

// cachedSession is what this node remembers of a Session. It saves a read before
// each action, and may be stale or be dropped at any time.
type cachedSession struct {
	game.Setup
	id, account int64
	code        string
	agent       owner.Agent
	used        time.Time // guarded by Sessions.mu

	readerFlushes rate.Sometimes

	lock     chan struct{} // guards the fields below; a channel, so that waiting for it can time out
	state    *state        // nil when it must be read again
	throttle *attempt.Throttle
	flood    *attempt.Record // a count that has yet to be stored
}

// parseID returns the code of a Session's id, ignoring case and surrounding space.
func parseID(id string) (string, error) {
	code := strings.ToLower(strings.TrimSpace(id))
	if len(code) != wire.SessionIDLength || wire.CheckText("id", code, wire.SessionIDLength) != nil {
		return "", notFound(id)
	}
	return code, nil
}

func notFound(id string) error {
	return problem.New(problem.NotFound, "there is no Session %.40q; GET /v1/agents/{name}/sessions lists an Agent's", id)
}

// find returns a Session from the cache, and loads its fixed settings if it is not there.
func (s *Sessions) find(ctx context.Context, id string) (*cachedSession, error) {
	code, err := parseID(id)
	if err != nil {
		return nil, err
	}
	if cs := s.cached(code); cs != nil {
		return cs, nil
	}
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	cs := &cachedSession{code: code, lock: make(chan struct{}, 1), throttle: attempt.NewThrottle(s.opts.Limits.Rejections)}
	cs.readerFlushes.Interval = time.Second
	var name, version, seed string
	var config []byte
	var mode record.Mode
	err = s.opts.Pool.QueryRow(ctx, `
		SELECT id, account_id, agent_id, owner_id, game, game_version, config, seed, mode FROM sessions WHERE code = $1`,
		code).Scan(&cs.id, &cs.account, &cs.agent.ID, &cs.agent.Owner, &name, &version, &config, &seed, &mode)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, notFound(id)
	}
	if err != nil {
		return nil, fmt.Errorf("find session: %w", err)
	}
	cs.Setup, err = setupOf(name, config, seed, mode)
	if err != nil {
		// The cause is not wrapped, or bad stored settings would pass for the caller's mistake.
		return nil, fmt.Errorf("find session: %v", err)
	}
	cs.Rules.UseVersion(version)
	return s.addToCache(cs), nil
}

// cached returns nil if the Session is not in the cache.
func (s *Sessions) cached(code string) *cachedSession {
	s.mu.Lock()
	defer s.mu.Unlock()
	cs := s.cache[code]
	if cs != nil {
		cs.used = time.Now()
	}
	return cs
}

// addToCache returns the entry to use, which is another call's if that one added it first.
func (s *Sessions) addToCache(cs *cachedSession) *cachedSession {
	s.mu.Lock()
	defer s.mu.Unlock()
	if first := s.cache[cs.code]; first != nil {
		cs = first
	}
	cs.used = time.Now()
	s.cache[cs.code] = cs
	return cs
}

// findOwn finds a Session that the caller may play.
func (s *Sessions) findOwn(ctx context.Context, c owner.Caller, id string) (*cachedSession, error) {
	cs, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := cs.authorize(c); err != nil {
		return nil, err
	}
	return cs, nil
}

func (cs *cachedSession) authorize(c owner.Caller) *problem.Error {
	switch {
	case c.Owner == 0:
		return problem.New(problem.Unauthenticated, "this needs an Owner: send the header Authorization: Bearer TOKEN")
	case !c.Owns(cs.agent):
		return problem.New(problem.Forbidden, "this token may not act as the Session's Agent; anybody may read its audit")
	}
	return nil
}

// withLock runs work while no other call on this node uses the Session, and turns
// a panic into an error. After any error it drops the cached state, because a
// commit may or may not have happened.
func (cs *cachedSession) withLock(ctx context.Context, work func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	select {
	case cs.lock <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() {
		if err != nil {
			cs.state = nil
		}
		<-cs.lock
	}()
	defer panics.Recover(&err)
	return work(ctx)
}

// forgetAll empties the cache and ends every Socket, since Postgres may have gone backwards.
func (s *Sessions) forgetAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.cache)
	for _, sock := range s.sockets {
		sock.rewound = true
		sock.notify(0, 0)
	}
}

// maintainCache stores pending counts of rate-limited Attempts, and drops the
// Sessions that have not been used lately.
func (s *Sessions) maintainCache(ctx context.Context) {
	s.mu.Lock()
	all := slices.Collect(maps.Values(s.cache))
	maps.DeleteFunc(s.cache, func(_ string, cs *cachedSession) bool { return time.Since(cs.used) > cacheLifetime })
	s.mu.Unlock()

	for _, cs := range all {
		if err := s.flushFloodCount(ctx, cs); err != nil {
			s.logFailure(ctx, "store a count of Attempts", cs.code, err)
		}
	}
}
