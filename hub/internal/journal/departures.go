package journal

import (
	"context"

	"github.com/jackc/pgx/v5"

	"cardroom/observation"
)

const (
	upsertDeparture = `
		INSERT INTO departures SELECT $1, $3, $4 WHERE` + fenced + `
		ON CONFLICT (room_id, name) DO UPDATE SET net = excluded.net`

	// selectDeparted is the JSON of the departures from the Room $1 that a public view has room for.
	// There are nine more than it shows, since some of those players may have sat down again.
	selectDeparted = `(
		SELECT json_agg(d) FROM (
			SELECT name AS agent, net FROM departures WHERE room_id = $1 ORDER BY abs(net) DESC, name LIMIT 209
		) AS d)`
)

// MaxDeparted is the most departed players that a public view shows.
const MaxDeparted = 200

// AgentsOf returns each Agent of an Owner's that has sat in a Room, with the net that it had when it last left.
func (j *Journal) AgentsOf(ctx context.Context, room, owner int64) (map[string]int64, error) {
	rows, _ := j.pool.Query(ctx, `
		SELECT a.name, coalesce(d.net, 0)
		FROM agents a LEFT JOIN departures d ON d.room_id = $1 AND d.name = a.name COLLATE "default"
		WHERE a.id IN (SELECT agent_id FROM seatings WHERE room_id = $1 AND owner_id = $2)`, room, owner)
	nets := map[string]int64{}
	var player observation.Departed
	_, err := pgx.ForEachRow(rows, []any{&player.Agent, &player.Net}, func() error {
		nets[player.Agent] = player.Net
		return nil
	})
	return nets, err
}

// UnknownNets is for a Room that began under the first version of the rules, which stored no departure. It lists the Agents
// that may have left a net behind: those that have sat down again, and those that are gone without a departure. The seated come first.
func (j *Journal) UnknownNets(ctx context.Context, room int64, seated []string) ([]string, error) {
	rows, _ := j.pool.Query(ctx, `
		SELECT a.name
		FROM (SELECT agent_id, count(*) AS times FROM seatings WHERE room_id = $1 GROUP BY agent_id) s
		JOIN agents a ON a.id = s.agent_id
		CROSS JOIN LATERAL (SELECT coalesce(a.name COLLATE "default" = ANY ($2), false) AS seated) now
		WHERE s.times > 1 OR NOT now.seated AND NOT EXISTS (SELECT FROM departures WHERE room_id = $1 AND name = a.name COLLATE "default")
		ORDER BY now.seated DESC, a.name LIMIT $3`, room, seated, MaxDeparted)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
