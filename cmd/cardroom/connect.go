package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"

	"cardroom/client"
	"cardroom/internal/agent/login"
	"cardroom/internal/remote"
	"cardroom/internal/server"
)

// connection is the flags by which a client command finds a server and a token.
type connection struct {
	Server string `help:"The server's address. By default, the one running on the data folder." placeholder:"URL"`
	Token  string `placeholder:"TOKEN" help:"An Owner's token. By default, the local server's own or the one that login saved."`
	Data   string `help:"The data folder of the local server." placeholder:"DIR" type:"path"`
}

func (c *connection) dataFolder() string { return server.Store{Data: c.Data}.Dir() }

func (c *connection) client() (*client.Client, error) {
	address, token, err := c.locate()
	return client.New(address, token), err
}

// remote reaches the routes that the public client has no method for.
func (c *connection) remote() (*remote.Server, error) {
	address, token, err := c.locate()
	return remote.New(address, token), err
}

// locate returns the server's origin, and a token that is meant for that very
// server. The token is empty if there is none, which is enough for a spectator.
func (c *connection) locate() (address, token string, err error) {
	data := c.dataFolder()
	local, localToken, localErr := server.Local(data)
	switch {
	case c.Server != "":
	case errors.Is(localErr, fs.ErrNotExist):
		return "", "", fmt.Errorf("no server is running on %s: start one with `cardroom serve`, or name one with --server or --data", data)
	case localErr != nil:
		return "", "", fmt.Errorf("cannot tell whether a server is running on %s: %w", data, localErr)
	}
	if address, err = login.Server(cmp.Or(c.Server, local)); err != nil {
		return "", "", err
	}
	if token = strings.Trim(c.Token, "\ufeff \t\r\n"); token != "" {
		return address, token, nil
	}
	if localErr == nil && sameServer(address, local) {
		return address, localToken, nil
	}
	token, err = login.Saved(address)
	return address, token, err
}

// owner is remote for a command that only an Owner can run.
func (c *connection) owner() (*remote.Server, error) {
	s, err := c.remote()
	if err == nil && s.Token == "" {
		err = errors.New("this takes an Owner's token: run `cardroom login --server " + s.URL + "`, or give --token")
	}
	return s, err
}

// place takes the code or id out of a pasted link to a page, and returns anything
// else as it is. A link does not choose the server, or it could draw a token there.
func (c *connection) place(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	link, err := url.Parse(typed)
	if err != nil || link.Host == "" {
		return typed, nil //nolint:nilerr // it is no link
	}
	kind, rest, _ := strings.Cut(strings.TrimPrefix(link.Path, "/"), "/")
	id, _, _ := strings.Cut(rest, "/")
	if id == "" || kind != "rooms" && kind != "sessions" && kind != "matches" {
		return "", fmt.Errorf("%q is not the page of a Room, a Session or a match", typed)
	}
	origin := link.Scheme + "://" + link.Host
	if address, _, _ := c.locate(); !sameServer(address, origin) {
		return "", fmt.Errorf("that link is to another server; to use it, add --server %s", origin)
	}
	return id, nil
}

func sameServer(a, b string) bool {
	spell := func(address string) string {
		origin, _ := login.Server(address)
		return strings.Replace(origin, "://localhost:", "://127.0.0.1:", 1)
	}
	return spell(a) == spell(b)
}
