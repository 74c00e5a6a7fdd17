//go:build faults

package faults

import (
	"encoding/json"
	"fmt"
	"net/http"

	"cardroom/observation"
)

// holdings are an Agent, a Session of its own, and a Room in which it has been dealt cards.
type holdings struct{ agent, session, room string }

func bearer(token string) http.Header { return http.Header{"Authorization": {"Bearer " + token}} }

// acquire gives an Owner holdings, and has every node remember them.
func (c *cluster) acquire(token, agent string) holdings {
	h := holdings{agent: agent}
	post := func(path, body string) (made struct{ ID, Code string }) {
		reply, refusal := c.newRoute().retry(http.MethodPost, path, body, bearer(token))
		if refusal != nil && !c.mutant {
			c.t.Fatalf("POST %s: %s", path, refusal.Detail)
		}
		_ = json.Unmarshal(reply, &made)
		return made
	}
	post("/v1/agents", fmt.Sprintf(`{"name":%q}`, h.agent))
	h.session = "/v1/sessions/" + post("/v1/sessions", fmt.Sprintf(`{"agent":%q,"game":"holdem"}`, h.agent)).ID
	h.room = "/v1/rooms/" + post("/v1/rooms", `{"seats":2,"house":["caller"],"turn_ms":3600000}`).Code
	post(h.room+"/seats", fmt.Sprintf(`{"agent":%q}`, h.agent))
	for node := range c.nodes {
		r := &route{crowd: c.crowd, node: node}
		_, _ = r.retry(http.MethodGet, h.session+"/observation", "", bearer(token))
		_, _ = r.retry(http.MethodGet, h.room+"/observation?agent="+h.agent, "", bearer(token))
	}
	return h
}

// tryLostThings has a newcomer make what would take the lost things' places. Their
// Owner then goes on using them, on every node, and must reach nothing.
func (c *cluster) tryLostThings(lost holdings) {
	gained := c.acquire(c.newcomer, lost.agent)
	for node := range c.nodes {
		for _, call := range []struct{ method, path string }{
			{method: http.MethodGet, path: lost.session + "/observation"},
			{method: http.MethodGet, path: gained.room + "/observation?agent=" + lost.agent},
			{method: http.MethodDelete, path: lost.room},
		} {
			status, reply, _ := (&route{crowd: c.crowd, node: node}).call(callTimeout, call.method, call.path, "", bearer(c.loser))
			c.owners.expect(status != http.StatusOK, wrongOwner, "%s %s gave %.200s", call.method, call.path, reply)
			c.owners.checked["calls for lost things"]++
		}
	}
	var room observation.Room
	reply, _ := c.newRoute().retry(http.MethodGet, gained.room, "", nil)
	_ = json.Unmarshal(reply, &room)
	c.owners.expect(room.Status == observation.Playing, wrongOwner, "the newcomer's Room is %q", room.Status)
}
