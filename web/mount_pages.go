package web

import (
	"cardroom/web/internal/layout"
	"cardroom/web/internal/pages"
)

func init() { mounts = append(mounts, (*site).mountPages) }

func (s *site) mountPages() error {
	layout.Mount(s.router)
	pages.Mount(s.router, s.finder.Find, s.Sessions)
	return nil
}
