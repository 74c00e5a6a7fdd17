package session

import (
	"context"
	"fmt"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
)

// DeleteAudit prunes an ended Session at its Owner's request.
func (s *Sessions) DeleteAudit(ctx context.Context, c owner.Caller, id string) error {
	if err := c.Unlimited(); err != nil {
		return err
	}
	cs, err := s.findOwn(ctx, c, id)
	if err != nil {
		return err
	}
	tag, err := s.opts.Pool.Exec(ctx, pruneSQL+` AND status <> 'active'`, cs.id)
	if err != nil {
		return fmt.Errorf("prune a session: %w", err)
	}
	if tag.RowsAffected() == 0 {
		return problem.Invalid("Session %s has not ended; finish it, or abandon it with DELETE /v1/sessions/{id}", cs.code)
	}
	// What remains of it is measured anew.
	s.opts.Quota.SessionGrew(cs.id, bytesPerAction)
	return nil
}
