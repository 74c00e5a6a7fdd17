package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"cardroom/internal/base/datadir"
)

// folder is the absolute path of a data folder.
type folder string

func (f folder) path(names ...string) string {
	return filepath.Join(string(f), filepath.Join(names...))
}

func (f folder) cluster() string { return f.path("postgres") }
func (f folder) log() string     { return f.path("postgres.log") }
func (f folder) urlFile() string { return f.path("run", "url") }

// startLock is held while Postgres is being started, and throughout a Borrow that
// started it. Whoever holds it finds either no server or one that has fully started.
func (f folder) startLock() string { return f.path("run", "turn.lock") }

// serverLock is held by the cardroom process that runs Postgres.
func (f folder) serverLock() string { return f.path("run", "server.lock") }

// postgresLock is inherited by every Postgres process, so that it comes free
// when the last of them has gone.
func (f folder) postgresLock() string { return f.path("run", "postgres.lock") }

// openFolder creates the data folder if need be, and waits for its start lock.
func openFolder(ctx context.Context, dataDir string, opts Options) (folder, *os.File, error) {
	if dataDir == "" {
		return "", nil, errors.New("no data folder was named")
	}
	abs, err := filepath.Abs(dataDir)
	if err != nil {
		return "", nil, fmt.Errorf("find the data folder: %w", err)
	}
	f := folder(abs)
	if err := f.create(); err != nil {
		return "", nil, fmt.Errorf("cannot use %s as the data folder: %w", f, err)
	}
	lock, err := lockWithin(ctx, f.startLock(), 3*time.Second)
	if errors.Is(err, errLocked) {
		opts.say("Waiting for another cardroom command to finish with %s", f)
	}
	for errors.Is(err, errLocked) {
		lock, err = lockWithin(ctx, f.startLock(), time.Hour)
	}
	return f, lock, err
}

func (f folder) create() error {
	if err := datadir.Create(string(f)); err != nil {
		return err
	}
	return os.MkdirAll(f.path("run"), 0o700)
}

// version is the major version of Postgres that made the data, or "" if there is none yet.
func (f folder) version() (string, error) {
	text, err := os.ReadFile(f.path("postgres", "PG_VERSION"))
	if version := strings.TrimSpace(string(text)); version != "" {
		return version, nil
	}
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("cannot read the database; run cardroom as the user that made it: %w", err)
	}
	if entries, _ := os.ReadDir(f.cluster()); len(entries) > 0 {
		return "", fmt.Errorf("%s holds files but no Postgres database (it has no PG_VERSION); "+
			"move it away, or choose another folder with --data. Nothing was changed", f.cluster())
	}
	return "", nil
}

// answeringURL is the URL that the folder's server published, if it works.
func (f folder) answeringURL(ctx context.Context) (string, error) {
	url, err := os.ReadFile(f.urlFile())
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	conn, err := pgconn.Connect(ctx, string(url))
	if err != nil {
		return "", err
	}
	return string(url), conn.Close(ctx)
}

var errLocked = errors.New("locked by another process")

// lockWithin takes the lock at path, which lasts until the file is closed or
// its holders are dead. It gives errLocked when the limit has passed.
func lockWithin(ctx context.Context, path string, limit time.Duration) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	}
	if err := waitForLock(ctx, file, time.Now().Add(limit)); err != nil {
		file.Close()
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return file, nil
}

// waitForLock calls flock itself, and not through a library, because Postgres
// has to inherit the locked file.
func waitForLock(ctx context.Context, file *os.File, deadline time.Time) error {
	for {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return err
		}
		if !time.Now().Before(deadline) {
			return errLocked
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
}

// pause waits for one polling interval.
func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(10 * time.Millisecond):
		return nil
	}
}
