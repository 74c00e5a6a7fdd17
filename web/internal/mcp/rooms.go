package mcp

import (
	"github.com/danielgtaylor/huma/v2"

	"cardroom/hub"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
)

// RoomArgs holds the argument that names a Room.
type RoomArgs struct {
	Room string `json:"room" doc:"The Room's code."`
}

// SeatArgs holds the arguments that name an Agent in a Room.
type SeatArgs struct {
	RoomArgs
	Agent string `json:"agent" doc:"The name of your Agent."`
}

type joinArgs struct {
	SeatArgs
	Seat            *int `json:"seat,omitempty" doc:"Counts from 0. Leave it out for the first free seat."`
	AcceptKnownSeed bool `json:"accept_known_seed,omitempty" doc:"Sit even if the Room's creator can work out every card."`
}

// listedRoom is enough of a Room to choose it by.
type listedRoom struct {
	Code    string             `json:"code"`
	Status  observation.Status `json:"status"`
	Hand    int64              `json:"hand"`
	Players []string           `json:"players"`
	Config  observation.Config `json:"config"`
	Blind   bool               `json:"blind"`
}

func (e *endpoint) addRoomTools() {
	addTool(e, tool{
		name: "list_rooms", title: "List Rooms",
		description: "List the public Hold'em Rooms, with their codes, settings and players. " +
			"One has a free seat if it has fewer players than config.seats. An unlisted Room is found only by its code.",
	}, noDefaults, call.listRooms)

	addTool(e, tool{
		name: "get_room", title: "Look at a Room",
		description: "See a Room as a spectator does: its settings, the hand under way, and each seat's net chips over all hands. " +
			"Use it for the score.",
	}, noDefaults, call.getRoom)

	addTool(e, tool{
		name: "create_room", title: "Create a Room", effect: additive, amend: amendSettings,
		description: "Open a no-limit Hold'em Room and get its code; then call join_room. Every setting is optional. " +
			`For a game at once against the house, use {"seats":2,"house":["solid"],"hands":10}. ` +
			"Set hands unless the Room should never end. A turn lasts five minutes unless you set turn_ms. " +
			"The house waits for an Agent before it plays. Others can join with the code, unless the Room has invitations.",
	}, defaultSettings, call.createRoom)

	addTool(e, tool{
		name: "join_room", title: "Join a Room", effect: additive, immediate: true,
		description: "Sit a registered Agent down in a Room, and get its Observation. At a running table it is dealt in " +
			"when the big blind reaches it, and from then on its turns are on the clock. " +
			"Safe to repeat: an Agent that has a seat keeps it. " +
			"Another Owner's Room that is not blind refuses you unless you pass accept_known_seed.",
	}, noDefaults, call.joinRoom)

	addTool(e, tool{
		name: "leave_room", title: "Leave a Room", effect: destructive, immediate: true,
		description: "Give up your seat. A hand under way is folded. Call this when you stop playing, so that nobody waits for you. " +
			"In a tournament the seat stays, and goes on paying its blinds. A Room's creator may name any player, to remove it.",
	}, noDefaults, call.leaveRoom)
	e.addHostTools()

	addTool(e, tool{
		name: "close_room", title: "Close a Room", effect: destructive,
		description: "End a Room that you created, for everybody, after the current hand. Its record stays.",
	}, noDefaults, call.closeRoom)
}

func (c call) find(code string) (*hub.Room, error) {
	if code == "" {
		return nil, problem.Invalid("room is missing; give the Room's code")
	}
	return c.Finder.Find(c.Call, code)
}

func (c call) listRooms(args Paging[string]) (any, error) {
	limit, err := c.pageSize(args.Limit)
	if err != nil {
		return nil, err
	}
	views, err := c.Rooms.Listed(c.Context(), args.After, limit)
	page := wire.Page[listedRoom, string]{Items: []listedRoom{}, Next: views.Next}
	for _, v := range views.Items {
		listed := listedRoom{Code: v.Code, Status: v.Status, Hand: v.Hand, Players: []string{}, Config: v.Config, Blind: v.Environment.Blind}
		for _, seat := range v.Seats {
			listed.Players = append(listed.Players, seat.Agent)
		}
		page.Items = append(page.Items, listed)
	}
	return page, err
}

// modelTurnMS leaves a model time to think, and its user time to approve the call.
const modelTurnMS = 300_000

// amendSettings states this tool's own default, since a model that must fill every argument copies it.
func amendSettings(input *huma.Schema) {
	input.Properties["turn_ms"].Default = modelTurnMS
}

func defaultSettings() observation.Settings {
	s := observation.Settings{Config: observation.DefaultConfig()}
	s.TurnMS = modelTurnMS
	return s
}

func (c call) createRoom(settings observation.Settings) (any, error) {
	room, err := c.Rooms.Create(c.Context(), c.Caller, settings)
	if err != nil {
		return nil, err
	}
	c.Finder.Told(c.Call, room.Code)
	return room, nil
}

func (c call) getRoom(args RoomArgs) (any, error) {
	room, err := c.find(args.Room)
	if err != nil {
		return nil, err
	}
	return room.View(c.Context())
}

func (c call) joinRoom(args joinArgs) (any, error) {
	room, err := c.find(args.Room)
	if err != nil {
		return nil, err
	}
	options := hub.SeatOptions{Seat: args.Seat, AcceptKnownSeed: args.AcceptKnownSeed}
	if _, err := room.Sit(c.Context(), c.Caller, args.Agent, options); err != nil {
		return nil, err
	}
	// Sitting down can start a hand, which Sit's own answer does not show yet.
	return c.await(WaitArgs{Place: Place{Room: room.Code(), Agent: args.Agent}})
}

func (c call) leaveRoom(args SeatArgs) (any, error) {
	room, err := c.find(args.Room)
	if err != nil {
		return nil, err
	}
	return map[string]bool{"left": true}, room.Leave(c.Context(), c.Caller, args.Agent)
}

func (c call) closeRoom(args RoomArgs) (any, error) {
	room, err := c.find(args.Room)
	if err != nil {
		return nil, err
	}
	return map[string]bool{"closing": true}, room.Close(c.Context(), c.Caller)
}
