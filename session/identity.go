package session

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
	"cardroom/session/record"
)

// identity is a Session as one viewer may see it, and what is needed to read on.
type identity struct {
	record.Session
	id, account, attempts int64
	whole                 bool // the viewer is its Owner
}

const identitySQL = `
	SELECT s.id, s.account_id, p.attempts, s.owner_id, s.agent_id, s.code, g.name, s.game, s.game_version, s.mode,
		p.status, p.reason, s.created_at, t.at, p.version, s.rounds, p.played, p.net,
		a.kind, CASE p.status WHEN 'active' THEN a.balance ELSE t.balance END,
		s.rules_hash, s.rng_version, p.builds, s.config, s.seed
	FROM sessions s
	JOIN agents g ON g.id = s.agent_id
	JOIN accounts a ON a.id = s.account_id
	JOIN session_positions p ON p.session_id = s.id
	CROSS JOIN ` + latestTransition + ` `

// Get returns a Session's identity. Anybody may ask.
func (s *Sessions) Get(ctx context.Context, c owner.Caller, id string) (record.Session, error) {
	who, err := s.identify(ctx, c, id)
	return who.Session, err
}

// OfAgent lists an Agent's Sessions, newest first. The cursor is 0 at the start.
func (s *Sessions) OfAgent(
	ctx context.Context, c owner.Caller, agent string, after int64, limit int,
) (page wire.Page[record.Session, int64], _ error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	a, err := s.opts.Owners.Agent(ctx, agent)
	if err != nil {
		return page, err
	}
	if after == 0 {
		after = math.MaxInt64
	}
	rows, _ := s.opts.Pool.Query(ctx, identitySQL+`
		WHERE s.id IN (SELECT id FROM sessions WHERE agent_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3)
		ORDER BY s.id DESC`, a.ID, after, limit+1)
	found, err := pgx.CollectRows(rows, identityFor(c))
	if err != nil {
		return page, fmt.Errorf("list sessions: %w", err)
	}
	cut := wire.PageOf(found, limit, func(who identity) int64 { return who.id })
	page.Items, page.Next = make([]record.Session, len(cut.Items)), cut.Next
	for i, who := range cut.Items {
		page.Items[i] = who.Session
	}
	return page, nil
}

func (s *Sessions) identify(ctx context.Context, c owner.Caller, id string) (identity, error) {
	code, err := codeOf(id)
	if err != nil {
		return identity{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	rows, _ := s.opts.Pool.Query(ctx, identitySQL+`WHERE s.code = $1`, code)
	who, err := pgx.CollectOneRow(rows, identityFor(c))
	if errors.Is(err, pgx.ErrNoRows) {
		return identity{}, notFound(id)
	}
	return who, err
}

func identityFor(c owner.Caller) pgx.RowToFunc[identity] {
	return func(row pgx.CollectableRow) (who identity, _ error) {
		var agent owner.Agent
		var builds []string
		var seed string
		env, movedAt := &who.Environment, who.EndedAt
		err := row.Scan(&who.id, &who.account, &who.attempts, &agent.Owner, &agent.ID, &who.ID, &who.Agent, &who.Game, &who.GameVersion,
			&who.Mode, &who.Status, &who.Reason, &who.CreatedAt, &movedAt, &who.Version, &who.Rounds, &who.RoundsPlayed, &who.Net,
			&who.Account.Kind, &who.Account.Balance, &env.RulesHash, &env.RNGVersion, &builds, (*[]byte)(&env.Config), &seed)
		if err != nil {
			return who, err
		}
		who.whole, who.Blind, who.CreatedAt = c.Owns(agent), who.Mode == record.Simulation, who.CreatedAt.UTC()
		if who.Status != record.Active {
			who.EndedAt = movedAt.UTC()
		}
		env.Game, env.GameVersion, env.Blind = who.Game, who.GameVersion, who.Blind
		env.EngineBuild, env.LaterBuilds = builds[0], builds[1:]
		who.disclose(seed)
		return who, nil
	}
}

// disclose is the one place where a seed can reach a viewer. A caller's seed
// gets no hash, since people choose seeds that a hash would give away.
func (who *identity) disclose(seed string) {
	switch env := &who.Environment; {
	case who.Mode == record.Deterministic:
		if env.SeedDisclosure = "caller_known"; who.whole {
			env.Seed = &seed
		}
	case who.Status == record.Active:
		env.SeedDisclosure, env.SeedHash = "hidden", seedHash(seed)
	default:
		env.SeedDisclosure, env.SeedHash, env.Seed = "disclosed", seedHash(seed), &seed
	}
}

func seedHash(seed string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(seed))) }
