package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"text/tabwriter"
	"time"

	"cardroom/client"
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
	Publish  sessionPublishCommand  `cmd:"" help:"Let anybody see the Agent's cards, and a seed that the server drew, once a Session has ended."`
	Withdraw sessionWithdrawCommand `cmd:"" help:"Make a published Session's cards and seed private again."`
	TopUp    sessionTopUpCommand    `cmd:"" help:"Ask for points for an Agent of yours that is nearly out."`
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
	server, err := c.connect()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	if !c.JSON {
		fmt.Fprintln(table, "ID\tSTARTED\tGAME\tMODE\tSTATUS\tROUNDS\tNET")
	}
	for s, err := range server.Sessions(ctx, c.Agent) {
		if err != nil {
			return err
		}
		if c.JSON {
			if err := printSession(s, true); err != nil {
				return err
			}
			continue
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d/%d\t%+d\n", text.Sanitize(s.ID), s.CreatedAt.Format(time.RFC3339), text.Sanitize(s.Game),
			text.Sanitize(string(s.Mode)), text.Sanitize(string(s.Status)), s.RoundsPlayed, s.Rounds, s.Net)
	}
	return nil
}

// sessionArgument is the flags and the argument of a command about one Session.
type sessionArgument struct {
	connection
	ID string `arg:"" help:"The Session's id."`
}

type sessionAuditCommand struct {
	sessionArgument
	JSON bool `help:"Print it as one JSON object, which is also the evidence file."`
}

func (c *sessionAuditCommand) Run(ctx context.Context) error {
	if c.JSON {
		return c.printEvidence(ctx)
	}
	server, err := c.connect()
	if err != nil {
		return err
	}
	header, err := server.SessionAudit(ctx, c.ID)
	if err != nil {
		return err
	}
	return audit.Write(os.Stdout, header, server.SessionSteps(ctx, c.ID))
}

type sessionEvidenceCommand struct{ sessionArgument }

func (c *sessionEvidenceCommand) Run(ctx context.Context) error { return c.printEvidence(ctx) }

func (c *sessionArgument) printEvidence(ctx context.Context) error {
	server, err := c.connect()
	if err != nil {
		return err
	}
	file, err := server.Evidence(ctx, c.ID)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(os.Stdout, file)
	return err
}

// sessionChange is the flags and the argument of a command that changes one Session.
type sessionChange struct {
	sessionArgument
	JSON bool `help:"Print the Session as the API gives it."`
}

func (c *sessionChange) run(ctx context.Context, change func(*client.Client, context.Context, string) (record.Session, error)) error {
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	s, err := change(server.Client, ctx, c.ID)
	if err != nil {
		return err
	}
	return printSession(s, c.JSON)
}

type sessionAbandonCommand struct{ sessionChange }

func (c *sessionAbandonCommand) Run(ctx context.Context) error {
	return c.run(ctx, (*client.Client).AbandonSession)
}

type sessionPublishCommand struct{ sessionChange }

func (c *sessionPublishCommand) Run(ctx context.Context) error {
	return c.run(ctx, (*client.Client).PublishSession)
}

type sessionWithdrawCommand struct{ sessionChange }

func (c *sessionWithdrawCommand) Run(ctx context.Context) error {
	return c.run(ctx, (*client.Client).WithdrawSession)
}

type sessionTopUpCommand struct {
	connection
	Agent string `required:"" placeholder:"NAME" help:"The Agent to top up."`
}

func (c *sessionTopUpCommand) Run(ctx context.Context) error {
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	grant, err := server.TopUp(ctx, c.Agent)
	if err != nil {
		return err
	}
	fmt.Printf("Granted %d points; the balance is %d. Grants buy no rank.\n", grant.Amount, grant.Balance)
	return nil
}
