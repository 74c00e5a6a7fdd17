package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"cardroom/internal/remote"
	"cardroom/internal/text"
	"cardroom/observation"
)

// inviteFlags are the flags by which a command that creates a Room or a league invites people to it.
type inviteFlags struct {
	Invite         []string `placeholder:"NAME" help:"People to invite. Each gets a link for you to send, and only you see the names."`
	InviteFrom     string   `type:"path" placeholder:"FILE" help:"Invite everybody in a list: one name a line, or a spreadsheet's CSV."`
	Column         string   `placeholder:"HEADING" help:"The column of that list that has the names. By default, the one headed name."`
	InvitationOnly bool     `help:"Let in only the invited, even if you invite nobody yet."`
}

func (f *inviteFlags) people() ([]string, error) { return namesFrom(f.Invite, f.InviteFrom, f.Column) }

// namesFrom returns the names that were typed, followed by those of a file if one is named.
func namesFrom(typed []string, file, column string) ([]string, error) {
	names := slices.DeleteFunc(slices.Clone(typed), func(name string) bool { return strings.TrimSpace(name) == "" })
	if file == "" {
		return names, nil
	}
	listed, err := readNames(file, column)
	return append(names, listed...), err
}

// inviteCommand makes and lists the invitations to a Room or a league.
type inviteCommand struct {
	connection
	Code   string   `arg:"" help:"Its code, or the link to its page."`
	Names  []string `arg:"" optional:"" name:"name" help:"People to invite. Only you see these names."`
	From   string   `type:"path" placeholder:"FILE" help:"Invite everybody in a list: one name a line, or a spreadsheet's CSV."`
	Column string   `placeholder:"HEADING" help:"The column of that list that has the names. By default, the one headed name."`
	CSV    bool     `xor:"format" help:"Print the invitations for a spreadsheet."`
	JSON   bool     `xor:"format" help:"Print each invitation as JSON, one a line."`
}

// run takes the function that gives the path of the invitations under a code.
func (c *inviteCommand) run(ctx context.Context, pathOf func(code string) string) error {
	names, err := namesFrom(c.Names, c.From, c.Column)
	if err != nil {
		return err
	}
	server, code, err := c.connectAsHost(c.Code)
	if err != nil {
		return err
	}
	invitations, err := server.remote.Invite(ctx, pathOf(code), names)
	switch {
	case err != nil:
		return err
	case c.CSV:
		rows := [][]string{{"name", "status", "link"}}
		for _, i := range invitations {
			rows = append(rows, []string{i.Name, invitationStatus(i), i.Link})
		}
		return printCSV(rows)
	case c.JSON:
		for _, i := range invitations {
			err = errors.Join(err, json.NewEncoder(os.Stdout).Encode(i))
		}
		return err
	}
	return printInvitations(os.Stdout, invitations)
}

func invitationStatus(i observation.Invitation) string {
	switch {
	case i.Accepted:
		return "accepted"
	case i.Link == "":
		return "lapsed"
	}
	return "open"
}

func printInvitations(out io.Writer, invitations []observation.Invitation) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tSTATUS\tLINK")
	for _, i := range invitations {
		fmt.Fprintf(table, "%s\t%s\t%s\n", text.Sanitize(i.Name), invitationStatus(i), text.Sanitize(i.Link))
	}
	return table.Flush()
}

// printOpenInvitations shows the links of something that has just been created, if any are still to be sent.
func (server api) printOpenInvitations(ctx context.Context, path, listCommand string) error {
	invitations, err := server.remote.Invite(ctx, path, nil)
	if err != nil || !slices.ContainsFunc(invitations, func(i observation.Invitation) bool { return !i.Accepted }) {
		return err
	}
	note("send each link to its person; `" + listCommand + "` shows them again")
	return printInvitations(os.Stderr, invitations)
}

// uninviteCommand withdraws an invitation to a Room or a league.
type uninviteCommand struct {
	connection
	Code string `arg:"" help:"Its code, or the link to its page."`
	Name string `arg:"" help:"The invitation's name."`
}

func (c *uninviteCommand) run(ctx context.Context, pathOf func(code string) string) error {
	server, code, err := c.connectAsHost(c.Code)
	if err != nil {
		return err
	}
	return server.remote.Do(ctx, http.MethodDelete, pathOf(code)+"?name="+url.QueryEscape(c.Name), nil, nil)
}

func roomInvitationsPath(code string) string { return remote.RoomPath(code, "/invitations") }

// connectAsHost is for a command about a Room or a league of the user's, given its code or the link to its page.
func (c *connection) connectAsHost(typed string) (server api, code string, err error) {
	// The link comes first, since somebody who has only that must be told to name its server, and not to start one.
	code, err = c.idFromLink(typed)
	if err != nil {
		return api{}, "", err
	}
	server, err = c.connectAsOwner()
	return server, code, err
}

// idOrInvitation is idFromLink, except that it accepts an invitation's link and returns the code that this is to.
func (c *connection) idOrInvitation(ctx context.Context, typed string) (string, error) {
	if !strings.Contains(typed, "/invitations/") {
		return c.idFromLink(typed)
	}
	server, secret, err := c.connectAsHost(typed)
	if err != nil {
		return "", err
	}
	invitedTo, err := server.AcceptInvitation(ctx, secret)
	return invitedTo.Code, err
}
