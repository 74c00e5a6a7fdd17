// Package leagues owns the routes of hosted leagues. It translates, and has no rule of its own.
package leagues

import (
	"io"
	"net/http"

	"cardroom/internal/auth/invitation"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/league"
	"cardroom/internal/measure/report/render"
	"cardroom/internal/poker/estimate"
	"cardroom/web/internal/api"
	"cardroom/web/internal/invitations"
)

const path = "/v1/leagues/{code}"

// Mount adds the routes.
func Mount(r *api.Router, store *league.Store, invited *invitation.Store) {
	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: "/v1/leagues", Summary: "Open a league", Body: matchapi.LeagueRequest{}, Status: http.StatusCreated,
		Description: "It runs from then on: the server pairs whichever entrants are present.",
	}, func(c *api.Call) (matchapi.League, error) {
		request := matchapi.DefaultLeagueRequest()
		if err := c.Decode(&request); err != nil {
			return matchapi.League{}, err
		}
		return store.Create(c.Context(), c.Caller, request)
	})
	mountLists(r, store)
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: path, Access: api.Public, Summary: "Read a league and its standings",
	}, func(c *api.Call) (matchapi.League, error) { return store.Get(c.Context(), c.Path("code")) })
	api.JSON(r, api.Route{
		Method: http.MethodDelete, Path: path, Summary: "Close a league",
		Description: "Only its host may. Its status is closing until the hands under way have ended, and its results are final after that.",
	}, func(c *api.Call) (matchapi.League, error) { return store.Close(c.Context(), c.Caller, c.Path("code")) })
	mountEntries(r, store)
	export(r, store, "ratings.csv", "Export a league's ratings as CSV", render.RatingsCSV)
	export(r, store, "pairs.csv", "Export a league's pairs as CSV", render.PairsCSV)
	invitations.MountUnder(r, invited, invitations.Place{
		Path: path, Noun: "league",
		Find: func(c *api.Call) (invitation.Target, error) { return store.Target(c.Context(), c.Path("code")) },
	})
}

func mountLists(r *api.Router, store *league.Store) {
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/leagues", Access: api.Public, Summary: "List the listed leagues, newest first", Query: api.Paged(),
	}, func(c *api.Call) (page wire.Page[matchapi.LeagueSummary, string], err error) {
		limit, err := c.Limit()
		if err != nil {
			return page, err
		}
		return store.Listed(c.Context(), c.Query("after"), limit)
	})
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/me/leagues", Summary: "List the leagues that you host or have entered", Query: api.Paged(),
	}, func(c *api.Call) (page wire.Page[matchapi.LeagueSummary, string], err error) {
		limit, err := c.Limit()
		if err != nil {
			return page, err
		}
		return store.Of(c.Context(), c.Caller, c.Query("after"), limit)
	})
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: path + "/tables", Access: api.Public, Summary: "List a league's counted tables, oldest first",
		Description: "Each is a Room, with the hand histories and audits of any other.",
		Query:       api.Paged(api.Param{Name: "agent", Doc: "Only this entrant's tables."}),
	}, func(c *api.Call) (page wire.Page[matchapi.LeagueTable, int64], err error) {
		after, limit, err := c.Page()
		if err != nil {
			return page, err
		}
		return store.Tables(c.Context(), c.Path("code"), c.Query("agent"), after, limit)
	})
}

func mountEntries(r *api.Router, store *league.Store) {
	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: path + "/entries", Body: matchapi.EntryRequest{}, Status: http.StatusCreated, Finds: true,
		Summary:     "Enter an Agent in a league, or declare a new version of it",
		Description: "Each Owner has one entry. It is given tables for as long as the Agent has a socket open at /v1/play.",
	}, func(c *api.Call) (matchapi.LeagueEntry, error) {
		var request matchapi.EntryRequest
		if err := c.Decode(&request); err != nil {
			return matchapi.LeagueEntry{}, err
		}
		entry, created, err := store.Enter(c.Context(), c.Caller, c.Path("code"), request)
		if !created {
			c.Status = http.StatusOK
		}
		return entry, err
	})
	r.Handle(api.Route{
		Method: http.MethodDelete, Path: path + "/entries", Status: http.StatusNoContent, Summary: "Remove an entry from a league",
		Description: "Only its host may. The entrant's hands count no more, and its Owner cannot enter again.",
		Query:       []api.Param{{Name: "agent", Required: true, Doc: "The entrant's name."}},
	}, func(c *api.Call) error {
		err := store.Remove(c.Context(), c.Caller, c.Path("code"), c.Query("agent"))
		if err == nil {
			c.W.WriteHeader(c.Status)
		}
		return err
	})
}

func export(r *api.Router, store *league.Store, file, summary string, write func(io.Writer, *estimate.Standings) error) {
	const contentType = "text/csv; charset=utf-8"
	r.Handle(api.Route{
		Method: http.MethodGet, Path: path + "/" + file, Access: api.Public, Summary: summary, ContentType: contentType,
	}, func(c *api.Call) error {
		l, err := store.Get(c.Context(), c.Path("code"))
		if err != nil {
			return err
		}
		c.W.Header().Set("Content-Disposition", `attachment; filename="`+file+`"`)
		return c.Stream(contentType, func(w io.Writer) error { return write(w, &l.Standings) })
	})
}
