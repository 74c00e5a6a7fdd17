package demo

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"cardroom/client"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/remote"
	"cardroom/observation"
	"cardroom/room/holdem"
)

const (
	leagueName = "Demo league"
	// leagueHands bounds what each pair stores. It lasts for over an hour at the demo's pace.
	leagueHands = 2000
	// lookEvery is how often the standings are read until everybody is rated.
	lookEvery = 200 * time.Millisecond
)

// leagueHouse are the opponents of the one example agent that plays, since an Owner has one entry in a league.
var leagueHouse = []string{"solid", "random", "caller"}

func (d Demo) prepareLeague(ctx context.Context) (sideShow, error) {
	l, err := d.findOrCreateLeague(ctx)
	return sideShow{
		address: d.Server.URL + "/leagues/" + l.Code,
		play:    func(ctx context.Context) error { return d.playLeague(ctx, l.Code) },
	}, err
}

func (d Demo) findOrCreateLeague(ctx context.Context) (created matchapi.LeagueSummary, err error) {
	for l, err := range remote.List[matchapi.LeagueSummary](ctx, d.Server, "/v1/me/leagues") {
		if err != nil || l.Settings.Name == leagueName && l.Status == matchapi.LeagueOpen {
			return l, err
		}
	}
	request := matchapi.DefaultLeagueRequest()
	request.Name = leagueName
	request.Visibility = "listed"
	request.House = leagueHouse
	request.Hands = leagueHands
	err = d.Server.Do(ctx, http.MethodPost, "/v1/leagues", request, &created)
	return created, err
}

// playLeague plays at full speed until there are standings to read, and then at a pace at which its tables can be watched.
func (d Demo) playLeague(ctx context.Context, code string) error {
	path := "/v1/leagues/" + code
	if err := d.Server.Register(ctx, shark.name); err != nil {
		return err
	}
	entry := matchapi.EntryRequest{Agent: shark.name, Tables: len(leagueHouse)}
	if err := d.Server.DoKeyed(ctx, http.MethodPost, path+"/entries", entry, nil); err != nil {
		return err
	}

	hurrying, slowDown := context.WithCancel(ctx)
	defer slowDown()
	go func() {
		defer slowDown()
		for hurrying.Err() == nil && !d.isEverybodyRated(hurrying, path) {
			pause(hurrying, lookEvery)
		}
	}()
	decide := func(turns []*observation.Observation) (actions []holdem.Action) {
		if hurrying.Err() != nil {
			pause(ctx, 2*paceMS*time.Millisecond)
		}
		for _, o := range turns {
			actions = append(actions, shark.decide(o))
		}
		return actions
	}
	err := client.FromRemote(d.Server).PlayAllBatch(ctx, shark.name, decide, client.InLeague(code))
	if refusal, ok := errors.AsType[*client.Error](err); ok && refusal.Code == string(problem.Finished) {
		return nil // The visitor has closed the league.
	}
	return err
}

func (d Demo) isEverybodyRated(ctx context.Context, path string) bool {
	var l matchapi.League
	err := d.Server.Do(ctx, http.MethodGet, path, nil, &l)
	return err == nil && !slices.ContainsFunc(l.Ratings, func(r estimate.Rating) bool { return r.Place == nil })
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
