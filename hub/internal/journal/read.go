package journal

import (
	"context"
	"encoding/json"
	"fmt"
	"math"

	"github.com/jackc/pgx/v5"
)

// Mark is a place in a Room's Record to read from. If the Record has no such
// place before its first hand, reading starts at the beginning.
type Mark struct {
	Kind MarkKind
	N    int64
}

// MarkKind says what a Mark's number counts.
type MarkKind int

// Each kind has a function below that makes its Marks: AtSeq for MarkAtSeq, and so on.
const (
	MarkAtSeq MarkKind = iota
	MarkDealBeforeSeq
	MarkDealOfHand
	MarkDealOfVersion
	MarkDealsAgo
)

const deals = `SELECT seq FROM transitions WHERE room_id = $1 AND hand IS NOT NULL `

// markQueries each give a seq, from the Room $1 and the number $2.
var markQueries = [...]string{
	MarkAtSeq: `SELECT seq FROM transitions WHERE room_id = $1 AND seq <= $2 ORDER BY seq DESC LIMIT 1`,
	// OFFSET 0 keeps the search on the primary key, and off the indexes of all deals.
	MarkDealBeforeSeq: `SELECT seq FROM (SELECT seq, hand FROM transitions WHERE room_id = $1 AND seq <= $2
		ORDER BY seq DESC OFFSET 0) AS t WHERE hand IS NOT NULL LIMIT 1`,
	MarkDealOfHand:    deals + `AND hand <= $2 ORDER BY hand DESC LIMIT 1`,
	MarkDealOfVersion: deals + `AND version <= $2 ORDER BY version DESC LIMIT 1`,
	MarkDealsAgo:      deals + `ORDER BY hand DESC OFFSET $2 LIMIT 1`,
}

// AtSeq marks the Transition that holds an event, or the last one if it is yet to come.
func AtSeq(seq int64) Mark { return Mark{Kind: MarkAtSeq, N: seq} }

// DealBeforeSeq marks the last deal at or before an event.
func DealBeforeSeq(seq int64) Mark { return Mark{Kind: MarkDealBeforeSeq, N: seq} }

// DealOfHand marks the deal of a hand, or the latest if that hand is yet to come.
func DealOfHand(hand int64) Mark { return Mark{Kind: MarkDealOfHand, N: hand} }

// DealOfVersion marks the deal of the hand in which a version was reached.
func DealOfVersion(version int64) Mark { return Mark{Kind: MarkDealOfVersion, N: version} }

// DealsAgo marks the latest deal, for 0, or one before it.
func DealsAgo(n int64) Mark { return Mark{Kind: MarkDealsAgo, N: n} }

// All is the limit that reads to the end.
const All = math.MaxInt32

// Entries reads up to limit Entries, in order, from a mark.
func (j *Journal) Entries(ctx context.Context, room int64, from Mark, limit int) ([]Entry, error) {
	return j.entries(ctx, room, `AND seq >= coalesce((`+markQueries[from.Kind]+`), 1) ORDER BY seq LIMIT $3`, from.N, limit)
}

// EntriesAfter reads up to limit of the Entries that begin after an event.
func (j *Journal) EntriesAfter(ctx context.Context, room, seq int64, limit int) ([]Entry, error) {
	return j.entries(ctx, room, `AND seq > $2 ORDER BY seq LIMIT $3`, seq, limit)
}

// Deals reads the deals of the given hands.
func (j *Journal) Deals(ctx context.Context, room int64, hands []int64) ([]Entry, error) {
	return j.entries(ctx, room, `AND hand = ANY($2) ORDER BY hand`, hands)
}

func (j *Journal) entries(ctx context.Context, room int64, where string, args ...any) ([]Entry, error) {
	args = append([]any{room}, args...)
	rows, _ := j.pool.Query(ctx, `SELECT seq, body FROM transitions WHERE room_id = $1 AND`+roomExists+where, args...)
	entries, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (Entry, error) {
		var seq int64
		var body []byte
		if err := row.Scan(&seq, &body); err != nil {
			return Entry{}, err
		}
		return readEntry(seq, body)
	})
	if err == nil && len(entries) == 0 {
		err = j.checkNotPruned(ctx, room)
	}
	return entries, err
}

// Refusals reads up to limit Refusals, in order, with IDs above after and below before.
func (j *Journal) Refusals(ctx context.Context, room, after, before int64, limit int) ([]Refusal, error) {
	rows, _ := j.pool.Query(ctx,
		`SELECT body FROM refusals WHERE room_id = $1 AND id > $2 AND id < $3 AND`+roomExists+`ORDER BY id LIMIT $4`,
		room, after, before, limit)
	refusals, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (r Refusal, err error) {
		var body []byte
		if err := row.Scan(&body); err != nil {
			return r, err
		}
		if err := json.Unmarshal(body, &r); err != nil {
			return r, fmt.Errorf("%w: an Attempt after %d", ErrUnreadable, after)
		}
		return r, nil
	})
	if err == nil && len(refusals) == 0 {
		err = j.checkNotPruned(ctx, room)
	}
	return refusals, err
}
