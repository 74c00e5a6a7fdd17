package league

import (
	"context"
	"maps"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/hub"
	"cardroom/internal/contract/wire"
)

// The ways in which a league ends a socket that keeps to it. Its client does not reconnect.
var (
	leagueClosed = wire.Closure{Code: 1000, Reason: "the league has closed"}
	entryRemoved = wire.Closure{Code: 1000, Reason: "the host has removed this entry"}
)

// presence is what a node last told Postgres about its shared sockets.
type presence struct {
	announced   map[hub.Attendee]bool
	announcedAt time.Time
}

// announcePresence marks the entries of this node's Agents as present for the length of a lease, and
// those of Agents that have just gone, or can take no seat, as away. If one is on another node too, that node marks it again.
func (s *Scheduler) announcePresence(ctx context.Context) error {
	attendees := s.Rooms.Attendees()
	unchanged := maps.Equal(attendees, s.presence.announced)
	if unchanged && (len(attendees) == 0 || time.Since(s.presence.announcedAt) < s.Timing.Heartbeat) {
		return nil
	}
	all := map[hub.Attendee]bool{}
	for a := range s.presence.announced {
		all[a] = false
	}
	maps.Copy(all, attendees)
	var agents []int64
	var leagues []string
	var here []bool
	for a, present := range all {
		agents = append(agents, a.Agent)
		leagues = append(leagues, a.League)
		here = append(here, present)
	}

	began := time.Now()
	// An entry that another node or a request has locked is left for the next time, so this never waits or deadlocks.
	rows, _ := s.Pool.Query(ctx, `
		WITH attending AS (
			SELECT e.id, e.agent_id, l.code, e.removed, l.final_at IS NOT NULL AS final,
				bool_or(a.here) AS here, bool_or(a.league <> '') AS kept
			FROM unnest($1::bigint[], $2::text[], $3::boolean[]) AS a (agent, league, here)
			JOIN league_entries e ON e.agent_id = a.agent AND NOT e.replaced
			JOIN leagues l ON l.id = e.league_id AND a.league IN ('', l.code)
			GROUP BY e.id, l.id
		), marked AS (
			UPDATE league_entries e SET present_until = CASE WHEN here THEN now() + $4 ELSE now() END,
				away = away + CASE WHEN isfinite(present_until) THEN greatest(now() - present_until, '0') ELSE '0' END
			FROM attending WHERE e.id = attending.id AND e.id IN (
				SELECT id FROM league_entries WHERE id IN (SELECT id FROM attending WHERE NOT removed AND NOT final) FOR NO KEY UPDATE SKIP LOCKED)
		)
		SELECT agent_id, code, removed FROM attending WHERE kept AND (removed OR final)`, agents, leagues, here, s.Timing.Lease)
	var done hub.Attendee
	var removed bool
	_, err := pgx.ForEachRow(rows, []any{&done.Agent, &done.League, &removed}, func() error {
		if removed {
			s.Rooms.Dismiss(done, entryRemoved)
		} else {
			s.Rooms.Dismiss(done, leagueClosed)
		}
		return nil
	})
	if err == nil {
		s.presence = presence{announced: attendees, announcedAt: began}
	}
	return err
}
