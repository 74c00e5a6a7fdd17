package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"cardroom/internal/contract/wire"
	"cardroom/internal/measure/report"
)

type reportCommand struct {
	connection
	Target   string `arg:"" optional:"" help:"A Room's code, or a Session's or a match's id."`
	Agent    string `help:"Alone: report on this Agent's Sessions. With a Room: on this player only." placeholder:"NAME"`
	Sessions int    `default:"1000" help:"How many of an Agent's newest Sessions to cover."`

	Format string `help:"text, json, csv or html. By default, by the name of the --output file, or else text." placeholder:"FORMAT"`
	JSON   bool   `help:"The same as --format json."`
	Output string `short:"o" type:"path" help:"Write to this file." placeholder:"FILE"`

	Policy     string `default:"standard" help:"The recovery policy: standard, strict or lenient."`
	Repairable string `help:"Change the policy: the classes of rejection that a completed run may have." placeholder:"CLASS,..."`
	Repairs    string `help:"Change the policy: the most rejections for one decision." placeholder:"N|any"`
	TimeOuts   string `help:"Change the policy: the most time-outs in a run." placeholder:"N|any"`
}

func (c *reportCommand) Run(ctx context.Context) (err error) {
	name := strings.TrimSpace(c.Format)
	if c.JSON && name == "" {
		name = "json"
	}
	format, err := reportFormat(name, c.Output)
	if err != nil {
		return err
	}
	route, err := c.route()
	if err != nil {
		return err
	}
	if err := checkOutputFiles(c.Output); err != nil {
		return err
	}
	server, stop, err := c.connectOrOpenDatabase(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()
	return writeReport(ctx, server, route, format, c.Output)
}

// route is the path and the query of the report.
func (c *reportCommand) route() (string, error) {
	choice := report.PolicyChoice{Name: c.Policy, Repairable: c.Repairable, Repairs: c.Repairs, TimeOuts: c.TimeOuts}
	if _, err := choice.Policy(); err != nil {
		return "", err
	}
	query := url.Values{"policy": {c.Policy}, "repairable": {c.Repairable}, "repairs": {c.Repairs}, "time_outs": {c.TimeOuts}}
	typed, err := c.idFromLink(c.Target)
	if err != nil {
		return "", err
	}
	kind, id := wire.ParseID(typed)
	var list string
	switch {
	case id == "" && c.Agent == "":
		return "", errors.New("name a Room's code, a Session's id or a match's id, or give --agent")
	case id == "":
		list = "agents"
		id = strings.TrimSpace(c.Agent)
		query.Set("sessions", strconv.Itoa(c.Sessions))
	case kind == wire.RoomCode:
		list = "rooms"
		query.Set("agent", c.Agent)
	case kind == wire.MatchID:
		list = "matches"
	case kind == wire.SessionID:
		list = "sessions"
	default:
		return "", fmt.Errorf("%.40q is not a Room's code (%d characters), a match's id (%d) or a Session's id (%d); for an Agent, use --agent",
			id, wire.RoomCodeLength, wire.MatchIDLength, wire.SessionIDLength)
	}
	return "/v1/" + list + "/" + url.PathEscape(id) + "/report?" + query.Encode(), nil
}

// connectOrOpenDatabase differs from connectOrStart in two ways: it needs no token
// for a running server, and it does not create a database where there is none.
func (c *connection) connectOrOpenDatabase(ctx context.Context) (_ api, stop func() error, _ error) {
	if !c.noServer() {
		server, err := c.connect()
		return server, func() error { return nil }, err
	}
	if err := c.checkDatabase(); err != nil {
		return api{}, nil, err
	}
	return c.connectOrStart(ctx)
}

// checkDatabase fails if starting a server would create a database.
func (c *connection) checkDatabase() error {
	data := c.dataFolder()
	if _, err := os.Stat(filepath.Join(data, "postgres")); err != nil && c.noServer() {
		return fmt.Errorf("no server is running on %s, and it holds no database: give --server or --data", data)
	}
	return nil
}
