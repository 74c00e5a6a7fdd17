package journal

import "context"

// MadeOrSatIn reports whether an Owner made the Room with a code, or has had an Agent sit in it.
func (j *Journal) MadeOrSatIn(ctx context.Context, owner int64, code string) (belongs bool, err error) {
	err = j.pool.QueryRow(ctx, `
		SELECT EXISTS (
			SELECT FROM rooms r WHERE code = $2
			AND (owner_id = $1 OR EXISTS (SELECT FROM seatings s WHERE s.room_id = r.id AND s.owner_id = $1))
		)`, owner, code).Scan(&belongs)
	return belongs, err
}
