package owner

import (
	"context"
	"fmt"
	"os"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/base/datadir"
)

// Local returns the Owner who stands for whoever runs the server.
func (s *Store) Local(ctx context.Context) (Caller, error) {
	return s.Admit(ctx, Identity{Issuer: issuerLocal, Subject: issuerLocal, Name: "Local Owner"})
}

// EnsureLocalToken makes sure that the data folder holds a working token of the
// local Owner, which only this user can read, and returns it.
func (s *Store) EnsureLocalToken(ctx context.Context, dataDir string) (string, error) {
	path := datadir.LocalTokenFile(dataDir)
	if token, err := datadir.ReadLocalToken(dataDir); err == nil {
		works, err := s.isLocalToken(ctx, token)
		if err != nil {
			return "", err
		}
		if works {
			return token, os.Chmod(path, 0o600)
		}
	}
	local, err := s.Local(ctx)
	if err != nil {
		return "", err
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

// isLocalToken reports whether a token is the local Owner's, with no limit. It asks
// Postgres, because the cache may not know yet that another process has revoked it.
func (s *Store) isLocalToken(ctx context.Context, token string) (is bool, err error) {
	err = s.pool.QueryRow(ctx, `
		SELECT EXISTS (
			SELECT FROM tokens t JOIN owners o ON o.id = t.owner_id
			WHERE t.hash = $1 AND o.issuer = $2 AND t.agent_id IS NULL AND t.expires_at IS NULL)`,
		Hash(token), issuerLocal).Scan(&is)
	if err != nil {
		return false, fmt.Errorf("look up token: %w", err)
	}
	return is, nil
}
