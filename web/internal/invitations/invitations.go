// Package invitations owns the routes by which a host makes and withdraws invitations, and the
// route and the page by which an Owner accepts one. It only translates: the rules are in invitation.
package invitations

import (
	"errors"
	"net/http"
	"strings"

	"cardroom/internal/auth/invitation"
	"cardroom/internal/contract/problem"
	"cardroom/observation"
	"cardroom/web/internal/api"
)

// InvitationRequest asks for invitations.
type InvitationRequest struct {
	Names []string `json:"names" doc:"One for each person. Only the host sees them."`
}

// Invitations is all the invitations to a Room or a league.
type Invitations struct {
	Items []observation.Invitation `json:"items"`
}

// Acceptance accepts an invitation.
type Acceptance struct {
	Link string `json:"link" doc:"The link that the host sent."`
}

// Mount adds the route and the page that accept an invitation.
func Mount(r *api.Router, store *invitation.Store) {
	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: "/v1/invitations/accept", Body: Acceptance{}, Summary: "Accept an invitation",
		Description: "Any Agent of yours is then let in. A link admits one Owner, for whom this is safe to repeat.",
	}, func(c *api.Call) (observation.InvitedTo, error) {
		var body Acceptance
		if err := c.Decode(&body); err != nil {
			return observation.InvitedTo{}, err
		}
		return Accept(c, store, body)
	})
	mountPage(r, store)
}

// Accept accepts an invitation for the caller.
func Accept(c *api.Call, store *invitation.Store, a Acceptance) (observation.InvitedTo, error) {
	if strings.TrimSpace(a.Link) == "" {
		return observation.InvitedTo{}, problem.Invalid("link is missing; give the link that the host sent you")
	}
	target, err := store.Accept(c.Context(), c.Caller, a.Link)
	return observation.InvitedTo{Kind: string(target.Kind), Code: target.Code}, err
}

// Place is Rooms, or leagues.
type Place struct {
	Path string // of one of them, such as /v1/rooms/{code}
	Noun string
	// Find returns the one that a call names.
	Find func(*api.Call) (invitation.Target, error)
	// Withdrawn, if set, is called after a call to withdraw an invitation.
	Withdrawn func(*api.Call) error
}

type hostRoutes struct {
	Place
	router *api.Router
	store  *invitation.Store
}

// MountUnder adds the host's routes for a Place.
func MountUnder(r *api.Router, store *invitation.Store, p Place) {
	h := hostRoutes{Place: p, router: r, store: store}
	path := p.Path + "/invitations"
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: path, Summary: "List a " + p.Noun + "'s invitations",
		Description: "Only its creator may. Those that are still open have their links.",
	}, h.list)
	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: path, Body: InvitationRequest{}, Summary: "Invite people to a " + p.Noun,
		Description: "Only its creator may. A name that has an invitation keeps it, so this is safe to repeat. The reply lists them all.",
	}, h.invite)
	r.Handle(api.Route{
		Method: http.MethodDelete, Path: path, Status: http.StatusNoContent, Summary: "Withdraw an invitation to a " + p.Noun,
		Query:       []api.Param{{Name: "name", Required: true, Doc: "The invitation's name."}},
		Description: "Only its creator may. An Agent that it has already let in stays until it is removed.",
	}, h.withdraw)
}

func (h hostRoutes) target(c *api.Call) (invitation.Target, error) {
	target, err := h.Find(c)
	if err == nil && (c.Caller.Owner != target.Host || c.Caller.Agent != 0) {
		err = problem.New(problem.Forbidden, "only the %s's creator may see or change its invitations, with a token for all their Agents", h.Noun)
	}
	return target, err
}

func (h hostRoutes) list(c *api.Call) (Invitations, error) {
	target, err := h.target(c)
	if err != nil {
		return Invitations{}, err
	}
	return Invite(c, h.router, h.store, target, nil)
}

func (h hostRoutes) invite(c *api.Call) (Invitations, error) {
	target, err := h.target(c)
	if err != nil {
		return Invitations{}, err
	}
	var body InvitationRequest
	if err := c.Decode(&body); err != nil {
		return Invitations{}, err
	}
	if len(body.Names) == 0 {
		return Invitations{}, problem.Invalid("names is missing or empty; give a name for each person to invite")
	}
	return Invite(c, h.router, h.store, target, body.Names)
}

// Invite adds an invitation for each of the names, if there are any, and returns all of a Target's as its host sees them.
func Invite(c *api.Call, r *api.Router, store *invitation.Store, target invitation.Target, names []string) (Invitations, error) {
	if refusal := r.Quota.Check(target.Host); refusal != nil && len(names) > 0 {
		return Invitations{}, refusal
	}
	ended := store.CheckOpen(c.Context(), target)
	if ended != nil && (len(names) > 0 || !problem.Is(ended, problem.Finished)) {
		return Invitations{}, ended
	}
	if err := store.Invite(c.Context(), target, names); err != nil {
		return Invitations{}, err
	}
	stored, err := store.List(c.Context(), target)
	all := Invitations{Items: make([]observation.Invitation, len(stored))}
	for i, one := range stored {
		all.Items[i] = observation.Invitation{Name: one.Name, Accepted: one.Owner != 0}
		if one.Owner == 0 && ended == nil {
			all.Items[i].Link = r.Origin(c.R) + pagePrefix + one.Secret
		}
	}
	return all, err
}

func (h hostRoutes) withdraw(c *api.Call) error {
	target, err := h.target(c)
	if err != nil {
		return err
	}
	err = h.store.Withdraw(c.Context(), target, c.Query("name"))
	if h.Withdrawn != nil {
		// This is due even if there was no such invitation, since the call may repeat one that failed here.
		err = errors.Join(err, h.Withdrawn(c))
	}
	if err == nil {
		c.W.WriteHeader(c.Status)
	}
	return err
}
