package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/google/renameio/v2"
	"github.com/schollz/progressbar/v3"

	"cardroom/internal/postgres/backup"
	"cardroom/internal/server"
	"cardroom/internal/text"
)

type backupCommand struct {
	File  string       `arg:"" type:"path" help:"The file to make, which must not exist yet, or - for stdout."`
	Store server.Store `embed:""`
}

func (c *backupCommand) Run(ctx context.Context) error {
	var manifest backup.Manifest
	write := func(out io.Writer) (err error) {
		progress := byteCounter("Backing up")
		defer progress.Close()
		manifest, err = c.Store.Backup(ctx, os.Stderr, io.MultiWriter(out, progress))
		return err
	}
	if isStream(c.File) {
		return writeFile(c.File, write)
	}
	if err := createSecretFile(c.File, write); err != nil {
		return err
	}
	fmt.Printf("Backed up %s rows of %s to %s\n", humanize.Comma(manifest.Rows()), describeStore(c.Store), c.File)
	return nil
}

// createSecretFile makes a file that only this user can read, unless there is one. It appears only when it is whole.
func createSecretFile(path string, write func(io.Writer) error) error {
	errExists := fmt.Errorf("%s is there already, and a backup never overwrites anything; name a new file", path)
	if _, err := os.Lstat(path); err == nil {
		return errExists
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o600))
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // The path in it is that of the temporary file.
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err := write(pending); err != nil {
		return errors.Join(err, pending.Cleanup())
	}
	// Something may have taken the name in the meantime.
	if _, err := os.Lstat(path); err == nil {
		return errors.Join(errExists, pending.Cleanup())
	}
	return errors.Join(pending.CloseAtomicallyReplace(), pending.Cleanup())
}

type restoreCommand struct {
	File  string       `arg:"" type:"path" help:"A file from backup or, for the private Postgres, from pg_dump --format=custom."`
	Store server.Store `embed:""`
}

func (c *restoreCommand) Run(ctx context.Context) error {
	what, err := c.restore(ctx)
	if errors.Is(err, backup.ErrNotEmpty) {
		return fmt.Errorf("%s: %w; name a new folder with --data, or an empty database with --database-url", describeStore(c.Store), err)
	}
	return printResult(fmt.Sprintf("Restored %s into %s", what, describeStore(c.Store)), err)
}

func (c *restoreCommand) restore(ctx context.Context) (what string, err error) {
	info, err := os.Stat(c.File)
	if c.File == "-" || err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file; a backup is checked before it is restored, so it cannot come from a pipe", c.File)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if backup.IsDump(file) {
		return "the dump", c.Store.RestoreDump(ctx, os.Stderr, c.File)
	}
	archive, err := backup.Check(file, info.Size())
	if err != nil {
		return "", fmt.Errorf("%s %w. Nothing was changed", c.File, err)
	}
	progress := byteCounter("Restoring")
	defer progress.Close()
	what = fmt.Sprintf("%s rows from %s", humanize.Comma(archive.Rows()), archive.TakenAt.Local().Format(time.DateTime))
	return what, c.Store.Restore(ctx, os.Stderr, progress, archive)
}

// describeStore leaves a database's URL out, since it may hold a password.
func describeStore(store server.Store) string {
	if store.DatabaseURL != "" {
		return "the database at --database-url"
	}
	return store.Dir()
}

// byteCounter shows how much has been written to it, but only on a terminal.
func byteCounter(what string) *progressbar.ProgressBar {
	return progressbar.NewOptions64(-1,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(text.IsTerminal(os.Stderr)),
		progressbar.OptionSetDescription(what), progressbar.OptionShowBytes(true), progressbar.OptionShowCount(),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}
