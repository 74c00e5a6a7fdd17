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
	"go.uber.org/zap"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

// forgetAfter is how long a node remembers a Session that nobody calls on.
const forgetAfter = time.Minute

// held is what this node remembers of a Session. It saves a read before each
// action, and may be out of date or dropped at any time.
type held struct {
	game.Setup
	id, account int64
	code        string
	agent       owner.Agent
	used        time.Time // guarded by Sessions.mu

	turn     chan struct{} // holds a token while a call is using the fields below
	state    *state        // nil when it must be read again
	throttle *attempt.Throttle
	flood    *attempt.Record // a count that has yet to be stored
}

// codeOf tidies a Session's id as a person may have pasted it.
func codeOf(id string) (string, error) {
	code := strings.ToLower(strings.TrimSpace(id))
	if len(code) != codeLength || !storable(code, codeLength) {
		return "", notFound(id)
	}
	return code, nil
}

func notFound(id string) error {
	return problem.New(problem.NotFound, "there is no Session %.40q; GET /v1/agents/{name}/sessions lists an Agent's", id)
}

func (s *Sessions) find(ctx context.Context, id string) (*held, error) {
	code, err := codeOf(id)
	if err != nil {
		return nil, err
	}
	if h := s.remember(code, nil); h != nil {
		return h, nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	h := &held{code: code, turn: make(chan struct{}, 1), throttle: attempt.NewThrottle(s.opts.Limits.Rejections)}
	var name, seed string
	var config []byte
	var mode record.Mode
	err = s.opts.Pool.QueryRow(ctx, `SELECT id, account_id, agent_id, owner_id, game, config, seed, mode FROM sessions WHERE code = $1`,
		code).Scan(&h.id, &h.account, &h.agent.ID, &h.agent.Owner, &name, &config, &seed, &mode)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, notFound(id)
	}
	if err == nil {
		h.Setup, err = setupOf(name, config, seed, mode)
	}
	if err != nil {
		return nil, fmt.Errorf("find session: %v", err)
	}
	return s.remember(code, h), nil
}

// remember returns what is held under a code. If nothing is, h takes the place.
func (s *Sessions) remember(code string, h *held) *held {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.held[code]; known != nil {
		h = known
	}
	if h != nil {
		h.used, s.held[code] = time.Now(), h
	}
	return h
}

// findOwn finds a Session that the caller may play.
func (s *Sessions) findOwn(ctx context.Context, c owner.Caller, id string) (*held, error) {
	h, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := h.authorize(c); err != nil {
		return nil, err
	}
	return h, nil
}

func (h *held) authorize(c owner.Caller) *problem.Error {
	switch {
	case c.Owner == 0:
		return problem.New(problem.Unauthenticated, "this needs an Owner: send the header Authorization: Bearer TOKEN")
	case !c.Owns(h.agent):
		return problem.New(problem.Forbidden, "this token may not act as the Session's Agent; anybody may read its audit")
	}
	return nil
}

// with runs work as the only call of this node on a Session. After a failure,
// which may be a commit whose outcome is unknown, the Session is read afresh.
func (h *held) with(ctx context.Context, work func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case h.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v\n%s", v, zap.Stack("").String)
		}
		if err != nil {
			h.state = nil
		}
		<-h.turn
	}()
	return work(ctx)
}

// tidy stores the counts of floods, and forgets the Sessions that have gone quiet.
func (s *Sessions) tidy(ctx context.Context) {
	s.mu.Lock()
	all := slices.Collect(maps.Values(s.held))
	maps.DeleteFunc(s.held, func(_ string, h *held) bool { return time.Since(h.used) > forgetAfter })
	s.mu.Unlock()

	for _, h := range all {
		err := h.with(ctx, func(ctx context.Context) error {
			for h.flooded() {
				if _, err := s.load(ctx, h, ""); err != nil {
					return err
				}
				if err := s.keepFlood(ctx, h); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			s.note(ctx, "store a count of Attempts", h.code, err)
		}
	}
}

// note logs trouble that no client is told the cause of.
func (s *Sessions) note(ctx context.Context, doing, code string, err error) {
	if _, told := errors.AsType[*problem.Error](err); !told && ctx.Err() == nil {
		s.opts.Log.Warn("session call failed", zap.String("doing", doing), zap.String("session", code), zap.Error(err))
	}
}
