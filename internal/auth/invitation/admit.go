package invitation

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
)

// Find returns the invitation of a link, or of the secret at its end, as people paste it.
func (s *Store) Find(ctx context.Context, link string) (Invitation, error) {
	rows, _ := s.pool.Query(ctx, selectInvitations+`WHERE secret = $1`, secretOf(link))
	found, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[Invitation])
	if errors.Is(err, pgx.ErrNoRows) {
		return found, errUnknown()
	}
	return found, err
}

// secretOf leaves out what a mail program may have put after a link, such as a query or a full stop.
func secretOf(link string) string {
	link = link[:strings.IndexAny(link+"?", "?#")]
	words := strings.FieldsFunc(link, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return ""
	}
	return strings.ToUpper(words[len(words)-1])
}

func errUnknown() error {
	return problem.New(problem.NotFound,
		"no invitation has that link, or its host has withdrawn it; check that you copied all of it, or ask the host for another")
}

// Refusal says why an Owner could not accept the invitation, or is nil if they could or already have.
func (i *Invitation) Refusal(ownerID int64) error {
	switch {
	case i.Owner == ownerID:
		return nil
	case i.Owner != 0:
		return problem.New(problem.Forbidden, "another Owner has accepted this invitation; ask the host for one of your own")
	case i.Host == ownerID:
		return problem.New(problem.Forbidden, "you made this invitation; send its link to %q, for whom it is still open", i.Name)
	}
	return nil
}

// Accept gives an invitation to the caller's Owner for good. It is safe to repeat.
func (s *Store) Accept(ctx context.Context, caller owner.Caller, link string) (Target, error) {
	found, err := s.Find(ctx, link)
	if err != nil {
		return Target{}, err
	}
	if found.Owner == 0 {
		if err := s.CheckOpen(ctx, found.Target); err != nil {
			return Target{}, err
		}
	}
	err = s.change(ctx, found.Target, func(tx pgx.Tx) error {
		var hasAnother bool
		err := tx.QueryRow(ctx, `
			SELECT coalesce(owner_id, 0), EXISTS (
				SELECT FROM invitations o WHERE (o.kind, o.code) = (i.kind, i.code) AND o.owner_id = $2 AND o.agent_id IS NULL)
			FROM invitations i WHERE secret = $1`, found.Secret, caller.Owner).Scan(&found.Owner, &hasAnother)
		if errors.Is(err, pgx.ErrNoRows) {
			return errUnknown()
		}
		if err != nil || found.Owner == caller.Owner {
			return err
		}
		if refusal := found.Refusal(caller.Owner); refusal != nil {
			return refusal
		}
		if hasAnother {
			return problem.New(problem.Forbidden,
				"you have accepted another invitation to %s, so this one stays open for somebody else; play with the code %[1]s", found.Code)
		}
		_, err = tx.Exec(ctx, `UPDATE invitations SET owner_id = $2 WHERE secret = $1`, found.Secret, caller.Owner)
		return err
	})
	if err != nil {
		return Target{}, err
	}
	return found.Target, nil
}

// letsIn is the condition under which the invitation i lets in the Agent a. It was made for that
// Agent, or its Owner accepted the link, or it was made for a name that the host has since registered.
const letsIn = `(
	i.agent_id = a.id
	OR i.agent_id IS NULL AND i.owner_id = a.owner_id
	OR i.for_agent AND i.host_id = a.owner_id AND lower(i.name COLLATE "C") = lower(a.name))`

// Admits reports whether some invitation lets an Agent in.
func (s *Store) Admits(ctx context.Context, t Target, agent owner.Agent) (admitted bool, err error) {
	err = s.pool.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM invitations i, agents a WHERE i.kind = $1 AND i.code = $2 AND a.id = $3 AND `+letsIn+`)`,
		t.Kind, t.Code, agent.ID).Scan(&admitted)
	return admitted, err
}

// Awaits reports whether there is an invitation that lets in none of the named Agents.
func (s *Store) Awaits(ctx context.Context, t Target, arrived []string) (awaited bool, err error) {
	err = s.pool.QueryRow(ctx, `
		WITH arrived AS MATERIALIZED (
			SELECT a.* FROM unnest($3::text[]) AS n JOIN agents a ON lower(a.name) = lower(n COLLATE "C") AND a.retired_at IS NULL
		)
		SELECT EXISTS (
			SELECT FROM invitations i WHERE i.kind = $1 AND i.code = $2 AND NOT EXISTS (SELECT FROM arrived a WHERE `+letsIn+`)
		)`, t.Kind, t.Code, arrived).Scan(&awaited)
	return awaited, err
}

// Reached says which of an Owner's Agents are let in: all, if they have accepted a link, and otherwise those that were invited by name.
func (s *Store) Reached(ctx context.Context, t Target, ownerID int64) (all bool, named []string, err error) {
	err = s.pool.QueryRow(ctx, `
		SELECT coalesce(bool_or(i.agent_id IS NULL), false), array_remove(array_agg(a.name ORDER BY i.id), NULL)
		FROM invitations i LEFT JOIN agents a ON a.id = i.agent_id AND a.retired_at IS NULL
		WHERE i.kind = $1 AND i.code = $2 AND i.owner_id = $3`, t.Kind, t.Code, ownerID).Scan(&all, &named)
	return all, append([]string{}, named...), err
}
