package handlist

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"cardroom/internal/auth/quota"
	"cardroom/internal/base/panics"
	"cardroom/internal/base/share"
)

// maxWaiting is how many requests to extend the index may wait. Any more are dropped, and the next for the same Source catches up.
const maxWaiting = 256

// Index is a node's access to the index of hands. It holds no block in memory, and is safe for concurrent use.
type Index struct {
	pool    *pgxpool.Pool
	quota   *quota.Meter
	waiting chan Source
}

// New returns an Index on a migrated database.
func New(pool *pgxpool.Pool, meter *quota.Meter) *Index {
	return &Index{pool: pool, quota: meter, waiting: make(chan Source, maxWaiting)}
}

// Extend asks for a Source's new blocks to be built in the background, so that no search has to. It never blocks.
func (x *Index) Extend(source Source) {
	select {
	case x.waiting <- source:
	default:
	}
}

// KeepExtending does what [Index.Extend] asks for until ctx ends. It builds one block at a time, in its Owner's turns.
func (x *Index) KeepExtending(ctx context.Context, work *share.Queue, log *zap.Logger) {
	for {
		select {
		case <-ctx.Done():
			return
		case source := <-x.waiting:
			err := work.Do(ctx, share.Party{Owner: source.Owner}, func(ctx context.Context) error { return x.extend(ctx, &source) })
			if err != nil && ctx.Err() == nil {
				log.Info("the index of hands was not extended; a later hand or a search will do it", zap.Error(err))
			}
		}
	}
}

// extend builds the whole blocks that come after the last stored one.
func (x *Index) extend(ctx context.Context, source *Source) (err error) {
	defer panics.Recover(&err)
	last, err := x.lastStored(ctx, source)
	for stored := true; stored && err == nil && last+source.BlockHands <= source.Hands; last += source.BlockHands {
		_, stored, err = x.build(ctx, source, source.spanOf(last+1))
	}
	return err
}
