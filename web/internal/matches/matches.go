// Package matches owns the routes and the pages of matches. It translates, and has no rule of its own.
package matches

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"net/http"
	"strconv"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/match"
	"cardroom/web/internal/api"
)

// defaultWait is how long a call waits for more deals if it does not say.
const defaultWait = 20 * time.Second

// Mount adds the routes.
func Mount(r *api.Router, store *match.Store) {
	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: "/v1/matches", Summary: "Declare a match", Body: matchapi.Request{}, Status: http.StatusCreated,
		Description: "Fixes the entrants, the headline estimator and the stopping rule before play. Answers 200 if it resumes an open match.",
		Finds:       true,
	}, func(c *api.Call) (matchapi.Match, error) {
		request := matchapi.DefaultRequest()
		if err := c.Decode(&request); err != nil {
			return matchapi.Match{}, err
		}
		m, created, err := store.Declare(c.Context(), c.Caller, request)
		if !created {
			c.Status = http.StatusOK
		}
		return m, err
	})
	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: "/v1/matches/similar", Summary: "Find the open matches that are like a request", Body: matchapi.Request{},
		Description: "Lists those with the request's folder or resume key, newest first, and how it differs from each. It declares nothing.",
	}, func(c *api.Call) (page wire.Page[matchapi.Similar, string], err error) {
		request := matchapi.DefaultRequest()
		if err := c.Decode(&request); err != nil {
			return page, err
		}
		page.Items, err = store.Similar(c.Context(), c.Caller, request)
		return page, err
	})
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/matches", Summary: "List your matches, newest first", Query: api.Paged(),
	}, func(c *api.Call) (page wire.Page[matchapi.Match, string], err error) {
		limit, err := c.Limit()
		if err != nil {
			return page, err
		}
		return store.List(c.Context(), c.Caller, c.Query("after"), limit)
	})
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/matches/{id}", Summary: "Read a match's declaration",
	}, func(c *api.Call) (matchapi.Match, error) { return store.Get(c.Context(), c.Caller, c.Path("id")) })
	api.JSON(r, api.Route{
		Method: http.MethodDelete, Path: "/v1/matches/{id}", Summary: "End a match",
		Description: "Closes its Rooms and discloses its seed. The Record stays.",
	}, func(c *api.Call) (matchapi.Match, error) { return store.End(c.Context(), c.Caller, c.Path("id")) })
	api.JSON(r, api.Route{
		Method: http.MethodPut, Path: "/v1/matches/{id}/rooms/{number}", Summary: "Open one of a match's Rooms",
		Description: "The same number always gives the same Room. Seat each entrant's Agent where seats says.",
	}, func(c *api.Call) (matchapi.Room, error) {
		number, err := strconv.ParseInt(c.Path("number"), 10, 64)
		if err != nil {
			return matchapi.Room{}, problem.Invalid("%.40q is not a Room's number; they count from 0", c.Path("number"))
		}
		return store.OpenRoom(c.Context(), c.Caller, c.Path("id"), number)
	})
	api.JSON(r, api.Route{
		Method: http.MethodPut, Path: "/v1/matches/{id}/unrecorded", Summary: "Keep a runner's totals of answers that were no Attempts",
		Description: "They are the runner's own claim, and change no score.", Body: matchapi.UnrecordedRequest{},
	}, func(c *api.Call) (matchapi.Match, error) {
		var request matchapi.UnrecordedRequest
		if err := c.Decode(&request); err != nil {
			return matchapi.Match{}, err
		}
		return store.SetUnrecorded(c.Context(), c.Caller, c.Path("id"), request)
	})
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/matches/{id}/results", Summary: "Derive a match's estimates and verdicts",
		Description: "With no parameter, it answers once every deal that has been played is counted.",
		Query: []api.Param{
			{Name: "within_ms", Integer: true, Doc: "Answer after at most about this long, with the deals counted by then."},
			{Name: "after_deals", Integer: true, Doc: "Wait until more deals than this count, or no more can; by default for 20 s at most."},
			{Name: "usage", Doc: "true adds the entrants' tokens, cost, latency and legal-action rate. That reads every Attempt of the match."},
		},
	}, func(c *api.Call) (matchapi.Results, error) { return resultsWithUsage(c, store) })
	mountViews(r, store)
	mountHands(r, store)
	mountPages(r, store)
	export(r, "hands.phhs", "application/toml", "Export a match's hands as PHH, with every entrant's cards", store.WritePHH)
	export(r, "decisions.jsonl", "application/x-ndjson", "Export a match's decisions as JSON lines", store.WriteDecisions)
	export(r, "evidence.jsonl", "application/x-ndjson", "Export an ended match's evidence, for cardroom verify", store.WriteEvidence)
}

func resultsWithUsage(c *api.Call, store *match.Store) (matchapi.Results, error) {
	wanted, err := c.Bool("usage", false)
	if err != nil {
		return matchapi.Results{}, err
	}
	r, err := results(c, store)
	if err == nil && wanted {
		err = store.AddUsage(c.Context(), c.Caller, &r)
	}
	return r, err
}

func results(c *api.Call, store *match.Store) (matchapi.Results, error) {
	withinMS, err := c.Int("within_ms", 0, 1, 60_000)
	if err != nil {
		return matchapi.Results{}, err
	}
	afterDeals, err := c.Int("after_deals", -1, 0, wire.MaxInteger)
	if err != nil {
		return matchapi.Results{}, err
	}
	within := time.Duration(withinMS) * time.Millisecond
	switch {
	case afterDeals >= 0:
		return store.ResultsAfter(c.Context(), c.Caller, c.Path("id"), afterDeals, cmp.Or(within, defaultWait))
	case within > 0:
		return store.ResultsWithin(c.Context(), c.Caller, c.Path("id"), within)
	}
	return store.Results(c.Context(), c.Caller, c.Path("id"))
}

func export(r *api.Router, file, contentType, summary string, write func(context.Context, owner.Caller, string, io.Writer) error) {
	r.Handle(api.Route{
		Method: http.MethodGet, Path: "/v1/matches/{id}/" + file, Summary: summary, ContentType: contentType,
	}, func(c *api.Call) error {
		c.W.Header().Set("Content-Disposition", `attachment; filename="`+file+`"`)
		return c.Stream(contentType, func(w io.Writer) error {
			buffered := bufio.NewWriterSize(w, 64<<10)
			if err := write(c.Context(), c.Caller, c.Path("id"), buffered); err != nil {
				return err
			}
			return buffered.Flush()
		})
	})
}
