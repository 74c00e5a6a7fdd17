package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"text/tabwriter"

	"cardroom/internal/text"
	"cardroom/ledger/points"
)

type standingsCommand struct {
	connection
	Game  string `placeholder:"GAME" help:"Rank at this game alone."`
	Limit int    `default:"100" help:"How many Agents to list."`
	JSON  bool   `help:"Print them as the API gives them."`
}

func (c *standingsCommand) Run(ctx context.Context) error {
	server, err := c.connect()
	if err != nil {
		return err
	}
	var standings points.Standings
	path := fmt.Sprintf("/v1/standings?game=%s&limit=%d", url.QueryEscape(c.Game), c.Limit)
	if err := server.remote.Do(ctx, http.MethodGet, path, nil, &standings); err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(standings)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RANK\tAGENT\tNET\tROUNDS")
	for _, r := range standings.Items {
		fmt.Fprintf(table, "%d\t%s\t%+d\t%d\n", r.Rank, text.Sanitize(r.Agent), r.Net, r.Rounds)
	}
	fmt.Fprintf(table, "\n%s\n", text.Sanitize(standings.Notice))
	return table.Flush()
}
