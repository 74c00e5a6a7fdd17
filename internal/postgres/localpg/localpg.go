// Package localpg runs the Postgres that cardroom keeps under its data folder
// when it is given no database. It owns that server's programs, files and
// lifetime, and knows nothing of the schema.
//
// The server listens on a Unix socket in a folder that only its owner can
// enter, and never outlives the process that started it.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"cardroom/internal/base/subprocess"
)

// Options tune Start and Borrow. The zero value is right for a server.
type Options struct {
	// Bin is the folder that holds postgres and initdb. If it is empty they are
	// looked for in the usual places, and downloaded as a last resort.
	Bin string
	// Progress is told of anything slow or surprising. It may be nil.
	Progress io.Writer
	// Disposable is for tests: nothing is flushed to disk, a crashed server
	// stays down, and if this process ends before Stop the data folder is deleted.
	Disposable bool
}

func (o Options) say(format string, args ...any) {
	if o.Progress != nil {
		fmt.Fprintf(o.Progress, format+"\n", args...)
	}
}

// errInUse means that another process is serving from the data folder.
var errInUse = errors.New("another cardroom is already serving from this data folder")

// Server is a running private Postgres.
type Server struct {
	// URL connects to it as its superuser.
	URL string

	folder   folder
	opts     Options
	account  account
	bin      string
	sockets  string // the folder of the socket
	group    *subprocess.Group
	releases []func() // what Stop gives up, in the order it was taken

	mu         sync.Mutex
	postmaster *process
}

// Start runs the Postgres under dataDir, creating it on first use, and returns
// once it takes connections. The context bounds only the start. Should Postgres
// die later, it is started again.
func Start(ctx context.Context, dataDir string, opts Options) (*Server, error) {
	f, startLock, err := openFolder(ctx, dataDir, opts)
	if err != nil {
		return nil, err
	}
	defer startLock.Close()

	// A server that was killed a moment ago may still hold its lock.
	serverLock, err := lockWithin(ctx, f.serverLock(), time.Second)
	if errors.Is(err, errLocked) {
		return nil, fmt.Errorf("%w: %s; stop it, or choose another folder with --data", errInUse, f)
	}
	if err != nil {
		return nil, err
	}
	f.freeReserveIfNeeded(opts)
	return start(ctx, f, opts, serverLock)
}

// Borrow is Start for a short command. If a server is using dataDir, it returns
// that server's Postgres, and Stop leaves it running. Otherwise it starts one,
// and anyone else who wants the folder waits until Stop.
func Borrow(ctx context.Context, dataDir string, opts Options) (*Server, error) {
	f, startLock, err := openFolder(ctx, dataDir, opts)
	if err != nil {
		return nil, err
	}
	f.freeReserveIfNeeded(opts)
	// The folder's server may be stopping, or restarting its Postgres.
	deadline := time.Now().Add(stopTimeout)
	for {
		serverLock, err := lockWithin(ctx, f.serverLock(), 0)
		if err == nil {
			return start(ctx, f, opts, startLock, serverLock)
		}
		if errors.Is(err, errLocked) {
			var url string
			url, err = f.answeringURL(ctx)
			if err == nil {
				return &Server{URL: url}, startLock.Close()
			}
		}
		if pause(ctx) != nil || time.Now().After(deadline) {
			startLock.Close()
			return nil, fmt.Errorf("reach the Postgres under %s: %w", f, err)
		}
	}
}

// start owns the locks from here on: it releases them if it fails, and Stop does otherwise.
func start(ctx context.Context, f folder, opts Options, locks ...*os.File) (*Server, error) {
	s := &Server{folder: f, opts: opts}
	for _, lock := range locks {
		s.onStop(func() { lock.Close() })
	}
	for _, step := range []func(context.Context) error{s.prepare, s.create, s.launch} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, s.Stop())
		}
	}
	if !opts.Disposable {
		s.supervise(context.WithoutCancel(ctx))
	}
	return s, nil
}

func (s *Server) onStop(release func()) { s.releases = append(s.releases, release) }

// Program is the path of one of Postgres's other programs, such as pg_restore. If the
// server is someone else's, it is only the name, for looking up on PATH.
func (s *Server) Program(name string) string { return filepath.Join(s.bin, name) }

// PID is the process id of Postgres, or 0 if it is stopped or someone else's.
func (s *Server) PID() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.postmaster == nil {
		return 0
	}
	return s.postmaster.pid
}

// Stop shuts Postgres down, ending its connections, and frees the data folder.
// Calling it again does nothing.
func (s *Server) Stop() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	if s.postmaster != nil {
		err = s.postmaster.end(syscall.SIGINT)
		s.postmaster = nil
	}
	for _, release := range slices.Backward(s.releases) {
		release()
	}
	s.releases = nil
	return err
}

// supervise restarts Postgres when it dies, as it may when memory or disk runs out, and looks after its disk.
func (s *Server) supervise(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	s.onStop(cancel)
	go func() {
		const shortestWait, longestWait = 500 * time.Millisecond, 5 * time.Second
		wait := shortestWait
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
			}
			if s.restartIfDead(ctx) {
				wait = min(2*wait, longestWait)
			} else {
				s.tendDisk(ctx)
				wait = shortestWait
			}
		}
	}()
}

// restartIfDead reports whether Postgres had died.
func (s *Server) restartIfDead(ctx context.Context) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.postmaster == nil || !s.postmaster.exited() {
		return false
	}
	s.opts.say("The private Postgres stopped; starting it again. Its log is %s", s.folder.log())
	if err := s.spawnPostmaster(ctx); err != nil {
		s.opts.say("%v", err)
	}
	return true
}
