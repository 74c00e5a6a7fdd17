// Package league owns the leagues that a server hosts for many Owners: their entries, the
// pairing of those who are present, and the counting of each finished Room into its pair's sum.
// All its state is in Postgres. It reads only public events of a hand, and shows no Owner.
//
// A league of one Owner's entrants is a match, and package match has those.
package league

import (
	"context"
	"errors"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub"
	"cardroom/internal/auth/invitation"
	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/quota"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/house"
)

// maxOpen is how many leagues one host may have that are not closed.
const maxOpen = 20

// Store keeps leagues. Anybody who has a league's code may read it.
type Store struct {
	pool        *pgxpool.Pool
	rooms       *hub.Node
	owners      *owner.Store
	invitations *invitation.Store
	quota       *quota.Meter
	cache       *lru.Cache[int64, cachedStandings] // by league
}

// NewStore returns a Store on a migrated database.
func NewStore(pool *pgxpool.Pool, rooms *hub.Node, owners *owner.Store, invitations *invitation.Store, meter *quota.Meter) *Store {
	cache, _ := lru.New[int64, cachedStandings](maxCachedStandings) // It fails only for a size below 1.
	return &Store{pool: pool, rooms: rooms, owners: owners, invitations: invitations, quota: meter, cache: cache}
}

// stored is a league with what only the server may know of it.
type stored struct {
	matchapi.LeagueSummary
	id   int64
	host int64
}

func (l *stored) target() invitation.Target {
	return invitation.Target{Kind: invitation.League, Code: l.Code, Host: l.host}
}

// querier is a pool or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

// Create opens a league.
func (s *Store) Create(ctx context.Context, caller owner.Caller, r matchapi.LeagueRequest) (matchapi.League, error) {
	if err := caller.Unlimited(); err != nil {
		return matchapi.League{}, err
	}
	if err := r.Settle(time.Now()); err != nil {
		return matchapi.League{}, err
	}
	if _, err := invitation.CheckNames(slices.Concat(r.Invited, r.Invite)); err != nil {
		return matchapi.League{}, err
	}
	if refusal := s.quota.Check(caller.Owner); refusal != nil {
		return matchapi.League{}, refusal
	}
	l := stored{LeagueSummary: matchapi.LeagueSummary{Code: wire.NewLeagueCode(), Settings: r.LeagueSettings}, host: caller.Owner}
	// Stopping between these writes would leave a league without its invitations.
	ctx = context.WithoutCancel(ctx)
	if err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error { return insert(ctx, tx, &l) }); err != nil {
		return matchapi.League{}, err
	}
	if err := s.invitations.InviteAgents(ctx, l.target(), r.Invited); err != nil {
		return matchapi.League{}, err
	}
	if err := s.invitations.Invite(ctx, l.target(), r.Invite); err != nil {
		return matchapi.League{}, err
	}
	return s.Get(ctx, l.Code)
}

func insert(ctx context.Context, tx pgx.Tx, l *stored) error {
	// Locking the Owner keeps two calls from both passing the limit.
	if _, err := tx.Exec(ctx, `SELECT FROM owners WHERE id = $1 FOR NO KEY UPDATE`, l.host); err != nil {
		return err
	}
	settings := &l.Settings
	err := tx.QueryRow(ctx, `
		INSERT INTO leagues (code, owner_id, listed, settings, ends_at) SELECT $1, $2, $3, $4, nullif($5::text, '')::timestamptz
		WHERE (SELECT count(*) FROM leagues WHERE owner_id = $2 AND closed_at IS NULL) < $6 RETURNING id`,
		l.Code, l.host, settings.Visibility == "listed", settings, settings.EndsAt, maxOpen).Scan(&l.id)
	if errors.Is(err, pgx.ErrNoRows) {
		return problem.New(problem.LimitReached, "you have %d open leagues, the limit; close one first", maxOpen)
	}
	if err != nil {
		return err
	}
	names, _ := house.Names(settings.House) // Settling has checked the styles.
	_, err = tx.Exec(ctx, `
		INSERT INTO league_entries (league_id, name, house, version)
		SELECT $1, name, style, 0 FROM unnest($2::text[], $3::text[]) AS players (name, style)`, l.id, names, settings.House)
	return err
}

// Close makes a league of the caller's take no more entries and open no more tables.
// Its results are final once the hands under way have ended. It is safe to repeat.
func (s *Store) Close(ctx context.Context, caller owner.Caller, code string) (matchapi.League, error) {
	l, err := find(ctx, s.pool, code)
	if err != nil {
		return matchapi.League{}, err
	}
	if err := l.checkHost(caller, "close it"); err != nil {
		return matchapi.League{}, err
	}
	if err := l.close(ctx, s.pool); err != nil {
		return matchapi.League{}, err
	}
	return s.Get(ctx, code)
}

// close also makes the results final, if no table is left to count. The first statement
// waits for any table that is being entered, so the second sees them all.
func (l *stored) close(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, `UPDATE leagues SET closed_at = least(now(), ends_at) WHERE id = $1 AND closed_at IS NULL`, l.id)
	if err != nil {
		return err
	}
	_, err = pool.Exec(ctx, `
		UPDATE leagues SET final_at = now() WHERE id = $1 AND final_at IS NULL AND closed_at IS NOT NULL
		AND NOT EXISTS (SELECT FROM league_tables WHERE league_id = $1 AND NOT counted)`, l.id)
	return err
}

func (l *stored) checkHost(caller owner.Caller, action string) error {
	if caller.Owner != l.host {
		return problem.New(problem.Forbidden, "only the league's host may %s", action)
	}
	return caller.Unlimited()
}

// Target returns a league as its invitations know it.
func (s *Store) Target(ctx context.Context, code string) (invitation.Target, error) {
	l, err := find(ctx, s.pool, code)
	return l.target(), err
}

// Summary returns a league without its standings.
func (s *Store) Summary(ctx context.Context, code string) (matchapi.LeagueSummary, error) {
	l, err := find(ctx, s.pool, code)
	return l.LeagueSummary, err
}

// isOver is true of a row of leagues that has been closed, or is due to be: its time has come, or its host has been revoked.
const isOver = `(closed_at IS NOT NULL OR coalesce(ends_at <= now(), false)
	OR EXISTS (SELECT FROM owners WHERE owners.id = leagues.owner_id AND revoked_at > leagues.created_at))`

const selectLeagues = `
	SELECT id, code, owner_id, settings, created_at, closed_at, ` + isOver + `, final_at IS NOT NULL,
		(SELECT count(*) FROM league_entries WHERE league_id = leagues.id AND version > 0 AND NOT replaced AND NOT removed)
	FROM leagues WHERE `

func scanLeague(row pgx.CollectableRow) (l stored, err error) {
	var closedAt pgtype.Timestamptz
	var over, final bool
	err = row.Scan(&l.id, &l.Code, &l.host, &l.Settings, &l.CreatedAt, &closedAt, &over, &final, &l.Entrants)
	l.CreatedAt = l.CreatedAt.UTC()
	l.ClosedAt = closedAt.Time.UTC()
	switch {
	case final:
		l.Status = matchapi.LeagueClosed
	case over:
		l.Status = matchapi.LeagueClosing
	default:
		l.Status = matchapi.LeagueOpen
	}
	return l, err
}

// find returns the league with a code, as people type it.
func find(ctx context.Context, db querier, typed string) (stored, error) {
	code, ok := wire.ParseLeagueCode(typed)
	if !ok {
		return stored{}, problem.New(problem.NotFound,
			"%.40q is not a league's code, which has %d letters and digits; check it with the host", typed, wire.LeagueCodeLength)
	}
	rows, _ := db.Query(ctx, selectLeagues+`code = $1`, code)
	l, err := pgx.CollectOneRow(rows, scanLeague)
	if errors.Is(err, pgx.ErrNoRows) {
		err = problem.New(problem.NotFound, "no league on this server has the code %s; check the code and the server with the host", code)
	}
	return l, err
}
