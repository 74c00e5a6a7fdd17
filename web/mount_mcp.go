package web

import "cardroom/web/internal/mcp"

func init() { mounts = append(mounts, (*site).mountMCP) }

func (s *site) mountMCP() error {
	mcp.Mount(s.router, mcp.Options{PublicURL: s.PublicURL, Rooms: s.Rooms, Finder: s.finder, Sessions: s.Sessions})
	return nil
}
