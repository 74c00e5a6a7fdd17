package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"cardroom/hub"
	"cardroom/internal/measure/report"
	"cardroom/internal/measure/report/render"
	"cardroom/internal/remote"
)

// The lengths that tell one kind of id from the other.
const (
	matchIDLength   = 12
	sessionIDLength = 16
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
	format, err := c.format()
	if err != nil {
		return err
	}
	address, err := c.address()
	if err != nil {
		return err
	}
	server, stop, err := c.reach(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()

	// It is drawn here, so that not even a server can steer the terminal.
	var derived report.Report
	if err := server.Do(ctx, http.MethodGet, address, nil, &derived); err != nil {
		return err
	}
	if c.Output == "" || c.Output == "-" {
		return format.Write(os.Stdout, &derived)
	}
	var file bytes.Buffer
	if err := format.Write(&file, &derived); err != nil {
		return err
	}
	return os.WriteFile(c.Output, file.Bytes(), 0o666)
}

func (c *reportCommand) format() (render.Format, error) {
	name := strings.TrimSpace(c.Format)
	if c.JSON && name == "" {
		name = "json"
	}
	if byFile, ok := render.Find(filepath.Ext(c.Output)); ok && name == "" {
		return byFile, nil
	}
	format, ok := render.Find(cmp.Or(name, "text"))
	if !ok {
		return format, fmt.Errorf("--format is %.40q; it must be one of %s", name, strings.Join(render.Names(), ", "))
	}
	return format, nil
}

// address is the path and the query of the Report.
func (c *reportCommand) address() (string, error) {
	choice := report.PolicyChoice{Name: c.Policy, Repairable: c.Repairable, Repairs: c.Repairs, TimeOuts: c.TimeOuts}
	if _, err := choice.Policy(); err != nil {
		return "", err
	}
	query := url.Values{"policy": {c.Policy}, "repairable": {c.Repairable}, "repairs": {c.Repairs}, "time_outs": {c.TimeOuts}}
	var list string
	id, err := c.place(c.Target)
	if err != nil {
		return "", err
	}
	switch code, isCode := hub.ReadCode(id); {
	case id == "" && c.Agent == "":
		return "", errors.New("name a Room's code, a Session's id or a match's id, or give --agent")
	case id == "":
		list, id = "agents", strings.TrimSpace(c.Agent)
		query.Set("sessions", strconv.Itoa(c.Sessions))
	case isCode:
		list, id = "rooms", code
		query.Set("agent", c.Agent)
	case len(id) == matchIDLength:
		list = "matches"
	case len(id) == sessionIDLength:
		list = "sessions"
	default:
		return "", fmt.Errorf("%.40q is not a Room's code (8 characters), a match's id (%d) or a Session's id (%d); for an Agent, use --agent",
			id, matchIDLength, sessionIDLength)
	}
	return "/v1/" + list + "/" + url.PathEscape(id) + "/report?" + query.Encode(), nil
}

// reach needs no token for a running server, and makes no database where there is none.
func (c *reportCommand) reach(ctx context.Context) (_ *remote.Server, stop func() error, _ error) {
	if !c.serverless() {
		server, err := c.remote()
		return server, func() error { return nil }, err
	}
	data := c.dataFolder()
	if _, err := os.Stat(filepath.Join(data, "postgres")); err != nil {
		return nil, nil, fmt.Errorf("no server is running on %s, and it holds no database: give --server or --data", data)
	}
	return c.remoteOrOwn(ctx)
}
