// Package invitation owns the invitations to Rooms and leagues: who is let in, and the
// secret links by which a host reaches an Owner. It knows a Room or a league only by its
// code and by whether it has ended, and never tells a host who has accepted.
package invitation

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
)

// Max is the most invitations that one Room or league may have.
const Max = 500

// Kind says what an invitation is to.
type Kind string

// Every Kind.
const (
	Room   Kind = "room"
	League Kind = "league"
)

// Target is a Room or a league, with the Owner who made it.
type Target struct {
	Kind Kind
	Code string
	Host int64
}

// Invitation is an invitation as it is stored.
type Invitation struct {
	Target
	Name   string
	Secret string
	Owner  int64 // 0 until it has reached one
}

const selectInvitations = `SELECT kind, code, host_id, name, secret, coalesce(owner_id, 0) FROM invitations `

// Store keeps invitations in Postgres. It is safe for concurrent use.
type Store struct {
	pool *pgxpool.Pool
}

// New returns a Store on a migrated database.
func New(pool *pgxpool.Pool) *Store { return &Store{pool: pool} }

// CheckNames refuses a list of names that [Store.Invite] would refuse, and returns it without the spaces around each name.
func CheckNames(names []string) ([]string, error) {
	if len(names) > Max {
		return nil, errTooMany()
	}
	checked := make([]string, len(names))
	for i, name := range names {
		var err error
		checked[i], err = owner.CheckLabel("an invitation's name", name)
		if err != nil {
			return nil, err
		}
	}
	return checked, nil
}

func errTooMany() error {
	return problem.New(problem.LimitReached, "a Room or a league may have %d invitations; invite fewer, or withdraw some", Max)
}

// CheckOpen returns the error finished if a Room has finished or a league has closed, since an invitation is then of no use.
func (s *Store) CheckOpen(ctx context.Context, t Target) error {
	query := `SELECT EXISTS (SELECT FROM rooms WHERE code = $1 AND finished_at IS NOT NULL)`
	what := "this Room has finished"
	if t.Kind == League {
		query = `SELECT EXISTS (SELECT FROM leagues WHERE code = $1 AND (closed_at IS NOT NULL OR ends_at <= now()))`
		what = "this league has closed"
	}
	var ended bool
	if err := s.pool.QueryRow(ctx, query, t.Code).Scan(&ended); err != nil || !ended {
		return err
	}
	return problem.New(problem.Finished, "%s, so no invitation can let anybody in; its host can create another", what)
}

// Invite makes a link for each name. A name that has an invitation, in any letter case, keeps it.
func (s *Store) Invite(ctx context.Context, t Target, names []string) error {
	return s.add(ctx, t, names, false)
}

// InviteAgents invites the Agents that have these names now. Whoever registers one of the other
// names later gains nothing by it, unless they are the host, so each of those gets a link.
func (s *Store) InviteAgents(ctx context.Context, t Target, names []string) error {
	return s.add(ctx, t, names, true)
}

func (s *Store) add(ctx context.Context, t Target, names []string, forAgents bool) error {
	names, err := CheckNames(names)
	if err != nil || len(names) == 0 {
		return err
	}
	secrets := make([]string, len(names))
	for i := range secrets {
		secrets[i] = rand.Text()
	}
	return s.change(ctx, t, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			INSERT INTO invitations (kind, code, host_id, name, for_agent, secret, owner_id, agent_id)
			SELECT $1, $2, $3, i.name, $4, i.secret, a.owner_id, a.id
			FROM unnest($5::text[], $6::text[]) WITH ORDINALITY AS i (name, secret, position)
			LEFT JOIN agents a ON $4 AND lower(a.name) = lower(i.name COLLATE "C") AND a.retired_at IS NULL
			ORDER BY position ON CONFLICT DO NOTHING`, t.Kind, t.Code, t.Host, forAgents, names, secrets)
		if err != nil {
			return fmt.Errorf("invite: %w", err)
		}
		var count int
		err = tx.QueryRow(ctx, `SELECT count(*) FROM invitations WHERE kind = $1 AND code = $2`, t.Kind, t.Code).Scan(&count)
		if count > Max {
			return errTooMany()
		}
		return err
	})
}

// change runs one change to a Target's invitations at a time, so that their limits hold under a race.
func (s *Store) change(ctx context.Context, t Target, do func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT FROM owners WHERE id = $1 FOR NO KEY UPDATE`, t.Host); err != nil {
			return fmt.Errorf("lock the host: %w", err)
		}
		return do(tx)
	})
}

// List returns a Target's invitations, oldest first.
func (s *Store) List(ctx context.Context, t Target) ([]Invitation, error) {
	rows, _ := s.pool.Query(ctx, selectInvitations+`WHERE kind = $1 AND code = $2 ORDER BY id`, t.Kind, t.Code)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Invitation])
}

// Withdraw ends the invitation with a name. Its link stops working, and whoever accepted it is no longer let in.
func (s *Store) Withdraw(ctx context.Context, t Target, name string) error {
	name, err := owner.CheckLabel("an invitation's name", name)
	if err != nil {
		return err
	}
	tag, err := s.pool.Exec(ctx, `DELETE FROM invitations WHERE kind = $1 AND code = $2 AND lower(name) = lower($3)`, t.Kind, t.Code, name)
	if err == nil && tag.RowsAffected() == 0 {
		return problem.New(problem.NotFound, "no invitation here is named %q; list them to see their names", name)
	}
	return err
}
