// Package server owns one whole node: it starts the parts in order, and stops
// them in the order that loses nothing. It has no behaviour of its own.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"go.uber.org/zap"

	"cardroom/hub"
	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/stray"
	"cardroom/internal/postgres/localpg"
	"cardroom/session"
	"cardroom/web"
)

const (
	stepPatience   = 3 * time.Second // for each step of stopping
	flushEvery     = 5 * time.Second
	idleConnection = 2 * time.Minute
	maxHeaderBytes = 32 << 10
)

// Server is a running node.
type Server struct {
	URL   string // reaches it from this machine
	Token string // the local Owner's; empty if it has a database of its own and no data folder to write in

	config   Config
	log      *zap.Logger
	pool     *pgxpool.Pool
	owners   *owner.Store
	draining atomic.Bool
	undo     []func() error
	stopOnce sync.Once
}

// Start returns once the node is serving. The context bounds only the start.
func Start(ctx context.Context, c Config) (*Server, error) {
	c.Timing = c.Timing.WithDefaults()
	s := &Server{config: c}
	if err := s.start(ctx); err != nil {
		return nil, errors.Join(err, s.unwind())
	}
	return s, nil
}

func (s *Server) start(ctx context.Context) (err error) {
	c := &s.config
	options := web.Options{Limits: c.Limits, SignIn: c.SignIn, Metrics: prometheus.NewRegistry()}
	options.TrustedProxies, err = c.proxies()
	if err != nil {
		return err
	}
	err = c.check()
	if err != nil {
		return err
	}
	s.log, err = c.logger()
	if err != nil {
		return err
	}
	listener, err := listen("--listen", c.Listen)
	if err != nil {
		return err
	}
	s.onStop(func() error {
		_ = listener.Close()
		return nil
	})
	bound := listener.Addr().(*net.TCPAddr)
	s.URL = "http://" + reachable(bound, net.IPv4(127, 0, 0, 1))

	var closeStore func() error
	s.pool, closeStore, err = c.Store.open(ctx, c.Stderr, localpg.Start)
	if err != nil {
		return err
	}
	s.onStop(closeStore)
	s.owners = owner.New(s.pool, owner.Limits{Agents: c.Limits.Agents})
	s.onStop(func() error {
		s.owners.Close()
		return nil
	})

	// Before the node is ready, so that a script which waits for /readyz finds the token.
	if err := s.welcomeLocalOwner(ctx); err != nil {
		return err
	}

	options.Pool = s.pool
	options.Owners = s.owners
	options.Log = s.log
	options.PublicURL = c.PublicURL
	options.LoopbackOnly = bound.IP.IsLoopback() && c.PublicURL == ""
	options.Metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	if err := s.startGames(ctx, &options, bound); err != nil {
		return err
	}
	if err := s.serve(listener, options); err != nil {
		return err
	}
	if err := s.serveProfiler(); err != nil {
		return err
	}
	s.log.Info("serving", zap.String("url", s.URL))
	return nil
}

func (s *Server) startGames(ctx context.Context, o *web.Options, bound *net.TCPAddr) (err error) {
	o.Strays = stray.New(s.pool, o.Limits.Rejections)
	s.keepFlushing(o.Strays)
	o.Sessions = session.Start(session.Options{
		Pool: s.pool, Owners: s.owners, Strays: o.Strays, Limits: o.Limits, Log: s.log, Idle: s.config.SessionIdle,
	})
	s.onStop(func() error {
		o.Sessions.Close()
		return nil
	})

	o.Rooms, err = hub.Start(ctx, hub.Options{
		Pool: s.pool, RedisURL: s.config.RedisURL, Address: cmp.Or(s.config.Advertise, reachable(bound, s.ownIP(ctx))),
		Owners: s.owners, Strays: o.Strays, Limits: o.Limits, Log: s.log, Metrics: o.Metrics, Timing: s.config.Timing,
	})
	o.Ready = func() bool { return !s.draining.Load() && o.Rooms.Ready() }
	return err
}

// serve stops the Rooms first, so that they are free by the time their clients reconnect.
func (s *Server) serve(listener net.Listener, o web.Options) error {
	defer s.onStop(within(o.Rooms.Stop))
	handler, err := web.New(o)
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           giveUpInOutages(handler, o.Rooms.Ready, s.config.Timing),
		ReadHeaderTimeout: o.Limits.HeaderTimeout, IdleTimeout: idleConnection,
		MaxHeaderBytes: maxHeaderBytes, ErrorLog: zap.NewStdLog(s.log),
	}
	go server.Serve(listener) //nolint:errcheck // it ends only when it is shut down
	s.onStop(within(func(ctx context.Context) error {
		var sockets sync.WaitGroup
		sockets.Go(func() { handler.Drain(ctx) })
		if server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
		sockets.Wait()
		return nil
	}))
	return nil
}

func (s *Server) serveProfiler() error {
	if s.config.Pprof == "" {
		return nil
	}
	listener, err := listen("--pprof", s.config.Pprof)
	if err != nil {
		return err
	}
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		return errors.Join(errors.New("--pprof must be a loopback address, since a profile can hold secrets"), listener.Close())
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: s.config.Limits.HeaderTimeout}
	go server.Serve(listener) //nolint:errcheck // it ends only when it is closed
	s.onStop(server.Close)
	s.log.Info("profiling", zap.String("url", "http://"+listener.Addr().String()+"/debug/pprof/"))
	return nil
}

// welcomeLocalOwner leaves a token and an address in the data folder, for the command line.
func (s *Server) welcomeLocalOwner(ctx context.Context) (err error) {
	dir := s.config.Store.Dir()
	s.Token, err = s.owners.EnsureLocalToken(ctx, dir)
	if err == nil {
		var undo func() error
		undo, err = leaveAddress(dir, s.URL)
		if err == nil {
			s.onStop(undo)
		}
	}
	if err != nil && s.config.Store.DatabaseURL != "" && s.config.Store.Data == "" {
		s.log.Info("no local Owner: the default data folder cannot be written", zap.Error(err))
		return nil
	}
	return err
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
	return oauth.New(s.pool, s.owners, oauth.Network{}).Link(ctx, cmp.Or(s.config.PublicURL, s.URL), local.Owner)
}

// Stop drains the node: /readyz fails, commits finish, Rooms are handed over and
// clients are told to reconnect. Only the first call does anything.
func (s *Server) Stop() (err error) {
	s.stopOnce.Do(func() {
		s.draining.Store(true)
		s.log.Info("draining")
		time.Sleep(s.config.DrainDelay)
		err = s.unwind()
	})
	return err
}

func (s *Server) onStop(undo func() error) { s.undo = append(s.undo, undo) }

func (s *Server) unwind() (err error) {
	for _, undo := range slices.Backward(s.undo) {
		err = errors.Join(err, undo())
	}
	return err
}

func within(step func(context.Context) error) func() error {
	return func() error {
		ctx, cancel := context.WithTimeout(context.Background(), stepPatience)
		defer cancel()
		return step(ctx)
	}
}

func (s *Server) keepFlushing(strays *stray.Store) {
	stop := make(chan struct{})
	flush := within(strays.Flush)
	var flusher sync.WaitGroup
	flusher.Go(func() {
		for tick := time.Tick(flushEvery); ; {
			select {
			case <-tick:
				_ = flush() // with Postgres away, the next one will do
			case <-stop:
				return
			}
		}
	})
	s.onStop(func() error {
		close(stop)
		flusher.Wait()
		if err := flush(); err != nil {
			return fmt.Errorf("storing the counts of stray Attempts: %w", err)
		}
		return nil
	})
}

// ownIP is the address by which this machine reaches Postgres, as other nodes do.
func (s *Server) ownIP(ctx context.Context) net.IP {
	ip := net.IPv4(127, 0, 0, 1)
	_ = s.pool.AcquireFunc(ctx, func(c *pgxpool.Conn) error {
		if local, ok := c.Conn().PgConn().Conn().LocalAddr().(*net.TCPAddr); ok {
			ip = local.IP
		}
		return nil
	})
	return ip
}

// reachable is the listener's address, with ip in place of "every interface".
func reachable(bound *net.TCPAddr, ip net.IP) string {
	if !bound.IP.IsUnspecified() {
		ip = bound.IP
	}
	return net.JoinHostPort(ip.String(), strconv.Itoa(bound.Port))
}
