package oauth

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
)

const (
	documentLife    = 10 * time.Minute
	documentTimeout = 5 * time.Second
	maxDocument     = 16 << 10

	// failureMemory is how long a document that could not be used counts against offering documents.
	failureMemory = 30 * 24 * time.Hour
	maxFailures   = 100
)

// DocumentsWork reports whether every client's document that was lately asked for could be used.
func (s *Server) DocumentsWork(ctx context.Context) (work bool, err error) {
	if s.network.Resolve == nil {
		return false, nil
	}
	err = s.pool.QueryRow(ctx, `SELECT NOT EXISTS (SELECT FROM oauth_document_failures WHERE failed_at > now() - $1::interval)`,
		failureMemory).Scan(&work)
	if err != nil {
		return false, fmt.Errorf("find failed documents: %w", err)
	}
	return work, nil
}

// readDocument fetches a client's document and keeps a copy, or else notes the failure for all nodes.
func (s *Server) readDocument(ctx context.Context, id string) (Client, error) {
	if err := checkDocumentURL(id); err != nil {
		return Client{}, err
	}
	c, failure := s.network.fetchClient(ctx, id)
	var batch pgx.Batch
	batch.Queue(`
		DELETE FROM oauth_document_failures WHERE client_hash = $1
			OR client_hash IN (SELECT client_hash FROM oauth_document_failures ORDER BY failed_at DESC OFFSET $2)`,
		owner.Hash(id), maxFailures-1)
	if failure != nil {
		batch.Queue(`INSERT INTO oauth_document_failures (client_hash) VALUES ($1) ON CONFLICT DO NOTHING`, owner.Hash(id))
	}
	if err := s.pool.SendBatch(ctx, &batch).Close(); err != nil {
		return Client{}, fmt.Errorf("note a document's fate: %w", err)
	}
	if failure != nil {
		return Client{}, refuse(InvalidClient,
			"%s; remove this server from the program and add it again, so that the program can register instead", failure)
	}
	return c, s.saveClient(ctx, c, documentLife)
}

func checkDocumentURL(id string) error {
	u, err := url.Parse(id)
	if err != nil || u.User != nil || strings.Contains(id, "#") ||
		len(u.Path) < 2 || path.Clean(u.Path) != strings.TrimSuffix(u.Path, "/") {
		return refuse(InvalidClient, "a client_id URL needs a path, and no user name, fragment or dot segment")
	}
	return nil
}

// fetchClient reads the document that a client_id points at.
func (n Network) fetchClient(ctx context.Context, id string) (Client, error) {
	body, err := n.get(ctx, id)
	if err != nil {
		return Client{}, refuse(InvalidClient, "the program's description at %s %s", id, err)
	}
	var doc struct {
		Metadata
		ID          string   `json:"client_id"`
		AuthMethods []string `json:"token_endpoint_auth_methods_supported"`
	}
	switch {
	case json.Unmarshal(body, &doc) != nil:
		return Client{}, refuse(InvalidClient, "the program's description at %s is not client metadata in JSON", id)
	case doc.ID != id:
		return Client{}, refuse(InvalidClient, "the program's description at %s names another client_id", id)
	case doc.AuthMethod != "" && doc.AuthMethod != "none" && !slices.Contains(doc.AuthMethods, "none"):
		return Client{}, refuse(InvalidClient, "the program's description at %s must allow the auth method none", id)
	}
	return doc.client(id)
}
