package clients_test

import (
	"net/http"
	"os"
	"sync"
	"testing"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/postgres"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// site is the server, the Room and its players.
type site struct {
	*servertest.Process
	t      *testing.T
	binary string
	owners *owner.Store
	code   string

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

	databaseURL := pgtest.URL(t)
	pool, err := postgres.Open(t.Context(), databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	s := &site{
		Process: servertest.StartProcess(t, "--database-url", databaseURL),
		t:       t,
		binary:  testenv.Binary(t),
		owners:  owner.New(pool, owner.Limits{}),
		failed:  make(chan error, 8),
	}
	t.Cleanup(s.owners.Close)
	t.Cleanup(s.playing.Wait)
	return s
}

// addOwner returns the token of a new Owner.
func (s *site) addOwner(name string) string {
	token, err := s.owners.Add(s.t.Context(), name)
	if err != nil {
		s.t.Fatal(err)
	}
	return token
}

func (s *site) restart(signal os.Signal) {
	s.Signal(signal)
	_ = s.Cmd.Wait() // A killed process reports its signal.
	s.Start()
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
