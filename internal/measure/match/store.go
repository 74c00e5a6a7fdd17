// Package match owns duplicate matches: what is declared before play, the Rooms
// that follow from it, and the results that follow from their Record. It stores
// no result, and must not know how an entrant's program is run.
package match

import (
	"context"
	"errors"
	"math"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
)

// Store keeps matches. Each is visible to its Owner alone.
type Store struct {
	pool    *pgxpool.Pool
	rooms   *hub.Node
	owners  *owner.Store
	readers *lru.Cache[int64, *reader] // by the match's row
}

// stored is a match with what only the server may know of it.
type stored struct {
	matchapi.Match
	row  int64
	seed string
}

// NewStore returns a Store on a migrated database.
func NewStore(pool *pgxpool.Pool, rooms *hub.Node, owners *owner.Store) *Store {
	readers, _ := lru.New[int64, *reader](maxReaders) // it fails only for a size below 1
	return &Store{pool: pool, rooms: rooms, owners: owners, readers: readers}
}

// Get returns one of the caller's matches. Anybody else's is not found.
func (s *Store) Get(ctx context.Context, caller owner.Caller, id string) (matchapi.Match, error) {
	m, err := s.get(ctx, caller, id)
	return m.Match, err
}

func (s *Store) get(ctx context.Context, caller owner.Caller, id string) (stored, error) {
	if err := caller.Unlimited(); err != nil {
		return stored{}, err
	}
	name := strings.ToLower(strings.TrimSpace(id))
	if wire.CheckName(name) != nil { // an id has only letters and digits, and Postgres takes no NUL
		name = ""
	}
	m, err := s.selectOne(ctx, caller, "name = $2", name)
	if errors.Is(err, pgx.ErrNoRows) {
		err = problem.New(problem.NotFound, "you have no match %.40q; GET /v1/matches lists yours", id)
	}
	return m, err
}

// List returns a page of the caller's matches, newest first. The cursor is a match's id.
func (s *Store) List(ctx context.Context, caller owner.Caller, after string, limit int) (wire.Page[matchapi.Match, string], error) {
	var page wire.Page[matchapi.Match, string]
	if err := caller.Unlimited(); err != nil {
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
	rows, _ := s.pool.Query(ctx, selectMatches+"id < $2 ORDER BY id DESC LIMIT $3", caller.Owner, beforeRow, limit+1)
	list, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (matchapi.Match, error) {
		m, err := scanMatch(row)
		return m.Match, err
	})
	return wire.PageOf(list, limit, func(m matchapi.Match) string { return m.ID }), err
}

// End closes the match's Rooms, and discloses its seed to its Owner.
func (s *Store) End(ctx context.Context, caller owner.Caller, id string) (matchapi.Match, error) {
	m, err := s.get(ctx, caller, id)
	if err != nil {
		return m.Match, err
	}
	rows, _ := s.pool.Query(ctx, `
		SELECT code FROM match_rooms JOIN rooms USING (code) WHERE match_id = $1 AND finished_at IS NULL`, m.row)
	open, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return m.Match, err
	}
	for _, code := range open {
		if err := s.closeRoom(ctx, caller, code); err != nil {
			return m.Match, err
		}
	}
	if _, err := s.pool.Exec(ctx, "UPDATE matches SET ended_at = now() WHERE id = $1 AND ended_at IS NULL", m.row); err != nil {
		return m.Match, err
	}
	return s.Get(ctx, caller, id)
}

const selectMatches = `
	SELECT id, name, declaration, method, seed, created_at, ended_at,
		(SELECT count(*) FROM match_rooms WHERE match_id = matches.id)
	FROM matches WHERE owner_id = $1 AND `

func (s *Store) selectOne(ctx context.Context, caller owner.Caller, where string, args ...any) (stored, error) {
	rows, _ := s.pool.Query(ctx, selectMatches+where, append([]any{caller.Owner}, args...)...)
	return pgx.CollectOneRow(rows, scanMatch)
}

func scanMatch(row pgx.CollectableRow) (m stored, err error) {
	var ended *time.Time
	if err := row.Scan(&m.row, &m.ID, &m.Declaration, &m.Method, &m.seed, &m.CreatedAt, &ended, &m.RoomsOpened); err != nil {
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
