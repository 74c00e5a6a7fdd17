package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"cardroom/internal/postgres/backup"
	"cardroom/internal/postgres/localpg"
)

// Backup writes a copy of the database to out, whether or not a server is running on it.
func (s Store) Backup(ctx context.Context, notes, out io.Writer) (backup.Manifest, error) {
	if err := s.CheckExists(); err != nil {
		return backup.Manifest{}, err
	}
	url, stop, err := s.reach(ctx, notes, localpg.Borrow)
	if err != nil {
		return backup.Manifest{}, err
	}
	manifest, err := backup.Write(ctx, url, out)
	return manifest, errors.Join(err, stop())
}

// Restore fills the database, which must be empty, from a backup. All that it reads is written to progress too.
func (s Store) Restore(ctx context.Context, notes, progress io.Writer, archive *backup.Archive) error {
	url, stop, err := s.reach(ctx, notes, localpg.Borrow)
	if err != nil {
		return err
	}
	return errors.Join(archive.Restore(ctx, url, progress), stop())
}

// RestoreDump fills the private Postgres, which must be empty, from a file of pg_dump's.
func (s Store) RestoreDump(ctx context.Context, notes io.Writer, path string) error {
	if s.DatabaseURL != "" {
		return fmt.Errorf("%s is a file of pg_dump's, which goes into a database of your own with: "+
			"pg_restore --single-transaction --no-owner --dbname URL FILE", path)
	}
	own, err := localpg.Borrow(ctx, s.Dir(), s.options(notes))
	if err != nil {
		return err
	}
	return errors.Join(backup.RestoreDump(ctx, own.Program("pg_restore"), path, own.URL), own.Stop())
}

// CheckExists fails if the data folder has no private Postgres yet, where opening it would make an empty one.
func (s Store) CheckExists() error {
	if s.DatabaseURL != "" {
		return nil
	}
	_, err := os.Stat(filepath.Join(s.Dir(), "postgres"))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds no database; give the server's --data or --database-url", s.Dir())
	}
	return err
}
