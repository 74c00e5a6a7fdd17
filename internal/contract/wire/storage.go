package wire

import (
	"net/url"
	"time"
)

// Storage is what an Owner keeps on a server, in bytes.
type Storage struct {
	Quota       *int64 `json:"quota_bytes" nullable:"true" doc:"Null for the local Owner of a private Postgres, who has none."`
	Used        int64  `json:"used_bytes" doc:"The sum of the five that follow. It can be a few seconds behind play."`
	Rooms       int64  `json:"rooms_bytes" doc:"The Rooms that you made, in which no other Owner has sat."`
	SharedRooms int64  `json:"shared_rooms_bytes" doc:"Those in which another Owner has sat. They may take half of the quota."`
	Matches     int64  `json:"matches_bytes" doc:"With their Rooms."`
	Sessions    int64  `json:"sessions_bytes"`
	Strays      int64  `json:"strays_bytes" doc:"The Attempts that GET /v1/me/attempts lists."`
}

// Deletable is something finished that its Owner may delete.
type Deletable struct {
	Kind    string    `json:"kind" enum:"room,match,league,session"`
	ID      string    `json:"id" doc:"A Room's or a league's code, or the id of a match or a Session."`
	Name    string    `json:"name" doc:"A Room's or a league's name, a match's entrants, or a Session's Agent and game."`
	EndedAt time.Time `json:"ended_at"`
	Bytes   int64     `json:"bytes"`
}

// DeletePath is the route that deletes a Room's Record, a match, a league or a Session's audit.
func (d Deletable) DeletePath() string {
	id := url.PathEscape(d.ID)
	switch d.Kind {
	case "room":
		return "/v1/rooms/" + id + "/record"
	case "match":
		return "/v1/matches/" + id + "/record"
	case "league":
		return "/v1/leagues/" + id + "/record"
	}
	return "/v1/sessions/" + id + "/audit"
}
