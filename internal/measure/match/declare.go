package match

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
)

const (
	maxOpen       = 1000 // matches of one Owner
	maxNameNumber = 20   // after name-20, an Agent's name gets a random suffix
)

// Declare begins a match, or finds the open one that the request resumes.
func (s *Store) Declare(ctx context.Context, caller owner.Caller, r matchapi.Request) (_ matchapi.Match, created bool, _ error) {
	if err := caller.Unlimited(); err != nil {
		return matchapi.Match{}, false, err
	}
	if err := r.Settle(); err != nil {
		return matchapi.Match{}, false, err
	}
	method := matchapi.Method{SeedKnownBy: "nobody", ValueVersion: estimate.Version, HouseVersion: house.Version(r.HouseStyles()...)}
	seed := rand.Text()
	if r.Seed != nil {
		method.SeedKnownBy = "owner"
		seed = *r.Seed
	}

	key := resumeKey(r, method)
	const resumable = "resume_key = $2 AND ended_at IS NULL"
	resumed, err := s.selectOne(ctx, caller, resumable, key)
	if !errors.Is(err, pgx.ErrNoRows) {
		return resumed.Match, false, err
	}

	if err := s.register(ctx, caller, r.Entrants); err != nil {
		return matchapi.Match{}, false, err
	}
	id := wire.NewMatchID()
	_, err = s.pool.Exec(ctx, `
		INSERT INTO matches (name, owner_id, declaration, method, seed, resume_key)
		SELECT $1, $2, $3, $4, $5, $6
		WHERE (SELECT count(*) FROM matches WHERE owner_id = $2 AND ended_at IS NULL) < $7
		ON CONFLICT DO NOTHING`, id, caller.Owner, r.Declaration, method, seed, key, maxOpen)
	if err != nil {
		return matchapi.Match{}, false, err
	}
	// Nothing was inserted if the same request got there first, or if the Owner is at the limit.
	m, err := s.selectOne(ctx, caller, "(name = $3 OR "+resumable+")", key, id)
	if errors.Is(err, pgx.ErrNoRows) {
		return matchapi.Match{}, false, problem.New(problem.LimitReached, "you have %d open matches, the limit; end one first", maxOpen)
	}
	return m.Match, m.ID == id, err
}

// resumeKey hashes everything that decides the match, so that a changed request begins a new one.
func resumeKey(r matchapi.Request, method matchapi.Method) []byte {
	if r.ResumeKey == "" {
		return nil
	}
	whole, _ := json.Marshal([]any{r, method}) // both always encode
	sum := sha256.Sum256(whole)
	return sum[:]
}

// register gives the caller an Agent for each entrant that is not the house's.
// Names are unique on a server, so one that is taken gets a number.
func (s *Store) register(ctx context.Context, caller owner.Caller, entrants []matchapi.Entrant) error {
	for i := range entrants {
		e := &entrants[i]
		for try := 1; e.Agent == ""; try++ {
			name := agentName(e.Name, try)
			inUse := func(other matchapi.Entrant) bool {
				return strings.EqualFold(other.Name, name) || strings.EqualFold(other.Agent, name)
			}
			if try > 1 && slices.ContainsFunc(entrants, inUse) {
				continue
			}
			agent, _, err := s.owners.Register(ctx, caller, name)
			if problem.Is(err, problem.NameTaken) {
				continue
			}
			if err != nil {
				return err
			}
			e.Agent = agent.Name
		}
	}
	return nil
}

// agentName is the name to try for an entrant's Agent, cut short to leave room for a suffix.
func agentName(entrant string, try int) string {
	switch {
	case try == 1:
		return entrant
	case try <= maxNameNumber:
		return fmt.Sprintf("%.33s-%d", entrant, try)
	}
	return fmt.Sprintf("%.33s-%.6s", entrant, strings.ToLower(rand.Text()))
}
