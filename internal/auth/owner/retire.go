package owner

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"cardroom/internal/contract/problem"
)

// Retire gives up the name of an Agent that has never played, so that anybody may register it.
// The Agent's ledger stays, and the tokens that were limited to it end.
func (s *Store) Retire(ctx context.Context, c Caller, name string) error {
	if err := c.Unlimited(); err != nil {
		return err
	}
	s.agents.remove(strings.ToLower(name))
	agent, err := s.OwnAgent(ctx, c, name)
	if err != nil {
		return err
	}
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error { return s.retire(ctx, tx, agent) })
	s.agents.drop(func(_ string, cached cachedAgent) bool { return cached.ID == agent.ID })
	s.bearers.drop(func(_ digest, b bearer) bool { return b.caller.Agent == agent.ID })
	return err
}

// ExplainRetired turns Postgres's refusal to store something for an Agent that has just been retired,
// which a node may not have heard of yet, into the caller's error. It returns any other error as it is.
func ExplainRetired(err error, agent Agent) error {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && e.ConstraintName == "agent_not_retired" {
		return problem.New(problem.NotFound, "there is no Agent named %q, since it has been retired; register it again", agent.Name)
	}
	return err
}

func (s *Store) retire(ctx context.Context, tx pgx.Tx, agent Agent) error {
	if err := lockOwner(ctx, tx, agent.Owner); err != nil {
		return err
	}
	// This waits for any seating or Session of the Agent's that is being stored, and holds up later ones.
	if _, err := tx.Exec(ctx, `SELECT FROM agents WHERE id = $1 FOR UPDATE`, agent.ID); err != nil {
		return fmt.Errorf("lock agent: %w", err)
	}
	var used bool
	var retired int
	err := tx.QueryRow(ctx, `SELECT agent_is_used($1), count(retired_at) FROM agents WHERE owner_id = $2`, agent.ID, agent.Owner).
		Scan(&used, &retired)
	switch {
	case err != nil:
		return fmt.Errorf("check agent: %w", err)
	case used:
		return problem.New(problem.Forbidden, "%s has played, so its name stays with its results; register another name", agent.Name)
	case retired >= s.limits.Agents:
		return problem.New(problem.LimitReached, "an Owner may retire %d Agents (--max-agents); ask the operator for more", s.limits.Agents)
	}
	var statements pgx.Batch
	statements.Queue(`UPDATE agents SET retired_at = now() WHERE id = $1`, agent.ID)
	statements.Queue(`DELETE FROM tokens WHERE owner_id = $1 AND agent_id = $2`, agent.Owner, agent.ID)
	// An invitation to the Agent stays with its Owner, who can use it for another.
	statements.Queue(`UPDATE invitations SET agent_id = NULL WHERE agent_id = $1`, agent.ID)
	return tx.SendBatch(ctx, &statements).Close()
}
