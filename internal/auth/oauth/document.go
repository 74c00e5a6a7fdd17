package oauth

import (
	"context"
	"encoding/json"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

const (
	documentLife    = 10 * time.Minute
	documentTimeout = 5 * time.Second
	maxDocument     = 16 << 10
)

// fetchClient reads the document that a client_id points at.
func (n Network) fetchClient(ctx context.Context, id string) (Client, error) {
	u, err := url.Parse(id)
	if err != nil || u.User != nil || strings.Contains(id, "#") ||
		len(u.Path) < 2 || path.Clean(u.Path) != strings.TrimSuffix(u.Path, "/") {
		return Client{}, refuse(InvalidClient, "a client_id URL needs a path, and no user name, fragment or dot segment")
	}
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
