package owner

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/base/datadir"
	"cardroom/internal/contract/problem"
)

// Local returns the Owner who stands for whoever runs the server.
func (s *Store) Local(ctx context.Context) (Caller, error) {
	return s.Admit(ctx, Identity{Issuer: issuerLocal, Subject: issuerLocal, Name: "Local Owner"})
}

// EnsureLocalToken makes sure that the data folder holds a working token of the
// local Owner, which only this user can read, and returns it.
func (s *Store) EnsureLocalToken(ctx context.Context, dataDir string) (string, error) {
	local, err := s.Local(ctx)
	if err != nil {
		return "", err
	}
	path := datadir.LocalTokenFile(dataDir)
	if token, err := datadir.ReadLocalToken(dataDir); err == nil {
		c, err := s.Authenticate(ctx, token)
		if err != nil && !problem.Is(err, problem.Unauthenticated) {
			return "", err
		}
		if c.Owner == local.Owner && c.Agent == 0 && c.Expires.IsZero() {
			return token, os.Chmod(path, 0o600)
		}
	}
	// The limit on tokens does not apply: it must never keep the server from starting.
	g := Grant{Owner: local.Owner, Kind: API, Name: "the data folder's token", Secret: NewSecret()}
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		_, err := insertToken(ctx, tx, g)
		return err
	})
	if err != nil {
		return "", err
	}
	return g.Secret, datadir.WriteTokenFile(path, g.Secret)
}
