package oauth

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
)

const (
	// retryWindow is how long a refresh may be repeated from anywhere. Honest clients repeat
	// one when they lose the answer, or refresh from several calls at once.
	retryWindow = 30 * time.Second

	// maxReplaced is how many refreshes one window of a client may fall behind another. At one an hour, it is over a week.
	maxReplaced = 200

	// leastUsefulLife is how long an access token must have left to be given out again.
	leastUsefulLife = 5 * time.Minute
)

// startFamily returns a token's first refresh token, of the form FAMILY.SECRET.
func startFamily(ctx context.Context, tx pgx.Tx, token int64, client string) (string, error) {
	name := rand.Text()
	refresh := name + "." + rand.Text()
	_, err := tx.Exec(ctx, `
		INSERT INTO oauth_refreshes (token_id, client_id, family_hash, hash) VALUES ($1, $2, $3, $4)`,
		token, client, owner.Hash(name), owner.Hash(refresh))
	if err != nil {
		return "", fmt.Errorf("save refresh token: %w", err)
	}
	return refresh, nil
}

// family is a row of oauth_refreshes, with what matters of its token.
type family struct {
	Owner, Token           int64
	Client, Audience, Salt string
	Hash, Previous         []byte
	Replaced               [][]byte
	RotatedFrom            []byte
	JustRotated            bool
	AccessLeft             time.Duration

	name string // the secret that all its refresh tokens begin with
}

// findFamily locks the token first, as revoking it does, so the two cannot deadlock.
func findFamily(ctx context.Context, tx pgx.Tx, refresh string) (family, error) {
	name, _, _ := strings.Cut(refresh, ".")
	rows, _ := tx.Query(ctx, `
		SELECT t.owner_id, t.id, r.client_id, t.audience, r.salt, r.hash, r.previous_hash, r.replaced, r.rotated_from,
			r.rotated_at > now() - $2::interval, t.stale_at - now()
		FROM tokens t JOIN oauth_refreshes r ON r.token_id = t.id
		WHERE r.family_hash = $1 AND t.expires_at > now() FOR UPDATE OF t, r`, owner.Hash(name), retryWindow)
	f, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[family])
	if errors.Is(err, pgx.ErrNoRows) {
		return f, refuse(invalidGrant, "the refresh token is unknown, expired or revoked; sign in again")
	}
	f.name = name
	return f, err
}

func (s *Server) refresh(ctx context.Context, tx pgx.Tx, form url.Values, from netip.Addr) (Tokens, error) {
	sent := form.Get("refresh_token")
	f, err := findFamily(ctx, tx, sent)
	if err != nil {
		return Tokens{}, err
	}
	if form.Get("client_id") != f.Client {
		return Tokens{}, refuse(invalidGrant, "the refresh token was issued to another client")
	}
	if err := checkResource(form, f.Audience); err != nil {
		return Tokens{}, err
	}
	hash := owner.Hash(sent)
	if bytes.Equal(hash, f.Hash) {
		return s.rotate(ctx, tx, f, from)
	}
	if !f.excusesReuse(hash, from) {
		return Tokens{}, &reuseError{f.Owner, f.Token}
	}
	// The sender gets what its twin has, since new tokens would stop the twin's from working.
	current := f.tokens(f.Salt, min(f.AccessLeft, accessLife))
	if f.AccessLeft >= leastUsefulLife && bytes.Equal(owner.Hash(current.Refresh), f.Hash) {
		return current, nil
	}
	return s.rotate(ctx, tx, f, from)
}

// excusesReuse tells an honest client that sends a replaced refresh token from a sign of theft. The
// windows of one program each keep a copy of the token, and send it hours after another has used it.
// They are on one machine, whereas a thief and the client take turns from different addresses.
func (f family) excusesReuse(hash []byte, from netip.Addr) bool {
	if f.JustRotated && bytes.Equal(hash, f.Previous) {
		return true
	}
	wasIssued := slices.ContainsFunc(f.Replaced, func(replaced []byte) bool { return bytes.Equal(replaced, hash) })
	return wasIssued && from.IsValid() && bytes.Equal(f.RotatedFrom, f.addressHash(from))
}

func (s *Server) rotate(ctx context.Context, tx pgx.Tx, f family, from netip.Addr) (Tokens, error) {
	salt := rand.Text()
	now := time.Now()
	next := f.tokens(salt, accessLife)
	_, err := tx.Exec(ctx, `
		UPDATE oauth_refreshes SET previous_hash = hash, replaced = (hash || replaced)[:$5],
			hash = $2, salt = $3, rotated_from = $4, rotated_at = now()
		WHERE token_id = $1`,
		f.Token, owner.Hash(next.Refresh), salt, f.addressHash(from), maxReplaced)
	if err != nil {
		return Tokens{}, fmt.Errorf("rotate refresh token: %w", err)
	}
	g := owner.Grant{Secret: next.Access, Stale: now.Add(accessLife), Expires: now.Add(refreshLife)}
	return next, s.owners.Renew(ctx, tx, f.Token, g)
}

// tokens derives a pair from the family's name, which only the client has, and a salt, which
// only Postgres has. The same pair can thus be given again although no secret is stored.
func (f family) tokens(salt string, life time.Duration) Tokens {
	encode := base64.RawURLEncoding.EncodeToString
	return Tokens{
		Access:    owner.SecretPrefix + encode(f.sign("access"+salt)),
		Refresh:   f.name + "." + encode(f.sign("refresh"+salt)),
		Type:      "Bearer",
		ExpiresIn: int(life.Seconds()),
	}
}

// addressHash lets an address be recognised without being stored.
func (f family) addressHash(from netip.Addr) []byte { return f.sign("address" + from.String()) }

func (f family) sign(text string) []byte {
	mac := hmac.New(sha256.New, []byte(f.name))
	mac.Write([]byte(text))
	return mac.Sum(nil)
}
