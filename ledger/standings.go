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

// standingsSQL adds back what is staked in open rounds. The table standings sums up all
// entries, and a wager is no loss until its round has ended.
const standingsSQL = `
	WITH sums AS (
		SELECT agent_id, game, net, rounds FROM standings
		UNION ALL
		SELECT s.agent_id, s.game, p.staked, 0 FROM session_positions p JOIN sessions s ON s.id = p.session_id
		WHERE p.status = 'active' AND s.mode = 'simulation'
	)
	SELECT t.rank, (SELECT name FROM agents WHERE id = t.agent_id), t.net, t.rounds
	FROM (
		SELECT rank() OVER (ORDER BY sum(net) DESC), agent_id, sum(net)::bigint AS net, sum(rounds)::bigint AS rounds
		FROM sums WHERE $1 IN ('', game) GROUP BY agent_id HAVING sum(rounds) > 0
		ORDER BY 1, agent_id OFFSET $2 LIMIT $3
	) t ORDER BY t.rank, t.agent_id`

// Standings ranks the Agents that have finished a round of a game, or of any game if it is "".
// The cursor counts the Agents already listed.
func Standings(ctx context.Context, pool *pgxpool.Pool, game string, after int64, limit int) (points.Standings, error) {
	rows, _ := pool.Query(ctx, standingsSQL, game, after, limit+1)
	ranks, err := pgx.CollectRows(rows, pgx.RowToStructByPos[points.Rank])
	if err != nil {
		return points.Standings{}, fmt.Errorf("read standings: %w", err)
	}
	page := wire.PageOf(ranks, limit, func(points.Rank) int64 { return after + int64(limit) })
	return points.Standings{Game: game, Items: page.Items, Next: page.Next, Notice: standingsNotice}, nil
}
