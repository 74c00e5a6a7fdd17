package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"cardroom/internal/text"
	"cardroom/observation"
)

type roomInviteCommand struct{ inviteCommand }

func (c *roomInviteCommand) Run(ctx context.Context) error { return c.run(ctx, roomInvitationsPath) }

type roomUninviteCommand struct{ uninviteCommand }

func (c *roomUninviteCommand) Run(ctx context.Context) error { return c.run(ctx, roomInvitationsPath) }

type roomStartCommand struct {
	connection
	Code string `arg:"" help:"The Room's code, or the link to its page."`
}

func (c *roomStartCommand) Run(ctx context.Context) error {
	server, code, err := c.connectAsHost(c.Code)
	if err != nil {
		return err
	}
	return server.StartRoom(ctx, code)
}

type roomRemoveCommand struct {
	connection
	Code  string `arg:"" help:"The Room's code, or the link to its page."`
	Agent string `arg:"" help:"The Agent or the house player whose seat to free."`
}

func (c *roomRemoveCommand) Run(ctx context.Context) error {
	server, code, err := c.connectAsHost(c.Code)
	if err != nil {
		return err
	}
	r, err := server.Room(ctx, code)
	if err != nil {
		return err
	}
	name := strings.TrimSpace(c.Agent)
	i := slices.IndexFunc(r.Seats, func(s observation.PublicSeat) bool { return strings.EqualFold(s.Agent, name) })
	if i < 0 {
		return fmt.Errorf("%q has no seat in this Room; `cardroom room show %s` lists those who have", name, text.Sanitize(r.Code))
	}
	return server.Leave(ctx, code, r.Seats[i].Agent)
}

type roomShowCommand struct {
	connection
	Code string `arg:"" help:"The Room's code, or the link to its page."`
	JSON bool   `help:"Print the Room's public view."`
}

func (c *roomShowCommand) Run(ctx context.Context) error {
	server, err := c.connect()
	if err != nil {
		return err
	}
	code, err := c.idFromLink(c.Code)
	if err != nil {
		return err
	}
	r, err := server.Room(ctx, code)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	summary := fmt.Sprintf("Room %s: %s, %s, blinds %d/%d", r.Code, r.Status, text.Plural(r.Hand, "hand"), r.SmallBlind, r.BigBlind)
	fmt.Println(text.Sanitize(summary))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range resultRows(&r) {
		fmt.Fprintln(table, row)
	}
	return table.Flush()
}

// resultRows are a finished tournament's places, or else everybody who has played in the Room, the largest winner first.
func resultRows(r *observation.Room) []string {
	if len(r.Places) > 0 {
		rows := []string{"PLACE\tAGENT\tCHIPS"}
		for _, p := range r.Places {
			rows = append(rows, fmt.Sprintf("%d\t%s\t%d", p.Place, text.Sanitize(p.Agent), p.Stack))
		}
		return rows
	}
	type result struct {
		agent, seat string
		net         int64
	}
	var results []result
	for _, s := range r.Seats {
		seat := fmt.Sprint(s.Seat.Seat)
		if !s.Present && r.Status != observation.Finished {
			seat += ", away"
		}
		results = append(results, result{agent: s.Agent, seat: seat, net: s.Net})
	}
	for _, d := range r.Departed {
		results = append(results, result{agent: d.Agent, seat: "left", net: d.Net})
	}
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(b.net, a.net) })
	rows := []string{"AGENT\tNET\tSEAT"}
	for _, result := range results {
		rows = append(rows, fmt.Sprintf("%s\t%+d\t%s", text.Sanitize(result.agent), result.net, result.seat))
	}
	return rows
}

// outcomeIn says how play ended for an Agent.
func outcomeIn(r *observation.Room, agent string) string {
	hands := text.Plural(r.Hand, "hand")
	for _, p := range r.Places {
		if strings.EqualFold(p.Agent, agent) {
			return fmt.Sprintf("the tournament is over after %s; %s took place %d of %d", hands, p.Agent, p.Place, len(r.Places))
		}
	}
	for _, d := range r.Departed {
		if strings.EqualFold(d.Agent, agent) {
			return fmt.Sprintf("%s has left the Room, or was removed; its net is %+d chips", d.Agent, d.Net)
		}
	}
	for _, s := range r.Seats {
		if strings.EqualFold(s.Agent, agent) && r.Status == observation.Finished {
			return fmt.Sprintf("the Room is over after %s; %s's net is %+d chips", hands, s.Agent, s.Net)
		}
	}
	return agent + " has left the Room, or was removed"
}
