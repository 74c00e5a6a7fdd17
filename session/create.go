package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/ledger"
	"cardroom/room/cards"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

const (
	codeLength   = 16
	maxSeedBytes = 1024
	maxKeyBytes  = 255
)

// terms are a request for a Session, checked and with its defaults filled in.
type terms struct {
	game.Setup
	agent owner.Agent
	mode  record.Mode
	key   string
}

// Create opens a Session for one of the caller's Agents. A request that repeats
// an earlier one under the same key gets that Session; the key may be empty.
func (s *Sessions) Create(ctx context.Context, c owner.Caller, req record.SessionRequest, key string) (record.Session, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	t, err := readTerms(req, key)
	if err != nil {
		return record.Session{}, err
	}
	if t.agent, err = s.opts.Owners.OwnAgent(ctx, c, req.Agent); err != nil {
		return record.Session{}, err
	}
	for {
		code, err := s.createdBefore(ctx, t)
		if err == nil && code == "" {
			code, err = s.open(ctx, t)
		}
		if err != nil {
			return record.Session{}, err
		}
		if code != "" {
			return s.Get(ctx, c, code)
		}
	}
}

func readTerms(req record.SessionRequest, key string) (t terms, err error) {
	t.mode, t.key = cmp.Or(req.Mode, record.Simulation), key
	var seed string
	if req.Seed != nil {
		seed = *req.Seed
	}
	if t.Setup, err = setupOf(req.Game, req.Config, seed, t.mode); err != nil {
		return t, err
	}
	invalid := func(format string, args ...any) (terms, error) {
		return t, problem.Invalid(format, args...)
	}
	switch {
	case req.Agent == "":
		return invalid("agent is missing; it must be the name of one of your Agents")
	case t.mode != record.Simulation && t.mode != record.Deterministic:
		return invalid(`mode is %.40q; it must be "simulation" or "deterministic"`, t.mode)
	case t.mode == record.Simulation && seed != "":
		return invalid("a simulation Session takes no seed, because it counts for the standings and so is dealt from a " +
			`secret one; leave seed out, or set mode to "deterministic"`)
	case t.mode == record.Deterministic && seed == "":
		return invalid(`a deterministic Session needs a seed, which decides its cards; send any string as seed, or set mode to "simulation"`)
	case !storable(seed, maxSeedBytes):
		return invalid("seed must be text of at most %d bytes, with no NUL", maxSeedBytes)
	case !storable(key, maxKeyBytes):
		return invalid("Idempotency-Key must be text of at most %d bytes, with no NUL", maxKeyBytes)
	case t.mode == record.Simulation:
		var secret cards.Seed
		rand.Read(secret[:])
		t.Seed = hex.EncodeToString(secret[:])
	}
	return t, nil
}

func storable(text string, most int) bool {
	return len(text) <= most && utf8.ValidString(text) && !strings.ContainsRune(text, 0)
}

// createdBefore returns the code of the Session that used the key up, if one did.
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

// open returns no code if another call came between its reading and its writing.
func (s *Sessions) open(ctx context.Context, t terms) (code string, err error) {
	var balance, grant int64
	if t.mode == record.Deterministic {
		grant = ledger.OpeningGrant
	} else if balance, err = ledger.Balance(ctx, s.opts.Pool, t.agent); err != nil {
		return "", err
	}
	move, err := t.Open(balance, grant)
	if err != nil {
		return "", err
	}
	code = strings.ToLower(rand.Text()[:codeLength])
	args := append(commit{move: move, at: now()}.args(place{}),
		code, t.agent.Owner, t.agent.ID, t.mode, t.Game.Name, t.Game.Version, t.Game.Hash(t.Rules),
		cards.ShuffleVersion, encode(t.Rules), t.Rules.Length(), t.Seed, orNull(t.key), s.opts.Limits.Sessions)
	var outcome string
	switch err := s.opts.Pool.QueryRow(ctx, openSQL, args...).Scan(&outcome); {
	case err != nil:
		return "", fmt.Errorf("open session: %w", err)
	case outcome == "full":
		return "", problem.New(problem.LimitReached,
			"an Owner may have %d Sessions open; finish one, or abandon it with DELETE /v1/sessions/{id}", s.opts.Limits.Sessions)
	case outcome == "stale":
		return "", nil
	}
	return code, nil
}

// encode marshals a value of our own making, which cannot fail.
func encode(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
