package journal

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// HeldSeats returns the codes of the unfinished Rooms in which each Agent has a seat, oldest first.
// An Agent that is leaving still has its seat.
func (j *Journal) HeldSeats(ctx context.Context, agents []int64) (map[int64][]string, error) {
	held := map[int64][]string{}
	var agent int64
	var code string
	rows, _ := j.pool.Query(ctx, `
		SELECT agent_id, code FROM seatings JOIN rooms ON rooms.id = room_id
		WHERE held AND agent_id = ANY($1) AND finished_at IS NULL ORDER BY room_id`, agents)
	_, err := pgx.ForEachRow(rows, []any{&agent, &code}, func() error {
		held[agent] = append(held[agent], code)
		return nil
	})
	return held, err
}

// Now is the time by Postgres's clock, in microseconds. Unlike the nodes' own clocks, it orders what happens on different nodes.
func (j *Journal) Now(ctx context.Context) (now int64, err error) {
	err = j.pool.QueryRow(ctx, `SELECT clock_microseconds()`).Scan(&now)
	return now, err
}
