package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/base/datadir"
	"cardroom/internal/postgres"
	"cardroom/internal/postgres/localpg"
)

// addressFile, in the data folder, tells the command line where the local server is.
const addressFile = "server-url"

// Store says where the Record is kept, with its flags.
type Store struct {
	Data        string `placeholder:"DIR" type:"path" help:"The data folder: the private Postgres, and the local Owner's token (default: ~/.local/share/cardroom)."`
	DatabaseURL string `placeholder:"URL" help:"A Postgres to use in place of the private one."`
	PostgresBin string `placeholder:"DIR" type:"path" help:"The folder of postgres and initdb, if they are not found."`
}

// Dir is the data folder.
func (s Store) Dir() string { return cmp.Or(s.Data, datadir.Default()) }

// Borrow opens the database for an operator's command, whether or not a server is running on it.
func (s Store) Borrow(ctx context.Context, progress io.Writer) (pool *pgxpool.Pool, release func() error, err error) {
	return s.open(ctx, progress, localpg.Borrow)
}

type starter func(context.Context, string, localpg.Options) (*localpg.Server, error)

func (s Store) open(ctx context.Context, progress io.Writer, start starter) (*pgxpool.Pool, func() error, error) {
	url, stop := s.DatabaseURL, func() error { return nil }
	if url == "" {
		own, err := start(ctx, s.Dir(), localpg.Options{Bin: s.PostgresBin, Progress: progress})
		if err != nil {
			return nil, nil, err
		}
		url, stop = own.URL, own.Stop
	}
	pool, err := postgres.Open(ctx, url)
	if err != nil {
		return nil, nil, errors.Join(err, stop())
	}
	return pool, func() error { pool.Close(); return stop() }, nil
}

// Local returns the address of the server that is running on a data folder, and
// its local Owner's token. If none is, the error is fs.ErrNotExist.
func Local(dataDir string) (url, token string, err error) {
	dataDir = Store{Data: dataDir}.Dir()
	file, err := os.Open(filepath.Join(dataDir, addressFile))
	if err == nil {
		defer file.Close()
		// A server that was killed leaves its address behind, and whatever has that port now must not get the token.
		if syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) == nil {
			err = fs.ErrNotExist
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", fmt.Errorf("no server is running on %s: %w", dataDir, fs.ErrNotExist)
	} else if err != nil {
		return "", "", err
	}
	address, err := io.ReadAll(file)
	if err == nil {
		token, err = datadir.ReadLocalToken(dataDir)
	}
	return strings.TrimSpace(string(address)), token, err
}

// leaveAddress writes the server's address where Local finds it, locked for as
// long as this process lives, and returns its undoing.
func leaveAddress(dataDir, url string) (undo func() error, err error) {
	file, err := os.CreateTemp(dataDir, addressFile)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dataDir, addressFile)
	_, err = fmt.Fprintln(file, url)
	if err = errors.Join(err, syscall.Flock(int(file.Fd()), syscall.LOCK_EX), os.Rename(file.Name(), path)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() error {
		defer file.Close()
		if now, _, _ := Local(dataDir); now != url {
			return nil // another node on this folder has written its own since
		}
		return os.Remove(path)
	}, nil
}
