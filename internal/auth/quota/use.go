package quota

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// Use returns what the caller's Owner stores.
func (m *Meter) Use(ctx context.Context, caller owner.Caller) (wire.Storage, error) {
	var use wire.Storage
	if err := caller.Unlimited(); err != nil {
		return use, err
	}
	var byKind map[string]int64
	var hasQuota bool
	err := m.opts.Pool.QueryRow(ctx, `
		SELECT (SELECT json_object_agg(kind, bytes) FROM storage_use WHERE owner_id = $1), `+limited+`
		FROM (SELECT $1::bigint AS owner_id) AS caller`, caller.Owner, m.private()).Scan(&byKind, &hasQuota)
	if err != nil {
		return use, fmt.Errorf("read the use of storage: %w", err)
	}
	use.Rooms = byKind["rooms"]
	use.SharedRooms = byKind["shared_rooms"]
	use.Matches = byKind["matches"]
	use.Sessions = byKind["sessions"]
	use.Strays = byKind["strays"]
	for _, bytes := range byKind {
		use.Used += bytes
	}
	if hasQuota {
		use.Quota = new(m.opts.Bytes)
	}
	return use, nil
}

const selectDeletable = `
	SELECT * FROM (
		SELECT 'room' AS kind, r.code AS id, coalesce(r.config->>'name', ''), r.finished_at, s.bytes
		FROM rooms r JOIN room_sizes s ON s.room_id = r.id
		WHERE r.owner_id = $1 AND r.finished_at IS NOT NULL AND r.match_options IS NULL
			AND NOT EXISTS (SELECT FROM seatings WHERE room_id = r.id AND owner_id <> $1)
		UNION ALL
		SELECT 'match', name, (SELECT string_agg(e->>'name', ', ') FROM jsonb_array_elements(declaration->'entrants') AS e), ended_at,
			match_size(matches) + (
				SELECT coalesce(sum(bytes), 0)::bigint FROM match_rooms JOIN room_sizes USING (code) WHERE match_id = matches.id)
		FROM matches WHERE owner_id = $1 AND ended_at IS NOT NULL
		UNION ALL
		SELECT 'league', code, settings->>'name', final_at, league_size(id) + (
				SELECT coalesce(sum(bytes), 0)::bigint FROM league_tables JOIN room_sizes USING (code) WHERE league_id = leagues.id)
		FROM leagues WHERE owner_id = $1 AND final_at IS NOT NULL
			AND NOT EXISTS (SELECT FROM league_entries WHERE league_id = leagues.id AND owner_id <> $1)
		UNION ALL
		SELECT 'session', s.code, a.name || ' at ' || s.game, p.moved_at, z.bytes
		FROM agents a JOIN sessions s ON s.agent_id = a.id
		JOIN session_positions p ON p.session_id = s.id JOIN session_sizes z ON z.session_id = s.id
		WHERE a.owner_id = $1 AND p.status <> 'active' AND NOT p.pruned
	) AS things
	WHERE $2 IN ('', kind) ORDER BY bytes DESC, id LIMIT $3`

// Deletable returns the largest things that the caller may delete, of one kind or, if that is empty, of all.
func (m *Meter) Deletable(ctx context.Context, caller owner.Caller, kind string, limit int) ([]wire.Deletable, error) {
	if err := caller.Unlimited(); err != nil {
		return nil, err
	}
	if !slices.Contains([]string{"", "room", "match", "league", "session"}, kind) {
		return nil, problem.Invalid(`kind is %.40q; it must be "room", "match", "league" or "session"`, kind)
	}
	rows, _ := m.opts.Pool.Query(ctx, selectDeletable, caller.Owner, kind, limit)
	things, err := pgx.CollectRows(rows, pgx.RowToStructByPos[wire.Deletable])
	for i := range things {
		things[i].EndedAt = things[i].EndedAt.UTC()
	}
	return things, err
}
