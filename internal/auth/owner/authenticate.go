package owner

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
)

const (
	// SecretPrefix starts every token, so that people and scanners know one on sight.
	SecretPrefix = "cr_"

	maxSecret = 128

	// tokenCacheLifetime is how long a node believes a token without asking Postgres again.
	tokenCacheLifetime = time.Second
	// lookUpTimeout is how long a connection that hangs can keep a token's calls from trying another.
	lookUpTimeout = 5 * time.Second
)

// digest is the hash of a secret. A secret has at least 128 random bits, so a fast
// hash is as safe as a slow one.
type digest = [sha256.Size]byte

// NewSecret returns a secret for a Grant.
func NewSecret() string { return SecretPrefix + rand.Text() }

// Hash is the form in which a secret is stored.
func Hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// bearer is the cached result of checking a token, and the time until which it may be used.
type bearer struct {
	caller   Caller
	audience string
	until    time.Time
}

// Authenticate returns the caller that a token stands for. Only a bad token gives
// the code unauthenticated. A database failure must not, because an Agent that
// gets that code stops retrying.
func (s *Store) Authenticate(ctx context.Context, token string) (Caller, error) {
	return s.AuthenticateFor(ctx, token, "")
}

// AuthenticateFor is Authenticate, but also accepts tokens bound to the audience.
func (s *Store) AuthenticateFor(ctx context.Context, token, audience string) (Caller, error) {
	token = strings.TrimSpace(token)
	if token == "" {
		return Caller{}, Caller{}.signedIn()
	}
	if !strings.HasPrefix(token, SecretPrefix) || len(token) > maxSecret {
		return Caller{}, problem.New(problem.Unauthenticated,
			"that is not a cardroom token, which starts with %s; get one with `cardroom login`", SecretPrefix)
	}
	key := sha256.Sum256([]byte(token))
	b, mark, ok := s.bearers.get(key)
	if !ok || !time.Now().Before(b.until) {
		var err error
		b, err = s.refresh(ctx, key, mark)
		if err != nil {
			return Caller{}, err
		}
	}
	if b.audience != "" && b.audience != audience {
		return Caller{}, problem.New(problem.Unauthenticated,
			"this token works only at %s; get one for this address with `cardroom login`", b.audience)
	}
	return b.caller, nil
}

// refresh reads a token into the cache. Calls that come together share one query, and a caller who
// hangs up does not cancel it, since that would cost its connection. The mark is part of what they
// must share, so that a call never takes an answer from before a revocation that this node knows of.
func (s *Store) refresh(ctx context.Context, key digest, mark uint64) (bearer, error) {
	answer := s.lookUps.DoChan(fmt.Sprintf("%x/%d", key, mark), func() (any, error) {
		query, cancel := context.WithTimeout(share.Detach(ctx), lookUpTimeout)
		defer cancel()
		stopWatching := context.AfterFunc(s.life, cancel) // A pool cannot close while a query hangs.
		defer stopWatching()
		b, err := s.lookUp(query, key)
		if err == nil {
			s.bearers.put(key, b, mark)
		}
		return b, err
	})
	select {
	case result := <-answer:
		return result.Val.(bearer), result.Err
	case <-ctx.Done():
		return bearer{}, fmt.Errorf("look up token: %w", ctx.Err())
	}
}

// lookUp judges expiry by the database's clock, so that all nodes agree.
func (s *Store) lookUp(ctx context.Context, key digest) (bearer, error) {
	var (
		b     bearer
		c     = &b.caller
		left  time.Duration
		asked = time.Now()
	)
	err := s.pool.QueryRow(ctx, `
		SELECT owner_id, id, coalesce(agent_id, 0), kind, expires_at, audience,
		       least(expires_at, stale_at, now() + $2) - now()
		FROM tokens WHERE hash = $1`, key[:], tokenCacheLifetime,
	).Scan(&c.Owner, &c.Token, &c.Agent, &c.Kind, (*zeronull.Timestamptz)(&c.Expires), &b.audience, &left)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return bearer{}, problem.New(problem.Unauthenticated,
			"this token is unknown here or has been revoked; get a new one with `cardroom login`")
	case err != nil:
		return bearer{}, fmt.Errorf("look up token: %w", err)
	case left <= 0:
		return bearer{}, problem.New(problem.Unauthenticated, "this token has expired; get a new one with `cardroom login`")
	}
	b.until = asked.Add(left)
	return b, nil
}
