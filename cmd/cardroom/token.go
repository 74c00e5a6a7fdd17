package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"text/tabwriter"
	"time"

	"cardroom/internal/agent/login"
	"cardroom/internal/remote"
	"cardroom/internal/text"
)

const tokensPath = "/v1/me/tokens"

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
	server, err := c.owner()
	if err != nil {
		return err
	}
	body := map[string]string{"name": c.Name, "agent": c.Agent}
	if c.Expires != "" {
		at, err := login.Expiry(c.Expires, time.Now())
		if err != nil {
			return fmt.Errorf("--expires: %w", err)
		}
		body["expires_at"] = at.Format(time.RFC3339Nano)
	}
	if c.Agent != "" {
		if err := server.Register(ctx, c.Agent); err != nil {
			return err
		}
	}
	var created struct{ Token string }
	err = server.Do(ctx, http.MethodPost, tokensPath, body, &created)
	return printResult(text.Sanitize(created.Token), err)
}

type listedToken struct {
	ID        int64     `json:"id"`
	Kind      string    `json:"kind"`
	Name      string    `json:"name"`
	Agent     string    `json:"agent,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	Current   bool      `json:"current"`
}

type tokenList struct {
	connection
	JSON bool `help:"Print each token as JSON, one a line."`
}

func (c *tokenList) Run(ctx context.Context) error {
	server, err := c.owner()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	show := json.NewEncoder(os.Stdout).Encode
	if !c.JSON {
		fmt.Fprintln(table, "ID\tKIND\tAGENT\tCREATED\tEXPIRES\tNAME")
		show = func(row any) error { _, err := fmt.Fprintln(table, row); return err }
	}
	for t, err := range remote.List[listedToken](ctx, server, tokensPath) {
		if err == nil {
			err = show(t)
		}
		if err != nil {
			return err
		}
	}
	return table.Flush()
}

// String is the token's row in the table.
func (t listedToken) String() string {
	const minute = "2006-01-02 15:04"
	name, expires := text.Sanitize(t.Name), "never"
	if t.Current {
		name += " (in use here)"
	}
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
	server, err := c.owner()
	if err != nil {
		return err
	}
	return printResult(fmt.Sprintf("Token %d is revoked.", c.ID), revokeToken(ctx, server, c.ID))
}

func revokeToken(ctx context.Context, server *remote.Server, id int64) error {
	return server.Do(ctx, http.MethodDelete, fmt.Sprint(tokensPath, "/", id), nil, nil)
}
