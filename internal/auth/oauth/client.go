package oauth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
)

const (
	unusedClientLife = 24 * time.Hour
	usedClientLife   = 365 * 24 * time.Hour
	maxUnusedClients = 10_000
	maxRedirects     = 10
)

// Client is a program that asks Owners for tokens.
type Client struct {
	ID           string
	Name         string // as the client gives it, unverified
	RedirectURIs []string
	secretHash   []byte
}

// Publisher is the host that serves the client's metadata document, if it has one.
// Unlike the name, it cannot be made up.
func (c Client) Publisher() string {
	u, err := url.Parse(c.ID)
	if err != nil {
		return ""
	}
	return u.Host
}

// Metadata is what a client says of itself (RFC 7591). Other members are ignored.
type Metadata struct {
	Name         string   `json:"client_name"`
	RedirectURIs []string `json:"redirect_uris"`
	AuthMethod   string   `json:"token_endpoint_auth_method"`
}

func (m Metadata) client(id string) (Client, error) {
	if n := len(m.RedirectURIs); n == 0 || n > maxRedirects {
		return Client{}, refuse(invalidRedirect, "redirect_uris must list 1 to %d addresses, not %d", maxRedirects, n)
	}
	for _, uri := range m.RedirectURIs {
		if err := checkRedirect(uri); err != nil {
			return Client{}, err
		}
	}
	return Client{ID: id, Name: owner.Tidy(m.Name, "An unnamed program"), RedirectURIs: m.RedirectURIs}, nil
}

// Registration is the answer to a client that has registered itself.
type Registration struct {
	Metadata
	ID            string   `json:"client_id"`
	IssuedAt      int64    `json:"client_id_issued_at"`
	Secret        string   `json:"client_secret,omitempty"`
	SecretExpires int64    `json:"client_secret_expires_at"`
	GrantTypes    []string `json:"grant_types"`
	ResponseTypes []string `json:"response_types"`
}

// Register stores a new client. Anyone may register, so a client that no Owner has
// authorized is deleted after a day.
func (s *Server) Register(ctx context.Context, m Metadata) (Registration, error) {
	c, err := m.client(rand.Text())
	if err != nil {
		return Registration{}, err
	}
	reg := Registration{
		Metadata: m, ID: c.ID, IssuedAt: time.Now().Unix(),
		GrantTypes: []string{grantCode, grantRefresh}, ResponseTypes: []string{"code"},
	}
	reg.Name = c.Name
	switch m.AuthMethod {
	case "", "none":
		reg.AuthMethod = "none"
	case "client_secret_basic", "client_secret_post":
		reg.Secret = rand.Text()
		c.secretHash = owner.Hash(reg.Secret)
	default:
		return Registration{}, refuse(InvalidMetadata,
			"token_endpoint_auth_method must be none, client_secret_basic or client_secret_post")
	}
	return reg, s.saveClient(ctx, c, unusedClientLife)
}

func (s *Server) saveClient(ctx context.Context, c Client, life time.Duration) error {
	var batch pgx.Batch
	batch.Queue(`
		DELETE FROM oauth_clients WHERE id IN (
			SELECT id FROM oauth_clients WHERE expires_at <= now()
			UNION ALL (SELECT id FROM oauth_clients WHERE NOT used ORDER BY expires_at DESC OFFSET $1))`,
		maxUnusedClients-1)
	batch.Queue(`
		INSERT INTO oauth_clients (id, name, redirect_uris, secret_hash, expires_at)
		VALUES ($1, $2, $3, $4, now() + $5) ON CONFLICT DO NOTHING`, c.ID, c.Name, c.RedirectURIs, c.secretHash, life)
	if err := s.pool.SendBatch(ctx, &batch).Close(); err != nil {
		return fmt.Errorf("save client: %w", err)
	}
	return nil
}

// renewClient renews the registration of a client that an Owner is using. A copy of
// a document is left to expire, so that its publisher can change it.
func renewClient(ctx context.Context, tx pgx.Tx, id string) error {
	if isDocument(id) {
		return nil
	}
	_, err := tx.Exec(ctx, `UPDATE oauth_clients SET used = true, expires_at = now() + $2 WHERE id = $1`, id, usedClientLife)
	return err
}

func (s *Server) client(ctx context.Context, id string) (Client, error) {
	if id == wire.CommandLineClient {
		return Client{ID: id, Name: "The cardroom command line", RedirectURIs: []string{"http://127.0.0.1/callback"}}, nil
	}
	if !isPlainASCII(id) {
		return Client{}, refuse(InvalidClient, "client_id is missing or malformed")
	}
	c := Client{ID: id}
	err := s.pool.QueryRow(ctx, `
		SELECT name, redirect_uris, secret_hash FROM oauth_clients WHERE id = $1 AND expires_at > now()`, id,
	).Scan(&c.Name, &c.RedirectURIs, &c.secretHash)
	switch {
	case err == nil:
		return c, nil
	case !errors.Is(err, pgx.ErrNoRows):
		return Client{}, fmt.Errorf("find client: %w", err)
	case !isDocument(id):
		return Client{}, refuse(InvalidClient,
			"this program is not registered here, or no longer; remove this server from it and add it again")
	}
	return s.readDocument(ctx, id)
}

// checkClient authenticates a client at the token endpoint. A client described by a
// metadata document has no secret, so its document is not fetched for an anonymous caller.
func (s *Server) checkClient(ctx context.Context, id, secret string) error {
	if isDocument(id) {
		return nil
	}
	c, err := s.client(ctx, id)
	if err == nil && c.secretHash != nil && subtle.ConstantTimeCompare(c.secretHash, owner.Hash(secret)) != 1 {
		return refuse(InvalidClient, "client_secret is missing or wrong")
	}
	return err
}

func isDocument(id string) bool { return strings.HasPrefix(id, "https://") }
