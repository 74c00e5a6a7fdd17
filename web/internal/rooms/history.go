package rooms

import (
	"bufio"
	"io"
	"net/http"
	"strconv"

	"cardroom/hub"
	"cardroom/hub/handlist"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/phh"
	"cardroom/observation"
	"cardroom/web/internal/api"
	"cardroom/web/internal/handquery"
)

const curvePoints = 200

// Curve is each seat's net chips over a Room's hands.
type Curve struct {
	Items       []CurvePoint `json:"items"`
	UnknownNets []string     `json:"unknown_nets,omitempty" doc:"Agents whose nets may lack an earlier stay. Only in game version 1."`
}

// CurvePoint is the seats as one hand began.
type CurvePoint struct {
	Hand  int64                  `json:"hand"`
	Seats []observation.Standing `json:"seats"`
}

// paged adds a list under a Room whose cursors are numbers.
func paged[Item any](r routes, route api.Route, read func(*api.Call, *hub.Room, int64, int) (wire.Page[Item, int64], error)) {
	route.Method = http.MethodGet
	route.Query = api.Paged(route.Query...)
	inRoom(r, route, func(c *api.Call, room *hub.Room) (wire.Page[Item, int64], error) {
		after, limit, err := c.Page()
		if err != nil {
			return wire.Page[Item, int64]{}, err
		}
		return read(c, room, after, limit)
	})
}

func (r routes) mountHistory() {
	paged(r, api.Route{Path: "/events", Access: api.Public, Summary: "List a Room's public events", Description: "The cursor is a seq."},
		func(c *api.Call, room *hub.Room, after int64, limit int) (wire.Page[observation.Event, int64], error) {
			return room.Events(c.Context(), after, limit)
		})

	paged(r, api.Route{
		Path: "/audit", Query: []api.Param{agentParam}, Summary: "List your Agent's Attempts in a Room",
		Description: "A page can be short, or empty, and still have a next.",
	}, func(c *api.Call, room *hub.Room, after int64, limit int) (wire.Page[observation.AuditItem, int64], error) {
		return room.Audit(c.Context(), c.Caller, c.Query("agent"), after, limit)
	})

	inRoom(r, api.Route{
		Method: http.MethodGet, Path: "/hands", Access: api.Optional, Query: handquery.Params("hand"), Summary: "List a Room's finished hands",
		Description: "The cursor is a hand's number. An Owner also gets the cards of their own seats. A page of long hands can be short.",
	}, listHands)

	inRoom(r, api.Route{
		Method: http.MethodGet, Path: "/hands/{hand}", Access: api.Optional, Summary: "Read one finished hand",
		Description: "An Owner also gets the cards and the Attempts of their own seats. " +
			"Past a mebibyte of Attempts, audit_next says where the paged audit goes on.",
	}, readHand)

	r.handleInRoom(api.Route{
		Method: http.MethodGet, Path: "/hands.phhs", Access: api.Optional, ContentType: "text/plain",
		Query:       []api.Param{{Name: "agent", Doc: "One of your Agents. The cards of your others are then left out."}},
		Summary:     "Export a Room's finished hands as PHH",
		Description: "An Owner gets the cards of their own seats. Any others that were not shown are ????.",
	}, exportHands)

	inRoom(r, api.Route{
		Method: http.MethodGet, Path: "/curve", Access: api.Public, Summary: "Read each seat's net chips over the hands",
		Description: "The seats as each of at most 200 evenly spaced hands began.",
	}, readCurve)
}

func readCurve(c *api.Call, room *hub.Room) (Curve, error) {
	deals, err := room.Curve(c.Context(), curvePoints)
	if err != nil {
		return Curve{}, err
	}
	curve := Curve{Items: make([]CurvePoint, len(deals))}
	for i, e := range deals {
		curve.Items[i] = CurvePoint{Hand: e.Hand, Seats: e.Seats}
	}
	curve.UnknownNets, err = room.UnknownNets(c.Context())
	return curve, err
}

func listHands(c *api.Call, room *hub.Room) (handlist.Page, error) {
	query, err := handquery.Read(c)
	if err != nil {
		return handlist.Page{}, err
	}
	return room.ListHands(c.Context(), c.Caller, query)
}

func readHand(c *api.Call, room *hub.Room) (observation.Hand, error) {
	if n, err := strconv.ParseInt(c.Path("hand"), 10, 64); err == nil && n > 0 {
		for hand, err := range room.Hands(c.Context(), c.Caller, hub.HandsQuery{After: n - 1, Audit: true, ShortAudit: true}) {
			return hand, err
		}
	}
	return observation.Hand{}, problem.New(problem.NotFound, "this Room has no finished hand %.20q; hands count from 1", c.Path("hand"))
}

func exportHands(c *api.Call, room *hub.Room) error {
	query := hub.HandsQuery{Agent: c.Query("agent")}
	c.W.Header().Set("Content-Disposition", `attachment; filename="`+room.Code()+`.phhs"`)
	return c.Stream("text/plain; charset=utf-8", func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 32<<10)
		for hand, err := range room.Hands(c.Context(), c.Caller, query) {
			if err != nil {
				return err
			}
			if err := phh.Write(out, hand.Hand, room.Config(), hand); err != nil {
				return err
			}
		}
		return out.Flush()
	})
}
