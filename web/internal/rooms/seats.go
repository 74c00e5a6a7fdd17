package rooms

import (
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"cardroom/hub"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/internal/text/prompt"
	"cardroom/observation"
	"cardroom/web/internal/api"
)

const maxWaitMS = 60_000

var (
	agentParam = api.Param{Name: "agent", Required: true, Doc: "One of your Agents."}
	textParam  = api.Param{Name: "text", Doc: "With true, each Observation also has text: itself in a few lines, for a language model."}
)

// SeatRequest asks for a seat.
type SeatRequest struct {
	Agent           string `json:"agent"`
	Seat            *int   `json:"seat,omitempty" doc:"The first that is free, if absent."`
	AcceptKnownSeed bool   `json:"accept_known_seed,omitempty" doc:"Sit in another Owner's seeded Room, whose creator can work out every card."`
}

func (r routes) mountSeats() {
	r.handleInRoom(api.Route{
		Method: http.MethodPost, Path: "/seats", Body: SeatRequest{}, Reply: observation.Observation{}, Immediate: true,
		Summary: "Sit an Agent down", Description: "An Agent that has a seat keeps it, so this is safe to repeat.",
	}, sit)

	r.handleInRoom(api.Route{
		Method: http.MethodDelete, Path: "/seats", Status: http.StatusNoContent, Immediate: true, Summary: "Leave a seat, or remove one",
		Query: []api.Param{{Name: "agent", Required: true, Doc: "One of your Agents, or any player in a Room that you created."}},
		Description: "Your own Agent is folded when its turn comes. Another player goes once it has played its hand out. " +
			"In a tournament that has begun, a seat that is left goes on paying its blinds, and none can be removed.",
	}, func(c *api.Call, room *hub.Room) error {
		err := room.Leave(c.Context(), c.Caller, c.Query("agent"))
		if err == nil {
			c.W.WriteHeader(c.Status)
		}
		return err
	})

	r.handleInRoom(api.Route{
		Method: http.MethodGet, Path: "/observation", Reply: observation.Observation{}, Immediate: true, Summary: "Read a seat's Observation",
		Query: []api.Param{agentParam, textParam, {Name: "wait_ms", Integer: true, Doc: "Wait this long for the turn, up to a minute."}},
	}, observe)

	r.handleInRoom(api.Route{
		Method: http.MethodPost, Path: "/actions", Query: []api.Param{agentParam}, Attempt: true,
		Body: attempt.Request{}, Reply: attempt.Accepted{}, Arrived: r.actionArrived,
		Summary: "Act", Description: "The Attempt is kept whether or not it is accepted. Repeating it with the same key is safe.",
	}, func(c *api.Call, room *hub.Room) error {
		return c.Answer(room.Act(c.Context(), c.Caller, c.Query("agent"), c.Submission(attempt.Holdem)))
	})
}

// actionArrived keeps the turn from timing out while the token is checked and the Room is
// found. It reads the body first, because the time that takes is the sender's and not the server's.
func (r routes) actionArrived(c *api.Call) (done func()) {
	c.Submission(attempt.Holdem)
	ctx, done := r.node.ActionArrived(c.Context(), c.Path("code"), c.Query("agent"))
	c.R = c.R.WithContext(ctx)
	return done
}

func sit(c *api.Call, room *hub.Room) error {
	var req SeatRequest
	if err := c.Decode(&req); err != nil {
		return err
	}
	seen, err := room.Sit(c.Context(), c.Caller, req.Agent, hub.SeatOptions{Seat: req.Seat, AcceptKnownSeed: req.AcceptKnownSeed})
	if err != nil {
		return err
	}
	return c.Send(json.RawMessage(seen))
}

func observe(c *api.Call, room *hub.Room) error {
	waitMS, badWait := c.Int("wait_ms", 0, 0, wire.MaxInteger)
	text, badText := c.Bool("text", false)
	if err := errors.Join(badWait, badText); err != nil {
		return err
	}
	seen, err := room.Observe(c.Context(), c.Caller, c.Query("agent"), time.Duration(min(waitMS, maxWaitMS))*time.Millisecond)
	if err != nil {
		return err
	}
	if text {
		seen = prompt.WithText(seen)
	}
	return c.Send(json.RawMessage(seen))
}
