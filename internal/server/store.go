package server

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/base/datadir"
	"cardroom/internal/postgres"
	"cardroom/internal/postgres/localpg"
)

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

// freeDisk returns what reads the free space under the private Postgres, or nil if the database is another.
func (s Store) freeDisk() func() (int64, error) {
	if s.DatabaseURL != "" {
		return nil
	}
	return func() (int64, error) { return localpg.FreeDisk(s.Dir()) }
}

type starter func(context.Context, string, localpg.Options) (*localpg.Server, error)

func (s Store) options(progress io.Writer) localpg.Options {
	return localpg.Options{Bin: s.PostgresBin, Progress: progress}
}

// reach returns the database's URL, which works until stop is called.
func (s Store) reach(ctx context.Context, progress io.Writer, start starter) (url string, stop func() error, err error) {
	if s.DatabaseURL != "" {
		return s.DatabaseURL, func() error { return nil }, nil
	}
	own, err := start(ctx, s.Dir(), s.options(progress))
	if err != nil {
		return "", nil, err
	}
	return own.URL, own.Stop, nil
}

func (s Store) open(ctx context.Context, progress io.Writer, start starter) (*pgxpool.Pool, func() error, error) {
	url, stop, err := s.reach(ctx, progress, start)
	if err != nil {
		return nil, nil, err
	}
	pool, err := postgres.Open(ctx, url)
	if err != nil {
		return nil, nil, errors.Join(err, stop())
	}
	release := func() error {
		pool.Close()
		return stop()
	}
	return pool, release, nil
}
