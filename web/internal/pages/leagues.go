package pages

import (
	"cmp"

	"cardroom/internal/matchapi"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

// leaguesPage is the data for leagues.html. Its settings are those that its two forms start from.
type leaguesPage struct {
	SignedIn   bool
	League     matchapi.LeagueSettings
	Tournament observation.Config
}

// tournamentPaceMS lets people follow a tournament, which programs would finish within a second.
const tournamentPaceMS = 600

func leagues(c *api.Call) error {
	page := leaguesPage{
		SignedIn:   c.Caller.Owner != 0,
		League:     matchapi.DefaultLeagueRequest().LeagueSettings,
		Tournament: observation.DefaultConfig(),
	}
	page.Tournament.Stacks = room.Tournament
	page.Tournament.Start = observation.StartHost // Seating closes with the first hand, which must not come with the second player.
	page.Tournament.PaceMS = tournamentPaceMS
	return kit.Render(c, "leagues.html", layout.Page{
		Title: "Leagues", Data: page, Styles: []string{"lobby.css", "leagues.css"}, Modules: []string{"leagues.js"},
	})
}

func (s site) league(c *api.Call) error {
	found, err := s.finder.FindLeague(c, c.Path("code"))
	if err != nil {
		return leagueCodes.unknown(c, c.Path("code"), err)
	}
	page := struct{ Code, Name string }{Code: found.Code, Name: cmp.Or(found.Settings.Name, "League "+found.Code)}
	return kit.Render(c, "league.html", layout.Page{
		Title: page.Name, Data: page, Wide: true, Unlisted: found.Settings.Visibility != "listed",
		Styles: []string{"ratings.css", "host.css", "leagues.css"}, Modules: []string{"league.js"},
	})
}
