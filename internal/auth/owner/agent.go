package owner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// A node believes in an Agent for a short time only while another node could retire it. One that
// has played is read again after a longer time, since all that it played in may have been pruned.
const (
	unusedAgentLifetime = time.Second
	usedAgentLifetime   = time.Minute
)

// recheckEvery bounds how often callers who do not own a cached Agent make a node read it again.
const recheckEvery = time.Second

// Agent is a named resource of one Owner. It is never serialised to a client.
type Agent struct {
	ID        int64
	Owner     int64
	Name      string
	CreatedAt time.Time
}

type cachedAgent struct {
	Agent
	until     time.Time
	rechecked time.Time // when it was last read for a caller who did not own it
}

// Agent finds an Agent by name, in any letter case.
func (s *Store) Agent(ctx context.Context, name string) (Agent, error) {
	return s.AgentFor(ctx, Caller{}, name)
}

// AgentFor is [Store.Agent] for a caller who means to act as the Agent. If the cache has it as another
// Owner's, Postgres is asked too, since a restore that this node has yet to notice may have freed the name.
func (s *Store) AgentFor(ctx context.Context, c Caller, name string) (Agent, error) {
	if err := wire.CheckName(name); err != nil {
		return Agent{}, problem.New(problem.NotFound, "there is no such Agent: %s", err)
	}
	key := strings.ToLower(name)
	now := time.Now()
	cached, mark, ok := s.agents.get(key)
	disputed := ok && c.Owner != 0 && c.Owner != cached.Owner && now.Sub(cached.rechecked) >= recheckEvery
	if disputed {
		cached.rechecked = now
	} else if ok && now.Before(cached.until) {
		return cached.Agent, nil
	}
	var a Agent
	var used bool
	err := s.pool.QueryRow(ctx, `
		SELECT id, owner_id, name, created_at, agent_is_used(id) FROM agents WHERE lower(name) = $1 AND retired_at IS NULL`, key,
	).Scan(&a.ID, &a.Owner, &a.Name, &a.CreatedAt, &used)
	if errors.Is(err, pgx.ErrNoRows) {
		return Agent{}, problem.New(problem.NotFound,
			"there is no Agent named %q; check the name, or register it with POST /v1/agents", name)
	}
	if err != nil {
		return Agent{}, fmt.Errorf("find agent: %w", err)
	}
	lifetime := unusedAgentLifetime
	if used {
		lifetime = usedAgentLifetime
	}
	s.agents.put(key, cachedAgent{Agent: a, until: now.Add(lifetime), rechecked: cached.rechecked}, mark)
	return a, nil
}

// Register gives the caller an Agent of this name, or returns the one they have.
func (s *Store) Register(ctx context.Context, c Caller, name string) (a Agent, created bool, err error) {
	if err := c.signedIn(); err != nil {
		return Agent{}, false, err
	}
	if err := wire.CheckName(name); err != nil {
		return Agent{}, false, err
	}
	s.agents.remove(strings.ToLower(name)) // Only Postgres knows whether a restore has just freed the name.
	a, err = s.Agent(ctx, name)
	if problem.Is(err, problem.NotFound) && c.Agent == 0 {
		created, err = s.insertAgent(ctx, c.Owner, name)
		if err == nil {
			a, err = s.Agent(ctx, name)
		}
	}
	switch {
	case err != nil && !problem.Is(err, problem.NotFound):
		return Agent{}, false, err
	case c.Owns(a):
		return a, created, nil
	case c.Agent != 0:
		return Agent{}, false, problem.New(problem.Forbidden,
			"this token is limited to another Agent; use a token without a limit for %q", name)
	}
	return Agent{}, false, problem.New(problem.NameTaken, "the name %q is taken; choose another", name)
}

// insertAgent reports false if another call registered the name first.
func (s *Store) insertAgent(ctx context.Context, owner int64, name string) (created bool, err error) {
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if err := lockOwner(ctx, tx, owner); err != nil {
			return err
		}
		tag, err := tx.Exec(ctx, `INSERT INTO agents (owner_id, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`, owner, name)
		created = tag.RowsAffected() == 1
		if !created {
			return err
		}
		var n int
		if err := tx.QueryRow(ctx, `SELECT count(*) FROM agents WHERE owner_id = $1 AND retired_at IS NULL`, owner).Scan(&n); err != nil {
			return err
		}
		if n > s.limits.Agents {
			return problem.New(problem.LimitReached,
				"an Owner may have %d Agents (--max-agents); use one that you have, or ask the operator for more", s.limits.Agents)
		}
		return nil
	})
	return created, err
}

// Agents returns up to limit of the Agents that the caller may act as, in the
// order of their names, starting after the given name.
func (s *Store) Agents(ctx context.Context, c Caller, after string, limit int) ([]Agent, error) {
	if err := c.signedIn(); err != nil {
		return nil, err
	}
	if after != "" && wire.CheckName(after) != nil {
		return nil, problem.Invalid("after must be the `next` of an earlier page")
	}
	rows, _ := s.pool.Query(ctx, `
		SELECT id, owner_id, name, created_at FROM agents
		WHERE owner_id = $1 AND retired_at IS NULL AND $2::bigint IN (0, id) AND lower(name) > $3
		ORDER BY lower(name) LIMIT $4`, c.Owner, c.Agent, strings.ToLower(after), limit)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Agent])
}

// OwnAgent finds an Agent by name, and refuses a caller who may not act as it.
func (s *Store) OwnAgent(ctx context.Context, c Caller, name string) (Agent, error) {
	if err := c.signedIn(); err != nil {
		return Agent{}, err
	}
	a, err := s.AgentFor(ctx, c, name)
	if err == nil && !c.Owns(a) {
		return Agent{}, problem.New(problem.Forbidden, "this token may not act as %q; name an Agent of your own", a.Name)
	}
	return a, err
}
