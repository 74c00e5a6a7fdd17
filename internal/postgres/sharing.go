package postgres

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/base/share"
)

// sharing makes every use of a pool wait for its share of the connections. It is a
// tracer because that is the one hook which pgx calls before a connection is taken,
// and so no query can go round it.
type sharing struct {
	connections *share.Connections
	releases    sync.Map // a func() for each *pgx.Conn that a caller's work holds
}

type releaseKey struct{}

func newSharing(poolSize int32) *sharing {
	return &sharing{connections: share.NewConnections(int(poolSize))}
}

func (s *sharing) TraceAcquireStart(ctx context.Context, _ *pgxpool.Pool, _ pgxpool.TraceAcquireStartData) context.Context {
	release, _ := s.connections.Take(ctx) // It fails only if the context has ended, which the pool then reports.
	if release == nil {
		return ctx
	}
	return context.WithValue(ctx, releaseKey{}, release)
}

func (s *sharing) TraceAcquireEnd(ctx context.Context, _ *pgxpool.Pool, data pgxpool.TraceAcquireEndData) {
	release, ok := ctx.Value(releaseKey{}).(func())
	if !ok {
		return
	}
	if data.Err != nil {
		release()
		return
	}
	s.releases.Store(data.Conn, release)
}

func (s *sharing) TraceRelease(_ *pgxpool.Pool, data pgxpool.TraceReleaseData) {
	if release, ok := s.releases.LoadAndDelete(data.Conn); ok {
		release.(func())()
	}
}
