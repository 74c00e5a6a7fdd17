// Package server builds one whole node: it makes every part, starts them in order,
// and stops them in the order that loses nothing. It holds no rule of any game.
package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
	"cardroom/internal/base/datadir"
	"cardroom/internal/postgres/localpg"
	"cardroom/web"
)

const (
	// stopStepTimeout bounds each step of stopping.
	stopStepTimeout = 3 * time.Second
	// renewTokenTimeout is well within the time that a client waits for the data folder's socket.
	renewTokenTimeout = 2 * time.Second
)

// Server is a running node.
type Server struct {
	URL   string // reaches it from this machine
	Token string // the local Owner's; empty if it has a database of its own and no data folder to write in

	config    Config
	log       *zap.Logger
	pool      *pgxpool.Pool
	owners    *owner.Store
	oauth     *oauth.Server
	draining  atomic.Bool
	stopSteps []func() error // run last to first
	stopOnce  sync.Once
}

// Start returns once the node is serving. The context bounds only the start.
func Start(ctx context.Context, c Config) (*Server, error) {
	c.Timing = c.Timing.WithDefaults()
	s := &Server{config: c}
	if err := s.start(ctx); err != nil {
		return nil, errors.Join(err, s.runStopSteps())
	}
	return s, nil
}

func (s *Server) start(ctx context.Context) error {
	c := &s.config
	proxies, err := parseRanges("--trusted-proxies", c.TrustedProxies)
	if err != nil {
		return err
	}
	metricsReaders, err := c.metricsReaders()
	if err != nil {
		return err
	}
	if err := c.check(); err != nil {
		return err
	}
	s.log, err = c.logger()
	if err != nil {
		return err
	}

	listener, err := c.listenForClients()
	if err != nil {
		return err
	}
	s.onStop(neverFails(func() { _ = listener.Close() }))
	bound := listener.Addr().(*net.TCPAddr)
	s.URL = "http://" + reachable(bound, net.IPv4(127, 0, 0, 1))

	if err := s.openDatabase(ctx); err != nil {
		return err
	}
	// This comes before the node is ready, so that a script which waits for /readyz finds the token.
	if err := s.setUpLocalOwner(ctx); err != nil {
		return err
	}

	options, err := s.startParts(ctx, bound)
	if err != nil {
		return err
	}
	options.TrustedProxies = proxies
	options.MetricsFrom = metricsReaders
	handler, err := web.New(options)
	if err == nil {
		s.serve(listener, handler, options.Rooms.Ready)
	}
	// Added after the sockets' step, so that it runs before it: the Rooms must be free when their clients reconnect.
	s.onStop(withTimeout(options.Rooms.Stop))
	if err != nil {
		return err
	}

	if err := s.serveProfiler(); err != nil {
		return err
	}
	s.log.Info("serving", zap.String("url", s.URL))
	return nil
}

func (s *Server) openDatabase(ctx context.Context) error {
	pool, closeDatabase, err := s.config.Store.open(ctx, s.config.Stderr, localpg.Start)
	if err != nil {
		return err
	}
	s.onStop(closeDatabase)
	s.pool = pool
	s.owners = owner.New(pool, owner.Limits{Agents: s.config.Limits.Agents})
	s.onStop(neverFails(s.owners.Close))
	s.oauth = oauth.New(pool, s.owners, s.config.documentNetwork())
	return nil
}

// setUpLocalOwner lets the command line on this machine find the node and use it.
// A node that was given a database and no data folder can do without that.
func (s *Server) setUpLocalOwner(ctx context.Context) error {
	err := s.writeTokenAndAddress(ctx)
	if err != nil && s.config.Store.DatabaseURL != "" && s.config.Store.Data == "" {
		s.log.Info("no local Owner: the default data folder cannot be written", zap.Error(err))
		return nil
	}
	return err
}

func (s *Server) writeTokenAndAddress(ctx context.Context) (err error) {
	dir := s.config.Store.Dir()
	s.Token, err = s.owners.EnsureLocalToken(ctx, dir)
	if err != nil {
		return err
	}
	withdraw, err := datadir.Announce(dir, s.URL, s.tokenRenewer(dir))
	if err != nil {
		return err
	}
	s.onStop(withdraw)
	return nil
}

// tokenRenewer returns a function that replaces the data folder's token if it has been revoked or
// deleted. After a failure it rests, so that commands do not queue up behind a Postgres that hangs.
func (s *Server) tokenRenewer(dir string) func() {
	var failedAt time.Time
	return func() {
		if time.Since(failedAt) < renewTokenTimeout {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), renewTokenTimeout)
		defer cancel()
		if _, err := s.owners.EnsureLocalToken(ctx, dir); err != nil {
			failedAt = time.Now()
			s.log.Warn("cannot check the data folder's token", zap.Error(err))
		}
	}
}

// SignInLink returns a link that signs the local Owner in once, or "" if there is a provider to sign in with.
func (s *Server) SignInLink(ctx context.Context) (string, error) {
	if !s.config.SignIn.None() {
		return "", nil
	}
	local, err := s.owners.Local(ctx)
	if err != nil {
		return "", err
	}
	return s.oauth.Link(ctx, cmp.Or(s.config.PublicURL, s.URL), local.Owner)
}

// Stop drains the node: /readyz fails, commits finish, Rooms are handed over and
// clients are told to reconnect. Only the first call does anything.
func (s *Server) Stop() (err error) {
	s.stopOnce.Do(func() {
		s.draining.Store(true)
		s.log.Info("draining")
		time.Sleep(s.config.DrainDelay)
		err = s.runStopSteps()
	})
	return err
}

func (s *Server) onStop(step func() error) { s.stopSteps = append(s.stopSteps, step) }

func (s *Server) runStopSteps() (err error) {
	for _, step := range slices.Backward(s.stopSteps) {
		err = errors.Join(err, step())
	}
	return err
}

func withTimeout(step func(context.Context) error) func() error {
	return func() error {
		ctx, cancel := context.WithTimeout(context.Background(), stopStepTimeout)
		defer cancel()
		return step(ctx)
	}
}

func neverFails(step func()) func() error {
	return func() error {
		step()
		return nil
	}
}
