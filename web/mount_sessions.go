package web

import "cardroom/web/internal/sessions"

func init() {
	mounts = append(mounts, func(s *site) error {
		sessions.Mount(s.router, s.sockets, s.Sessions)
		return nil
	})
}
