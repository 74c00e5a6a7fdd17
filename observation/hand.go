package observation

import (
	"time"

	"cardroom/internal/contract/attempt"
)

// Hand is a finished hand as one viewer may see it.
type Hand struct {
	Hand      int64       `json:"hand"`
	StartedAt time.Time   `json:"started_at"`
	Events    []Event     `json:"events" doc:"The public events from hand_started to hand_ended."`
	Hole      []Shown     `json:"hole" doc:"The cards of the viewer's own seats."`
	Audit     []AuditItem `json:"audit,omitempty" doc:"The Attempts of the viewer's own seats."`
	AuditNext *int64      `json:"audit_next,omitempty" doc:"There if audit was cut short: give it as after to the Room's paged audit for the rest."`
}

// AuditItem is one Attempt in a Room, with what came before it and of it.
type AuditItem struct {
	Agent       string         `json:"agent"`
	Hand        int64          `json:"hand" doc:"The latest hand dealt at the time."`
	Seq         int64          `json:"seq" doc:"The latest public event at the time."`
	Observation *Observation   `json:"observation,omitempty" doc:"What the seat could see then, less its deadline; absent if the Agent had no seat."`
	Attempt     attempt.Record `json:"attempt"`
	Result      *Consequence   `json:"result,omitempty" doc:"Only if the Attempt was accepted."`
}

// Consequence is the Transition that an accepted Attempt made.
type Consequence struct {
	Version int64   `json:"version"`
	Events  []Event `json:"events"`
}
