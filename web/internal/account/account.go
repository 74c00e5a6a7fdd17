// Package account owns the routes by which an Owner sees who they are and looks
// after their Agents and tokens. It only translates: the rules are in owner.
package account

import (
	"net/http"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

// Mount adds the routes.
func Mount(r *api.Router) {
	h := handlers{r.Owners}
	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: "/v1/agents", Summary: "Register an Agent", Body: NewAgent{}, Status: http.StatusCreated,
		Description: "Safe to repeat: answers 200 if the caller already has an Agent of this name.",
		Finds:       true,
	}, h.register)
	api.JSON(r, api.Route{Method: http.MethodGet, Path: "/v1/agents/{name}", Summary: "Read an Agent", Access: api.Public}, h.agent)
	r.Handle(api.Route{
		Method: http.MethodDelete, Path: "/v1/agents/{name}", Summary: "Retire an Agent that has never played", Status: http.StatusNoContent,
		Description: "Anybody may then register its name. Its ledger stays, and the tokens that were limited to it end.",
	}, h.retire)
	api.JSON(r, api.Route{Method: http.MethodGet, Path: "/v1/me", Summary: "See who is calling"}, h.me)
	api.JSON(r, api.Route{Method: http.MethodGet, Path: "/v1/me/agents", Summary: "List your Agents", Query: api.Paged()}, h.agents)
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/me/tokens", Summary: "List your tokens", Query: api.Paged(),
		Description: "Signed-in browsers and MCP clients are listed too. A limited token sees only itself.",
	}, h.tokens)
	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: "/v1/me/tokens", Summary: "Make a token", Body: NewToken{}, Status: http.StatusCreated,
		Description: "A limited token cannot make tokens, and a token that expires cannot make one that lasts longer.",
	}, h.createToken)
	r.Handle(api.Route{
		Method: http.MethodDelete, Path: "/v1/me/tokens/{id}", Summary: "Revoke a token", Status: http.StatusNoContent,
		Description: "Its sockets close within about two seconds.",
	}, h.revoke)
}

type handlers struct{ owners *owner.Store }

// NewAgent asks for an Agent.
type NewAgent struct {
	Name string `json:"name" doc:"1 to 40 ASCII letters, digits, dots, dashes or underscores; unique in any letter case."`
}

// Agent is all that anyone may know of an Agent. It has no field for an Owner.
type Agent struct {
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"created_at"`
}

func viewAgent(a owner.Agent) Agent { return Agent{Name: a.Name, CreatedAt: a.CreatedAt.UTC()} }

// Me is the caller.
type Me struct {
	Name      string    `json:"name" doc:"The Owner's name, which nobody else sees."`
	CreatedAt time.Time `json:"created_at"`
	Token     Token     `json:"token" doc:"The token that made this request."`
}

func (h handlers) register(c *api.Call) (Agent, error) {
	var body NewAgent
	if err := c.Decode(&body); err != nil {
		return Agent{}, err
	}
	a, created, err := h.owners.Register(c.Context(), c.Caller, body.Name)
	if !created {
		c.Status = http.StatusOK
	}
	return viewAgent(a), err
}

func (h handlers) agent(c *api.Call) (Agent, error) {
	a, err := h.owners.Agent(c.Context(), c.Path("name"))
	return viewAgent(a), err
}

func (h handlers) retire(c *api.Call) error {
	err := h.owners.Retire(c.Context(), c.Caller, c.Path("name"))
	if err == nil {
		c.W.WriteHeader(c.Status)
	}
	return err
}

func (h handlers) agents(c *api.Call) (page wire.Page[Agent, string], err error) {
	limit, err := c.Limit()
	if err != nil {
		return page, err
	}
	agents, err := h.owners.Agents(c.Context(), c.Caller, c.Query("after"), limit+1)
	var views []Agent
	for _, a := range agents {
		views = append(views, viewAgent(a))
	}
	return wire.PageOf(views, limit, func(a Agent) string { return a.Name }), err
}

func (h handlers) me(c *api.Call) (Me, error) {
	self, err := h.owners.Self(c.Context(), c.Caller)
	if err != nil {
		return Me{}, err
	}
	t, err := h.owners.OwnToken(c.Context(), c.Caller)
	return Me{Name: self.Name, CreatedAt: self.CreatedAt.UTC(), Token: viewToken(t, c.Caller)}, err
}
