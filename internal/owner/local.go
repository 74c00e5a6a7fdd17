package owner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/problem"
)

const localTokenFile = "token"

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
	path := filepath.Join(dataDir, localTokenFile)
	if token, err := ReadLocalToken(dataDir); err == nil {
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
	return g.Secret, WriteTokenFile(path, g.Secret)
}

// ReadLocalToken returns the token that a server left in its data folder. If there
// is none, the error is fs.ErrNotExist.
func ReadLocalToken(dataDir string) (string, error) {
	return ReadTokenFile(filepath.Join(dataDir, localTokenFile))
}

// ReadTokenFile reads a token, however an editor may have saved it.
func ReadTokenFile(path string) (string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("read token: %w", err)
	}
	return strings.Trim(string(text), "\ufeff \t\r\n"), nil
}

// WriteTokenFile saves a token so that no other user can read it, and no reader
// sees half of it.
func WriteTokenFile(path, token string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("save token: %w", err)
	}
	f, err := os.CreateTemp(filepath.Dir(path), ".token-*")
	if err != nil {
		return fmt.Errorf("save token: %w", err)
	}
	_, err = f.WriteString(token + "\n")
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("save token: %w", errors.Join(err, os.Remove(f.Name())))
	}
	return nil
}
