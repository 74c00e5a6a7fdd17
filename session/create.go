package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/ledger"
	"cardroom/room/cards"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

const maxKeyBytes = 255

// terms are a request for a Session, checked and with its defaults filled in.
type terms struct {
	game.Setup
	agent   owner.Agent
	mode    record.Mode
	key     string
	publish bool
}

// Create opens a Session for one of the caller's Agents. A request that repeats
// an earlier one under the same key gets that Session; the key may be empty.
func (s *Sessions) Create(ctx context.Context, c owner.Caller, req record.SessionRequest, key string) (record.Session, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	t, err := readTerms(req, key)
	if err != nil {
		return record.Session{}, err
	}
	t.agent, err = s.opts.Owners.OwnAgent(ctx, c, req.Agent)
	if err != nil {
		return record.Session{}, err
	}
	for {
		code, err := s.findOrOpen(ctx, t)
		if err != nil {
			return record.Session{}, err
		}
		if code != "" {
			return s.Get(ctx, c, code)
		}
	}
}

// findOrOpen returns the Session's code, or "" if it lost a race and must be called again.
func (s *Sessions) findOrOpen(ctx context.Context, t terms) (string, error) {
	code, err := s.createdBefore(ctx, t)
	if err != nil || code != "" {
		return code, err
	}
	if refusal := s.opts.Quota.Check(t.agent.Owner); refusal != nil {
		return "", refusal
	}
	code, err = s.open(ctx, t)
	return code, owner.ExplainRetired(err, t.agent)
}

func readTerms(req record.SessionRequest, key string) (terms, error) {
	mode := cmp.Or(req.Mode, record.Simulation)
	var seed string
	if req.Seed != nil {
		seed = *req.Seed
	}
	setup, err := setupOf(req.Game, req.Config, seed, mode)
	if err != nil {
		return terms{}, err
	}
	if req.Agent == "" {
		return terms{}, problem.Invalid("agent is missing; it must be the name of one of your Agents")
	}
	if err := checkModeAndSeed(mode, seed); err != nil {
		return terms{}, err
	}
	if err := wire.CheckText("Idempotency-Key", key, maxKeyBytes); err != nil {
		return terms{}, err
	}
	if mode == record.Simulation {
		var secret cards.Seed
		rand.Read(secret[:])
		setup.Seed = hex.EncodeToString(secret[:])
	}
	return terms{Setup: setup, mode: mode, key: key, publish: req.Publish}, nil
}

func checkModeAndSeed(mode record.Mode, seed string) error {
	switch {
	case mode != record.Simulation && mode != record.Deterministic:
		return problem.Invalid(`mode is %.40q; it must be "simulation" or "deterministic"`, mode)
	case mode == record.Simulation && seed != "":
		return problem.Invalid("a simulation Session takes no seed, because it counts for the standings and so is dealt from a " +
			`secret one; leave seed out, or set mode to "deterministic"`)
	case mode == record.Deterministic && seed == "":
		return problem.Invalid("a deterministic Session needs a seed, which decides its cards; " +
			`send any string as seed, or set mode to "simulation"`)
	}
	return wire.CheckSeed(&seed)
}

// createdBefore returns the code of the Session that was created with this key, or "".
func (s *Sessions) createdBefore(ctx context.Context, t terms) (code string, err error) {
	if t.key == "" {
		return "", nil
	}
	var same bool
	err = s.opts.Pool.QueryRow(ctx, `
		SELECT code, agent_id = $3 AND mode = $4 AND game = $5 AND config::text = $6 AND (mode = 'simulation' OR seed = $7)
		FROM sessions WHERE owner_id = $1 AND request_key = $2`,
		t.agent.Owner, t.key, t.agent.ID, t.mode, t.Game.Name, string(encode(t.Rules)), t.Seed).Scan(&code, &same)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return "", nil
	case err != nil:
		return "", fmt.Errorf("find session by key: %w", err)
	case !same:
		return "", problem.New(problem.KeyReused, "Idempotency-Key was already used for a different Session; use a new key for each")
	}
	return code, nil
}

// open stores a new Session. It returns "" if another call changed the account or used the key first.
func (s *Sessions) open(ctx context.Context, t terms) (code string, err error) {
	var balance, grant int64
	if t.mode == record.Deterministic {
		grant = ledger.OpeningGrant
	} else {
		balance, err = ledger.Balance(ctx, s.opts.Pool, t.agent)
		if err != nil {
			return "", err
		}
	}
	move, err := t.Open(balance, grant)
	if err != nil {
		return "", err
	}
	code = wire.NewSessionID()
	args := append(commit{move: move, at: now()}.args(precondition{}),
		code, t.agent.Owner, t.agent.ID, t.mode, t.Game.Name, t.Rules.Version(), t.Game.Hash(t.Rules),
		cards.ShuffleVersion, encode(t.Rules), t.Rules.RoundCount(), t.Seed, orNull(t.key), s.opts.Limits.Sessions)
	var outcome string
	var batch pgx.Batch // one transaction
	batch.Queue(openSQL, args...).QueryRow(func(row pgx.Row) error { return row.Scan(&outcome) })
	if t.publish {
		batch.Queue(publishSQL, code, true)
	}
	err = s.opts.Pool.SendBatch(ctx, &batch).Close()
	switch {
	case err != nil:
		return "", fmt.Errorf("open session: %w", err)
	case outcome == "full":
		return "", problem.New(problem.LimitReached,
			"an Owner may have %d Sessions open (--max-sessions); finish one, or abandon it with DELETE /v1/sessions/{id}", s.opts.Limits.Sessions)
	case outcome == "stale":
		return "", nil
	}
	return code, nil
}
