package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"cardroom/internal/agent/login"
	"cardroom/internal/base/datadir"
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
	earlier, _ := login.Saved(address) // One that cannot be read cannot be revoked either.
	file, err := login.Save(address, token)
	if err != nil {
		return errors.Join(err, revokeOwnToken(ctx, address, token))
	}
	if err := revokeOwnToken(ctx, address, earlier); err != nil {
		return fmt.Errorf("signed in, but the token of the login before could not be revoked; "+
			"find it with `cardroom token list`, and revoke it: %w", err)
	}
	noteOtherToken(address)
	me, err := login.WhoAmI(ctx, remote.New(address, token))
	return printResult(fmt.Sprintf("Signed in to %s as %s. The token is in %s", address, text.Sanitize(me.Name), file), err)
}

// noteOtherToken says so if commands will go on using another token than the one that login saved.
func noteOtherToken(address string) {
	if os.Getenv("CARDROOM_TOKEN") != "" {
		note("CARDROOM_TOKEN is set, and commands will use that token until you unset it")
		return
	}
	if local, _, err := datadir.FindServer(os.Getenv("CARDROOM_DATA")); err == nil && wire.SameServer(address, local) {
		note("this is the local server, where commands use the data folder's token unless you give --token")
	}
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
	if err := revokeOwnToken(ctx, address, token); err != nil {
		return err
	}
	return printResult("Signed out of "+address, login.Forget(address))
}

// revokeOwnToken ends a token, unless it is empty or has ended already.
func revokeOwnToken(ctx context.Context, address, token string) error {
	if token == "" {
		return nil
	}
	server := remote.New(address, token)
	me, err := login.WhoAmI(ctx, server)
	if err == nil {
		err = login.RevokeToken(ctx, server, me.Token.ID)
	}
	if problem.Is(err, problem.Unauthenticated) {
		return nil
	}
	return err
}
