// Package match owns duplicate matches: what is declared before play, the Rooms
// that follow from it, and the results that follow from their Record. It stores
// no result, and must not know how an entrant's program is run.
package match

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
)

const (
	maxOpen  = 1000 // matches of one Owner
	idLength = 12
)

// Store keeps matches. Each is visible to its Owner alone.
type Store struct {
	pool    *pgxpool.Pool
	rooms   *hub.Node
	owners  *owner.Store
	readers readers
}

// stored is a match with what only the server may know of it.
type stored struct {
	matchapi.Match
	row  int64
	seed string
}

// NewStore returns a Store on a migrated database.
func NewStore(pool *pgxpool.Pool, rooms *hub.Node, owners *owner.Store) *Store {
	return &Store{pool: pool, rooms: rooms, owners: owners}
}

// Declare begins a match, or finds the open one that the request resumes.
func (s *Store) Declare(ctx context.Context, caller owner.Caller, r matchapi.Request) (_ matchapi.Match, created bool, err error) {
	var m stored
	if err = caller.Unlimited(); err == nil {
		err = r.Settle()
	}
	if err != nil {
		return m.Match, false, err
	}
	method, seed := matchapi.Method{SeedKnownBy: "nobody", ValueVersion: estimate.Version, HouseVersion: house.Version(r.HouseStyles()...)}, rand.Text()
	if r.Seed != nil {
		method.SeedKnownBy, seed = "owner", *r.Seed
	}
	key := resumeKey(r, method)
	const resumable = "resume_key = $2 AND ended_at IS NULL"
	if m, err = s.one(ctx, caller, resumable, key); !errors.Is(err, pgx.ErrNoRows) {
		return m.Match, false, err
	}
	if err := s.register(ctx, caller, r.Entrants); err != nil {
		return m.Match, false, err
	}
	id := strings.ToLower(rand.Text()[:idLength])
	_, err = s.pool.Exec(ctx, `
		INSERT INTO matches (name, owner_id, declaration, method, seed, resume_key)
		SELECT $1, $2, $3, $4, $5, $6
		WHERE (SELECT count(*) FROM matches WHERE owner_id = $2 AND ended_at IS NULL) < $7
		ON CONFLICT DO NOTHING`, id, caller.Owner, r.Declaration, method, seed, key, maxOpen)
	if err != nil {
		return m.Match, false, err
	}
	if m, err = s.one(ctx, caller, "(name = $3 OR "+resumable+")", key, id); errors.Is(err, pgx.ErrNoRows) {
		err = problem.New(problem.LimitReached, "you have %d open matches, the limit; end one first", maxOpen)
	}
	return m.Match, m.ID == id, err
}

// resumeKey covers everything that decides the match, so a changed request is a new one.
func resumeKey(r matchapi.Request, method matchapi.Method) []byte {
	if r.ResumeKey == "" {
		return nil
	}
	whole, _ := json.Marshal([]any{r, method})
	return new(sha256.Sum256(whole))[:]
}

// register gives the caller an Agent for each entrant that is not the house's.
// Names are unique on a server, so one that is taken gets a number.
func (s *Store) register(ctx context.Context, caller owner.Caller, entrants []matchapi.Entrant) error {
	for i := range entrants {
		e := &entrants[i]
		for try := 1; e.Agent == ""; try++ {
			name := e.Name
			if try > 20 {
				name = fmt.Sprintf("%.33s-%.6s", e.Name, strings.ToLower(rand.Text()))
			} else if try > 1 {
				name = fmt.Sprintf("%.33s-%d", e.Name, try)
			}
			inUse := func(other matchapi.Entrant) bool {
				return strings.EqualFold(other.Name, name) || strings.EqualFold(other.Agent, name)
			}
			if try > 1 && slices.ContainsFunc(entrants, inUse) {
				continue
			}
			agent, _, err := s.owners.Register(ctx, caller, name)
			if err == nil {
				e.Agent = agent.Name
			} else if !problem.Is(err, problem.NameTaken) {
				return err
			}
		}
	}
	return nil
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
	m, err := s.one(ctx, caller, "name = $2", name)
	if errors.Is(err, pgx.ErrNoRows) {
		err = problem.New(problem.NotFound, "you have no match %.40q; GET /v1/matches lists yours", id)
	}
	return m, err
}

// List returns a page of the caller's matches, newest first. The cursor is a match's id.
func (s *Store) List(ctx context.Context, caller owner.Caller, after string, limit int) (page wire.Page[matchapi.Match, string], err error) {
	last := stored{row: math.MaxInt64}
	if err = caller.Unlimited(); err == nil && after != "" {
		last, err = s.get(ctx, caller, after)
	}
	if err != nil {
		return page, err
	}
	rows, _ := s.pool.Query(ctx, selectMatches+"id < $2 ORDER BY id DESC LIMIT $3", caller.Owner, last.row, limit+1)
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
	for i := 0; err == nil && i < len(open); i++ {
		err = s.close(ctx, caller, open[i])
	}
	if err == nil {
		_, err = s.pool.Exec(ctx, "UPDATE matches SET ended_at = now() WHERE id = $1 AND ended_at IS NULL", m.row)
	}
	if err != nil {
		return m.Match, err
	}
	return s.Get(ctx, caller, id)
}

const selectMatches = `
	SELECT id, name, declaration, method, seed, created_at, ended_at,
		(SELECT count(*) FROM match_rooms WHERE match_id = matches.id)
	FROM matches WHERE owner_id = $1 AND `

func (s *Store) one(ctx context.Context, caller owner.Caller, where string, args ...any) (stored, error) {
	rows, _ := s.pool.Query(ctx, selectMatches+where, append([]any{caller.Owner}, args...)...)
	return pgx.CollectOneRow(rows, scanMatch)
}

func scanMatch(row pgx.CollectableRow) (m stored, err error) {
	var ended *time.Time
	if err := row.Scan(&m.row, &m.ID, &m.Declaration, &m.Method, &m.seed, &m.CreatedAt, &ended, &m.RoomsOpened); err != nil {
		return m, err
	}
	m.CreatedAt, m.Rooms = m.CreatedAt.UTC(), m.Rounds()*m.Rotations()
	if ended != nil {
		m.EndedAt, m.Seed = ended.UTC(), new(m.seed)
	}
	return m, nil
}
