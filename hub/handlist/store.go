package handlist

import (
	"context"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/postgres"
)

// column is where hand_index has the Source's ID.
func (s *Source) column() string {
	if s.Match != 0 {
		return "match_id"
	}
	return "room_id"
}

func (s *Source) id() int64 { return max(s.Room, s.Match) }

// spanOf returns the span of the block that has a hand.
func (s *Source) spanOf(hand int64) span {
	before := (hand - 1) / s.BlockHands * s.BlockHands
	return span{first: before + 1, last: min(before+s.BlockHands, s.Hands)}
}

// storedBounds lists a Source's stored blocks without reading their bodies.
func (x *Index) storedBounds(ctx context.Context, source *Source) (map[span]bounds, error) {
	stored := map[span]bounds{}
	var s span
	var most bounds
	rows, _ := x.pool.Query(ctx,
		`SELECT first, last, most_pot, most_won, most_lost FROM hand_index WHERE `+source.column()+` = $1`, source.id())
	_, err := pgx.ForEachRow(rows, []any{&s.first, &s.last, &most.pot, &most.won, &most.lost}, func() error {
		stored[s] = most
		return nil
	})
	return stored, err
}

// lastStored is the number of the last hand of any stored block, or 0.
func (x *Index) lastStored(ctx context.Context, source *Source) (last int64, err error) {
	err = x.pool.QueryRow(ctx,
		`SELECT coalesce((SELECT last FROM hand_index WHERE `+source.column()+` = $1 ORDER BY first DESC, last DESC LIMIT 1), 0)`,
		source.id()).Scan(&last)
	return last, err
}

// load reads those of the blocks that are stored. It leaves out their bounds.
func (x *Index) load(ctx context.Context, source *Source, spans []span) (map[span]*block, error) {
	firsts := make([]int64, len(spans))
	for i, s := range spans {
		firsts[i] = s.first
	}
	blocks := map[span]*block{}
	var b block
	rows, _ := x.pool.Query(ctx,
		`SELECT first, last, names, body FROM hand_index WHERE `+source.column()+` = $1 AND first = ANY ($2)`, source.id(), firsts)
	_, err := pgx.ForEachRow(rows, []any{&b.first, &b.last, &b.names, &b.body}, func() error {
		blocks[b.span] = new(b)
		b = block{}
		return nil
	})
	return blocks, err
}

// build derives a block from the Record, and stores it unless it is still growing.
// A failure to store it is no error, since reading must go on when the disk is full.
func (x *Index) build(ctx context.Context, source *Source, s span) (b *block, stored bool, err error) {
	// A database that has gone backwards must not be given a block of hands that it has lost.
	storing, abandon := context.WithCancel(ctx)
	defer abandon()
	stopWatching := postgres.HistoryOf(x.pool).OnChange(abandon)
	defer stopWatching()

	hands, err := source.Read(ctx, s.first, s.last)
	if err != nil {
		return nil, false, err
	}
	b = newBlock(s, hands)
	growing := s.last%source.BlockHands != 0 && !source.Final
	if growing || x.quota.CheckDisk() != nil {
		return b, false, nil
	}
	_, failure := x.pool.Exec(storing, `
		INSERT INTO hand_index (`+source.column()+`, first, last, most_pot, most_won, most_lost, names, body)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING`,
		source.id(), b.first, b.last, b.most.pot, b.most.won, b.most.lost, b.names, b.body)
	return b, failure == nil, nil
}
