package clients_test

import (
	"net/http"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// site is the server, the Room and its players.
type site struct {
	*servertest.Node
	t       *testing.T
	binary  string
	process *exec.Cmd
	code    string

	players []*player
	playing sync.WaitGroup
	failed  chan error
}

func newSite(t *testing.T) *site {
	// Whatever is missing skips the test before anything has started.
	testenv.Interpreter(t)
	testenv.Program(t, "node")
	testenv.NodeModules(t, "client/js")
	testenv.NodeModules(t, programs)

	s := &site{t: t, binary: testenv.Binary(t), Node: servertest.Start(t), failed: make(chan error, 8)}
	t.Cleanup(s.playing.Wait)
	return s
}

// moveToOwnProcess keeps the node's address and database, so its helpers still work.
func (s *site) moveToOwnProcess() {
	if err := s.Stop(); err != nil {
		s.t.Fatal(err)
	}
	s.serve()
	s.t.Cleanup(func() { _ = s.process.Wait() }) // the end of the test kills it
}

func (s *site) serve() {
	store := s.Config.Store
	s.process = testenv.Command(s.t, store.Data, s.binary,
		"serve", "--listen", s.Config.Listen, "--data", store.Data, "--database-url", store.DatabaseURL, "--log-level", "warn")
	s.process.Stderr = s.t.Output()
	if err := s.process.Start(); err != nil {
		s.t.Fatal(err)
	}
	testenv.Eventually(s.t, "the server to be ready", func() bool {
		resp, err := http.Get(s.URL + "/readyz")
		return err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusOK
	})
}

func (s *site) restart(signal os.Signal) {
	if err := s.process.Process.Signal(signal); err != nil {
		s.t.Fatal(err)
	}
	_ = s.process.Wait() // a killed process reports its signal
	s.serve()
}

func (s *site) allDone() <-chan struct{} {
	done := make(chan struct{})
	go func() {
		s.playing.Wait()
		close(done)
	}()
	return done
}

// await waits for something to happen, unless a player fails first.
func (s *site) await(event <-chan struct{}) {
	s.t.Helper()
	select {
	case <-event:
		if len(s.failed) > 0 {
			s.t.Fatal(<-s.failed)
		}
	case err := <-s.failed:
		s.t.Fatal(err)
	case <-time.After(5 * time.Minute):
		s.t.Fatalf("play has stalled: %s", s.Do(http.MethodGet, "/v1/rooms/"+s.code, "", nil).Body)
	}
}
