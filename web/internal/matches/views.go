package matches

import (
	"net/http"

	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/match"
	"cardroom/web/internal/api"
)

// mountViews adds the routes by which somebody follows a match and looks into it. A runner needs none of them.
func mountViews(r *api.Router, store *match.Store) {
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/me/matches", Summary: "List your matches with their verdicts, newest first", Query: api.Paged(),
		Description: "It scores nothing, so each shows the deals that have been scored so far.",
	}, func(c *api.Call) (page wire.Page[matchapi.Overview, string], err error) {
		limit, err := c.Limit()
		if err != nil {
			return page, err
		}
		return store.Overviews(c.Context(), c.Caller, c.Query("after"), limit)
	})
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/matches/{id}/overview", Summary: "See where a match stands, with its verdict in words",
		Description: "It answers within about a second, with the deals counted by then, and so suits polling.",
	}, func(c *api.Call) (matchapi.Overview, error) {
		return store.Overview(c.Context(), c.Caller, c.Path("id"))
	})
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/matches/{id}/starting-hands", Summary: "Count what an entrant did with each starting hand",
		Query: []api.Param{{Name: "agent", Doc: "The entrant's name; by default the first that is no house player."}},
	}, func(c *api.Call) (matchapi.StartingHands, error) {
		return store.StartingHands(c.Context(), c.Caller, c.Path("id"), c.Query("agent"))
	})
}
