package match

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/share"
	"cardroom/internal/measure/tally"
)

// batchHands is about how many hands are scored before another match gets a turn.
const batchHands = 1000

// minBatchDeals keeps a match with hundreds of rotations from opening every Room, and saving its sum, for each deal.
const minBatchDeals = 20

// progress is how far a match has been scored.
type progress struct {
	*tally.Tally
	stopped  string // why the next deal can never count, or ""
	caughtUp bool   // whether the scorer has just been through all that was played
}

// final reports whether the results can change no more.
func (p *progress) final() bool { return p.Done() || p.stopped != "" }

// progress reads the cached sum. It is the sum of no deals if there is none, or if it
// runs past the last deal: the scorer can be ahead of the request that ends a match.
func (m *stored) progress(ctx context.Context, pool *pgxpool.Pool) (progress, error) {
	var p progress
	var saved []byte
	err := pool.QueryRow(ctx, `SELECT sum, stopped FROM match_sums WHERE match_id = $1 AND version = $2 AND deals <= $3`,
		m.row, tally.Version(&m.Match), tally.LastDeal(&m.Match)).Scan(&saved, &p.stopped)
	if errors.Is(err, pgx.ErrNoRows) {
		return progress{Tally: tally.New(&m.Match, m.seed)}, nil
	}
	if err != nil {
		return p, err
	}
	p.Tally, err = tally.Resume(&m.Match, m.seed, saved)
	return p, err
}

// batch is the values of consecutive deals, each in all its rotations.
type batch struct {
	hands   []tally.Hand
	stopped string // why the deal after them can never count, or ""
	more    bool   // later deals may be ready too
}

// scoreBatch adds the next deals of a match to its sum, and reports whether more may be ready.
// Two nodes that do so at once waste a batch and no more, since both get the same values.
func (s *Scorer) scoreBatch(ctx context.Context, host owner.Caller, id string) (more bool, err error) {
	m, err := findWhole(ctx, s.pool, host, id)
	if err != nil {
		return false, err
	}
	p, err := m.progress(ctx, s.pool)
	if err != nil || p.final() {
		return false, err
	}
	firstDeal := p.Deals() + 1
	b, err := m.cachedBatch(ctx, s.pool, firstDeal)
	if errors.Is(err, pgx.ErrNoRows) {
		b, err = s.scoreRounds(ctx, &m, &p)
	} else if err == nil {
		p.add(b, m.Rotations())
	}
	if err != nil || len(b.hands) == 0 && b.stopped == "" {
		return false, err
	}
	s.indexHands(&m, firstDeal-1, p.Deals())
	return b.more && !p.final(), m.saveBatch(ctx, s.pool, firstDeal, b.hands, p)
}

// scoreRounds scores the next deals and adds them to the sum. Where a life has many
// short Rooms it goes on through their rounds, since reading and saving the sum costs more than a round does.
func (s *Scorer) scoreRounds(ctx context.Context, m *stored, p *progress) (batch, error) {
	var all batch
	for {
		b, err := s.scoreHands(ctx, m, p.Tally)
		if err != nil {
			return batch{}, err
		}
		p.add(b, m.Rotations())
		all = batch{hands: append(all.hands, b.hands...), stopped: b.stopped, more: b.more}
		withinLife := p.Deals()%m.RoomHands == 0 && p.Deals()%m.ProcessHands != 0
		if !b.more || p.final() || !withinLife || len(b.hands) == 0 || len(all.hands) >= batchHands {
			return all, nil
		}
	}
}

// add counts a batch's deals, up to the last that can count.
func (p *progress) add(b batch, rotations int64) {
	for deal := range slices.Chunk(b.hands, int(rotations)) {
		if !p.Done() {
			p.Add(deal)
		}
	}
	if !p.Done() {
		p.stopped = b.stopped
	}
}

// cachedBatch returns values that were kept when the sum was not.
func (m *stored) cachedBatch(ctx context.Context, pool *pgxpool.Pool, firstDeal int64) (batch, error) {
	var encoded []byte
	err := pool.QueryRow(ctx, "SELECT hands FROM match_values WHERE match_id = $1 AND version = $2 AND first_deal = $3",
		m.row, tally.Version(&m.Match), firstDeal).Scan(&encoded)
	if err != nil {
		return batch{}, err
	}
	hands, err := tally.DecodeHands(encoded)
	return batch{hands: hands, more: true}, err
}

func (m *stored) saveBatch(ctx context.Context, pool *pgxpool.Pool, firstDeal int64, hands []tally.Hand, p progress) error {
	saved, err := p.Save()
	if err != nil {
		return err
	}
	_, err = pool.Exec(ctx, `
		WITH kept AS (INSERT INTO match_values SELECT $1, $2, $3, $4::bytea WHERE length($4::bytea) > 0 ON CONFLICT DO NOTHING)
		INSERT INTO match_sums AS old VALUES ($1, $2, $5, $6, $7)
		ON CONFLICT (match_id, version) DO UPDATE SET deals = $5, sum = $6, stopped = $7
		WHERE old.deals < $5 OR old.deals = $5 AND old.stopped = '' OR old.deals > $8`,
		m.row, tally.Version(&m.Match), firstDeal, tally.EncodeHands(hands), p.Deals(), saved, p.stopped, tally.LastDeal(&m.Match))
	return err
}

// scoreHands scores the deals after those of the sum, as far as every Room of their round has played them.
func (s *Scorer) scoreHands(ctx context.Context, m *stored, sum *tally.Tally) (batch, error) {
	round := sum.Deals() / m.RoomHands
	scored := sum.Deals() % m.RoomHands
	tables, played, err := m.round(ctx, s.pool, s.rooms, round)
	if err != nil {
		return batch{}, err
	}
	last := min(played, scored+max(minBatchDeals, batchHands/m.Rotations()))
	b := batch{more: last < played || last == m.DealsIn(round)}
	for _, t := range tables {
		if t.Finished && t.Played == last && last < t.Hands {
			b.stopped = fmt.Sprintf("Room %s was closed after %d of its %d hands", t.Code, t.Played, t.Hands)
		}
	}
	if last <= scored {
		return b, nil
	}

	rotations := make([]batch, len(tables))
	var scoring errgroup.Group
	scoring.SetLimit(runtime.GOMAXPROCS(0))
	for i := range tables {
		scoring.Go(func() error {
			return s.inTurn(ctx, m.owner, func(ctx context.Context) (err error) {
				rotations[i], err = m.scoreTable(ctx, sum, &tables[i], scored, last)
				return err
			})
		})
	}
	if err := scoring.Wait(); err != nil {
		return batch{}, err
	}
	shortest := slices.MinFunc(rotations, func(a, b batch) int { return len(a.hands) - len(b.hands) })
	if shortest.stopped != "" {
		b.stopped = shortest.stopped
	}
	for deal := range shortest.hands {
		for _, rotation := range rotations {
			b.hands = append(b.hands, rotation.hands[deal])
		}
	}
	return b, nil
}

// scoreTable scores one rotation's hands, and stops at the first that cannot count.
func (m *stored) scoreTable(ctx context.Context, sum *tally.Tally, t *table, after, last int64) (batch, error) {
	var b batch
	for hand, err := range m.read(ctx, t, after, last, false) {
		if err != nil {
			return b, err
		}
		if err := share.Yield(ctx); err != nil {
			return b, err
		}
		scored, flaw := sum.Score(t.Room, &hand.Hand)
		if flaw != nil {
			b.stopped = fmt.Sprintf("in Room %s, %v", t.Code, flaw)
			break
		}
		b.hands = append(b.hands, scored)
	}
	return b, nil
}
