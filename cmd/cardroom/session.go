package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"cardroom/client"
	"cardroom/internal/agent/sessionbot"
	"cardroom/internal/poker/house"
	"cardroom/internal/remote"
	"cardroom/internal/text"
	"cardroom/internal/text/audit"
	"cardroom/session/record"
)

type sessionCommand struct {
	Run      sessionRunCommand      `cmd:"" help:"Start a Session and play it, with a program or a built-in player."`
	List     sessionListCommand     `cmd:"" help:"List an Agent's Sessions, newest first."`
	Audit    sessionAuditCommand    `cmd:"" help:"Print what the Agent saw and sent, and what came of it."`
	Evidence sessionEvidenceCommand `cmd:"" help:"Print the file that verify replays."`
	Abandon  sessionAbandonCommand  `cmd:"" help:"End a Session of yours; its open round is settled."`
	TopUp    sessionTopUpCommand    `cmd:"" help:"Ask for points for an Agent of yours that is nearly out."`
}

type sessionRunCommand struct {
	connection
	Program []string `arg:"" optional:"" help:"After --, a program as for play. Without one, a built-in player plays."`

	Agent    string        `required:"" placeholder:"NAME" help:"The Agent to play as. It is registered if it is new."`
	Game     string        `default:"holdem" help:"holdem or blackjack."`
	Mode     string        `placeholder:"MODE" help:"simulation or deterministic. By default, deterministic if there is a seed."`
	Seed     *string       `placeholder:"TEXT" help:"Decides the cards. The Session then has an account of its own, and is not blind."`
	Rounds   *int64        `placeholder:"N" help:"How many rounds to play; 100 by default."`
	House    []string      `placeholder:"STYLE" help:"At holdem, 1 to 5 opponents: caller, random, aggressor or solid."`
	Config   string        `placeholder:"JSON" help:"The game's other settings, such as {\"max_bet\": 50}."`
	Player   string        `default:"solid" placeholder:"STYLE" help:"The built-in player's style at holdem. At blackjack it plays basic strategy."`
	Text     bool          `help:"Add to each Observation the same in words."`
	Patience time.Duration `help:"How long one answer may take before the program counts as hung."`
	JSON     bool          `help:"Print the Session as the API gives it."`
}

func (c *sessionRunCommand) Run(ctx context.Context) error {
	req, err := c.request()
	if err != nil {
		return err
	}
	server, err := c.owner()
	if err != nil {
		return err
	}
	server.Notify = noteOutages()
	play := func(path string) error { return server.Play(ctx, path, sessionbot.Player{Style: c.Player}) }
	if len(c.Program) > 0 { // it starts first, so that a mistyped program leaves no Session open
		running, err := startProgram(c.Program, c.Patience)
		if err != nil {
			return withoutStderr(err)
		}
		defer running.Stop()
		play = func(path string) error { return running.Play(ctx, server, path) }
	}
	api := client.New(server.URL, server.Token)
	s, err := api.CreateSession(ctx, req)
	if err != nil {
		return err
	}
	note("playing Session " + s.ID)
	if err := play(fmt.Sprintf("%s?text=%t", remote.SessionPath(s.ID), c.Text)); err != nil {
		note(fmt.Sprintf("resume it with `cardroom play %s -- PROGRAM`, or end it with `cardroom session abandon %[1]s`", s.ID))
		return withoutStderr(err)
	}
	if s, err = api.Session(ctx, s.ID); err != nil {
		return err
	}
	return printSession(s, c.JSON)
}

func (c *sessionRunCommand) request() (req record.SessionRequest, err error) {
	if !slices.Contains(house.Styles(), c.Player) {
		return req, fmt.Errorf("--player is %q; it must be one of %s", c.Player, strings.Join(house.Styles(), ", "))
	}
	req = record.SessionRequest{Agent: c.Agent, Game: strings.ToLower(c.Game), Mode: record.Mode(c.Mode), Seed: c.Seed}
	if c.Mode == "" && c.Seed != nil {
		req.Mode = record.Deterministic
	}
	config := map[string]any{}
	if c.Config != "" && (json.Unmarshal([]byte(c.Config), &config) != nil || config == nil) {
		return req, errors.New(`--config must be a JSON object, such as '{"max_bet": 50}'`)
	}
	if c.Rounds != nil {
		config["rounds"] = *c.Rounds
	}
	if c.House != nil {
		config["house"] = styles(c.House)
	}
	req.Config, err = json.Marshal(config)
	return req, err
}

func printSession(s record.Session, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(os.Stdout).Encode(s)
	}
	return audit.Summary(os.Stdout, s)
}

type sessionListCommand struct {
	connection
	Agent string `required:"" placeholder:"NAME" help:"Whose Sessions to list."`
	JSON  bool   `help:"Print each as the API gives it, one a line."`
}

func (c *sessionListCommand) Run(ctx context.Context) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	if !c.JSON {
		fmt.Fprintln(table, "ID\tSTARTED\tGAME\tMODE\tSTATUS\tROUNDS\tNET")
	}
	for s, err := range api.Sessions(ctx, c.Agent) {
		if err == nil && c.JSON {
			err = printSession(s, true)
		} else if err == nil {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d/%d\t%+d\n", text.Sanitize(s.ID), s.CreatedAt.Format(time.RFC3339), text.Sanitize(s.Game),
				text.Sanitize(string(s.Mode)), text.Sanitize(string(s.Status)), s.RoundsPlayed, s.Rounds, s.Net)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// oneSession is the flags and the argument of a command about one Session.
type oneSession struct {
	connection
	ID string `arg:"" help:"The Session's id."`
}

type sessionAuditCommand struct {
	oneSession
	JSON bool `help:"Print it as one JSON object, which is also the evidence file."`
}

func (c *sessionAuditCommand) Run(ctx context.Context) error {
	if c.JSON {
		return (&sessionEvidenceCommand{c.oneSession}).Run(ctx)
	}
	api, err := c.client()
	if err != nil {
		return err
	}
	header, err := api.SessionAudit(ctx, c.ID)
	if err != nil {
		return err
	}
	return audit.Write(os.Stdout, header, api.SessionSteps(ctx, c.ID))
}

type sessionEvidenceCommand struct{ oneSession }

func (c *sessionEvidenceCommand) Run(ctx context.Context) error {
	api, err := c.client()
	if err != nil {
		return err
	}
	file, err := api.Evidence(ctx, c.ID)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(os.Stdout, file)
	return err
}

type sessionAbandonCommand struct {
	oneSession
	JSON bool `help:"Print the Session as the API gives it."`
}

func (c *sessionAbandonCommand) Run(ctx context.Context) error {
	server, err := c.owner()
	if err != nil {
		return err
	}
	s, err := client.New(server.URL, server.Token).AbandonSession(ctx, c.ID)
	if err != nil {
		return err
	}
	return printSession(s, c.JSON)
}

type sessionTopUpCommand struct {
	connection
	Agent string `required:"" placeholder:"NAME" help:"The Agent to top up."`
}

func (c *sessionTopUpCommand) Run(ctx context.Context) error {
	server, err := c.owner()
	if err != nil {
		return err
	}
	grant, err := client.New(server.URL, server.Token).TopUp(ctx, c.Agent)
	if err == nil {
		fmt.Printf("Granted %d points; the balance is %d. Grants buy no rank.\n", grant.Amount, grant.Balance)
	}
	return err
}
