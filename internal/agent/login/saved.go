package login

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"cardroom/internal/base/datadir"
	"cardroom/internal/contract/wire"
)

// serverKey is the same for every spelling of a server's address, and fit for a file name.
func serverKey(server string) string {
	if origin, err := wire.Origin(server); err == nil {
		server = strings.Replace(origin, "://localhost", "://127.0.0.1", 1)
	}
	return url.QueryEscape(server)
}

func tokenFile(server string) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("find a place for tokens: %w", err)
	}
	return filepath.Join(dir, "cardroom", "tokens", serverKey(server)), nil
}

// Save keeps a server's token where only this user can read it, and says where.
func Save(server, token string) (string, error) {
	file, err := tokenFile(server)
	if err != nil {
		return "", err
	}
	return file, datadir.WriteTokenFile(file, token)
}

// Saved returns the token kept for this very server, or "" if there is none.
func Saved(server string) (string, error) {
	file, err := tokenFile(server)
	if err != nil {
		return "", nil //nolint:nilerr // with no home folder, nothing was ever saved
	}
	token, err := datadir.ReadTokenFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return token, err
}

// Forget deletes the token kept for a server.
func Forget(server string) error {
	file, err := tokenFile(server)
	if err != nil {
		return err
	}
	return os.Remove(file)
}
