package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"strings"
	"sync"
	"syscall"
	"time"

	"go.uber.org/zap"

	"cardroom/internal/base/datadir"
	"cardroom/web"
)

const (
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 32 << 10
)

// listen takes a bare port, as people type it, to mean that port on loopback.
func listen(flag, address string) (net.Listener, error) {
	if !strings.Contains(address, ":") {
		address = "127.0.0.1:" + address
	}
	l, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s", err, flag)
	}
	return l, nil
}

// listenForClients listens at --listen. If the data folder's own server has the port, as when a demo was left running,
// the error says so, because another address would not help.
func (c *Config) listenForClients() (net.Listener, error) {
	listener, err := listen("--listen", c.Listen)
	if !errors.Is(err, syscall.EADDRINUSE) {
		return listener, err
	}
	port := c.Listen[strings.LastIndex(c.Listen, ":")+1:]
	url, _, findErr := datadir.FindServer(c.Store.Dir())
	if findErr != nil || !strings.HasSuffix(url, ":"+port) {
		return nil, err
	}
	return nil, fmt.Errorf("%w: another cardroom is already serving from this data folder, at %s; use that one, or stop it",
		syscall.EADDRINUSE, url)
}

// serve answers requests until the node stops. ready reports whether Postgres is answering.
func (s *Server) serve(listener net.Listener, handler *web.Handler, ready func() bool) {
	server := &http.Server{
		Handler:           giveUpInOutages(handler, ready, s.config.Timing),
		ReadHeaderTimeout: s.config.Limits.HeaderTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          zap.NewStdLog(s.log),
	}
	handler.WatchConnections(server)
	go server.Serve(listener) //nolint:errcheck // it ends only when it is shut down
	s.onStop(withTimeout(func(ctx context.Context) error {
		var sockets sync.WaitGroup
		sockets.Go(func() { handler.Drain(ctx) })
		if err := server.Shutdown(ctx); err != nil {
			_ = server.Close()
		}
		sockets.Wait()
		return nil
	}))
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
