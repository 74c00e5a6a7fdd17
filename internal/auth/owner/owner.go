package owner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/contract/problem"
)

// These issuers are for Owners who did not come from a provider. A provider's issuer is a URL.
const (
	issuerOperator = "operator"
	issuerLocal    = "local"
)

// Identity is a person as an issuer knows them. Issuer and Subject say who they
// are; Name is only for show.
type Identity struct {
	Issuer  string
	Subject string
	Name    string
}

// Owner is a person. Only they and the operator may see it.
type Owner struct {
	ID int64
	Identity
	CreatedAt time.Time
}

// Add makes an Owner at the operator's request, and returns their first token.
func (s *Store) Add(ctx context.Context, name string) (token string, err error) {
	name, err = checkOwnerName(name)
	if err != nil {
		return "", err
	}
	token = NewSecret()
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		var id int64
		err := tx.QueryRow(ctx, `
			INSERT INTO owners (issuer, subject, name) VALUES ($1, $2, $3)
			ON CONFLICT DO NOTHING RETURNING id`, issuerOperator, strings.ToLower(name), name).Scan(&id)
		if errors.Is(err, pgx.ErrNoRows) {
			return problem.New(problem.NameTaken,
				"there is already an Owner named %q; choose another name, or see `cardroom owner token`", name)
		}
		if err != nil {
			return fmt.Errorf("add owner: %w", err)
		}
		_, err = s.Issue(ctx, tx, Grant{Owner: id, Kind: API, Name: "from the operator", Secret: token})
		return err
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

func checkOwnerName(name string) (string, error) {
	name, err := CheckLabel("an Owner's name", name)
	if err == nil && strings.Trim(name, "0123456789") == "" {
		return "", problem.Invalid("an Owner's name cannot be a number, which would pass for an id")
	}
	return name, err
}

// Added is the Owner of a name that was given to [Store.AddAll].
type Added struct {
	ID  int64
	New bool
}

// AddAll makes an Owner, with no token, of each name that the operator has not given to one before.
// It makes none if any name is wrong.
func (s *Store) AddAll(ctx context.Context, names []string) ([]Added, error) {
	added := make([]Added, len(names))
	var statements pgx.Batch
	for i, typed := range names {
		name, err := checkOwnerName(typed)
		if err != nil {
			return nil, problem.Invalid("%.120q: %v", typed, err)
		}
		// A row that was inserted, and not updated, has no xmax.
		statements.Queue(`
			INSERT INTO owners AS o (issuer, subject, name) VALUES ($1, $2, $3)
			ON CONFLICT (issuer, subject) DO UPDATE SET name = o.name RETURNING id, xmax = 0`, issuerOperator, strings.ToLower(name), name,
		).QueryRow(func(row pgx.Row) error { return row.Scan(&added[i].ID, &added[i].New) })
	}
	if err := s.pool.SendBatch(ctx, &statements).Close(); err != nil {
		return nil, fmt.Errorf("add owners: %w", err)
	}
	return added, nil
}

// Admit returns the Owner of an identity, making one at the first sign-in.
func (s *Store) Admit(ctx context.Context, who Identity) (Caller, error) {
	var c Caller
	err := s.pool.QueryRow(ctx, `
		INSERT INTO owners (issuer, subject, name) VALUES ($1, $2, $3)
		ON CONFLICT (issuer, subject) DO UPDATE SET name = excluded.name
		RETURNING id`, who.Issuer, who.Subject, Tidy(who.Name, who.Subject)).Scan(&c.Owner)
	if err != nil {
		return Caller{}, fmt.Errorf("admit owner: %w", err)
	}
	return c, nil
}

// Self returns the caller's Owner.
func (s *Store) Self(ctx context.Context, c Caller) (Owner, error) {
	if err := c.signedIn(); err != nil {
		return Owner{}, err
	}
	rows, _ := s.pool.Query(ctx, selectOwners+`WHERE id = $1`, c.Owner)
	return pgx.CollectOneRow(rows, pgx.RowToStructByPos[Owner])
}

// Find returns the Owner whom the operator means: by id, or by the name that the
// operator gave. Names from providers are not searched, because people choose their own.
func (s *Store) Find(ctx context.Context, idOrName string) (Caller, error) {
	idOrName = strings.ToLower(Tidy(idOrName, ""))
	rows, _ := s.pool.Query(ctx, `
		SELECT id FROM owners WHERE id::text = $1 OR issuer = $2 AND subject = $1`, idOrName, issuerOperator)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	switch {
	case err != nil:
		return Caller{}, fmt.Errorf("find owner: %w", err)
	case len(ids) == 0:
		return Caller{}, problem.New(problem.NotFound, "there is no Owner %q; `cardroom owner list` has their ids", idOrName)
	}
	return Caller{Owner: ids[0]}, nil
}

// Owners returns every Owner, for the operator.
func (s *Store) Owners(ctx context.Context) ([]Owner, error) {
	rows, _ := s.pool.Query(ctx, selectOwners+`ORDER BY id`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Owner])
}

const selectOwners = `SELECT id, issuer, subject, name, created_at FROM owners `
