package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"cardroom/internal/contract/wire"
	"cardroom/internal/text"
)

type storageCommand struct {
	connection
	Largest uint16 `default:"10" placeholder:"N" help:"How many of the largest things that you may delete to list (default: 10)."`
	JSON    bool   `help:"Print the same as JSON."`
}

func (c *storageCommand) Run(ctx context.Context) (err error) {
	server, stop, err := c.connectOrStart(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()
	var shown struct {
		wire.Storage
		Deletable []wire.Deletable `json:"deletable"`
	}
	if err := server.remote.Do(ctx, http.MethodGet, "/v1/me/storage", nil, &shown.Storage); err != nil {
		return err
	}
	shown.Deletable = []wire.Deletable{}
	if c.Largest > 0 {
		shown.Deletable, err = server.deletable(ctx, fmt.Sprint("limit=", c.Largest))
		if err != nil {
			return fmt.Errorf("list the --largest: %w", err)
		}
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(shown)
	}
	return printStorage(shown.Storage, shown.Deletable)
}

func (a api) deletable(ctx context.Context, query string) ([]wire.Deletable, error) {
	var list struct{ Items []wire.Deletable }
	err := a.remote.Do(ctx, http.MethodGet, "/v1/me/storage/deletable?"+query, nil, &list)
	return list.Items, err
}

func size(bytes int64) string { return humanize.IBytes(uint64(max(bytes, 0))) }

func printStorage(use wire.Storage, largest []wire.Deletable) error {
	if use.Quota == nil {
		fmt.Printf("You store %s, and have no quota.\n\n", size(use.Used))
	} else {
		fmt.Printf("You store %s of your quota of %s.\n\n", size(use.Used), size(*use.Quota))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Rooms\t%s\nRooms with guests\t%s\nMatches\t%s\nSessions\t%s\nStray Attempts\t%s\n",
		size(use.Rooms), size(use.SharedRooms), size(use.Matches), size(use.Sessions), size(use.Strays))
	if len(largest) > 0 {
		fmt.Fprintln(table, "\nThe largest that `cardroom delete KIND ID` can remove:\nKIND\tID\tSIZE\tENDED\tNAME")
	}
	for _, d := range largest {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n",
			text.Sanitize(d.Kind), text.Sanitize(d.ID), size(d.Bytes), d.EndedAt.Local().Format(time.DateOnly), text.Sanitize(d.Name))
	}
	return table.Flush()
}

type deleteCommand struct {
	connection
	Kind string   `arg:"" enum:"room,match,league,session,strays" help:"One of room, match, league, session (only its audit goes) and strays."`
	IDs  []string `arg:"" optional:"" name:"id" help:"Codes, ids, or links to their pages. Strays take none."`
	All  bool     `env:"-" help:"Delete every finished one of that kind that you may."`
}

// Validate is called by the parser, so that these mistakes count as wrong usage.
func (c *deleteCommand) Validate() error {
	if c.Kind == "strays" && len(c.IDs) > 0 {
		return errors.New("strays are deleted all together, and take no id")
	}
	if c.Kind != "strays" && c.All == (len(c.IDs) > 0) {
		return errors.New("give either ids or --all; `cardroom storage` lists the largest")
	}
	return nil
}

func (c *deleteCommand) Run(ctx context.Context) (err error) {
	server, stop, err := c.connectOrStart(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()
	if c.Kind == "strays" {
		return printResult("Deleted your stray Attempts.", server.remote.Do(ctx, http.MethodDelete, "/v1/me/attempts", nil, nil))
	}
	if c.All {
		return c.deleteAll(ctx, server)
	}
	for _, typed := range c.IDs {
		id, err := c.idFromLink(typed)
		if err != nil {
			return err
		}
		if err := server.delete(ctx, wire.Deletable{Kind: c.Kind, ID: id}); err != nil {
			return err
		}
	}
	return nil
}

func (c *deleteCommand) deleteAll(ctx context.Context, server api) error {
	for first := true; ; first = false {
		things, err := server.deletable(ctx, "kind="+c.Kind)
		if err == nil && first && len(things) == 0 {
			fmt.Printf("You have no finished %s that you may delete.\n", c.Kind)
		}
		if err != nil || len(things) == 0 {
			return err
		}
		for _, thing := range things {
			if err := server.delete(ctx, thing); err != nil {
				return err
			}
		}
	}
}

func (a api) delete(ctx context.Context, thing wire.Deletable) error {
	if strings.TrimSpace(thing.ID) == "" {
		return fmt.Errorf("the id of a %s cannot be empty", thing.Kind)
	}
	what := map[string]string{"room": "Room", "match": "match", "league": "league", "session": "the audit of Session"}[thing.Kind]
	err := a.remote.Do(ctx, http.MethodDelete, thing.DeletePath(), nil, nil)
	return printResult(fmt.Sprintf("Deleted %s %s.", what, text.Sanitize(thing.ID)), err)
}
