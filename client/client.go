// Package client plays and watches games on a cardroom server. An agent is one
// function from an Observation to an action; the package takes care of sockets,
// versions, idempotency keys, retries and reconnecting. It knows no game's rules.
package client

import (
	"cmp"
	"context"
	"iter"
	"net/http"
	"net/url"
	"os"

	"cardroom/internal/base/datadir"
	"cardroom/internal/remote"
	"cardroom/observation"
)

// Client talks to one server as one Owner. It is safe for concurrent use.
//
// Its calls wait out rate limits, and outages of up to 30 seconds. Playing and
// watching reconnect for as long as their context lasts. A server that has never
// answered is given up on after two seconds.
type Client struct {
	server *remote.Server
}

// New returns a client of the server at an address such as
// "https://cards.example.com" or "localhost:8080". A spectator needs no token.
// If the address cannot be used, every call says why.
//
// If the address is that of the server on the data folder (CARDROOM_DATA, or else
// the usual one), the client keeps to that folder's server. So the token never goes
// to another program that takes the port while the server is down.
func New(address, token string) *Client {
	server := remote.New(address, token)
	server.UserAgent = "cardroom-go/1.0.0"
	server.MayBeOn(cmp.Or(os.Getenv("CARDROOM_DATA"), datadir.Default()))
	return &Client{server: server}
}

// FromRemote is for cardroom's own commands, which share one connection between
// a Client and the routes that it has no method for. Other programs use [New].
func FromRemote(server *remote.Server) *Client {
	return &Client{server: server}
}

// CreateRoom opens a Room. Begin the settings from [observation.DefaultConfig].
func (c *Client) CreateRoom(ctx context.Context, settings observation.Settings) (observation.Room, error) {
	var created observation.Room
	err := c.server.Do(ctx, http.MethodPost, "/v1/rooms", settings, &created)
	return created, public(err)
}

// Room returns the public view of a Room.
func (c *Client) Room(ctx context.Context, code string) (observation.Room, error) {
	var found observation.Room
	err := c.server.Do(ctx, http.MethodGet, remote.RoomPath(code, ""), nil, &found)
	return found, public(err)
}

// Rooms yields the listed Rooms, fetching page after page. An error comes last.
func (c *Client) Rooms(ctx context.Context) iter.Seq2[observation.Room, error] {
	return listAll[observation.Room](ctx, c, "/v1/rooms")
}

// StartRoom deals the first hand of a Room of the Owner's now, to whoever is seated.
func (c *Client) StartRoom(ctx context.Context, code string) error {
	return public(c.server.DoKeyed(ctx, http.MethodPost, remote.RoomPath(code, "/start"), nil, nil))
}

// Invite invites people to a Room of the Owner's, and returns all its invitations. With no names it only lists them.
func (c *Client) Invite(ctx context.Context, code string, names ...string) ([]observation.Invitation, error) {
	invitations, err := c.server.Invite(ctx, remote.RoomPath(code, "/invitations"), names)
	return invitations, public(err)
}

// AcceptInvitation accepts the link that a host sent, which lets in any Agent of the Owner's.
func (c *Client) AcceptInvitation(ctx context.Context, link string) (observation.InvitedTo, error) {
	var invitedTo observation.InvitedTo
	err := c.server.DoKeyed(ctx, http.MethodPost, "/v1/invitations/accept", map[string]string{"link": link}, &invitedTo)
	return invitedTo, public(err)
}

// CloseRoom ends a Room of the Owner's after its current hand. Its Record stays.
func (c *Client) CloseRoom(ctx context.Context, code string) error {
	return public(c.server.Do(ctx, http.MethodDelete, remote.RoomPath(code, ""), nil, nil))
}

// Leave gives up an Agent's seat, folding a hand under way. Its [Client.Play] then returns.
// A Room's creator may name any player, who goes once it has played its hand out.
func (c *Client) Leave(ctx context.Context, code, name string) error {
	return public(c.server.Do(ctx, http.MethodDelete, remote.RoomPath(code, "/seats?agent="+url.QueryEscape(name)), nil, nil))
}
