package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"cardroom/internal/agent/login"
	"cardroom/internal/text"
)

type tokenCommand struct {
	Create tokenCreate `cmd:"" help:"Make a token, and print only that."`
	List   tokenList   `cmd:"" help:"List your tokens, signed-in browsers and MCP clients."`
	Revoke tokenRevoke `cmd:"" help:"End a token, and close its sockets."`
}

type tokenCreate struct {
	connection
	Name    string `arg:"" help:"What it is for."`
	Agent   string `placeholder:"NAME" help:"Limit it to this Agent, which is registered if need be."`
	Expires string `placeholder:"WHEN" help:"A span such as 12h or 30d, a date, or an RFC 3339 time. By default, never."`
}

func (c *tokenCreate) Run(ctx context.Context) error {
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	var expires *time.Time
	if c.Expires != "" {
		at, err := login.Expiry(c.Expires, time.Now())
		if err != nil {
			return fmt.Errorf("--expires: %w", err)
		}
		expires = &at
	}
	token, err := login.CreateToken(ctx, server.remote, c.Name, c.Agent, expires)
	return printResult(text.Sanitize(token), err)
}

type tokenList struct {
	connection
	JSON bool `help:"Print each token as JSON, one a line."`
}

func (c *tokenList) Run(ctx context.Context) error {
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if !c.JSON {
		fmt.Fprintln(table, "ID\tKIND\tAGENT\tCREATED\tEXPIRES\tNAME")
	}
	for t, err := range login.Tokens(ctx, server.remote) {
		if err != nil {
			return err
		}
		if !c.JSON {
			fmt.Fprintln(table, tokenRow(t))
			continue
		}
		if err := json.NewEncoder(os.Stdout).Encode(t); err != nil {
			return err
		}
	}
	return table.Flush()
}

func tokenRow(t login.TokenInfo) string {
	const minute = "2006-01-02 15:04"
	name := text.Sanitize(t.Name)
	if t.Current {
		name += " (in use here)"
	}
	expires := "never"
	if !t.ExpiresAt.IsZero() {
		expires = t.ExpiresAt.Local().Format(minute)
	}
	return fmt.Sprintf("%d\t%s\t%s\t%s\t%s\t%s",
		t.ID, text.Sanitize(t.Kind), text.Sanitize(cmp.Or(t.Agent, "(any)")), t.CreatedAt.Local().Format(minute), expires, name)
}

type tokenRevoke struct {
	connection
	ID int64 `arg:"" help:"From 'token list'."`
}

func (c *tokenRevoke) Run(ctx context.Context) error {
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	err = login.RevokeToken(ctx, server.remote, c.ID)
	return printResult(fmt.Sprintf("Token %d is revoked.", c.ID), err)
}
