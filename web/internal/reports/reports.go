// Package reports owns the routes and the pages of Reports, and the bound on how
// many a node derives at once. It translates, and works out no figure.
package reports

import (
	"context"
	"io"
	"net/http"
	"strings"

	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/internal/measure/report"
	"cardroom/internal/measure/report/render"
	"cardroom/internal/measure/review"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
	"cardroom/web/internal/rooms"
)

// subject is one kind of Report, with a route under /v1 and a page outside it.
type subject struct {
	path, summary, description string
	access                     api.Access
	query                      []api.Param
	derive                     func(context.Context, *api.Call, report.Request) (*report.Report, error)
}

var sharedQuery = []api.Param{
	{Name: "format", Doc: "json (the default), text, csv or html."},
	{Name: "policy", Doc: "The recovery policy: standard (the default), strict or lenient."},
	{Name: "repairable", Doc: "Changes the policy: the classes of rejection that a completed run may have, with commas between."},
	{Name: "repairs", Doc: "Changes the policy: the most rejections for one decision, or any."},
	{Name: "time_outs", Doc: "Changes the policy: the most time-outs in a run, or any."},
}

func subjects(sources *report.Sources, finder *rooms.Finder) []subject {
	return []subject{{
		path: "/rooms/{code}/report", summary: "Derive a Room's report", access: api.Optional,
		description: "The Attempts of Agents that are not the caller's are unknown, and so null.",
		query:       []api.Param{{Name: "agent", Doc: "Report on this player alone."}},
		derive: func(ctx context.Context, c *api.Call, q report.Request) (*report.Report, error) {
			room, err := finder.Find(c, c.Path("code"))
			if err != nil {
				return nil, err
			}
			return sources.Room(ctx, q, room, c.Query("agent"))
		},
	}, {
		path: "/sessions/{id}/report", summary: "Derive a Session's report", access: api.Optional,
		derive: func(ctx context.Context, c *api.Call, q report.Request) (*report.Report, error) {
			return sources.Session(ctx, q, c.Path("id"))
		},
	}, {
		path: "/agents/{name}/report", summary: "Derive the report of an Agent's Sessions", access: api.Optional,
		description: "Sessions are reported apart for each game, mode, settings and build.",
		query:       []api.Param{{Name: "sessions", Integer: true, Doc: "How many of the newest to cover; 1,000 by default."}},
		derive: func(ctx context.Context, c *api.Call, q report.Request) (*report.Report, error) {
			newest, err := c.Int("sessions", report.DefaultSessions, 1, report.MaxSessions)
			if err != nil {
				return nil, err
			}
			return sources.Agent(ctx, q, c.Path("name"), int(newest))
		},
	}, {
		path: "/matches/{id}/report", summary: "Derive a match's report", access: api.SignedIn,
		derive: func(ctx context.Context, c *api.Call, q report.Request) (*report.Report, error) {
			return sources.Match(ctx, q, c.Path("id"))
		},
	}}
}

// Mount adds the routes and the pages.
func Mount(r *api.Router, sources *report.Sources, finder *rooms.Finder) {
	styles.Mount(r)
	gate := share.NewGate(r.Limits.Reports, "this node is deriving as many reports as it can under --max-reports")
	for _, s := range subjects(sources, finder) {
		h := handler{subject: s, router: r, gate: gate}
		r.Handle(api.Route{
			Method: http.MethodGet, Path: "/v1" + s.path, Summary: s.summary, Description: s.description,
			Access: s.access, Query: append(s.query, sharedQuery...), Reply: report.Report{},
		}, h.answer)
		page := h.page
		if h.access == api.SignedIn {
			page = layout.SignInFirst(page)
		}
		layout.Get(r, s.path, page)
	}
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/matches/{id}/review", Summary: "Find the costliest spots of an entrant of your match",
		Description: "A match that is too short has no leaks, and says so with hands_needed.",
		Query: []api.Param{
			{Name: "agent", Doc: "The entrant's name; by default the first that is no house player."},
			{Name: "stepwise", Doc: "true takes in more deals only once their number has doubled, which suits following a match."},
		},
	}, func(c *api.Call) (found *review.Review, err error) {
		q := report.ReviewRequest{Match: c.Path("id"), Agent: c.Query("agent")}
		q.Stepwise, err = c.Bool("stepwise", false)
		if err != nil {
			return nil, err
		}
		err = passGate(c, gate, func(ctx context.Context) error {
			found, err = sources.Review(ctx, c.Caller, q)
			return err
		})
		return found, err
	})
}

type handler struct {
	subject
	router *api.Router
	gate   *share.Gate
}

func (h handler) report(c *api.Call) (derived *report.Report, err error) {
	policy, err := report.PolicyChoice{
		Name: c.Query("policy"), Repairable: c.Query("repairable"), Repairs: c.Query("repairs"), TimeOuts: c.Query("time_outs"),
	}.Policy()
	if err != nil {
		return nil, err
	}
	err = passGate(c, h.gate, func(ctx context.Context) error {
		derived, err = h.derive(ctx, c, report.Request{Caller: c.Caller, Policy: policy})
		return err
	})
	return derived, err
}

func (h handler) answer(c *api.Call) error {
	name, err := c.OneOf("format", render.Names()...)
	if err != nil {
		return err
	}
	derived, err := h.report(c)
	if problem.Is(err, problem.RateLimited) && strings.Contains(c.R.Header.Get("Accept"), "text/html") {
		// A browser has followed a link to a download, and the error page tries again by itself.
		return layout.OrFail(func(*api.Call) error { return err })(c)
	}
	if err != nil {
		return err
	}
	derived.Site = h.router.Origin(c.R)
	format, _ := render.Find(name)
	c.W.Header().Set("Content-Security-Policy", render.ContentPolicy()+"; frame-ancestors 'none'")
	if name == "csv" || name == "html" { // ids, codes and Agents' names are all safe in a header
		c.W.Header().Set("Content-Disposition", `attachment; filename="report-`+derived.Subject.ID+format.Extension+`"`)
	}
	return c.Stream(format.ContentType, func(w io.Writer) error { return format.Write(w, derived) })
}
