package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"cardroom/client"
	"cardroom/internal/agent/login"
	"cardroom/internal/base/datadir"
	"cardroom/internal/contract/wire"
	"cardroom/internal/remote"
)

// connection is the flags by which a client command finds a server and a token.
type connection struct {
	Server string `help:"The server's address. By default, the one running on the data folder." placeholder:"URL"`
	Token  string `placeholder:"TOKEN" help:"An Owner's token. By default, the local server's own or the one that login saved."`
	Data   string `help:"The data folder of the local server." placeholder:"DIR" type:"path"`
}

// api is a command's one handle to a server. The Client and remote share a connection.
type api struct {
	*client.Client
	remote *remote.Server // for the routes that the Client has no method for

	temporary bool // whether the server ends with this command or another, as that of `serve` does not
}

func newAPI(address, token string) api {
	server := remote.New(address, token)
	return api{Client: client.FromRemote(server), remote: server}
}

func (c *connection) dataFolder() string { return cmp.Or(c.Data, datadir.Default()) }

// givenToken is --token, however an editor may have saved it.
func (c *connection) givenToken() string { return strings.Trim(c.Token, "\ufeff \t\r\n") }

// connect is for a command that a spectator may run too.
func (c *connection) connect() (api, error) {
	address, token, err := c.locate()
	if err != nil {
		return api{}, err
	}
	server := newAPI(address, token)
	if c.Server == "" {
		server.remote.FoundOn(c.dataFolder())
	} else {
		server.remote.MayBeOn(c.dataFolder())
	}
	return server, nil
}

// connectAsOwner is for a command that needs an Owner's token.
func (c *connection) connectAsOwner() (api, error) {
	server, err := c.connect()
	if err != nil {
		return api{}, err
	}
	if server.remote.Token == "" {
		return api{}, errors.New("this takes an Owner's token: run `cardroom login --server " + server.remote.URL + "`, or give --token")
	}
	return server, nil
}

// noServer reports whether no server is named, and none is running on the data folder.
func (c *connection) noServer() bool {
	if c.Server != "" {
		return false
	}
	_, _, err := datadir.FindServer(c.Data)
	return errors.Is(err, fs.ErrNotExist)
}

// locate returns the server's origin, and a token that is meant for that very
// server. The token is empty if there is none, which is enough for a spectator.
func (c *connection) locate() (address, token string, err error) {
	token = c.givenToken()
	if c.Server != "" && token != "" {
		address, err = wire.Origin(c.Server)
		return address, token, err
	}
	data := c.dataFolder()
	local, localToken, localErr := datadir.FindServer(data)
	if c.Server == "" && errors.Is(localErr, fs.ErrNotExist) {
		return "", "", fmt.Errorf("no server is running on %s: start one with `cardroom serve`, or name one with --server or --data", data)
	}
	if c.Server == "" && localErr != nil {
		return "", "", fmt.Errorf("cannot tell whether a server is running on %s: %w", data, localErr)
	}
	address, err = wire.Origin(cmp.Or(c.Server, local))
	if err != nil {
		return "", "", err
	}
	if token != "" {
		return address, token, nil
	}
	if localErr == nil && wire.SameServer(address, local) {
		return address, localToken, nil
	}
	token, err = login.Saved(address)
	return address, token, err
}

// idFromLink takes the code or id out of a pasted link to a page, and returns anything
// else as it is. A link never chooses the server, since the token would then be sent there.
func (c *connection) idFromLink(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	link, err := url.Parse(typed)
	if err != nil || link.Host == "" {
		return typed, nil //nolint:nilerr // it is no link
	}
	kind, rest, _ := strings.Cut(strings.TrimPrefix(link.Path, "/"), "/")
	id, _, _ := strings.Cut(rest, "/")
	if id == "" || !slices.Contains([]string{"invitations", "rooms", "sessions", "matches", "leagues"}, kind) {
		return "", fmt.Errorf("%q is not the page of a Room, a Session, a match or a league", typed)
	}
	if err := c.checkServerOf(link); err != nil {
		return "", err
	}
	return id, nil
}

// checkServerOf refuses a link to any server but the command's.
func (c *connection) checkServerOf(link *url.URL) error {
	address, _, _ := c.locate()
	if !wire.SameServer(address, originOf(link)) {
		return fmt.Errorf("that link is to another server; to use it, add --server %s", originOf(link))
	}
	return nil
}

func originOf(link *url.URL) string { return link.Scheme + "://" + link.Host }
