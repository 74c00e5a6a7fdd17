package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"cardroom/internal/remote"
	"cardroom/internal/text"
)

type agentCommand struct {
	List   agentList   `cmd:"" help:"List your Agents' names."`
	Retire agentRetire `cmd:"" help:"Give up the name of an Agent that has never played."`
}

type agentList struct{ connection }

func (c *agentList) Run(ctx context.Context) error {
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	for agent, err := range remote.List[struct{ Name string }](ctx, server.remote, "/v1/me/agents") {
		if err != nil {
			return err
		}
		fmt.Println(text.Sanitize(agent.Name))
	}
	return nil
}

type agentRetire struct {
	connection
	Name string `arg:"" help:"The Agent's name, which anybody may then register."`
}

func (c *agentRetire) Run(ctx context.Context) error {
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	name := strings.TrimSpace(c.Name)
	err = server.remote.Do(ctx, http.MethodDelete, "/v1/agents/"+url.PathEscape(name), nil, nil)
	return printResult(fmt.Sprintf("The name %s is free again.", text.Sanitize(name)), err)
}
