package web

import (
	"cardroom/internal/match"
	"cardroom/web/internal/matches"
)

func init() {
	mounts = append(mounts, func(s *site) error {
		matches.Mount(s.router, match.NewStore(s.Pool, s.Rooms, s.Owners))
		return nil
	})
}
