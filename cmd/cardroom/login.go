package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"cardroom/internal/agent/login"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/remote"
	"cardroom/internal/text"
)

const loginTimeout = 15 * time.Minute

type loginCommand struct {
	Server string `required:"" placeholder:"URL" help:"The server's address."`
}

func (c *loginCommand) Run(ctx context.Context) error {
	address, err := wire.Origin(c.Server)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	token, err := login.Token(ctx, address, login.Person{Visit: visit, Pasted: os.Stdin, Notes: os.Stderr})
	if err != nil {
		return err
	}
	file, err := login.Save(address, token)
	if err != nil {
		return err
	}
	me, err := login.WhoAmI(ctx, remote.New(address, token))
	return printResult(fmt.Sprintf("Signed in to %s as %s. The token is in %s", address, text.Sanitize(me.Name), file), err)
}

func visit(address string) {
	fmt.Fprintf(os.Stderr, "Sign in with your browser, at:\n\n  %s\n\n", address)
	fmt.Fprintln(os.Stderr, "If the browser is on another machine, its last page will not load. Paste that page's address here.")
	login.OpenBrowser(address)
}

type logoutCommand struct {
	Server string `required:"" placeholder:"URL" help:"The server's address."`
}

// Run keeps the token if the server cannot be told, since nothing else could then revoke it from here.
func (c *logoutCommand) Run(ctx context.Context) error {
	address, err := wire.Origin(c.Server)
	if err != nil {
		return err
	}
	token, err := login.Saved(address)
	if err != nil || token == "" {
		return printResult("Not signed in to "+address, err)
	}
	err = revokeOwnToken(ctx, remote.New(address, token))
	if err != nil && !problem.Is(err, problem.Unauthenticated) {
		return err
	}
	return printResult("Signed out of "+address, login.Forget(address))
}

func revokeOwnToken(ctx context.Context, server *remote.Server) error {
	me, err := login.WhoAmI(ctx, server)
	if err != nil {
		return err
	}
	return login.RevokeToken(ctx, server, me.Token.ID)
}
