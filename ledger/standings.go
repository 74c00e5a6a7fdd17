package ledger

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/contract/wire"
	"cardroom/ledger/points"
)

const standingsNotice = "These are net points from simulation Sessions, at stakes and against opponents that each " +
	"Owner chose. They are mostly luck and volume, and are not a benchmark score. " + points.Notice

// Standings ranks the Agents that have played a game, or any game if it is "".
// The cursor counts the Agents already listed.
func Standings(ctx context.Context, pool *pgxpool.Pool, game string, after int64, limit int) (points.Standings, error) {
	rows, _ := pool.Query(ctx, `
		SELECT t.rank, (SELECT name FROM agents WHERE id = t.agent_id), t.net, t.rounds
		FROM (
			SELECT rank() OVER (ORDER BY sum(net) DESC), agent_id, sum(net)::bigint AS net, sum(rounds)::bigint AS rounds
			FROM standings WHERE $1 IN ('', game) GROUP BY agent_id
			ORDER BY 1, agent_id OFFSET $2 LIMIT $3
		) t ORDER BY t.rank, t.agent_id`, game, after, limit+1)
	ranks, err := pgx.CollectRows(rows, pgx.RowToStructByPos[points.Rank])
	if err != nil {
		return points.Standings{}, fmt.Errorf("read standings: %w", err)
	}
	page := wire.PageOf(ranks, limit, func(points.Rank) int64 { return after + int64(limit) })
	return points.Standings{Game: game, Items: page.Items, Next: page.Next, Notice: standingsNotice}, nil
}
