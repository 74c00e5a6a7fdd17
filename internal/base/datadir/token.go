package datadir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// LocalTokenFile is where a server keeps the local Owner's token.
func LocalTokenFile(dataDir string) string { return filepath.Join(dataDir, "token") }

// ReadLocalToken returns the token that a server left in its data folder. If there
// is none, the error is fs.ErrNotExist.
func ReadLocalToken(dataDir string) (string, error) {
	return ReadTokenFile(LocalTokenFile(dataDir))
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
	err = errors.Join(err, f.Close())
	if err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("save token: %w", errors.Join(err, os.Remove(f.Name())))
	}
	return nil
}
