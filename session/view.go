package session

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
	"cardroom/session/record"
)

// sessionView is a Session as one viewer may see it, with the ids needed to read its audit.
type sessionView struct {
	record.Session
	id, account, attempts int64
	rejected, retries     int64
	isOwner               bool   // the viewer is its Owner
	showsCards            bool   // the viewer may see the Agent's cards
	seed                  string // never shown but through showSeed
}

const viewSQL = `
	SELECT s.id, s.account_id, p.attempts, p.rejected, p.retries, s.owner_id, s.agent_id, s.code, g.name, s.game, s.game_version, s.mode,
		p.status, p.reason, s.created_at, t.at, p.version, s.rounds, p.played, p.net,
		a.kind, CASE p.status WHEN 'active' THEN a.balance ELSE t.balance END,
		s.rules_hash, s.rng_version, p.builds, s.config, s.seed, p.published, p.pruned
	FROM sessions s
	JOIN agents g ON g.id = s.agent_id
	JOIN accounts a ON a.id = s.account_id
	JOIN session_positions p ON p.session_id = s.id
	CROSS JOIN ` + latestTransition + ` `

// Get returns a Session's identity. Anybody may ask.
func (s *Sessions) Get(ctx context.Context, c owner.Caller, id string) (record.Session, error) {
	view, err := s.loadView(ctx, c, id)
	return view.Session, err
}

// OfAgent lists an Agent's Sessions, newest first. The cursor is 0 at the start.
func (s *Sessions) OfAgent(
	ctx context.Context, c owner.Caller, agent string, after int64, limit int,
) (page wire.Page[record.Session, int64], _ error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	a, err := s.opts.Owners.Agent(ctx, agent)
	if err != nil {
		return page, err
	}
	if after == 0 {
		after = math.MaxInt64
	}
	rows, _ := s.opts.Pool.Query(ctx, viewSQL+`
		WHERE s.id IN (SELECT id FROM sessions WHERE agent_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3)
		ORDER BY s.id DESC`, a.ID, after, limit+1)
	found, err := pgx.CollectRows(rows, scanView(c))
	if err != nil {
		return page, fmt.Errorf("list sessions: %w", err)
	}
	views := wire.PageOf(found, limit, func(view sessionView) int64 { return view.id })
	page.Items = make([]record.Session, len(views.Items))
	page.Next = views.Next
	for i, view := range views.Items {
		page.Items[i] = view.Session
	}
	return page, nil
}

func (s *Sessions) loadView(ctx context.Context, c owner.Caller, id string) (sessionView, error) {
	code, err := parseID(id)
	if err != nil {
		return sessionView{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	rows, _ := s.opts.Pool.Query(ctx, viewSQL+`WHERE s.code = $1`, code)
	view, err := pgx.CollectOneRow(rows, scanView(c))
	if errors.Is(err, pgx.ErrNoRows) {
		return sessionView{}, notFound(id)
	}
	return view, err
}

func scanView(c owner.Caller) pgx.RowToFunc[sessionView] {
	return func(row pgx.CollectableRow) (view sessionView, _ error) {
		var agent owner.Agent
		var builds []string
		var movedAt time.Time
		env := &view.Environment
		err := row.Scan(&view.id, &view.account, &view.attempts, &view.rejected, &view.retries,
			&agent.Owner, &agent.ID, &view.ID, &view.Agent, &view.Game, &view.GameVersion,
			&view.Mode, &view.Status, &view.Reason, &view.CreatedAt, &movedAt, &view.Version, &view.Rounds, &view.RoundsPlayed, &view.Net,
			&view.Account.Kind, &view.Account.Balance, &env.RulesHash, &env.RNGVersion, &builds, (*[]byte)(&env.Config), &view.seed,
			&view.Published, &view.Pruned)
		if err != nil {
			return view, err
		}
		view.isOwner = c.Owns(agent)
		view.Blind = view.Mode == record.Simulation
		view.CreatedAt = view.CreatedAt.UTC()
		if view.Status != record.Active {
			view.EndedAt = movedAt.UTC()
		}
		env.Game = view.Game
		env.GameVersion = view.GameVersion
		env.Blind = view.Blind
		env.EngineBuild = builds[0]
		env.LaterBuilds = builds[1:]
		return view, view.disclose()
	}
}

// disclose is the only place that decides who sees the seed and the Agent's cards.
// Together they give away the Agent's strategy, so they are its Owner's to publish.
func (view *sessionView) disclose() error {
	g, err := gameNamed(view.Game)
	if err != nil {
		return err
	}
	ended := view.Status != record.Active
	hasNoPrivateCards := g.Conceal == nil
	view.showsCards = view.isOwner || hasNoPrivateCards || ended && view.Published

	env := &view.Environment
	if view.Mode == record.Deterministic {
		// A seed that the caller chose gets no hash, because it would be easy to guess from one.
		env.SeedDisclosure = "caller_known"
		if view.isOwner {
			view.showSeed()
		}
		return nil
	}
	env.SeedDisclosure = "hidden"
	env.SeedHash = seedHash(view.seed)
	if ended && view.showsCards {
		view.showSeed()
	}
	return nil
}

func (view *sessionView) showSeed() {
	view.Environment.Seed = new(view.seed)
	if view.Mode == record.Simulation {
		view.Environment.SeedDisclosure = "disclosed"
	}
}

func seedHash(seed string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(seed))) }
