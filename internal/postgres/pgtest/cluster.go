package pgtest

import (
	"archive/zip"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cardroom/internal/postgres"
	"cardroom/internal/postgres/localpg"
	"cardroom/internal/testkit/testenv"
)

// DataDir returns a data folder, as for --data, whose Postgres is already
// created and migrated but not running. It saves the test an initdb.
func DataDir(t testing.TB) string {
	t.Helper()
	dir, err := newDataDir()
	if err != nil {
		t.Fatalf("make a data folder: %v", err)
	}
	t.Cleanup(func() {
		if err := os.RemoveAll(dir); err != nil {
			t.Error(err)
		}
	})
	return dir
}

func newDataDir() (string, error) {
	path, err := cachedCluster()
	if err != nil {
		return "", err
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return "", fmt.Errorf("open %s: %w", path, err)
	}
	defer archive.Close()
	dir, err := tempDir()
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(filepath.Join(dir, "postgres"), archive); err != nil {
		return "", errors.Join(fmt.Errorf("unpack %s: %w", path, err), os.RemoveAll(dir))
	}
	return dir, nil
}

// cachedCluster returns the path of a zip file that holds a migrated cluster.
// One file, unlike a thousand, is either whole or absent.
var cachedCluster = sync.OnceValues(func() (string, error) {
	const name = "cluster.zip"
	key, err := clusterKey(postgres.Migrations())
	if err != nil {
		return "", err
	}
	dir, err := testenv.Cached(key, func(dir string) error {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		return buildCluster(path)
	})
	return filepath.Join(dir, name), err
})

// clusterKey holds everything that decides what a new cluster contains.
func clusterKey(migrations fs.FS) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), downloadTimeout)
	defer cancel()
	fingerprint, err := localpg.Fingerprint(ctx, options)
	if err != nil {
		return "", err
	}
	names, err := fs.Glob(migrations, "*.sql")
	if err != nil {
		return "", err
	}
	parts := []string{fingerprint}
	for _, name := range names {
		content, err := fs.ReadFile(migrations, name)
		if err != nil {
			return "", err
		}
		parts = append(parts, name, string(content))
	}
	return strings.Join(parts, "\x00"), nil
}

func buildCluster(path string) error {
	dir, err := tempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	server, err := start(dir)
	if err != nil {
		return err
	}
	err = errors.Join(migrate(server.URL), migrate(withDatabase(server.URL, migratedTemplate)), server.Stop())
	if err != nil {
		return err
	}
	draft := path + ".unfinished"
	if err := writeZip(draft, os.DirFS(filepath.Join(dir, "postgres"))); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func writeZip(path string, files fs.FS) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	// The archive is unpacked dozens of times in a run, so speed matters more than size.
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.NoCompression)
	})
	return errors.Join(archive.AddFS(files), archive.Close(), file.Sync(), file.Close())
}

func migrate(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
	defer cancel()
	pool, err := postgres.Open(ctx, url)
	if err != nil {
		return err
	}
	pool.Close()
	return nil
}
