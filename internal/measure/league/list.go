package league

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
)

// isOwn is true of a league that the Owner $1 hosts, has entered, or has accepted an invitation to.
// Unless $2 is 0, it is true only of those that the Agent $2 has entered.
const isOwn = `id IN (
	SELECT id FROM leagues WHERE owner_id = $1 AND $2::bigint = 0
	UNION ALL SELECT league_id FROM league_entries WHERE owner_id = $1 AND NOT replaced AND $2::bigint IN (0, agent_id)
	UNION ALL SELECT l.id FROM invitations i JOIN leagues l USING (code)
		WHERE i.kind = 'league' AND i.agent_id IS NULL AND i.owner_id = $1 AND $2::bigint = 0)`

// Listed returns a page of the listed leagues, newest first.
func (s *Store) Listed(ctx context.Context, after string, limit int) (wire.Page[matchapi.LeagueSummary, string], error) {
	listed, err := s.list(ctx, after, limit, `listed`)
	page := wire.Page[matchapi.LeagueSummary, string]{Items: []matchapi.LeagueSummary{}, Next: listed.Next}
	for _, l := range listed.Items {
		page.Items = append(page.Items, l.LeagueSummary)
	}
	return page, err
}

// Of returns a page of the leagues that the caller hosts, has entered or has accepted an invitation to, newest first.
func (s *Store) Of(ctx context.Context, caller owner.Caller, after string, limit int) (wire.Page[matchapi.OwnLeague, string], error) {
	own, err := s.list(ctx, after, limit, isOwn, caller.Owner, caller.Agent)
	page := wire.Page[matchapi.OwnLeague, string]{Items: []matchapi.OwnLeague{}, Next: own.Next}
	if err != nil {
		return page, err
	}
	var ids []int64
	for _, l := range own.Items {
		ids = append(ids, l.id)
		page.Items = append(page.Items, matchapi.OwnLeague{LeagueSummary: l.LeagueSummary, Host: l.host == caller.Owner})
	}
	rows, _ := s.pool.Query(ctx, `
		SELECT league_id, name, removed FROM league_entries WHERE owner_id = $1 AND league_id = ANY ($2) AND NOT replaced`, caller.Owner, ids)
	var id int64
	var agent string
	var removed bool
	_, err = pgx.ForEachRow(rows, []any{&id, &agent, &removed}, func() error {
		item := &page.Items[slices.Index(ids, id)]
		item.Agent = agent
		item.Removed = removed
		return nil
	})
	return page, err
}

// list takes a condition with its arguments. The cursor is the code of a league that meets
// the condition. Any other is refused alike, so that a cursor is no way to guess a code.
func (s *Store) list(ctx context.Context, after string, limit int, where string, args ...any) (page wire.Page[stored, string], err error) {
	next := len(args) + 1
	before := int64(math.MaxInt64)
	if after != "" {
		code, ok := wire.ParseLeagueCode(after)
		if ok {
			query := fmt.Sprintf(`SELECT id FROM leagues WHERE %s AND code = $%d`, where, next)
			err = s.pool.QueryRow(ctx, query, slices.Concat(args, []any{code})...).Scan(&before)
		}
		if !ok || errors.Is(err, pgx.ErrNoRows) {
			err = problem.Invalid("after is %.40q; it must be the next of an earlier page", after)
		}
		if err != nil {
			return page, err
		}
	}
	query := fmt.Sprintf(`%s %s AND id < $%d ORDER BY id DESC LIMIT $%d`, selectLeagues, where, next, next+1)
	rows, _ := s.pool.Query(ctx, query, slices.Concat(args, []any{before, limit + 1})...)
	list, err := pgx.CollectRows(rows, scanLeague)
	return wire.PageOf(list, limit, func(l stored) string { return l.Code }), err
}
