package pages

import (
	"net/url"
	"slices"
	"strconv"

	"cardroom/internal/matchapi"
	"cardroom/web/internal/api"
)

// linkToMatch gives a Room's page the links to its match, if it has one that the viewer may open.
func (s site) linkToMatch(c *api.Call, page *roomPage) error {
	place, err := s.matches.PlaceOf(c.Context(), c.Caller, page.Code)
	if err != nil || place == nil {
		return err
	}
	page.Match = "/matches/" + place.Match
	if page.Hand == 0 {
		return nil
	}
	page.Deal = page.Match + "?deal=" + strconv.FormatInt(place.FirstDeal+page.Hand-1, 10)
	if len(place.Entrants) == 2 { // In a comparison or a round robin, a deal is played by many pairs.
		own := max(0, slices.IndexFunc(place.Entrants, func(e matchapi.Entrant) bool { return e.House == "" }))
		page.Deal += "&" + url.Values{"agent": {place.Entrants[own].Name}, "against": {place.Entrants[1-own].Name}}.Encode()
	}
	return nil
}
