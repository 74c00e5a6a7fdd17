// Package match owns duplicate matches and comparisons on the server: what is declared
// before play, the Rooms that follow from it, and the scoring of their Record. What it
// keeps of a result is only a cache. It must not know how an entrant's program is run.
package match

import (
	"context"
	"errors"
	"math"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
)

// Store keeps matches. Each is visible to its Owner alone, and a token that
// is limited to one Agent sees only those that such a token declared.
type Store struct {
	pool   *pgxpool.Pool
	rooms  *hub.Node
	owners *owner.Store
	scorer *Scorer
}

// stored is a match with what only the server may know of it.
type stored struct {
	matchapi.Match
	row       int64
	owner     int64
	seed      string
	resumeKey []byte // the hash of the whole request
	runnerKey []byte // the hash of the request's resume key alone
	folder    []byte
}

// NewStore returns a Store on a migrated database.
func NewStore(pool *pgxpool.Pool, rooms *hub.Node, owners *owner.Store, scorer *Scorer) *Store {
	return &Store{pool: pool, rooms: rooms, owners: owners, scorer: scorer}
}

func (m *stored) schedule() *matchapi.Schedule {
	return &matchapi.Schedule{Declaration: m.Declaration, Seed: m.seed}
}

// host is who the server acts as when it makes, reads and closes the match's Rooms.
func (m *stored) host() owner.Caller { return owner.Caller{Owner: m.owner} }

// mayUseMatches refuses a stranger and an MCP client.
func mayUseMatches(caller owner.Caller) error {
	caller.Agent = 0 // Each query keeps such a token to its own Agent's matches.
	return caller.Unlimited()
}

// Get returns one of the caller's matches. Anybody else's is not found.
func (s *Store) Get(ctx context.Context, caller owner.Caller, id string) (matchapi.Match, error) {
	m, err := s.get(ctx, caller, id)
	return m.Match, err
}

func (s *Store) get(ctx context.Context, caller owner.Caller, id string) (stored, error) {
	return find(ctx, s.pool, caller, id)
}

func find(ctx context.Context, pool *pgxpool.Pool, caller owner.Caller, id string) (stored, error) {
	if err := mayUseMatches(caller); err != nil {
		return stored{}, err
	}
	name := strings.ToLower(strings.TrimSpace(id))
	if wire.CheckName(name) != nil { // an id has only letters and digits, and Postgres takes no NUL
		name = ""
	}
	m, err := pgx.CollectOneRow(selectMatches(ctx, pool, caller, "name = $3", name), scanMatch)
	if errors.Is(err, pgx.ErrNoRows) {
		err = problem.New(problem.NotFound, "you have no match %.40q; GET /v1/matches lists yours", id)
	}
	return m, err
}

// findWhole refuses a match that has lost a Room, since what is left must not pass for all of it.
func findWhole(ctx context.Context, pool *pgxpool.Pool, caller owner.Caller, id string) (stored, error) {
	m, err := find(ctx, pool, caller, id)
	if err == nil && m.Pruned {
		err = m.prunedError()
	}
	return m, err
}

func (m *stored) prunedError() error {
	return problem.New(problem.Pruned, "match %s has been pruned: Rooms of it were deleted, and its hands and results went with them", m.ID)
}

// List returns a page of the caller's matches, newest first. The cursor is a match's id.
func (s *Store) List(ctx context.Context, caller owner.Caller, after string, limit int) (wire.Page[matchapi.Match, string], error) {
	found, err := s.list(ctx, caller, after, limit)
	page := wire.Page[matchapi.Match, string]{Items: make([]matchapi.Match, len(found.Items)), Next: found.Next}
	for i := range found.Items {
		page.Items[i] = found.Items[i].Match
	}
	return page, err
}

func (s *Store) list(ctx context.Context, caller owner.Caller, after string, limit int) (wire.Page[stored, string], error) {
	var page wire.Page[stored, string]
	if err := mayUseMatches(caller); err != nil {
		return page, err
	}
	beforeRow := int64(math.MaxInt64)
	if after != "" {
		last, err := s.get(ctx, caller, after)
		if err != nil {
			return page, err
		}
		beforeRow = last.row
	}
	rows := selectMatches(ctx, s.pool, caller, "id < $3 ORDER BY id DESC LIMIT $4", beforeRow, limit+1)
	list, err := pgx.CollectRows(rows, scanMatch)
	return wire.PageOf(list, limit, func(m stored) string { return m.ID }), err
}

// End closes the match's Rooms, and discloses its seed to its Owner.
func (s *Store) End(ctx context.Context, caller owner.Caller, id string) (matchapi.Match, error) {
	m, err := s.get(ctx, caller, id)
	if err != nil {
		return m.Match, err
	}
	open, err := s.unfinishedRooms(ctx, &m)
	if err != nil {
		return m.Match, err
	}
	// This comes before closing, because a Room that closes may end its last hand with time-outs.
	lastDeal, err := s.dealsPlayed(ctx, &m)
	if err != nil {
		return m.Match, err
	}
	for _, code := range open {
		if err := s.closeRoom(ctx, &m, code); err != nil {
			return m.Match, err
		}
	}
	_, err = s.pool.Exec(ctx, "UPDATE matches SET ended_at = now(), last_deal = $2 WHERE id = $1 AND ended_at IS NULL", m.row, lastDeal)
	if err != nil {
		return m.Match, err
	}
	return s.Get(ctx, caller, id)
}

func (s *Store) unfinishedRooms(ctx context.Context, m *stored) (codes []string, err error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT code FROM match_rooms JOIN rooms USING (code) WHERE match_id = $1 AND finished_at IS NULL`, m.row)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// selectMatches finds the caller's matches that meet a condition, whose arguments begin at $3. An error comes with the rows.
func selectMatches(ctx context.Context, pool *pgxpool.Pool, caller owner.Caller, where string, args ...any) pgx.Rows {
	rows, _ := pool.Query(ctx, `
		SELECT id, owner_id, name, declaration, method, seed, resume_key, runner_key, folder, created_at, ended_at, last_deal, unrecorded,
			rooms_opened, EXISTS (SELECT FROM match_rooms WHERE match_id = matches.id AND code IS NULL)
		FROM matches WHERE owner_id = $1 AND $2::bigint IN (0, agent_id) AND `+where,
		append([]any{caller.Owner, caller.Agent}, args...)...)
	return rows
}

func scanMatch(row pgx.CollectableRow) (m stored, err error) {
	var declaration []byte
	var ended *time.Time
	err = row.Scan(&m.row, &m.owner, &m.ID, &declaration, &m.Method, &m.seed, &m.resumeKey, &m.runnerKey, &m.folder,
		&m.CreatedAt, &ended, &m.LastDeal, &m.Unrecorded, &m.RoomsOpened, &m.Pruned)
	if err != nil {
		return m, err
	}
	m.Declaration, err = readDeclaration(declaration)
	if err != nil {
		return m, err
	}
	m.CreatedAt = m.CreatedAt.UTC()
	m.Rooms = m.Rounds() * m.Rotations()
	if ended != nil {
		m.EndedAt = ended.UTC()
		m.Seed = new(m.seed)
	}
	return m, nil
}
