package session

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/session/record"
)

// maxBalanceSteps is how many steps a Session's course is divided into, at most.
const maxBalanceSteps = 400

// Balances returns the course of a Session's account, in a time that does not grow with the Session. Anybody may ask.
func (s *Sessions) Balances(ctx context.Context, id string) (record.Balances, error) {
	view, err := s.loadView(ctx, owner.Caller{}, id)
	if err != nil {
		return record.Balances{}, err
	}
	versions := []int64{1}
	steps := min(view.Version-1, maxBalanceSteps)
	for step := range steps {
		versions = append(versions, 1+(step+1)*(view.Version-1)/steps)
	}
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	rows, _ := s.opts.Pool.Query(ctx, `
		SELECT wanted, t.balance FROM unnest($2::bigint[]) wanted,
			LATERAL (SELECT balance FROM session_transitions WHERE session_id = $1 AND version = wanted LIMIT 1) t
		ORDER BY wanted`, view.id, versions)
	items, err := pgx.CollectRows(rows, pgx.RowToStructByPos[record.Balance])
	if err != nil {
		return record.Balances{}, fmt.Errorf("read balances: %w", err)
	}
	return record.Balances{Items: items}, nil
}
