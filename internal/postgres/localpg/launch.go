package localpg

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"cardroom/internal/base/subprocess"
)

const (
	superuser  = "cardroom"
	socketName = ".s.PGSQL.5432"
	// longestSocket is what macOS allows of a socket's path; Linux allows 107 bytes.
	longestSocket = 103
	// ourMark is on the command line of our Postgres, and not on that of one started by hand.
	ourMark    = "cluster_name=cardroom"
	largestLog = 1 << 20
)

// prepare chooses the user, the programs and the socket's folder, and starts the
// process group that Postgres will join. It changes nothing in the cluster.
func (s *Server) prepare(ctx context.Context) error {
	version, err := s.folder.version()
	if err != nil {
		return err
	}
	s.account, err = accountFor(s.folder.cluster())
	if err != nil {
		return err
	}
	s.bin, err = s.findPrograms(ctx, version)
	if err != nil {
		return err
	}
	if info, err := os.Stat(s.folder.log()); err == nil && info.Size() > largestLog {
		_ = os.Rename(s.folder.log(), s.folder.log()+".old") // Postgres can start even if this fails.
	}
	if err := s.placeSocket(); err != nil {
		return fmt.Errorf("make a folder for Postgres's socket: %w", err)
	}

	// If this process dies, Postgres gets the signal and then these paths are deleted.
	signal := "INT"
	var remove []string
	if s.opts.Disposable {
		signal = "QUIT"
		remove = append(remove, string(s.folder))
	}
	if s.sockets != s.folder.cluster() {
		remove = append(remove, s.sockets)
	}
	s.group, err = subprocess.NewGracefulGroup(signal, remove...)
	if err != nil {
		return err
	}
	s.onStop(s.group.Release)
	return nil
}

// placeSocket puts the socket in the cluster, unless that path is too long or
// holds something that Postgres or its clients would read as a list of folders.
func (s *Server) placeSocket() error {
	s.sockets = s.folder.cluster()
	if len(filepath.Join(s.sockets, socketName)) > longestSocket || strings.ContainsAny(s.sockets, ",\"\n") {
		dir, err := os.MkdirTemp("/tmp", "cardroom-socket-") // TMPDIR may be long too
		if err != nil {
			return err
		}
		s.onStop(func() { _ = os.RemoveAll(dir) })
		if err := s.account.takeOwnership(dir); err != nil {
			return err
		}
		s.sockets = dir
	}
	// Everything is spelt out, so that no PG variable in the environment applies.
	host := strings.ReplaceAll(url.QueryEscape(s.sockets), "+", "%20")
	s.URL = "postgres://" + superuser + "@/postgres?host=" + host + "&port=5432&sslmode=disable"
	return nil
}

// launch starts Postgres and waits until it answers, however long recovery takes.
func (s *Server) launch(ctx context.Context) error {
	if err := s.account.takeOwnership(s.folder.cluster()); err != nil {
		return err
	}
	if err := os.WriteFile(s.folder.urlFile(), []byte(s.URL), 0o600); err != nil {
		return err
	}
	if err := s.spawnPostmaster(ctx); err != nil {
		return err
	}
	slow := time.After(5 * time.Second)
	for !s.postmaster.exited() {
		// The socket alone could be that of a Postgres started by hand.
		if s.folder.postmasterPID() == s.postmaster.pid {
			if _, err := s.folder.answeringURL(ctx); err == nil {
				return nil
			}
		}
		select {
		case <-slow:
			s.opts.say("Waiting for Postgres to start; its log is %s", s.folder.log())
		default:
		}
		if err := pause(ctx); err != nil {
			return fmt.Errorf("wait for Postgres to start: %w", err)
		}
	}
	return s.failure("start")
}

func (s *Server) spawnPostmaster(ctx context.Context) error {
	lock, err := s.awaitPredecessor(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	s.clearStaleLocks(ctx)

	sockets := s.sockets
	if sockets == s.folder.cluster() {
		sockets = s.account.clusterPath(sockets)
	}
	// These override postgresql.conf, because privacy and durability rest on them.
	settings := []string{
		ourMark, "listen_addresses=", "port=5432",
		`unix_socket_directories="` + sockets + `"`, "unix_socket_permissions=0700",
	}
	if s.opts.Disposable {
		settings = append(settings, "fsync=off", "full_page_writes=off", "max_connections=400", "shared_buffers=64MB",
			"wal_init_zero=off")
	} else {
		settings = append(settings, "fsync=on")
	}
	var args []string
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	postmaster, err := s.spawn("postgres", s.folder.cluster(), lock, args...)
	if postmaster != nil {
		s.postmaster = postmaster
	}
	return err
}

// awaitPredecessor takes the Postgres lock, once the processes of an earlier run
// have exited. Normally that run's guard stops them. If it was killed too, this does.
func (s *Server) awaitPredecessor(ctx context.Context) (*os.File, error) {
	lock, err := lockWithin(ctx, s.folder.postgresLock(), 2*time.Second)
	if !errors.Is(err, errLocked) {
		return lock, err
	}
	s.opts.say("Waiting for the Postgres of an earlier run to stop")
	if pid := s.folder.postmasterPID(); pid > 1 && isPostgres(ctx, pid) {
		_ = syscall.Kill(pid, syscall.SIGINT) // the lock tells whether it worked
	}
	lock, err = lockWithin(ctx, s.folder.postgresLock(), stopTimeout)
	if err != nil {
		return nil, fmt.Errorf("a Postgres from an earlier run is still using %s: %w", s.folder.cluster(), err)
	}
	return lock, nil
}

// clearStaleLocks deletes the lock files that a killed Postgres of ours left.
// Postgres would refuse to start if their process id is in use again, as it often
// is after a container restarts. Holding the Postgres lock does not prove that
// none is running, because "pg_ctl restart" starts one without that lock.
func (s *Server) clearStaleLocks(ctx context.Context) {
	if !s.folder.lastStartWasOurs() || isPostgres(ctx, s.folder.postmasterPID()) {
		return
	}
	// If either cannot be removed, Postgres reports it when it starts.
	_ = os.Remove(s.folder.path("postgres", "postmaster.pid"))
	_ = os.Remove(filepath.Join(s.sockets, socketName+".lock"))
}

func (f folder) lastStartWasOurs() bool {
	commandLine, _ := os.ReadFile(f.path("postgres", "postmaster.opts"))
	return strings.Contains(string(commandLine), ourMark)
}

// postmasterPID is 0 if no Postgres has claimed the cluster.
func (f folder) postmasterPID() int {
	text, _ := os.ReadFile(f.path("postgres", "postmaster.pid"))
	first, _, _ := strings.Cut(string(text), "\n")
	pid, _ := strconv.Atoi(first)
	return pid
}
