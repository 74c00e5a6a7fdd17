package league

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
)

// maxRemoved bounds the entries that a host may remove, since each leaves its rows behind.
const maxRemoved = 256

// entry is one version of an Agent, or a house player.
type entry struct {
	ID       int64
	Owner    int64 // 0 for a house player, like Agent and Version
	Agent    int64
	Name     string
	House    string // the style
	Version  int
	Tables   int
	Replaced bool
	Removed  bool
	Present  bool
	Away     int64 // since it first came, in whole percent of the league's age, so that a short break counts for nothing
}

func (e *entry) isHouse() bool { return e.House != "" }

// isCurrent reports whether the entry may still be given tables.
func (e *entry) isCurrent() bool { return !e.Replaced && !e.Removed }

// caller is who the server acts as when it seats the entry's Agent, and counts its Attempts.
func (e *entry) caller() owner.Caller { return owner.Caller{Owner: e.Owner, Agent: e.Agent} }

// label is what the standings call the entry. No Agent's name has an @.
func (e *entry) label() string {
	if e.Replaced {
		return fmt.Sprintf("%s@%d", e.Name, e.Version)
	}
	return e.Name
}

func (e *entry) view() matchapi.LeagueEntry {
	return matchapi.LeagueEntry{Agent: e.Name, Version: e.Version, Tables: e.Tables, Present: e.Present}
}

// entries returns all of a league's, in the order of their ids.
func (l *stored) entries(ctx context.Context, db querier) ([]*entry, error) {
	rows, _ := db.Query(ctx, `
		SELECT id, coalesce(owner_id, 0), coalesce(agent_id, 0), name, house, version, tables, replaced, removed,
			house <> '' OR present_until > now() AND $2,
			CASE WHEN isfinite(present_until)
				THEN floor(100 * extract(epoch FROM away + greatest(ended - present_until, '0')) / greatest(age, 0.001))::bigint
				ELSE 100 END
		FROM league_entries, (
			SELECT ended, extract(epoch FROM ended - created_at) AS age FROM leagues, coalesce(final_at, now()) AS ended WHERE id = $1
		) AS league
		WHERE league_id = $1 ORDER BY id`, l.id, l.Status != matchapi.LeagueClosed)
	return pgx.CollectRows(rows, pgx.RowToAddrOfStructByPos[entry])
}

// entryOf returns an Owner's latest entry, or nil.
func entryOf(entries []*entry, ownerID int64) *entry {
	i := slices.IndexFunc(entries, func(e *entry) bool { return e.Owner == ownerID && !e.Replaced })
	if i < 0 {
		return nil
	}
	return entries[i]
}

// Enter enters an Agent of the caller's, or declares a new version of it, or changes only its number of tables.
func (s *Store) Enter(
	ctx context.Context, caller owner.Caller, code string, r matchapi.EntryRequest,
) (entered matchapi.LeagueEntry, created bool, err error) {
	l, err := find(ctx, s.pool, code)
	if err != nil {
		return entered, false, err
	}
	if r.Agent == "" {
		return entered, false, problem.Invalid("agent is missing; give the name of one of your Agents")
	}
	if err := wire.CheckRange("tables", int64(cmp.Or(r.Tables, 1)), 1, matchapi.MaxEntryTables); err != nil {
		return entered, false, err
	}
	agent, err := s.owners.OwnAgent(ctx, caller, r.Agent)
	if err != nil {
		return entered, false, err
	}
	admitted := !l.Settings.InvitationOnly || agent.Owner == l.host
	if !admitted {
		admitted, err = s.invitations.Admits(ctx, l.target(), agent)
		if err != nil {
			return entered, false, err
		}
	}

	err = s.changeEntries(ctx, &l, func(tx pgx.Tx, entries []*entry) error {
		own := entryOf(entries, agent.Owner)
		next, err := l.nextEntry(own, agent, r)
		if err != nil {
			return err
		}
		if own == nil {
			if err := l.checkRoomFor(agent, admitted); err != nil {
				return err
			}
		}
		entered = next.view()
		created = next.ID == 0
		return l.saveEntry(ctx, tx, next)
	})
	return entered, created, owner.ExplainRetired(err, agent)
}

// changeEntries runs one change to an open league's entries at a time. It brings the league up to date first.
func (s *Store) changeEntries(ctx context.Context, l *stored, change func(pgx.Tx, []*entry) error) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) (err error) {
		if _, err := tx.Exec(ctx, `SELECT FROM leagues WHERE id = $1 FOR NO KEY UPDATE`, l.id); err != nil {
			return err
		}
		*l, err = find(ctx, tx, l.Code)
		if err != nil {
			return err
		}
		if l.Status != matchapi.LeagueOpen {
			return l.errClosed()
		}
		entries, err := l.entries(ctx, tx)
		if err != nil {
			return err
		}
		return change(tx, entries)
	})
}

func (l *stored) errClosed() error {
	return problem.New(problem.Finished, "league %s has closed for good; `cardroom league show %[1]s` gives its results", l.Code)
}

func errRemoved() error {
	return problem.New(problem.Forbidden, "the host has removed your entry from this league, for good; ask them about it")
}

// nextEntry returns what a request makes of its Owner's entry, which is nil if they have none. A new entry has no ID.
func (l *stored) nextEntry(own *entry, agent owner.Agent, r matchapi.EntryRequest) (entry, error) {
	next := entry{Owner: agent.Owner, Agent: agent.ID, Name: agent.Name, Version: 1, Tables: matchapi.DefaultEntryTables}
	if own != nil {
		next = *own
	}
	next.Tables = cmp.Or(r.Tables, next.Tables)
	switch {
	case next.Removed:
		return next, errRemoved()
	case next.Agent != agent.ID:
		return next, problem.New(problem.LimitReached,
			"you have entered %s in this league, and each Owner has one entry; play as %[1]s, as a new version if the program is another",
			next.Name)
	case r.Version == 0 || r.Version == next.Version:
		return next, nil
	case own == nil:
		return next, problem.Invalid("version is %d, but %s has not entered yet; leave the version out", r.Version, next.Name)
	case next.Version == l.Settings.MaxVersions:
		return next, problem.New(problem.LimitReached,
			"%s is at version %d, the last that this league allows; leave the version out to play on as that one", next.Name, next.Version)
	case r.Version != next.Version+1:
		return next, problem.Invalid("version is %d, but %s is at version %d; leave the version out to play on, or give %d for a new one",
			r.Version, next.Name, next.Version, next.Version+1)
	}
	next.ID = 0
	next.Version = r.Version
	next.Present = false
	return next, nil
}

func (l *stored) checkRoomFor(agent owner.Agent, admitted bool) error {
	if !admitted {
		return problem.New(problem.Forbidden,
			"this league is by invitation, and none lets %s in; ask the host for a link, and give that to `cardroom play` in place of the code",
			agent.Name)
	}
	if l.Entrants >= l.Settings.MaxEntrants {
		return problem.New(problem.RoomFull, "this league is full, with %d entrants; ask the host to remove one, or to open another league",
			l.Entrants)
	}
	return nil
}

func (l *stored) saveEntry(ctx context.Context, tx pgx.Tx, e entry) error {
	if e.ID != 0 {
		_, err := tx.Exec(ctx, `UPDATE league_entries SET tables = $2 WHERE id = $1`, e.ID, e.Tables)
		return err
	}
	if _, err := tx.Exec(ctx, `UPDATE league_entries SET replaced = true WHERE league_id = $1 AND agent_id = $2`, l.id, e.Agent); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO league_entries (league_id, owner_id, agent_id, name, version, tables) VALUES ($1, $2, $3, $4, $5, $6)`,
		l.id, e.Owner, e.Agent, e.Name, e.Version, e.Tables)
	return err
}

// Remove takes every version of an entrant out of a league of the caller's, with all its results. It is safe to repeat.
func (s *Store) Remove(ctx context.Context, caller owner.Caller, code, name string) error {
	l, err := find(ctx, s.pool, code)
	if err != nil {
		return err
	}
	if err := l.checkHost(caller, "remove an entry"); err != nil {
		return err
	}
	return s.changeEntries(ctx, &l, func(tx pgx.Tx, entries []*entry) error {
		i := slices.IndexFunc(entries, func(e *entry) bool { return strings.EqualFold(e.Name, strings.TrimSpace(name)) })
		if i < 0 {
			return problem.New(problem.NotFound, "%.40q is no entrant of this league; `cardroom league show %s` lists them", name, l.Code)
		}
		removed := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !e.Removed || e.Replaced })
		if len(removed) >= maxRemoved {
			return problem.New(problem.LimitReached, "you have removed %d entries, the limit; open another league, by invitation", maxRemoved)
		}
		_, err := tx.Exec(ctx, `UPDATE league_entries SET removed = true WHERE league_id = $1 AND name = $2`, l.id, entries[i].Name)
		return err
	})
}

// CheckEntry returns a league's code as it is stored, unless the caller's Agent can play no hand there.
func (s *Store) CheckEntry(ctx context.Context, caller owner.Caller, code, name string) (string, error) {
	l, err := find(ctx, s.pool, code)
	if err != nil {
		return "", err
	}
	agent, err := s.owners.OwnAgent(ctx, caller, name)
	if err != nil {
		return "", err
	}
	entries, err := l.entries(ctx, s.pool)
	own := entryOf(entries, agent.Owner)
	switch {
	case err != nil:
		return "", err
	case l.Status == matchapi.LeagueClosed:
		return "", l.errClosed()
	case own == nil || own.Agent != agent.ID:
		return "", problem.New(problem.Forbidden,
			"%s has not entered this league; enter it with POST /v1/leagues/%s/entries, or run `cardroom play %[2]s` again", agent.Name, l.Code)
	case own.Removed:
		return "", errRemoved()
	}
	return l.Code, nil
}
