package reference

import (
	"slices"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
	"cardroom/session/record"
	"cardroom/web/internal/rooms"
)

// flow is the messages that one end of a socket sends.
type flow struct {
	Path, Socket, Sender, Title string
	messages                    []any
}

// File is the name of the flow's schema under /schemas/.
func (f flow) File() string { return f.Socket + "-" + f.Sender + ".json" }

const (
	seatPath               = "/v1/rooms/{code}/play"
	sharedPath             = "/v1/play"
	spectatorPath          = "/v1/rooms/{code}/watch"
	sessionPath            = "/v1/sessions/{id}/play"
	sessionObservationPath = "/v1/sessions/{id}/observation"
)

var (
	sessionObservations = []any{record.HoldemObservation{}, record.BlackjackObservation{}}
	answers             = []any{attempt.Accepted{}, attempt.Rejected{}}
	commands            = []any{act{}, observe{}, leave{}}
)

// A spectator sends nothing, so its socket has one flow.
var flows = []flow{
	{
		Path: seatPath, Socket: "seat", Sender: "server", Title: "What a seat receives",
		messages: slices.Concat([]any{observation.Observation{}}, answers),
	},
	{
		Path: seatPath, Socket: "seat", Sender: "client", Title: "What a seat sends",
		messages: slices.Concat(commands, []any{timeOut{}}),
	},
	{
		Path: sharedPath, Socket: "shared", Sender: "server", Title: "What a shared socket receives, as the items of an array, each with room",
		messages: slices.Concat([]any{observation.Observation{}, attempt.SeatOpened{}, attempt.SeatWaiting{}, attempt.SeatEnded{}}, answers),
	},
	{
		Path: sharedPath, Socket: "shared", Sender: "client", Title: "What a shared socket sends, as the items of an array, each with room",
		messages: slices.Concat([]any{attempt.Sit{}}, commands, []any{timeOut{}}),
	},
	{
		Path: sessionPath, Socket: "session", Sender: "server", Title: "What a Session's Agent receives",
		messages: slices.Concat(sessionObservations, answers),
	},
	{
		Path: sessionPath, Socket: "session", Sender: "client", Title: "What a Session's Agent sends",
		messages: commands,
	},
	{
		Path: spectatorPath, Socket: "spectator", Sender: "server", Title: "What a spectator receives",
		messages: []any{rooms.Snapshot{}, events{}},
	},
}

// The server reads or writes these messages by hand, for speed and for its
// errors. The tests hold real traffic to the shapes given here.
type (
	act struct {
		Type string `json:"type" enum:"act"`
		Room string `json:"room,omitempty" doc:"The Room's code, which a shared socket needs."`
		attempt.Request
	}
	observe struct {
		Type string `json:"type" enum:"observe" doc:"Asks for the current Observation."`
		Room string `json:"room,omitempty" doc:"The Room's code, which a shared socket needs."`
	}
	leave struct {
		Type string `json:"type" enum:"leave" doc:"Gives up the seat, or abandons the Session."`
		Room string `json:"room,omitempty" doc:"The Room's code, which a shared socket needs."`
	}
	timeOut struct {
		Type            string `json:"type" enum:"time_out" doc:"Has the server check or fold now, as it would at the deadline."`
		Room            string `json:"room,omitempty" doc:"The Room's code, which a shared socket needs."`
		ExpectedVersion int64  `json:"expected_version"`
	}
	events struct {
		Type   string              `json:"type" enum:"events"`
		Events []observation.Event `json:"events"`
		Mark   string              `json:"mark" doc:"Send it back with after, to resume from the last of these events."`
	}
)

var closures = []wire.Closure{
	wire.Finished, wire.Left, wire.Restarting, wire.TooSlow, wire.Trouble, wire.Replaced, wire.Revoked, attempt.Refused,
}
