package owner

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"cardroom/internal/contract/problem"
)

// Token describes a token to its Owner. The secret is not kept.
type Token struct {
	ID        int64
	Kind      Kind
	Name      string
	Agent     string // the one Agent that it is limited to, if any
	CreatedAt time.Time
	Expires   time.Time // zero if it never does
}

// TokenRequest is what an Owner asks of a new token. Only Name is needed.
type TokenRequest struct {
	Name    string
	Agent   string
	Expires time.Time
}

// CreateToken makes an API token that can do no more than the caller's own.
func (s *Store) CreateToken(ctx context.Context, c Caller, req TokenRequest) (t Token, secret string, err error) {
	g, err := s.grantFor(ctx, c, req)
	if err != nil {
		return Token{}, "", err
	}
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		t, err = s.Issue(ctx, tx, g)
		return err
	})
	if err != nil {
		return Token{}, "", err
	}
	return t, g.Secret, nil
}

func (s *Store) grantFor(ctx context.Context, c Caller, req TokenRequest) (g Grant, err error) {
	if err := c.Unlimited(); err != nil {
		return g, err
	}
	g = Grant{Owner: c.Owner, Kind: API, Secret: NewSecret()}
	g.Name, err = CheckLabel("name", req.Name)
	if err != nil {
		return g, err
	}
	g.Expires, err = c.expiryFor(req.Expires)
	if err != nil || req.Agent == "" {
		return g, err
	}
	g.Agent, err = s.OwnAgent(ctx, c, req.Agent)
	return g, err
}

// expiryFor returns a new token's expiry. A token that expires cannot make one that
// outlives it. A browser's can, because the Owner is there in person.
func (c Caller) expiryFor(asked time.Time) (time.Time, error) {
	switch {
	case !asked.IsZero() && (!asked.After(time.Now()) || asked.UTC().Year() > 9999):
		return asked, problem.Invalid("the expiry must be in the future, and before the year 10000")
	case c.Kind == Browser || c.Expires.IsZero():
		return asked, nil
	case asked.IsZero():
		return c.Expires, nil
	case asked.After(c.Expires):
		return asked, problem.New(problem.Forbidden, "this token expires at %s and cannot make one that lasts longer",
			c.Expires.UTC().Format(time.RFC3339))
	}
	return asked, nil
}

// ownTokenIfLimited returns the one token that a limited caller may see and revoke,
// which is its own. It returns 0 for a caller who may see them all.
func (c Caller) ownTokenIfLimited() int64 {
	if c.Unlimited() != nil {
		return c.Token
	}
	return 0
}

// Tokens returns up to limit of the caller's live tokens, oldest first, starting
// after the given id.
func (s *Store) Tokens(ctx context.Context, c Caller, after int64, limit int) ([]Token, error) {
	if err := c.signedIn(); err != nil {
		return nil, err
	}
	return s.tokens(ctx, c.Owner, c.ownTokenIfLimited(), after, limit)
}

// OwnToken describes the token that the caller came with.
func (s *Store) OwnToken(ctx context.Context, c Caller) (Token, error) {
	found, err := s.tokens(ctx, c.Owner, c.Token, 0, 1)
	if err != nil {
		return Token{}, err
	}
	if len(found) == 0 || found[0].ID != c.Token {
		return Token{}, problem.New(problem.Unauthenticated, "this token has just ended; get a new one with `cardroom login`")
	}
	return found[0], nil
}

func (s *Store) tokens(ctx context.Context, owner, only, after int64, limit int) ([]Token, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT t.id, t.kind, t.name, coalesce(a.name, ''), t.created_at, t.expires_at
		FROM tokens t LEFT JOIN agents a ON a.id = t.agent_id
		WHERE t.owner_id = $1 AND $2::bigint IN (0, t.id) AND t.id > $3 AND coalesce(t.expires_at > now(), true)
		ORDER BY t.id LIMIT $4`, owner, only, after, limit)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (t Token, err error) {
		err = row.Scan(&t.ID, &t.Kind, &t.Name, &t.Agent, &t.CreatedAt, (*zeronull.Timestamptz)(&t.Expires))
		return t, err
	})
}

// Revoke ends one of the caller's tokens: at once on this node, and within about a
// second on the others.
func (s *Store) Revoke(ctx context.Context, c Caller, id int64) error {
	if err := c.signedIn(); err != nil {
		return err
	}
	if only := c.ownTokenIfLimited(); only != 0 && only != id {
		return problem.New(problem.Forbidden, "a limited token can revoke only itself; use one without a limit")
	}
	n, err := s.revoke(ctx, `DELETE FROM tokens WHERE owner_id = $1 AND id = $2 RETURNING id`, c.Owner, id)
	if err == nil && n == 0 {
		return problem.New(problem.NotFound, "you have no token %d; see `cardroom token list`", id)
	}
	return err
}

// RevokeAll ends every token of an Owner, for the operator, and returns how many.
// Their unused sign-in links go too, since each would give a new one.
func (s *Store) RevokeAll(ctx context.Context, owner int64) (int, error) {
	return s.revoke(ctx, `
		WITH links AS (DELETE FROM signin_links WHERE owner_id = $1),
			noted AS (UPDATE owners SET revoked_at = now() WHERE id = $1)
		DELETE FROM tokens WHERE owner_id = $1 RETURNING id`, owner)
}

// RevokedAt is when [Store.RevokeAll] was last called for an Owner, or zero if it never was.
func (s *Store) RevokedAt(ctx context.Context, owner int64) (time.Time, error) {
	var at pgtype.Timestamptz
	err := s.pool.QueryRow(ctx, `SELECT revoked_at FROM owners WHERE id = $1`, owner).Scan(&at)
	return at.Time, err
}

func (s *Store) revoke(ctx context.Context, sql string, args ...any) (int, error) {
	rows, _ := s.pool.Query(ctx, sql, args...)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return 0, fmt.Errorf("revoke token: %w", err)
	}
	if len(ids) > 0 {
		s.forget(ids)
		s.watch.fire(ids)
	}
	return len(ids), nil
}

// forget makes this node ask Postgres about the tokens at their next use.
func (s *Store) forget(ids []int64) {
	s.bearers.drop(func(_ digest, b bearer) bool { return slices.Contains(ids, b.caller.Token) })
}
