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

// Link returns a URL that signs a browser in as the Owner. It works once, within a day.
func (s *Server) Link(ctx context.Context, serverURL string, ownerID int64) (string, error) {
	return s.LinkLasting(ctx, serverURL, ownerID, linkLife)
}

// LinkLasting is [Server.Link] for a link that works for the given time.
func (s *Server) LinkLasting(ctx context.Context, serverURL string, ownerID int64, life time.Duration) (string, error) {
	code := rand.Text()
	var batch pgx.Batch
	batch.Queue(`DELETE FROM signin_links WHERE expires_at <= now()`)
	batch.Queue(`INSERT INTO signin_links (hash, owner_id, expires_at) VALUES ($1, $2, now() + $3)`,
		owner.Hash(code), ownerID, life)
	if err := s.pool.SendBatch(ctx, &batch).Close(); err != nil {
		return "", fmt.Errorf("save sign-in link: %w", err)
	}
	return serverURL + LinkPath + "?code=" + code, nil
}

// SignInByLink exchanges a link's code for a browser's token. name describes the browser.
func (s *Server) SignInByLink(ctx context.Context, code, name string) (token string, err error) {
	return s.signIn(ctx, name, func(tx pgx.Tx) (id int64, err error) {
		err = tx.QueryRow(ctx, `DELETE FROM signin_links WHERE hash = $1 AND expires_at > now() RETURNING owner_id`,
			owner.Hash(code)).Scan(&id)
		if errors.Is(err, pgx.ErrNoRows) {
			return 0, problem.New(problem.Unauthenticated,
				"this link has been used or has expired; ask the host for a new one, which `cardroom owner link` prints on the server")
		}
		return id, err
	})
}

// SignInByToken exchanges an API token for a browser's token, so that an Owner can sign in without a provider.
func (s *Server) SignInByToken(ctx context.Context, apiToken, name string) (token string, err error) {
	c, err := s.owners.Authenticate(ctx, apiToken)
	if err != nil {
		return "", err
	}
	if err := checkUnrestricted(c); err != nil {
		return "", err
	}
	return s.signIn(ctx, name, func(pgx.Tx) (int64, error) { return c.Owner, nil })
}

// checkUnrestricted refuses a token that is limited or expires. Otherwise it could
// escape those limits by signing in, or consenting, to get a new token.
func checkUnrestricted(c owner.Caller) error {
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

func (s *Server) signIn(ctx context.Context, name string, findOwner func(pgx.Tx) (int64, error)) (string, error) {
	g := owner.Grant{Kind: owner.Browser, Name: name, Secret: owner.NewSecret(), Expires: time.Now().Add(BrowserLife)}
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) (err error) {
		g.Owner, err = findOwner(tx)
		if err != nil {
			return err
		}
		_, err = s.owners.Issue(ctx, tx, g)
		return err
	})
	if err != nil {
		return "", err
	}
	return g.Secret, nil
}
