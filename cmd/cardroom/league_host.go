package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"cardroom/internal/agent/scoreboard"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
	"cardroom/internal/text"
)

// closingPoll is how often league close asks whether the last hands have ended.
const closingPoll = 250 * time.Millisecond

// leaguePath is the path of a hosted league, or of one of its routes such as "/entries".
func leaguePath(code, route string) string { return "/v1/leagues/" + url.PathEscape(code) + route }

func (server api) leaguePage(code string) string {
	return server.remote.URL + "/leagues/" + url.PathEscape(code)
}

func (server api) league(ctx context.Context, code string) (l matchapi.League, err error) {
	err = server.remote.Do(ctx, http.MethodGet, leaguePath(code, ""), nil, &l)
	return l, err
}

type leagueCreateCommand struct {
	connection
	Name       string   `placeholder:"TEXT" help:"Shown with the standings."`
	Visibility string   `default:"unlisted" enum:"unlisted,listed" help:"Whether it can be found without its code: unlisted or listed."`
	Ends       string   `placeholder:"TIME" help:"When it closes by itself: a time such as '2031-05-17 18:00', or a length such as 7d or 90m."`
	House      []string `placeholder:"STYLE" help:"House players to enter as yardsticks: ${house_styles}."`
	Invited    []string `placeholder:"AGENT" help:"Agents to invite. A name that nobody has registered gets a link, for you to send."`
	inviteFlags
	JSON bool `help:"Print the league instead of its code."`

	Hands       int64   `group:"Ratings" default:"10000" help:"A pair stops after this many hands."`
	MinHands    int64   `group:"Ratings" placeholder:"N" help:"Hands that a pair needs before it counts. By default 100."`
	MaxForfeits float64 `group:"Ratings" default:"5" placeholder:"PERCENT" help:"An entrant is unrated if it forfeits more of its hands with one opponent than this (by default 5)."`
	MaxEntrants int     `group:"Ratings" default:"64" help:"Agents that may enter."`
	MaxVersions int     `group:"Ratings" default:"3" help:"Versions of each Agent, counting the first."`

	SmallBlind int64 `group:"Rules" default:"50" help:"The small blind."`
	BigBlind   int64 `group:"Rules" default:"100" help:"The big blind."`
	Ante       int64 `group:"Rules" placeholder:"N" help:"The ante."`
	Stack      int64 `group:"Rules" default:"10000" help:"Every hand starts from this."`
	TurnMS     int64 `group:"Rules" default:"30000" name:"turn-ms" help:"Time for one decision."`
}

func (c *leagueCreateCommand) Run(ctx context.Context) error {
	endsAt, err := parseEnd(c.Ends, time.Now())
	if err != nil {
		return err
	}
	request := matchapi.LeagueRequest{LeagueSettings: matchapi.LeagueSettings{
		Name: c.Name, Visibility: c.Visibility, House: parseStyles(c.House), InvitationOnly: c.InvitationOnly,
		Hands: c.Hands, MinHands: c.MinHands, MaxForfeits: c.MaxForfeits, MaxEntrants: c.MaxEntrants, MaxVersions: c.MaxVersions,
		SmallBlind: c.SmallBlind, BigBlind: c.BigBlind, Ante: c.Ante, Stack: c.Stack, TurnMS: c.TurnMS,
	}}
	if !endsAt.IsZero() {
		request.EndsAt = endsAt.Format(time.RFC3339)
	}
	request.Invited = splitList(c.Invited...)
	request.Invite, err = c.people()
	if err != nil {
		return err
	}
	server, err := c.connectAsOwner()
	if err != nil {
		return err
	}
	var created matchapi.League
	if err := server.remote.Do(ctx, http.MethodPost, "/v1/leagues", request, &created); err != nil {
		return err
	}
	if err := c.print(&created, server); err != nil || !created.Settings.InvitationOnly {
		return err
	}
	return server.printOpenInvitations(ctx, leagueInvitationsPath(created.Code), "cardroom league invite "+created.Code)
}

func (c *leagueCreateCommand) print(created *matchapi.League, server api) error {
	if c.JSON {
		return printJSON(created)
	}
	code := text.Sanitize(created.Code)
	fmt.Println(code) // alone on stdout, for a script to capture
	note("its page is " + server.leaguePage(code))
	if text.IsTerminal(os.Stdout) {
		note(fmt.Sprintf("enter it with `cardroom play %s --agent NAME -- PROGRAM`", code))
	}
	return nil
}

// parseEnd reads a length of time from now, or a time. That is in now's zone unless it names
// another, and a date alone means the end of that day. It returns the zero time for an empty text.
func parseEnd(typed string, now time.Time) (time.Time, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return time.Time{}, nil
	}
	number, inDays := strings.CutSuffix(typed, "d")
	if days, err := strconv.ParseUint(number, 10, 16); err == nil && inDays {
		return now.AddDate(0, 0, int(days)), nil
	}
	if length, err := time.ParseDuration(typed); err == nil {
		return now.Add(length), nil
	}
	if day, err := time.ParseInLocation(time.DateOnly, typed, now.Location()); err == nil {
		return day.AddDate(0, 0, 1), nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if end, err := time.ParseInLocation(layout, strings.Replace(typed, " ", "T", 1), now.Location()); err == nil {
			return end, nil
		}
	}
	return time.Time{}, fmt.Errorf("--ends is %.40q; give a time such as '%s 18:00', or a length such as 7d or 90m",
		typed, now.AddDate(0, 0, 7).Format(time.DateOnly))
}

// standingsFlags are what league show and league close have in common.
type standingsFlags struct {
	connection
	JSON           bool `group:"Output" help:"Print the standings as JSON."`
	standingsFiles `embed:""`
}

func (f *standingsFlags) show(l *matchapi.League, server api) error {
	if err := f.write(&l.Standings); err != nil || f.takeStdout() {
		return err
	}
	if f.JSON {
		return printJSON(l)
	}
	if err := scoreboard.PrintLeague(os.Stdout, l); err != nil {
		return err
	}
	fmt.Println("Its page is " + server.leaguePage(l.Code))
	return nil
}

type leagueShowCommand struct {
	Code           string `arg:"" help:"The league's code, or the id that league run printed."`
	standingsFlags `embed:""`
}

func (c *leagueShowCommand) Run(ctx context.Context) error {
	code, err := c.idFromLink(c.Code)
	if err != nil {
		return err
	}
	if kind, id := wire.ParseID(code); kind == wire.MatchID {
		return c.showRoundRobin(ctx, id)
	}
	server, err := c.connect()
	if err != nil {
		return err
	}
	l, err := server.league(ctx, code)
	if err != nil {
		return err
	}
	return c.show(&l, server)
}

func (c *leagueShowCommand) showRoundRobin(ctx context.Context, id string) error {
	earlier := matchFlags{Show: id}
	return earlier.run(ctx, &c.connection, matchapi.Request{}, nil, func(results *matchapi.Results) error {
		return showRoundRobin(results, &c.standingsFiles, c.JSON, c.serverFlags())
	})
}

type leagueCloseCommand struct {
	Code           string `arg:"" help:"The league's code."`
	standingsFlags `embed:""`
}

func (c *leagueCloseCommand) Run(ctx context.Context) error {
	if err := checkOutputFiles(c.CSV, c.PairsCSV); err != nil {
		return err
	}
	server, code, err := c.connectAsHost(c.Code)
	if err != nil {
		return err
	}
	var l matchapi.League
	if err := server.remote.Do(ctx, http.MethodDelete, leaguePath(code, ""), nil, &l); err != nil {
		return err
	}
	if l.Status != matchapi.LeagueClosed {
		note("waiting for the hands under way to end; the league closes even if you stop waiting")
	}
	for l.Status != matchapi.LeagueClosed {
		time.Sleep(closingPoll)
		l, err = server.league(ctx, code)
		if err != nil {
			return unlessInterrupted(ctx, err)
		}
	}
	return c.show(&l, server)
}

func leagueInvitationsPath(code string) string { return leaguePath(code, "/invitations") }

type leagueInviteCommand struct{ inviteCommand }

func (c *leagueInviteCommand) Run(ctx context.Context) error {
	return c.run(ctx, leagueInvitationsPath)
}

type leagueUninviteCommand struct{ uninviteCommand }

func (c *leagueUninviteCommand) Run(ctx context.Context) error {
	return c.run(ctx, leagueInvitationsPath)
}

type leagueRemoveCommand struct {
	connection
	Code    string `arg:"" help:"The league's code."`
	Entrant string `arg:"" help:"The Agent or house player to remove. Its Owner cannot enter again."`
}

func (c *leagueRemoveCommand) Run(ctx context.Context) error {
	server, code, err := c.connectAsHost(c.Code)
	if err != nil {
		return err
	}
	return server.remote.Do(ctx, http.MethodDelete, leaguePath(code, "/entries?agent="+url.QueryEscape(c.Entrant)), nil, nil)
}

type leagueListCommand struct {
	connection
	Mine bool `help:"List the leagues that you host or have entered, unlisted ones too."`
	JSON bool `help:"Print each league as JSON, one a line."`
}

func (c *leagueListCommand) Run(ctx context.Context) error {
	connect := c.connect
	path := "/v1/leagues"
	if c.Mine {
		connect = c.connectAsOwner
		path = "/v1/me/leagues"
	}
	server, err := connect()
	if err != nil {
		return err
	}
	leagues := remote.List[matchapi.LeagueSummary](ctx, server.remote, path)
	return printList(leagues, c.JSON, "CODE\tSTATUS\tAGENTS\tNAME", func(l matchapi.LeagueSummary) string {
		return fmt.Sprintf("%s\t%s\t%d\t%s", text.Sanitize(l.Code), text.Sanitize(l.Status), l.Entrants, text.Sanitize(l.Settings.Name))
	})
}
