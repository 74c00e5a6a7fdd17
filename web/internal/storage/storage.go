// Package storage owns the routes by which an Owner sees what they store, and deletes
// some of it. It only translates: whoever stores a thing decides whether it may go.
package storage

import (
	"net/http"

	"cardroom/internal/auth/quota"
	"cardroom/internal/contract/wire"
	"cardroom/internal/measure/league"
	"cardroom/internal/measure/match"
	"cardroom/session"
	"cardroom/web/internal/api"
	"cardroom/web/internal/rooms"
)

// Options are the parts that the routes call.
type Options struct {
	Quota    *quota.Meter
	Finder   *rooms.Finder
	Matches  *match.Store
	Leagues  *league.Store
	Sessions *session.Sessions
}

// Deletables are the largest things that an Owner may delete.
type Deletables struct {
	Items []wire.Deletable `json:"items"`
}

// Mount adds the routes.
func Mount(r *api.Router, o Options) {
	api.JSON(r, api.Route{Method: http.MethodGet, Path: "/v1/me/storage", Summary: "See what you store, and your quota"},
		func(c *api.Call) (wire.Storage, error) { return o.Quota.Use(c.Context(), c.Caller) })

	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/me/storage/deletable", Summary: "List the largest things that you may delete",
		Query: []api.Param{
			{Name: "limit", Integer: true, Doc: "The most items to return; 100 by default."},
			{Name: "kind", Doc: "Only those of one kind: room, match, league or session."},
		},
	}, func(c *api.Call) (Deletables, error) {
		limit, err := c.Limit()
		if err != nil {
			return Deletables{}, err
		}
		items, err := o.Quota.Deletable(c.Context(), c.Caller, c.Query("kind"), limit)
		return Deletables{Items: items}, err
	})

	deletion := func(route api.Route, remove func(*api.Call) error) {
		route.Method = http.MethodDelete
		route.Status = http.StatusNoContent
		r.Handle(route, func(c *api.Call) error {
			if err := remove(c); err != nil {
				return err
			}
			_ = o.Quota.Update(c.Context()) // If this fails, the next round counts the deletion.
			c.W.WriteHeader(c.Status)
			return nil
		})
	}
	deletion(api.Route{
		Path: "/v1/rooms/{code}/record", Summary: "Delete a finished Room for good",
		Description: "Only its creator may, and only if no other Owner has sat in it. Its code then answers pruned.",
	}, func(c *api.Call) error {
		room, err := o.Finder.Find(c, c.Path("code"))
		if err != nil {
			return err
		}
		return room.Delete(c.Context(), c.Caller)
	})
	deletion(api.Route{
		Path: "/v1/matches/{id}/record", Summary: "Delete an ended match for good", Description: "Its Rooms go with it.",
	}, func(c *api.Call) error { return o.Matches.Delete(c.Context(), c.Caller, c.Path("id")) })
	deletion(api.Route{
		Path: "/v1/leagues/{code}/record", Summary: "Delete a closed league for good",
		Description: "Only its host may, and only if no other Owner has entered it. Its Rooms go with it.",
	}, func(c *api.Call) error {
		found, err := o.Finder.FindLeague(c, c.Path("code"))
		if err != nil {
			return err
		}
		return o.Leagues.Delete(c.Context(), c.Caller, found.Code)
	})
	deletion(api.Route{
		Path: "/v1/sessions/{id}/audit", Summary: "Delete an ended Session's audit for good",
		Description: "Its result and its ledger entries stay.",
	}, func(c *api.Call) error { return o.Sessions.DeleteAudit(c.Context(), c.Caller, c.Path("id")) })
	deletion(api.Route{Path: "/v1/me/attempts", Summary: "Delete your stray Attempts for good"},
		func(c *api.Call) error {
			if err := c.Caller.Unlimited(); err != nil {
				return err
			}
			return r.Strays.Delete(c.Context(), c.Caller.Owner)
		})
}
