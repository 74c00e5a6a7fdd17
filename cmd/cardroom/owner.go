package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
	"cardroom/internal/base/datadir"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/server"
)

type ownerCommand struct {
	Store server.Store `embed:""`

	Add    ownerAdd    `cmd:"" help:"Make an Owner, and print only their token."`
	Import ownerImport `cmd:"" help:"Make an Owner of everybody in a list, and print their sign-in links as CSV."`
	List   ownerList   `cmd:"" help:"List every Owner."`
	Of     ownerOf     `cmd:"" help:"Show whose Agent a name is."`
	Token  ownerToken  `cmd:"" help:"Print a new token for an Owner who has lost theirs."`
	Link   ownerLink   `cmd:"" help:"Print a link that signs a browser in, once."`
	Revoke ownerRevoke `cmd:"" help:"End all of an Owner's tokens and sign-ins."`
}

// use opens the database for the length of one command.
func (c *ownerCommand) use(ctx context.Context, do func(*pgxpool.Pool, *owner.Store) error) error {
	pool, release, err := c.Store.Borrow(ctx, os.Stderr)
	if err != nil {
		return err
	}
	err = do(pool, owner.New(pool, owner.Limits{}))
	return errors.Join(err, release())
}

// useExisting is use for a command that would find nothing in a new database, and must not pass that off as an answer.
func (c *ownerCommand) useExisting(ctx context.Context, do func(*pgxpool.Pool, *owner.Store) error) error {
	if err := c.Store.CheckExists(); err != nil {
		return err
	}
	return c.use(ctx, do)
}

type ownerAdd struct {
	Name string `arg:"" help:"What to call them. Nobody else sees it."`
}

func (c *ownerAdd) Run(ctx context.Context, parent *ownerCommand) error {
	return parent.use(ctx, func(_ *pgxpool.Pool, owners *owner.Store) error {
		return printResult(owners.Add(ctx, c.Name))
	})
}

type ownerList struct{}

func (*ownerList) Run(ctx context.Context, parent *ownerCommand) error {
	return parent.useExisting(ctx, func(_ *pgxpool.Pool, owners *owner.Store) error {
		all, err := owners.Owners(ctx)
		if err != nil {
			return err
		}
		return printOwners(all...)
	})
}

func printOwners(owners ...owner.Owner) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSINCE\tISSUER\tSUBJECT\tNAME")
	for _, o := range owners {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", o.ID, o.CreatedAt.Format(time.DateOnly), o.Issuer, o.Subject, o.Name)
	}
	return table.Flush()
}

type ownerOf struct {
	Agent string `arg:"" help:"An Agent's name."`
}

func (c *ownerOf) Run(ctx context.Context, parent *ownerCommand) error {
	return parent.useExisting(ctx, func(_ *pgxpool.Pool, owners *owner.Store) error {
		agent, err := owners.Agent(ctx, strings.TrimSpace(c.Agent))
		if problem.Is(err, problem.NotFound) {
			return fmt.Errorf("there is no Agent named %q", c.Agent)
		}
		if err != nil {
			return err
		}
		who, err := owners.Self(ctx, owner.Caller{Owner: agent.Owner})
		if err != nil {
			return err
		}
		return printOwners(who)
	})
}

type ownerImport struct {
	File     string        `arg:"" type:"path" help:"One name a line, or a spreadsheet's CSV; - for stdin."`
	Column   string        `placeholder:"HEADING" help:"The column that has the names. By default, the one headed name."`
	ValidFor time.Duration `default:"168h" help:"How long the links work, each of them once."`
	siteFlag
}

func (c *ownerImport) Run(ctx context.Context, parent *ownerCommand) error {
	if c.ValidFor <= 0 {
		return fmt.Errorf("--valid-for is %v; it must be above 0", c.ValidFor)
	}
	names, err := readNames(c.File, c.Column)
	if err != nil {
		return err
	}
	site, err := c.site(parent)
	if err != nil {
		return err
	}
	return parent.use(ctx, func(pool *pgxpool.Pool, owners *owner.Store) error {
		added, err := owners.AddAll(ctx, names)
		if err != nil {
			return err
		}
		signIn := oauth.New(pool, owners, oauth.Network{})
		rows := [][]string{{"name", "owner", "link"}}
		for i, who := range added {
			link, err := signIn.LinkLasting(ctx, site, who.ID, c.ValidFor)
			if err != nil {
				return err
			}
			status := "new"
			if !who.New {
				status = "existing"
				note(fmt.Sprintf("%s is an Owner already, and that link signs in as them", names[i]))
			}
			rows = append(rows, []string{names[i], status, link})
		}
		return printCSV(rows)
	})
}

// siteFlag is the flag of a command that prints sign-in links.
type siteFlag struct {
	PublicURL string `placeholder:"URL" help:"Where people reach the site. By default, the server running on the data folder."`
}

func (f siteFlag) site(parent *ownerCommand) (string, error) {
	if f.PublicURL != "" {
		return wire.Origin(f.PublicURL)
	}
	local, _, err := datadir.FindServer(parent.Store.Data)
	if err != nil {
		return "", fmt.Errorf("no server is running on %s: start one, or give its address with --public-url", parent.Store.Dir())
	}
	return wire.Origin(local)
}

type ownerToken struct {
	Owner string `arg:"" help:"An id, or the name given to 'owner add'."`
}

func (c *ownerToken) Run(ctx context.Context, parent *ownerCommand) error {
	return parent.useExisting(ctx, func(_ *pgxpool.Pool, owners *owner.Store) error {
		who, err := owners.Find(ctx, c.Owner)
		if err != nil {
			return err
		}
		_, token, err := owners.CreateToken(ctx, who, owner.TokenRequest{Name: "from the operator"})
		return printResult(token, err)
	})
}

type ownerLink struct {
	Owner string `arg:"" optional:"" help:"An id, or the name given to 'owner add'. By default, the local Owner."`
	siteFlag
}

func (c *ownerLink) Run(ctx context.Context, parent *ownerCommand) error {
	site, err := c.site(parent)
	if err != nil {
		return err
	}
	return parent.use(ctx, func(pool *pgxpool.Pool, owners *owner.Store) (err error) {
		var who owner.Caller
		if c.Owner == "" {
			who, err = owners.Local(ctx)
		} else {
			who, err = owners.Find(ctx, c.Owner)
		}
		if err != nil {
			return err
		}
		return printResult(oauth.New(pool, owners, oauth.Network{}).Link(ctx, site, who.Owner))
	})
}

type ownerRevoke struct {
	Owner string `arg:"" help:"An id, or the name given to 'owner add'."`
}

func (c *ownerRevoke) Run(ctx context.Context, parent *ownerCommand) error {
	return parent.useExisting(ctx, func(_ *pgxpool.Pool, owners *owner.Store) error {
		who, err := owners.Find(ctx, c.Owner)
		if err != nil {
			return err
		}
		n, err := owners.RevokeAll(ctx, who.Owner)
		return printResult(fmt.Sprintf("Tokens revoked: %d", n), err)
	})
}
