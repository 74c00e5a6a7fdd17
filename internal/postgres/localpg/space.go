package localpg

import (
	"context"
	"errors"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// reserveBytes is enough for Postgres to recover from a crash, and for a prune's write-ahead log.
	reserveBytes = 96 << 20
	// A command gives the reserve up when less than this is free. It is taken again when twice this would remain.
	reserveNeededBelow = 64 << 20

	// LowDisk is the free space under which the write-ahead log is kept small, since it could otherwise grow by 2 GB.
	LowDisk      = 2 << 30
	smallWALMark = "max_wal_size = '48MB'"
)

var (
	useSmallWAL = []string{
		"ALTER SYSTEM SET " + smallWALMark, "ALTER SYSTEM SET min_wal_size = '32MB'", "ALTER SYSTEM SET checkpoint_warning = 0",
	}
	useUsualWAL = []string{
		"ALTER SYSTEM RESET max_wal_size", "ALTER SYSTEM RESET min_wal_size", "ALTER SYSTEM RESET checkpoint_warning",
	}
)

// FreeDisk returns the bytes that Postgres could still store on the disk of a data folder.
func FreeDisk(dataDir string) (int64, error) {
	var fs syscall.Statfs_t
	if err := syscall.Statfs(folder(dataDir).cluster(), &fs); err != nil {
		return 0, err
	}
	return int64(fs.Bavail) * int64(fs.Bsize), nil //nolint:unconvert // the types differ between systems
}

func (f folder) reserve() string { return f.path("reserve") }

// freeReserveIfNeeded lets Postgres start on a full disk. Only a command that somebody
// has just run does this, or whatever is filling the disk would take the reserve too.
func (f folder) freeReserveIfNeeded(opts Options) {
	free, err := FreeDisk(string(f))
	if err == nil && free < reserveNeededBelow && os.Remove(f.reserve()) == nil {
		opts.say("The disk is full, so its reserve is now in use. `cardroom prune` can free more.")
	}
}

// tendDisk keeps the reserve, and a write-ahead log that fits the disk. Whatever fails is tried again on the next call.
func (s *Server) tendDisk(ctx context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	free, err := FreeDisk(string(s.folder))
	if err != nil || s.postmaster == nil {
		return
	}
	if info, err := os.Stat(s.folder.reserve()); (err != nil || info.Size() < reserveBytes) && free >= reserveBytes+2*reserveNeededBelow {
		_ = writeZeros(s.folder.reserve(), reserveBytes)
	}
	settings, _ := os.ReadFile(s.folder.path("postgres", "postgresql.auto.conf"))
	isSmall := strings.Contains(string(settings), smallWALMark)
	switch {
	case !isSmall && free < LowDisk:
		_ = s.reconfigure(ctx, useSmallWAL)
	case isSmall && free > 3*LowDisk:
		_ = s.reconfigure(ctx, useUsualWAL)
	}
}

func writeZeros(path string, size int) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return err
	}
	zeros := make([]byte, 1<<20)
	for written := 0; written < size && err == nil; written += len(zeros) {
		_, err = file.Write(zeros)
	}
	return errors.Join(err, file.Close())
}

func (s *Server) reconfigure(ctx context.Context, statements []string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	conn, err := pgconn.Connect(ctx, s.URL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range statements {
		if err := conn.Exec(ctx, statement).Close(); err != nil {
			return err
		}
	}
	return conn.Exec(ctx, "SELECT pg_reload_conf()").Close()
}
