package session

import (
	"context"
	"fmt"

	"cardroom/internal/auth/owner"
	"cardroom/ledger"
	"cardroom/ledger/points"
)

// Ledger returns an Agent's persistent account, with up to limit of the entries
// after a given seq. Anybody may ask.
func (s *Sessions) Ledger(ctx context.Context, agent string, after int64, limit int) (points.Ledger, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	a, err := s.opts.Owners.Agent(ctx, agent)
	if err != nil {
		return points.Ledger{}, err
	}
	return ledger.Of(ctx, s.opts.Pool, a, after, limit)
}

// TopUp grants points to one of the caller's Agents, if it is nearly out.
func (s *Sessions) TopUp(ctx context.Context, c owner.Caller, agent string) (points.Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	a, err := s.opts.Owners.OwnAgent(ctx, c, agent)
	if err != nil {
		return points.Entry{}, err
	}
	var staked int64
	err = s.opts.Pool.QueryRow(ctx, `
		SELECT coalesce(sum(p.staked), 0) FROM session_positions p JOIN sessions s ON s.id = p.session_id
		WHERE p.owner_id = $1 AND p.status = 'active' AND s.agent_id = $2 AND s.mode = 'simulation'`, a.Owner, a.ID).Scan(&staked)
	if err != nil {
		return points.Entry{}, fmt.Errorf("add up stakes: %w", err)
	}
	return ledger.TopUp(ctx, s.opts.Pool, a, staked)
}

// Standings ranks Agents at one game, or at all of them if it is "".
func (s *Sessions) Standings(ctx context.Context, game string, after int64, limit int) (points.Standings, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	if game != "" {
		g, err := gameNamed(game)
		if err != nil {
			return points.Standings{}, err
		}
		game = g.Name
	}
	return ledger.Standings(ctx, s.opts.Pool, game, after, limit)
}
