package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// tuning goes into postgresql.conf once, where the operator may change it.
const tuning = `
# Added by cardroom: many small commits, mostly appends.
max_connections = 100
shared_buffers = 256MB
max_wal_size = 2GB
min_wal_size = 128MB
checkpoint_timeout = 15min
jit = off

# A failed statement's details quote rows, and rows hold seeds and hole cards.
log_error_verbosity = terse
log_min_error_statement = panic
log_checkpoints = off
`

// initdbArgs can trust local connections, because only the cluster's owner can reach the socket.
var initdbArgs = []string{
	"--username=" + superuser, "--auth-local=trust", "--auth-host=reject",
	"--encoding=UTF8", "--locale=C", "--data-checksums",
}

// Fingerprint describes the cluster that Start would create: the version of
// Postgres, and how it is set up. A copy of a new cluster can stand in for
// another with the same fingerprint. Like Start, it may download Postgres.
func Fingerprint(ctx context.Context, opts Options) (string, error) {
	account, err := accountFor("")
	if err != nil {
		return "", err
	}
	s := &Server{opts: opts, account: account}
	bin, err := s.findPrograms(ctx, "")
	if err != nil {
		return "", errors.Join(err, s.Stop())
	}
	version, err := s.printedVersion(ctx, bin)
	return version + strings.Join(initdbArgs, " ") + tuning, errors.Join(err, s.Stop())
}

// create makes the cluster if there is none. It is built aside and renamed
// into place, so a cluster that exists is a whole one.
func (s *Server) create(ctx context.Context) error {
	if version, err := s.folder.version(); err != nil || version != "" {
		return err
	}
	s.opts.say("Creating a private Postgres in %s", s.folder.cluster())
	lock, err := s.awaitPredecessor(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()

	draft := s.folder.path("postgres.unfinished")
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := os.Mkdir(draft, 0o700); err != nil {
		return err
	}
	if err := s.account.takeOwnership(draft); err != nil {
		return err
	}
	if err := s.initdb(ctx, draft, lock); err != nil {
		return err
	}
	if err := tune(draft); err != nil {
		return fmt.Errorf("write Postgres's settings: %w", err)
	}
	// Unlike os.Rename, this replaces an empty folder.
	if err := syscall.Rename(draft, s.folder.cluster()); err != nil {
		return fmt.Errorf("move the new database to %s: %w", s.folder.cluster(), err)
	}
	if s.opts.Disposable {
		return nil
	}
	return errors.Join(flush(filepath.Join(s.folder.cluster(), "postgresql.conf")), flush(string(s.folder)))
}

func (s *Server) initdb(ctx context.Context, draft string, lock *os.File) error {
	args := slices.Clone(initdbArgs)
	if s.opts.Disposable {
		args = append(args, "--no-sync")
	}
	initdb, err := s.spawn("initdb", draft, lock, args...)
	if err != nil {
		return err
	}
	for !initdb.exited() {
		if err := pause(ctx); err != nil {
			return errors.Join(err, initdb.end(syscall.SIGTERM))
		}
	}
	if initdb.status != 0 {
		return s.failure("be created")
	}
	return nil
}

func tune(cluster string) error {
	// The folder is another user's by now, so root must not follow a link in it.
	flags := os.O_WRONLY | os.O_APPEND | syscall.O_NOFOLLOW
	conf, err := os.OpenFile(filepath.Join(cluster, "postgresql.conf"), flags, 0)
	if err != nil {
		return err
	}
	_, err = conf.WriteString(tuning)
	return errors.Join(err, conf.Close())
}

func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
