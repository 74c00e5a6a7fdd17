package oauth

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
)

const (
	// BrowserLife is how long a browser stays signed in.
	BrowserLife = 30 * 24 * time.Hour

	// LinkPath is the page that redeems a one-time link.
	LinkPath = "/signin/link"
	linkLife = 24 * time.Hour
)

// Link returns an address under the server's that signs a browser in as the Owner,
// once, within a day.
func (s *Server) Link(ctx context.Context, serverURL string, ownerID int64) (string, error) {
	code := rand.Text()
	var batch pgx.Batch
	batch.Queue(`DELETE FROM signin_links WHERE expires_at <= now()`)
	batch.Queue(`INSERT INTO signin_links (hash, owner_id, expires_at) VALUES ($1, $2, now() + $3)`,
		owner.Hash(code), ownerID, linkLife)
	if err := s.pool.SendBatch(ctx, &batch).Close(); err != nil {
		return "", fmt.Errorf("save sign-in link: %w", err)
	}
	return serverURL + LinkPath + "?code=" + code, nil
}

// SignInByLink spends a link's code on a token for a browser, which the name describes.
func (s *Server) SignInByLink(ctx context.Context, code, name string) (token string, err error) {
	return s.signIn(ctx, name, func(tx pgx.Tx) (id int64, err error) {
		err = tx.QueryRow(ctx, `DELETE FROM signin_links WHERE hash = $1 AND expires_at > now() RETURNING owner_id`,
			owner.Hash(code)).Scan(&id)
		if errors.Is(err, pgx.ErrNoRows) {
			return 0, problem.New(problem.Unauthenticated,
				"this link has been used or has expired; `cardroom owner link` on the server prints a new one")
		}
		return id, err
	})
}

// SignInByToken lets in an Owner whom no provider knows.
func (s *Server) SignInByToken(ctx context.Context, apiToken, name string) (token string, err error) {
	c, err := s.owners.Authenticate(ctx, apiToken)
	if err != nil {
		return "", err
	}
	if err := checkFullPower(c); err != nil {
		return "", err
	}
	return s.signIn(ctx, name, func(pgx.Tx) (int64, error) { return c.Owner, nil })
}

// checkFullPower keeps a token from shedding its limit or its expiry by way of a
// sign-in or a consent.
func checkFullPower(c owner.Caller) error {
	if c.Agent != 0 || c.Kind != owner.Browser && !c.Expires.IsZero() {
		return problem.New(problem.Forbidden, "a token that expires or is limited to one Agent cannot sign anything in")
	}
	return c.Unlimited()
}

// SignIn returns a browser's token for a person whom a provider has vouched for.
func (s *Server) SignIn(ctx context.Context, who owner.Identity, name string) (token string, err error) {
	c, err := s.owners.Admit(ctx, who)
	if err != nil {
		return "", err
	}
	return s.signIn(ctx, name, func(pgx.Tx) (int64, error) { return c.Owner, nil })
}

func (s *Server) signIn(ctx context.Context, name string, whose func(pgx.Tx) (int64, error)) (string, error) {
	g := owner.Grant{Kind: owner.Browser, Name: name, Secret: owner.NewSecret(), Expires: time.Now().Add(BrowserLife)}
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) (err error) {
		if g.Owner, err = whose(tx); err == nil {
			_, err = s.owners.Issue(ctx, tx, g)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return g.Secret, nil
}
