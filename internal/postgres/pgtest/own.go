package pgtest

import (
	"syscall"
	"testing"

	"cardroom/internal/postgres/localpg"
)

// Server is a Postgres that one test has to itself, to take away and bring back.
type Server struct {
	// URL names its migrated database, and stays the same across restarts.
	URL string

	t       testing.TB
	dir     string
	running *localpg.Server
}

// Own starts a Postgres that lasts until the test ends.
func Own(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, dir: DataDir(t)}
	t.Cleanup(s.Crash)
	s.Start()
	s.URL = s.running.URL
	return s
}

// Start brings Postgres back, if it is down, and returns when it answers.
func (s *Server) Start() {
	s.t.Helper()
	if s.running != nil {
		return
	}
	running, err := start(s.dir)
	if err != nil {
		s.t.Fatalf("start Postgres: %v", err)
	}
	s.running = running
}

// Stop shuts Postgres down cleanly, ending its connections.
func (s *Server) Stop() {
	s.t.Helper()
	if s.running == nil {
		return
	}
	if err := s.running.Stop(); err != nil {
		s.t.Errorf("stop Postgres: %v", err)
	}
	s.running = nil
}

// Crash ends Postgres with no checkpoint, so that Start must recover from the WAL.
func (s *Server) Crash() {
	s.t.Helper()
	if s.running == nil {
		return
	}
	if err := syscall.Kill(s.running.PID(), syscall.SIGQUIT); err != nil {
		s.t.Errorf("crash Postgres: %v", err)
	}
	s.Stop()
}
