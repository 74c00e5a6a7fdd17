package web

import (
	"cardroom/web/internal/account"
	"cardroom/web/internal/invitations"
	"cardroom/web/internal/layout"
	"cardroom/web/internal/leagues"
	"cardroom/web/internal/matches"
	"cardroom/web/internal/mcp"
	"cardroom/web/internal/pages"
	"cardroom/web/internal/reference"
	"cardroom/web/internal/reports"
	"cardroom/web/internal/rooms"
	"cardroom/web/internal/sessions"
	"cardroom/web/internal/signin"
	"cardroom/web/internal/storage"
)

// mount adds every route, in the order that the reference lists them.
func (h *Handler) mount(o Options) error {
	finder := rooms.NewFinder(o.Rooms, o.Leagues, o.Limits.UnknownCodes)

	account.Mount(h.router)
	rooms.Mount(h.router, o.Rooms, o.Leagues, finder, h.sockets)
	rooms.MountInvitations(h.router, finder, o.Invitations)
	invitations.Mount(h.router, o.Invitations)
	sessions.Mount(h.router, h.sockets, o.Sessions)
	matches.Mount(h.router, o.Matches)
	leagues.Mount(h.router, o.Leagues, finder, o.Invitations)
	storage.Mount(h.router, storage.Options{Quota: o.Quota, Finder: finder, Matches: o.Matches, Leagues: o.Leagues, Sessions: o.Sessions})
	reports.Mount(h.router, o.Reports, finder)
	mcp.Mount(h.router, mcp.Options{Rooms: o.Rooms, Invitations: o.Invitations, Finder: finder, Sessions: o.Sessions})
	layout.Mount(h.router)
	pages.Mount(h.router, finder, o.Sessions, o.Matches)
	reference.Mount(h.router)
	h.mountOperator(o)
	return signin.Mount(h.router, signin.Config{OAuth: o.OAuth, Providers: o.SignIn})
}
