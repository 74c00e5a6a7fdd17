package web

import "cardroom/web/internal/reference"

func init() { mounts = append(mounts, (*site).mountReference) }

func (s *site) mountReference() error {
	reference.Mount(s.router, s.PublicURL)
	return nil
}
