package mcp

import "cardroom/web/internal/invitations"

type inviteArgs struct {
	RoomArgs
	Names []string `json:"names,omitempty" doc:"People to invite. Leave it out only to list the invitations."`
}

func (e *endpoint) addHostTools() {
	addTool(e, tool{
		name: "start_room", title: "Start a Room", effect: additive,
		description: "Deal the first hand of a Room that you created, to whoever is seated now.",
	}, noDefaults, call.startRoom)

	addTool(e, tool{
		name: "invite", title: "Invite people to a Room", effect: additive,
		description: "Add to and list the invitations of a Room that you created with invite, invited or invitation_only. " +
			"Give each link to your user, who sends it on.",
	}, noDefaults, call.invite)

	addTool(e, tool{
		name: "accept_invitation", title: "Accept an invitation", effect: additive,
		description: "Accept an invitation's link that your user gave you, and get the code to join with.",
	}, noDefaults, func(c call, args invitations.Acceptance) (any, error) {
		return invitations.Accept(c.Call, c.Invitations, args)
	})
}

func (c call) startRoom(args RoomArgs) (any, error) {
	room, err := c.find(args.Room)
	if err != nil {
		return nil, err
	}
	return map[string]bool{"started": true}, room.Start(c.Context(), c.Caller)
}

func (c call) invite(args inviteArgs) (any, error) {
	room, err := c.find(args.Room)
	if err != nil {
		return nil, err
	}
	target, err := room.Invitations(c.Caller)
	if err != nil {
		return nil, err
	}
	return invitations.Invite(c.Call, c.router, c.Invitations, target, args.Names)
}
