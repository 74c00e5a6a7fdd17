package match

import (
	"cmp"
	"context"
	"crypto/rand"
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
	if err := mayUseMatches(caller); err != nil {
		return matchapi.Match{}, false, err
	}
	if err := r.Settle(); err != nil {
		return matchapi.Match{}, false, err
	}
	similar, err := s.similar(ctx, caller, &r)
	if err != nil {
		return matchapi.Match{}, false, err
	}
	for _, open := range similar {
		if len(open.Changes) == 0 {
			return open.Match, false, nil
		}
	}
	return s.insert(ctx, caller, &r)
}

func (s *Store) insert(ctx context.Context, caller owner.Caller, r *matchapi.Request) (_ matchapi.Match, created bool, err error) {
	if refusal := s.rooms.CheckStorage(caller.Owner); refusal != nil {
		return matchapi.Match{}, false, refusal
	}
	method := matchapi.Method{SeedKnownBy: "nobody", ValueVersion: estimate.Version, HouseVersion: house.Version(r.HouseStyles()...)}
	seed := rand.Text()
	if r.Seed != nil {
		method.SeedKnownBy = "owner"
		seed = *r.Seed
	}
	key := requestKey(caller, r)
	if caller.Agent != 0 {
		err = s.enterOwnAgent(ctx, caller, &r.Declaration)
	} else {
		err = s.register(ctx, caller, r.Entrants)
	}
	if err != nil {
		return matchapi.Match{}, false, err
	}
	id := wire.NewMatchID()
	_, err = s.pool.Exec(ctx, `
		INSERT INTO matches (name, owner_id, agent_id, declaration, method, seed, resume_key, runner_key, folder)
		SELECT $1, $2, nullif($3::bigint, 0), $4, $5, $6, $7, $8, $9
		WHERE (SELECT count(*) FROM matches WHERE owner_id = $2 AND ended_at IS NULL) < $10
		ON CONFLICT DO NOTHING`,
		id, caller.Owner, caller.Agent, r.Declaration, method, seed, key, hashOf(r.ResumeKey), hashOf(r.Folder), maxOpen)
	if err != nil {
		return matchapi.Match{}, false, err
	}
	// Nothing was inserted if the same request got there first, or if the Owner is at the limit.
	m, err := pgx.CollectOneRow(selectMatches(ctx, s.pool, caller, "(name = $3 OR resume_key = $4 AND ended_at IS NULL)", id, key), scanMatch)
	if errors.Is(err, pgx.ErrNoRows) {
		return matchapi.Match{}, false, problem.New(problem.LimitReached, "you have %d open matches, the limit; end one first", maxOpen)
	}
	return m.Match, m.ID == id, err
}

// requestKey lets Postgres make one match of two like requests that come at the same moment.
func requestKey(caller owner.Caller, r *matchapi.Request) []byte {
	if r.ResumeKey == "" {
		return nil
	}
	whole, _ := json.Marshal([]any{r, caller.Agent}) // a settled request always encodes
	return hashOf(string(whole))
}

// enterOwnAgent has the one Agent that the caller's token is limited to play against the house.
// The two versions of a comparison never meet, so both may play as that Agent.
func (s *Store) enterOwnAgent(ctx context.Context, caller owner.Caller, d *matchapi.Declaration) error {
	refusal := problem.New(problem.Forbidden,
		"this token is limited to one Agent, which it can play only against the house; use a token without a limit")
	schedule := matchapi.Schedule{Declaration: *d}
	for _, seating := range schedule.Seatings(0) {
		programs := 0
		for entrant, seat := range seating {
			if seat != matchapi.NotSeated && d.Entrants[entrant].House == "" {
				programs++
			}
		}
		if programs > 1 {
			return refusal
		}
	}
	own, err := s.owners.Agents(ctx, caller, "", 1)
	if err != nil {
		return err
	}
	if len(own) == 0 || len(d.HouseStyles()) == len(d.Entrants) {
		return refusal
	}
	for i := range d.Entrants {
		d.Entrants[i].Agent = cmp.Or(d.Entrants[i].Agent, own[0].Name)
	}
	return nil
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
