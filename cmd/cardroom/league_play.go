package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"cardroom/internal/agent/scoreboard"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/remote"
	"cardroom/internal/text"
)

// standingEvery is how often play looks at how its Agent stands in a league.
const standingEvery = 15 * time.Second

// leagueFlags are the flags of play that only a league uses.
type leagueFlags struct {
	Tables    *int `group:"A league" placeholder:"N" help:"Tables to play at once, in the one process. By default what the program's hello line says, or 1."`
	AsVersion int  `group:"A league" placeholder:"N" help:"Play as this version of the Agent. One more than the current version declares a new one, which is rated afresh."`
}

// inLeague enters the Agent, and plays whatever tables it is given until the league closes.
func (c *playCommand) inLeague(ctx context.Context, server api) error {
	if c.ACPC {
		return errors.New("an ACPC bot plays one table from its start to its end, so it cannot enter a hosted league; `league run` takes it")
	}
	tables, err := countFlag("--tables", c.Tables, matchapi.MaxEntryTables)
	if err != nil {
		return err
	}
	l, err := server.league(ctx, c.Where)
	if err != nil {
		return err
	}
	// The program starts first, so that a mistyped command uses up no entry and no version.
	running, stop, err := c.start(ctx, c.Agent, c.Program, c.Patience)
	if err != nil {
		return err
	}
	defer stop()
	running.Tables = tables
	request := matchapi.EntryRequest{Agent: c.Agent, Version: c.AsVersion, Tables: min(running.TableLimit(), matchapi.MaxEntryTables)}
	entry, err := server.enter(ctx, l.Code, request)
	if err != nil {
		return err
	}
	note(fmt.Sprintf("%s is in league %s as version %d, at up to %s at once; leave this running until the league closes",
		entry.Agent, l.Code, entry.Version, text.Plural(int64(entry.Tables), "table")))
	note("its standings are at " + server.leaguePage(l.Code))

	playing, endPlay := context.WithCancel(ctx)
	go server.followStanding(playing, l.Code, entry.Agent)
	options := remote.SharedOptions{Agent: entry.Agent, League: l.Code, TurnsOnly: c.Updates == nil || *c.Updates == "turns"}
	err = running.PlayAll(playing, server.remote, options)
	endPlay()
	if err != nil && !problem.Is(err, problem.Finished) {
		return err
	}
	l, err = server.league(ctx, l.Code)
	if err != nil {
		return err
	}
	if l.Status != matchapi.LeagueClosed {
		return errors.New("the host has removed " + entry.Agent + " from the league")
	}
	note("the league has closed; " + scoreboard.DescribeStanding(&l, entry.Agent))
	return nil
}

func (server api) enter(ctx context.Context, code string, request matchapi.EntryRequest) (entry matchapi.LeagueEntry, err error) {
	if err := server.remote.Register(ctx, request.Agent); err != nil {
		return entry, err
	}
	err = server.remote.DoKeyed(ctx, http.MethodPost, leaguePath(code, "/entries"), request, &entry)
	return entry, err
}

// followStanding tells of each change in how an Agent stands, until ctx ends.
func (server api) followStanding(ctx context.Context, code, agent string) {
	var told string
	for {
		select {
		case <-time.After(standingEvery):
		case <-ctx.Done():
			return
		}
		l, err := server.league(ctx, code)
		if err != nil {
			continue // Play meets the same trouble, and tells of it.
		}
		if standing := scoreboard.DescribeStanding(&l, agent); standing != told {
			told = standing
			note(standing)
		}
	}
}
