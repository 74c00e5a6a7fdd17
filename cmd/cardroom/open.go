package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/agent/login"
	"cardroom/internal/agent/runner"
	"cardroom/internal/auth/oauth"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
	"cardroom/internal/server"
	"cardroom/internal/text"
)

type openCommand struct {
	connection
	Page   string `arg:"" optional:"" help:"An id, a code, or any page's link or path, such as /rooms/CODE/hands/7. By default, your matches."`
	Listen string `placeholder:"ADDR" help:"Where to listen if no server is running. By default 127.0.0.1:8080, or a free port if that is busy."`
}

func (c *openCommand) Run(ctx context.Context) (err error) {
	path, matchID, err := c.page()
	if err != nil {
		return err
	}
	if err := c.checkDatabase(); err != nil {
		return err
	}
	running, stop, err := c.connectOrStartAt(ctx, cmp.Or(c.Listen, server.DefaultConfig().Listen))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()
	if matchID != "" {
		if err := running.remote.Do(ctx, http.MethodGet, runner.Path(matchID, ""), nil, nil); err != nil {
			return err
		}
	}

	address := running.remote.URL + path
	if c.isLocalOwner() {
		link, err := c.signInLink(ctx, running)
		if err == nil {
			address = link + "&next=" + url.QueryEscape(path)
			note("This link signs you in, once, and goes on to " + running.remote.URL + path)
		} else {
			note("The page will ask you to sign in, since no link could be made for that: " + err.Error())
		}
	}
	fmt.Println(address)
	if text.IsTerminal(os.Stdout) {
		login.OpenBrowser(address)
	}
	if running.temporary {
		note("Serving it until you press Ctrl-C.")
		<-ctx.Done()
	}
	return nil
}

// page returns the path to open, and the id if a match's was given.
func (c *openCommand) page() (path, matchID string, err error) {
	typed := strings.TrimSpace(c.Page)
	link, err := url.Parse(typed)
	switch {
	case typed == "":
		return "/matches", "", nil
	case strings.HasPrefix(typed, "/"):
		return typed, "", nil
	case err == nil && link.Host != "":
		path, err = c.pathOf(link)
		return path, "", err
	}
	kind, id := wire.ParseID(typed)
	switch kind {
	case wire.MatchID:
		return "/matches/" + url.PathEscape(strings.ToLower(id)), id, nil
	case wire.SessionID:
		return "/sessions/" + url.PathEscape(id), "", nil
	case wire.RoomCode:
		return "/rooms/" + id, "", nil
	case wire.LeagueCode:
		return "/leagues/" + id, "", nil
	}
	return "", "", fmt.Errorf("%.40q is neither a match's id, which has %d characters, nor another id or code, a link or a path such as /me",
		typed, wire.MatchIDLength)
}

// pathOf keeps a link's query and fragment, which may name a deal or a replay's step.
func (c *openCommand) pathOf(link *url.URL) (string, error) {
	path := link.RequestURI()
	if link.Fragment != "" {
		path += "#" + link.EscapedFragment()
	}
	// A Report's file links to the default site, where no server need be running yet.
	if c.Server == "" && wire.SameServer(defaultSite(), originOf(link)) {
		return path, nil
	}
	return path, c.checkServerOf(link)
}

// signInLink needs the private Postgres, since no route makes such a link. If the
// server uses another database, the private one does not know its token, and this fails.
func (c *openCommand) signInLink(ctx context.Context, running api) (link string, err error) {
	operator := ownerCommand{Store: server.Store{Data: c.Data}}
	err = operator.useExisting(ctx, func(pool *pgxpool.Pool, owners *owner.Store) error {
		who, err := owners.Authenticate(ctx, running.remote.Token)
		if err != nil {
			return err
		}
		link, err = oauth.New(pool, owners, oauth.Network{}).Link(ctx, running.remote.URL, who.Owner)
		return err
	})
	return link, err
}

// isLocalOwner reports whether the command acts with the data folder's own token.
func (c *connection) isLocalOwner() bool { return c.Server == "" && c.givenToken() == "" }

// wayToPage says how to see a match's page, in words that follow a colon. The
// address of a server that ends with some command would be of no use for long.
func (c *connection) wayToPage(running api, matchID string) string {
	open := "cardroom open " + text.Sanitize(matchID+c.serverFlags())
	address := text.Sanitize(running.remote.URL + "/matches/" + matchID)
	switch {
	case running.temporary:
		return open
	case c.isLocalOwner():
		return address + " or, to be signed in there, " + open
	}
	return address
}

// site is the address under which a file should link to the pages: the server's own, or else where `open` will serve them.
func (a api) site() string {
	if a.temporary {
		return defaultSite()
	}
	return a.remote.URL
}

func defaultSite() string { return "http://" + server.DefaultConfig().Listen }
