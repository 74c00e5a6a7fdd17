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
	"cardroom/web/internal/rooms"
)

const path = "/v1/leagues/{code}"

type routes struct {
	*api.Router
	store  *league.Store
	finder *rooms.Finder
}

// Mount adds the routes.
func Mount(router *api.Router, store *league.Store, finder *rooms.Finder, invited *invitation.Store) {
	r := routes{Router: router, store: store, finder: finder}
	api.JSON(router, api.Route{
		Method: http.MethodPost, Path: "/v1/leagues", Summary: "Open a league", Body: matchapi.LeagueRequest{}, Status: http.StatusCreated,
		Description: "It runs from then on: the server pairs whichever entrants are present.",
	}, r.create)
	r.mountLists()
	api.JSON(router, api.Route{
		Method: http.MethodGet, Path: path, Access: api.Public, Summary: "Read a league and its standings",
		Description: "While tables are under way, the standings may be a second old.",
	}, inLeague(r, r.get))
	api.JSON(router, api.Route{
		Method: http.MethodGet, Path: path + "/me", Summary: "Read your own part in a league",
	}, inLeague(r, func(c *api.Call, code string) (matchapi.LeagueRole, error) {
		return store.Role(c.Context(), c.Caller, code)
	}))
	api.JSON(router, api.Route{
		Method: http.MethodDelete, Path: path, Summary: "Close a league",
		Description: "Only its host may. Its status is closing until the hands under way have ended, and its results are final after that.",
	}, inLeague(r, func(c *api.Call, code string) (matchapi.League, error) {
		return store.Close(c.Context(), c.Caller, code)
	}))
	r.mountEntries()
	r.export("ratings.csv", "Export a league's ratings as CSV", render.RatingsCSV)
	r.export("pairs.csv", "Export a league's pairs as CSV", render.PairsCSV)
	invitations.MountUnder(router, invited, invitations.Place{
		Path: path, Noun: "league",
		Find: inLeague(r, func(c *api.Call, code string) (invitation.Target, error) { return store.Target(c.Context(), code) }),
	})
}

// inLeague makes the handler of a route that names a league. Every such route looks the code up in the Finder, which limits guessing.
func inLeague[Reply any](r routes, handle func(c *api.Call, code string) (Reply, error)) func(*api.Call) (Reply, error) {
	return func(c *api.Call) (none Reply, err error) {
		found, err := r.finder.FindLeague(c, c.Path("code"))
		if err != nil {
			return none, err
		}
		return handle(c, found.Code)
	}
}

func (r routes) get(c *api.Call, code string) (matchapi.League, error) {
	return r.store.Get(c.Context(), code)
}

func (r routes) create(c *api.Call) (matchapi.League, error) {
	request := matchapi.DefaultLeagueRequest()
	if err := c.Decode(&request); err != nil {
		return matchapi.League{}, err
	}
	created, err := r.store.Create(c.Context(), c.Caller, request)
	if err == nil {
		r.finder.Told(c, created.Code)
	}
	return created, err
}

func (r routes) mountLists() {
	api.JSON(r.Router, api.Route{
		Method: http.MethodGet, Path: "/v1/leagues", Access: api.Public, Summary: "List the listed leagues, newest first", Query: api.Paged(),
	}, func(c *api.Call) (page wire.Page[matchapi.LeagueSummary, string], err error) {
		limit, err := c.Limit()
		if err != nil {
			return page, err
		}
		return r.store.Listed(c.Context(), c.Query("after"), limit)
	})
	api.JSON(r.Router, api.Route{
		Method: http.MethodGet, Path: "/v1/me/leagues", Query: api.Paged(),
		Summary: "List the leagues that you host, have entered or have accepted an invitation to",
	}, func(c *api.Call) (page wire.Page[matchapi.OwnLeague, string], err error) {
		limit, err := c.Limit()
		if err != nil {
			return page, err
		}
		return r.store.Of(c.Context(), c.Caller, c.Query("after"), limit)
	})
	api.JSON(r.Router, api.Route{
		Method: http.MethodGet, Path: path + "/tables", Access: api.Public, Summary: "List a league's counted tables, oldest first",
		Description: "Each is a Room, with the hand histories and audits of any other.",
		Query:       api.Paged(api.Param{Name: "agent", Doc: "Only this entrant's tables."}),
	}, inLeague(r, func(c *api.Call, code string) (page wire.Page[matchapi.LeagueTable, int64], err error) {
		after, limit, err := c.Page()
		if err != nil {
			return page, err
		}
		return r.store.Tables(c.Context(), code, c.Query("agent"), after, limit)
	}))
}

func (r routes) mountEntries() {
	api.JSON(r.Router, api.Route{
		Method: http.MethodPost, Path: path + "/entries", Body: matchapi.EntryRequest{}, Status: http.StatusCreated, Finds: true,
		Summary:     "Enter an Agent in a league, or declare a new version of it",
		Description: "Each Owner has one entry. It is given tables for as long as the Agent has a socket open at /v1/play.",
	}, inLeague(r, r.enter))
	r.Handle(api.Route{
		Method: http.MethodDelete, Path: path + "/entries", Status: http.StatusNoContent, Summary: "Remove an entry from a league",
		Description: "Only its host may. The entrant's hands count no more, and its Owner cannot enter again.",
		Query:       []api.Param{{Name: "agent", Required: true, Doc: "The entrant's name."}},
	}, r.remove)
}

func (r routes) enter(c *api.Call, code string) (matchapi.LeagueEntry, error) {
	var request matchapi.EntryRequest
	if err := c.Decode(&request); err != nil {
		return matchapi.LeagueEntry{}, err
	}
	entry, created, err := r.store.Enter(c.Context(), c.Caller, code, request)
	if !created {
		c.Status = http.StatusOK
	}
	return entry, err
}

func (r routes) remove(c *api.Call) error {
	found, err := r.finder.FindLeague(c, c.Path("code"))
	if err != nil {
		return err
	}
	if err := r.store.Remove(c.Context(), c.Caller, found.Code, c.Query("agent")); err != nil {
		return err
	}
	c.W.WriteHeader(c.Status)
	return nil
}

func (r routes) export(file, summary string, write func(io.Writer, *estimate.Standings) error) {
	const contentType = "text/csv; charset=utf-8"
	read := inLeague(r, r.get)
	r.Handle(api.Route{
		Method: http.MethodGet, Path: path + "/" + file, Access: api.Public, Summary: summary, ContentType: contentType,
	}, func(c *api.Call) error {
		l, err := read(c)
		if err != nil {
			return err
		}
		c.W.Header().Set("Content-Disposition", `attachment; filename="`+file+`"`)
		return c.Stream(contentType, func(w io.Writer) error { return write(w, &l.Standings) })
	})
}
