// Package rooms translates the Rooms' routes and sockets into calls on a hub.
// It holds no rule and checks no ownership: the hub does both, for every transport.
package rooms

import (
	"net/http"

	"cardroom/hub"
	"cardroom/internal/auth/invitation"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/wire"
	"cardroom/internal/measure/league"
	"cardroom/observation"
	"cardroom/web/internal/api"
	"cardroom/web/internal/invitations"
	"cardroom/web/internal/socket"
)

type routes struct {
	*api.Router
	node    *hub.Node
	leagues *league.Store
	finder  *Finder
	sockets *socket.Sockets
}

// Mount adds every route of Rooms.
func Mount(router *api.Router, node *hub.Node, leagues *league.Store, finder *Finder, sockets *socket.Sockets) {
	r := routes{Router: router, node: node, leagues: leagues, finder: finder, sockets: sockets}
	r.mountRooms()
	r.mountSeats()
	r.mountSockets()
	r.mountHistory()
}

// MountInvitations adds the routes by which a Room's creator looks after its invitations.
func MountInvitations(router *api.Router, finder *Finder, store *invitation.Store) {
	invitations.MountUnder(router, store, invitations.Place{
		Path: "/v1/rooms/{code}",
		Noun: "Room",
		Find: func(c *api.Call) (invitation.Target, error) {
			room, err := finder.Find(c, c.Path("code"))
			if err != nil {
				return invitation.Target{}, err
			}
			return room.Invitations(c.Caller)
		},
		Withdrawn: func(c *api.Call) error {
			room, err := finder.Find(c, c.Path("code"))
			if err != nil {
				return err
			}
			share.Pause(c.Context())
			return room.InvitationWithdrawn(c.Context())
		},
	})
}

// inRoom adds a route under /v1/rooms/{code} that replies with JSON.
func inRoom[Reply any](r routes, route api.Route, handle func(*api.Call, *hub.Room) (Reply, error)) {
	route.Reply = *new(Reply)
	r.handleInRoom(route, func(c *api.Call, room *hub.Room) error {
		reply, err := handle(c, room)
		if err != nil {
			return err
		}
		return c.Send(reply)
	})
}

func (r routes) handleInRoom(route api.Route, handle func(*api.Call, *hub.Room) error) {
	route.Path = "/v1/rooms/{code}" + route.Path
	r.Handle(route, func(c *api.Call) error {
		room, err := r.finder.Find(c, c.Path("code"))
		if err != nil {
			return err
		}
		return handle(c, room)
	})
}

type roomPage = wire.Page[observation.Room, string]

func (r routes) list(route api.Route, read func(c *api.Call, after string, limit int) (roomPage, error)) {
	route.Method = http.MethodGet
	route.Query = append(route.Query, api.Paged()...)
	api.JSON(r.Router, route, func(c *api.Call) (roomPage, error) {
		limit, err := c.Limit()
		if err != nil {
			return roomPage{}, err
		}
		return read(c, c.Query("after"), limit)
	})
}

func (r routes) mountRooms() {
	api.JSON(r.Router, api.Route{
		Method: http.MethodPost, Path: "/v1/rooms", Status: http.StatusCreated, Body: observation.Settings{},
		Summary: "Create a Room", Description: "Every setting is optional.",
	}, r.create)

	r.list(api.Route{
		Path: "/v1/rooms", Access: api.Public, Summary: "List the listed Rooms that have not finished, newest first",
		Query: []api.Param{{Name: "order", Doc: "newest, the default, or live, which puts the Rooms in play before the others."}},
	}, r.lobby)
	r.list(api.Route{
		Path: "/v1/me/rooms", Summary: "List the Rooms that you made, newest first",
		Query: []api.Param{{Name: "all", Doc: "true adds the Rooms of your matches, and the tables of your leagues."}},
	}, func(c *api.Call, after string, limit int) (roomPage, error) {
		all, err := c.Bool("all", false)
		if err != nil {
			return roomPage{}, err
		}
		return r.node.CreatedBy(c.Context(), c.Caller, all, after, limit)
	})
	r.list(api.Route{Path: "/v1/agents/{name}/rooms", Access: api.Public, Summary: "List the listed Rooms in which an Agent has sat"},
		func(c *api.Call, after string, limit int) (roomPage, error) {
			return r.node.PlayedBy(c.Context(), c.Path("name"), after, limit)
		})

	inRoom(r, api.Route{Method: http.MethodGet, Access: api.Public, Summary: "Read a Room's public view"},
		func(c *api.Call, room *hub.Room) (observation.Room, error) { return room.View(c.Context()) })

	inRoom(r, api.Route{
		Method: http.MethodDelete, Summary: "End a Room after the current hand",
		Description: "Only its creator may. The Record stays.",
	}, func(c *api.Call, room *hub.Room) (observation.Room, error) {
		share.Pause(c.Context()) // Closing waits for the hub, and needs no worker.
		if err := room.Close(c.Context(), c.Caller); err != nil {
			return observation.Room{}, err
		}
		return room.View(c.Context())
	})

	inRoom(r, api.Route{
		Method: http.MethodPost, Path: "/start", Summary: "Deal a Room's first hand now",
		Description: "Only its creator may. It takes two seated players, and waits for nobody else. It is safe to repeat.",
	}, func(c *api.Call, room *hub.Room) (observation.Room, error) {
		share.Pause(c.Context())
		if err := room.Start(c.Context(), c.Caller); err != nil {
			return observation.Room{}, err
		}
		return room.View(c.Context())
	})

	api.JSON(r.Router, api.Route{
		Method: http.MethodGet, Path: "/v1/me/attempts", Query: api.Paged(),
		Summary: "List your Attempts on seats and Sessions that were not yours",
	}, func(c *api.Call) (page wire.Page[stray.Stray, int64], err error) {
		after, limit, err := c.Page()
		if err != nil {
			return page, err
		}
		if err := c.Caller.Unlimited(); err != nil {
			return page, err
		}
		return r.Strays.Of(c.Context(), c.Caller.Owner, after, limit)
	})
}

func (r routes) lobby(c *api.Call, after string, limit int) (roomPage, error) {
	order, err := c.OneOf("order", "newest", "live")
	if err != nil {
		return roomPage{}, err
	}
	if order == "live" {
		return r.node.LiveFirst(c.Context(), after, limit)
	}
	return r.node.Listed(c.Context(), after, limit)
}

func (r routes) create(c *api.Call) (observation.Room, error) {
	settings := observation.Settings{Config: observation.DefaultConfig()}
	if err := c.Decode(&settings); err != nil {
		return observation.Room{}, err
	}
	room, err := r.node.Create(c.Context(), c.Caller, settings)
	if err == nil {
		r.finder.Told(c, room.Code)
		c.W.Header().Set("Location", "/v1/rooms/"+room.Code)
	}
	return room, err
}
