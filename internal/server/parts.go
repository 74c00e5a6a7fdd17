package server

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"strconv"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"cardroom/hub"
	"cardroom/internal/auth/invitation"
	"cardroom/internal/auth/quota"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/share"
	"cardroom/internal/measure/league"
	"cardroom/internal/measure/match"
	"cardroom/internal/measure/report"
	"cardroom/internal/postgres"
	"cardroom/session"
	"cardroom/web"
)

const flushStraysEvery = 5 * time.Second

// startParts makes everything that web calls on. If it succeeds, the caller must stop the Rooms.
func (s *Server) startParts(ctx context.Context, bound *net.TCPAddr) (web.Options, error) {
	c := &s.config
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	meter, err := quota.Start(ctx, quota.Options{
		Pool:     s.pool,
		Bytes:    int64(c.Limits.Storage),
		FreeDisk: c.Store.freeDisk(),
		Every:    c.Timing.Heartbeat,
		Log:      s.log,
	})
	if err != nil {
		return web.Options{}, err
	}
	s.onStop(neverFails(meter.Close))

	work := share.NewQueue(c.Limits)
	strays := stray.New(s.pool, c.Limits.Rejections, meter)
	s.keepFlushing(strays)

	invitations := invitation.New(s.pool)
	rooms, err := hub.Start(ctx, hub.Options{
		Pool:        s.pool,
		RedisURL:    c.RedisURL,
		Address:     cmp.Or(c.Advertise, reachable(bound, s.ownIP(ctx))),
		Owners:      s.owners,
		Strays:      strays,
		Invitations: invitations,
		Limits:      c.Limits,
		Quota:       meter,
		Work:        work,
		Timing:      c.Timing,
		Log:         s.log,
		Metrics:     metrics,
	})
	if err != nil {
		return web.Options{}, err
	}

	sessions := session.Start(session.Options{
		Pool:     s.pool,
		Owners:   s.owners,
		Strays:   strays,
		Limits:   c.Limits,
		Quota:    meter,
		Log:      s.log,
		Idle:     c.SessionIdle,
		OnAction: rooms.NoteAction,
	})
	s.onStop(neverFails(sessions.Close))

	scorer := match.StartScorer(s.pool, rooms, work)
	s.onStop(neverFails(scorer.Close))
	matches := match.NewStore(s.pool, rooms, s.owners, scorer)

	reviews := report.NewReviewCache()
	s.onStop(neverFails(postgres.HistoryOf(s.pool).OnChange(reviews.Forget)))
	scheduler := league.StartScheduler(league.SchedulerOptions{
		Pool: s.pool, Rooms: rooms, Work: work, Quota: meter, Timing: c.Timing, Log: s.log,
	})
	s.onStop(neverFails(scheduler.Close))

	return web.Options{
		Rooms:        rooms,
		Sessions:     sessions,
		Matches:      matches,
		Leagues:      league.NewStore(s.pool, rooms, s.owners, invitations, meter),
		Reports:      &report.Sources{Rooms: rooms, Sessions: sessions, Matches: matches, Owners: s.owners, Strays: strays, Reviews: reviews},
		Owners:       s.owners,
		Strays:       strays,
		Invitations:  invitations,
		OAuth:        s.oauth,
		Work:         work,
		Quota:        meter,
		SignIn:       c.SignIn,
		Limits:       c.Limits,
		Log:          s.log,
		Metrics:      metrics,
		PublicURL:    c.PublicURL,
		LoopbackOnly: bound.IP.IsLoopback() && c.PublicURL == "",
		Ready:        func() bool { return !s.draining.Load() && rooms.Ready() },
	}, nil
}

// keepFlushing stores the counts of stray Attempts at intervals, and once more when the node stops.
func (s *Server) keepFlushing(strays *stray.Store) {
	flush := withTimeout(strays.Flush)
	stop := make(chan struct{})
	var flusher sync.WaitGroup
	flusher.Go(func() {
		tick := time.Tick(flushStraysEvery)
		for {
			select {
			case <-tick:
				_ = flush() // If Postgres is away, the next flush stores these counts too.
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

// ownIP is this machine's address on the network that Postgres is on, where other nodes can reach it too.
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
