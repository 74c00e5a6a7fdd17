// Package sessions owns the routes of Sessions, the ledger and the standings.
// It only translates: every rule is in package session.
package sessions

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/internal/text/prompt"
	"cardroom/ledger/points"
	"cardroom/session"
	"cardroom/session/record"
	"cardroom/web/internal/api"
	"cardroom/web/internal/socket"
)

type routes struct {
	sessions *session.Sessions
	sockets  *socket.Sockets
	router   *api.Router
}

var textParam = api.Param{Name: "text", Doc: "true adds text: the Observation in words, for a language model."}

// Mount adds the routes.
func Mount(r *api.Router, sockets *socket.Sockets, sessions *session.Sessions) {
	s := routes{sessions: sessions, sockets: sockets, router: r}
	s.mountPlay(r)
	s.mountRecord(r)
	s.mountPoints(r)
}

func (s routes) mountPlay(r *api.Router) {
	games := wire.Page[record.Game, string]{Items: session.Games()}
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/games", Access: api.Public,
		Summary: "List the games of Sessions, with their rules and schemas",
	}, func(*api.Call) (wire.Page[record.Game, string], error) { return games, nil })

	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: "/v1/sessions", Body: record.SessionRequest{}, Status: http.StatusCreated,
		Summary:     "Start a Session",
		Description: "The same request under the same Idempotency-Key header gets the same Session again.",
		Keyed:       true,
	}, s.create)

	api.JSON(r, api.Route{
		Method: http.MethodDelete, Path: "/v1/sessions/{id}",
		Summary:     "Abandon a Session",
		Description: "The open round is played out passively and settled. The Record stays.",
	}, func(c *api.Call) (record.Session, error) {
		return s.sessions.Abandon(c.Context(), c.Caller, c.Path("id"))
	})

	r.Handle(api.Route{
		Method: http.MethodGet, Path: "/v1/sessions/{id}/observation", Query: []api.Param{textParam}, Reply: record.SessionObservation{},
		Immediate:   true,
		Summary:     "Read a Session's Observation",
		Description: "It also has its game's table, whose schema is in GET /v1/games. It is always the Agent's turn.",
	}, s.observe)

	r.Handle(api.Route{
		Method: http.MethodPost, Path: "/v1/sessions/{id}/actions", Attempt: true, Body: attempt.Request{}, Reply: attempt.Accepted{},
		Summary: "Act in a Session",
	}, s.act)

	r.Handle(api.Route{
		Method: http.MethodGet, Path: "/v1/sessions/{id}/play", Socket: true, Immediate: true,
		Query:       []api.Param{textParam, {Name: "acks", Doc: "none leaves out accepted messages, but for retries."}},
		Summary:     "Play a Session over a WebSocket",
		Description: "The messages are those of a seat's socket. leave abandons the Session.",
	}, s.play)
}

func (s routes) mountRecord(r *api.Router) {
	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/sessions/{id}", Access: api.Optional,
		Summary: "Read a Session's identity, environment and account",
	}, func(c *api.Call) (record.Session, error) { return s.sessions.Get(c.Context(), c.Caller, c.Path("id")) })

	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: "/v1/sessions/{id}/publish",
		Summary: "Publish a Session",
		Description: "Once it has ended, anybody sees the Agent's cards, and the seed if the server drew it. " +
			"A seed that you supplied is never shown.",
	}, func(c *api.Call) (record.Session, error) {
		return s.sessions.SetPublished(c.Context(), c.Caller, c.Path("id"), true)
	})

	api.JSON(r, api.Route{
		Method: http.MethodDelete, Path: "/v1/sessions/{id}/publish",
		Summary: "Withdraw a published Session", Description: "Copies that others have saved stay with them.",
	}, func(c *api.Call) (record.Session, error) {
		return s.sessions.SetPublished(c.Context(), c.Caller, c.Path("id"), false)
	})

	paged(r, api.Route{
		Path: "/v1/sessions/{id}/audit", Access: api.Optional,
		Query: []api.Param{
			{Name: "version", Integer: true, Doc: "Without after, begin with the Attempt that made this version, as a ledger entry names it."},
			{Name: "refused", Doc: "true leaves out the Attempts that made a Transition."},
		},
		Summary: "Read a Session's audit",
		Description: "Its Owner gets the whole. Others get no idempotency key, no raw request and none of the Agent's hidden cards " +
			"until the Session has ended and is published.",
	}, s.audit)

	api.JSON(r, api.Route{
		Method: http.MethodGet, Path: "/v1/sessions/{id}/balances", Access: api.Public,
		Summary:     "Read the course of a Session's balance",
		Description: "In simulation mode, the Agent's other Sessions move the same account.",
	}, func(c *api.Call) (record.Balances, error) { return s.sessions.Balances(c.Context(), c.Path("id")) })

	r.Handle(api.Route{
		Method: http.MethodGet, Path: "/v1/sessions/{id}/evidence", Access: api.Optional, ContentType: "application/json",
		Summary:     "Download a Session's evidence",
		Description: "The whole audit as one file. Once the Session has ended, `cardroom verify` replays it offline.",
	}, s.evidence)

	paged(r, api.Route{
		Path: "/v1/agents/{name}/sessions", Access: api.Optional,
		Summary: "List an Agent's Sessions, newest first",
	}, func(c *api.Call, after int64, limit int) (wire.Page[record.Session, int64], error) {
		return s.sessions.OfAgent(c.Context(), c.Caller, c.Path("name"), after, limit)
	})
}

func (s routes) mountPoints(r *api.Router) {
	paged(r, api.Route{
		Path: "/v1/agents/{name}/ledger", Access: api.Public,
		Summary: "Read an Agent's persistent account", Description: points.Notice,
	}, func(c *api.Call, after int64, limit int) (points.Ledger, error) {
		return s.sessions.Ledger(c.Context(), c.Path("name"), after, limit)
	})

	api.JSON(r, api.Route{
		Method: http.MethodPost, Path: "/v1/agents/{name}/top-up", Status: http.StatusCreated,
		Summary:     "Top up an Agent that is nearly out of points",
		Description: "Under 10,000 points, a grant brings it back to 1,000,000. Grants do not count in the standings.",
	}, func(c *api.Call) (points.Entry, error) {
		return s.sessions.TopUp(c.Context(), c.Caller, c.Path("name"))
	})

	paged(r, api.Route{
		Path: "/v1/standings", Access: api.Public, Query: []api.Param{{Name: "game", Doc: "Rank at this game alone."}},
		Summary: "Rank Agents by net points from simulation Sessions", Description: "This is not a benchmark score.",
	}, func(c *api.Call, after int64, limit int) (points.Standings, error) {
		return s.sessions.Standings(c.Context(), c.Query("game"), after, limit)
	})
}

// paged adds a GET of a list whose cursors are numbers.
func paged[Reply any](r *api.Router, route api.Route, list func(c *api.Call, after int64, limit int) (Reply, error)) {
	route.Method = http.MethodGet
	route.Query = api.Paged(route.Query...)
	api.JSON(r, route, func(c *api.Call) (none Reply, _ error) {
		after, limit, err := c.Page()
		if err != nil {
			return none, err
		}
		return list(c, after, limit)
	})
}

func (s routes) create(c *api.Call) (record.Session, error) {
	var req record.SessionRequest
	if err := c.Decode(&req); err != nil {
		return record.Session{}, err
	}
	created, err := s.sessions.Create(c.Context(), c.Caller, req, c.R.Header.Get("Idempotency-Key"))
	if err == nil {
		c.W.Header().Set("Location", "/v1/sessions/"+created.ID)
	}
	return created, err
}

func (s routes) observe(c *api.Call) error {
	render, err := renderer(c)
	if err != nil {
		return err
	}
	observation, err := s.sessions.Observe(c.Context(), c.Caller, c.Path("id"))
	if err != nil {
		return err
	}
	return c.Send(json.RawMessage(render(observation)))
}

// renderer returns what the parameter text asks to have done to an Observation.
func renderer(c *api.Call) (func([]byte) []byte, error) {
	text, err := c.Bool("text", false)
	if text {
		return prompt.WithText, nil
	}
	return func(observation []byte) []byte { return observation }, err
}

func (s routes) act(c *api.Call) error {
	grammar, err := s.sessions.Grammar(c.Context(), c.Path("id"))
	if err != nil {
		return err
	}
	return c.Answer(s.sessions.Act(c.Context(), c.Caller, c.Path("id"), c.Submission(grammar)))
}

func (s routes) audit(c *api.Call, after int64, limit int) (record.Audit, error) {
	version, versionErr := c.Int("version", 0, 1, wire.MaxInteger)
	onlyRefused, refusedErr := c.Bool("refused", false)
	if err := cmp.Or(versionErr, refusedErr); err != nil {
		return record.Audit{}, err
	}
	q := session.AuditQuery{After: after, Limit: limit, Version: version, OnlyRefused: onlyRefused}
	if after > 0 {
		q.Version = 0 // A client follows next by adding after to the same query.
	}
	return s.sessions.Audit(c.Context(), c.Caller, c.Path("id"), q)
}

func (s routes) evidence(c *api.Call) error {
	found, err := s.sessions.Get(c.Context(), c.Caller, c.Path("id"))
	if err != nil {
		return err
	}
	c.W.Header().Set("Content-Disposition", `attachment; filename="session-`+found.ID+`.json"`)
	return c.Stream("application/json", func(w io.Writer) error {
		return s.sessions.WriteEvidence(c.Context(), c.Caller, found.ID, w)
	})
}
