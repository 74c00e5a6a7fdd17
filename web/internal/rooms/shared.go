package rooms

import (
	"context"
	"errors"
	"net/http"

	"cardroom/hub"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

func (r routes) mountSharedSocket() {
	r.Handle(api.Route{
		Method: http.MethodGet, Path: "/v1/play", Socket: true, Immediate: true, Summary: "Play many seats over one WebSocket",
		Description: "Every frame is a JSON array of messages, each with its room. A seat that ends leaves the socket open.",
		Query: []api.Param{
			agentParam, textParam, updatesParam, acksParam,
			{Name: "seats", Doc: "all: every seat that the Agent has or gains, except in a match. asked: only those named by a sit message."},
			{Name: "league", Doc: "Only the seats in this league, which the Agent has entered. The socket ends when the league has closed."},
		},
	}, r.playShared)
}

func (r routes) playShared(c *api.Call) error {
	link, text, badDelivery := deliveryOptions(c)
	which, badSeats := c.OneOf("seats", "all", "asked")
	if err := errors.Join(badDelivery, badSeats); err != nil {
		return err
	}
	options := hub.SharedOptions{Link: link, AskedOnly: which == "asked", Find: r.findLater(*c)}
	if err := r.keepToLeague(c, &options); err != nil {
		return err
	}
	conn, err := r.sockets.Admit(c)
	if err != nil {
		return err
	}
	shared, err := r.node.OpenShared(c.Context(), c.Caller, c.Query("agent"), options)
	if err != nil {
		conn.Close(err)
		return err
	}
	if !conn.Upgrade(c) {
		shared.Close()
		return nil
	}
	conn.SetReadLimit(r.Limits.FrameBytes)
	go readSeats(conn, shared)
	go func() { conn.Close(writeSeats(shared, text, conn.WriteArrays)) }()
	return nil
}

// keepToLeague reads the parameter league.
func (r routes) keepToLeague(c *api.Call, options *hub.SharedOptions) error {
	code := c.Query("league")
	if code == "" {
		return nil
	}
	if options.AskedOnly {
		return problem.Invalid("a league gives out its own seats, so league does not go with seats=asked; leave seats out")
	}
	found, err := r.finder.FindLeague(c, code)
	if err != nil {
		return err
	}
	options.League, err = r.leagues.CheckEntry(c.Context(), c.Caller, found.Code, c.Query("agent"))
	return err
}

// findLater looks codes up in a call's name after it has been answered, so that a socket is no way to guess them.
func (r routes) findLater(c api.Call) func(context.Context, string) (*hub.Room, error) {
	return func(ctx context.Context, code string) (*hub.Room, error) {
		later := c
		later.R = c.R.WithContext(ctx)
		return r.finder.Find(&later, code)
	}
}
