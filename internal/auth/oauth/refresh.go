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
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
)

// retryWindow is how long a repeated refresh gets the same answer. Honest clients
// repeat one when they lose the answer, or refresh from several calls at once.
const retryWindow = 30 * time.Second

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

// family is a row of oauth_refreshes, with its token's Owner and audience.
type family struct {
	Owner, Token           int64
	Client, Audience, Salt string
	Hash, Previous         []byte
	JustRotated            bool
}

// findFamily locks the token first, as revoking it does, so the two cannot deadlock.
func findFamily(ctx context.Context, tx pgx.Tx, refresh string) (family, error) {
	name, _, _ := strings.Cut(refresh, ".")
	rows, _ := tx.Query(ctx, `
		SELECT t.owner_id, t.id, r.client_id, t.audience, r.salt, r.hash, r.previous_hash, r.rotated_at > now() - $2::interval
		FROM tokens t JOIN oauth_refreshes r ON r.token_id = t.id
		WHERE r.family_hash = $1 AND t.expires_at > now() FOR UPDATE OF t, r`, owner.Hash(name), retryWindow)
	f, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[family])
	if errors.Is(err, pgx.ErrNoRows) {
		return f, refuse(invalidGrant, "the refresh token is unknown, expired or revoked; sign in again")
	}
	return f, err
}

func (s *Server) refresh(ctx context.Context, tx pgx.Tx, form url.Values) (Tokens, error) {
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
	switch {
	case bytes.Equal(hash, f.Hash):
		return s.rotate(ctx, tx, f.Token, sent)
	case bytes.Equal(hash, f.Previous) && f.JustRotated:
		return successors(sent, f.Salt), nil
	}
	return Tokens{}, &reuseError{f.Owner, f.Token}
}

func (s *Server) rotate(ctx context.Context, tx pgx.Tx, token int64, sent string) (Tokens, error) {
	salt := rand.Text()
	now := time.Now()
	next := successors(sent, salt)
	_, err := tx.Exec(ctx, `
		UPDATE oauth_refreshes SET previous_hash = hash, hash = $2, salt = $3, rotated_at = now() WHERE token_id = $1`,
		token, owner.Hash(next.Refresh), salt)
	if err != nil {
		return Tokens{}, fmt.Errorf("rotate refresh token: %w", err)
	}
	g := owner.Grant{Secret: next.Access, Stale: now.Add(accessLife), Expires: now.Add(refreshLife)}
	return next, s.owners.Renew(ctx, tx, token, g)
}

// successors derives the next tokens from the refresh token, which only the client
// has, and a salt, which only Postgres has. A retry can thus be answered again
// although no secret is stored.
func successors(refresh, salt string) Tokens {
	derive := func(use string) string {
		mac := hmac.New(sha256.New, []byte(refresh))
		mac.Write([]byte(use + salt))
		return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
	}
	name, _, _ := strings.Cut(refresh, ".")
	return Tokens{
		Access: owner.SecretPrefix + derive("access"), Refresh: name + "." + derive("refresh"),
		Type: "Bearer", ExpiresIn: int(accessLife.Seconds()),
	}
}
