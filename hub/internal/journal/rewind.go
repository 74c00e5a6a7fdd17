package journal

import (
	"context"
	"time"
)

// ambiguousFor is how long after a loss a spectator may still come back with a lost seq.
const ambiguousFor = time.Hour

// Stamp tells an Entry from any that had its seq in a history that was lost.
func (e *Entry) Stamp() int64 { return e.At.UnixMicro() }

// Tail is the last Entry of a Record. It is zero if the Record is empty.
type Tail struct {
	Seq     int64 // of its first event, which is its row's key
	LastSeq int64
	Stamp   int64
}

// TailOf returns the Tail of a Record that ends with the Entries.
func TailOf(entries []Entry) Tail {
	if len(entries) == 0 {
		return Tail{}
	}
	last := &entries[len(entries)-1]
	return Tail{Seq: last.Seq, LastSeq: last.LastSeq(), Stamp: last.Stamp()}
}

// NoteLoss stores that a Room's Record once went as far as a Tail that it no longer has.
func (j *Journal) NoteLoss(ctx context.Context, room int64, lost Tail) error {
	_, err := j.pool.Exec(ctx, `
		UPDATE leases SET lost_seq = greatest(lost_seq, $2), lost_stamp = least(lost_stamp, $3), lost_at = now()
		WHERE room_id = $1`, room, lost.LastSeq, lost.Stamp)
	return err
}

// ReplacedLately reports whether the event with a seq and a stamp may have taken the place of one that was lately lost.
func (j *Journal) ReplacedLately(ctx context.Context, room, seq, stamp int64) (replaced bool, err error) {
	err = j.pool.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM leases WHERE room_id = $1 AND $2 <= lost_seq AND $3 > lost_stamp AND lost_at > now() - $4::interval)`,
		room, seq, stamp, ambiguousFor).Scan(&replaced)
	return replaced, err
}

// Held returns the Rooms that Postgres takes to be awake on this node.
func (j *Journal) Held(ctx context.Context) ([]Header, error) {
	return j.headers(ctx, `WHERE id IN (SELECT room_id FROM leases WHERE node_id = $1)`, j.self.ID)
}
