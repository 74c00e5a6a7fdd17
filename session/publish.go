package session

import (
	"context"
	"fmt"

	"cardroom/internal/auth/owner"
	"cardroom/session/record"
)

const publishSQL = `UPDATE session_positions SET published = $2 WHERE session_id = (SELECT id FROM sessions WHERE code = $1)`

// SetPublished says whether strangers may see the Agent's cards once the Session
// has ended, and its seed too if the server drew it.
func (s *Sessions) SetPublished(ctx context.Context, c owner.Caller, id string, published bool) (record.Session, error) {
	cs, err := s.findOwn(ctx, c, id)
	if err != nil {
		return record.Session{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	if _, err := s.opts.Pool.Exec(ctx, publishSQL, cs.code, published); err != nil {
		return record.Session{}, fmt.Errorf("publish session: %w", err)
	}
	return s.Get(ctx, c, id)
}
