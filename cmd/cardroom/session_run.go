package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"cardroom/internal/poker/house"
	"cardroom/session/record"
)

type sessionRunCommand struct {
	connection
	Program []string `arg:"" optional:"" help:"After --, a program as for play. Without one, a built-in player plays."`

	Agent    string        `required:"" placeholder:"NAME" help:"The Agent to play as. It is registered if it is new."`
	Game     string        `default:"holdem" help:"holdem or blackjack."`
	Mode     string        `placeholder:"MODE" help:"simulation or deterministic. By default, deterministic if there is a seed."`
	Seed     string        `placeholder:"TEXT" help:"Decides the cards. The Session then has an account of its own, and is not blind."`
	Rounds   *int64        `placeholder:"N" help:"How many rounds to play; 100 by default."`
	House    []string      `placeholder:"STYLE" help:"At holdem, 1 to 5 opponents: ${house_styles}."`
	Config   string        `placeholder:"JSON" help:"The game's other settings, such as {\"max_bet\": 50}."`
	Player   string        `default:"solid" placeholder:"STYLE" help:"The built-in player's style at holdem. At blackjack it plays basic strategy."`
	Publish  bool          `help:"Once it has ended, let anybody see the Agent's cards, and a seed that the server drew."`
	Patience time.Duration `help:"How long one answer may take before the program counts as hung."`
	JSON     bool          `help:"Print the Session as the API gives it."`

	programFlags `embed:""`
}

func (c *sessionRunCommand) Run(ctx context.Context) error {
	req, err := c.request()
	if err != nil {
		return err
	}
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	server.remote.Notify = noteOutages()
	player := sessionPlayer{request: req, program: c.Program, style: c.Player, answerTimeout: c.Patience, flags: &c.programFlags}
	s, err := player.run(ctx, server)
	if err != nil {
		if player.id != "" {
			note(fmt.Sprintf("resume it with `cardroom play %s -- PROGRAM`, or end it with `cardroom session abandon %[1]s`", player.id))
		}
		return explainProgram(err)
	}
	return printSession(s, c.JSON)
}

func (c *sessionRunCommand) request() (req record.SessionRequest, err error) {
	if !slices.Contains(house.Styles(), c.Player) {
		return req, fmt.Errorf("--player is %q; it must be one of %s", c.Player, strings.Join(house.Styles(), ", "))
	}
	req = record.SessionRequest{Agent: c.Agent, Game: strings.ToLower(c.Game), Mode: record.Mode(c.Mode), Publish: c.Publish}
	if c.Seed != "" {
		req.Seed = &c.Seed
		req.Mode = cmp.Or(req.Mode, record.Deterministic)
	}
	config := map[string]any{}
	if c.Config != "" {
		err := json.Unmarshal([]byte(c.Config), &config)
		if err != nil || config == nil {
			return req, errors.New(`--config must be a JSON object, such as '{"max_bet": 50}'`)
		}
	}
	if c.Rounds != nil {
		config["rounds"] = *c.Rounds
	}
	if c.House != nil {
		config["house"] = parseStyles(c.House)
	}
	req.Config, err = json.Marshal(config)
	return req, err
}
