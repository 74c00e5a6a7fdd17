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

// Server turns a server's address, as a person types it, into its origin.
func Server(typed string) (string, error) { return wire.Origin(typed) }

// key is the same for every spelling of a server's address, and fit for a file name.
func key(server string) string {
	if origin, err := Server(server); err == nil {
		server = strings.Replace(origin, "://localhost", "://127.0.0.1", 1)
	}
	return url.QueryEscape(server)
}

func path(server string) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("find a place for tokens: %w", err)
	}
	return filepath.Join(dir, "cardroom", "tokens", key(server)), nil
}

// Save keeps a server's token where only this user can read it, and says where.
func Save(server, token string) (file string, err error) {
	if file, err = path(server); err != nil {
		return "", err
	}
	return file, datadir.WriteTokenFile(file, token)
}

// Saved returns the token kept for this very server, or "" if there is none.
func Saved(server string) (string, error) {
	file, err := path(server)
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
	file, err := path(server)
	if err != nil {
		return err
	}
	return os.Remove(file)
}
