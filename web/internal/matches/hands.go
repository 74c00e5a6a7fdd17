package matches

import (
	"net/http"

	"cardroom/hub/handlist"
	"cardroom/internal/measure/match"
	"cardroom/web/internal/api"
	"cardroom/web/internal/handquery"
)

func mountHands(r *api.Router, store *match.Store) {
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/matches/{id}/hands", Query: handquery.Params("deal"), Summary: "List a match's hands",
		Description: "Those of the deals that count, with every entrant's cards. A player is an entrant, and your own are the programs.",
	}, func(c *api.Call) (handlist.Page, error) {
		query, err := handquery.Read(c)
		if err != nil {
			return handlist.Page{}, err
		}
		return store.ListHands(c.Context(), c.Caller, c.Path("id"), query)
	})
}
