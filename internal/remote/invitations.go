package remote

import (
	"context"
	"net/http"

	"cardroom/observation"
)

// Invite adds an invitation for each name that has none, and returns all the invitations at a path.
func (s *Server) Invite(ctx context.Context, path string, names []string) ([]observation.Invitation, error) {
	var all struct{ Items []observation.Invitation }
	if len(names) == 0 {
		err := s.Do(ctx, http.MethodGet, path, nil, &all)
		return all.Items, err
	}
	err := s.DoKeyed(ctx, http.MethodPost, path, map[string]any{"names": names}, &all)
	return all.Items, err
}
