package sessionbot

import (
	"context"
	"encoding/json"

	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/house"
	"cardroom/internal/remote"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/session/record"
)

// Player is a [remote.Player] for a Session of either game. The same Observations
// get the same actions.
type Player struct {
	Style string // the house style in which it plays Hold'em
}

// See ignores a Session's last Observation.
func (Player) See(context.Context, *remote.Message) error { return nil }

// Decide answers an Observation.
func (p Player) Decide(_ context.Context, m *remote.Message) (d remote.Decision, err error) {
	var blackjack record.BlackjackObservation
	if err := json.Unmarshal(m.JSON, &blackjack); err != nil {
		return d, err
	}
	if blackjack.Game == "blackjack" {
		d.Action, err = json.Marshal(Choose(&blackjack))
		return d, err
	}
	var holdem observation.Observation
	if err := json.Unmarshal(m.JSON, &holdem); err != nil {
		return d, err
	}
	if len(holdem.Legal) <= 1 {
		// Other Sessions have spent the points that a call would take.
		return remote.Decision{Action: []byte(`{"type":"fold"}`)}, nil
	}
	d.Action, err = json.Marshal(house.Choose(p.Style, &holdem, cards.Derive("built-in player", holdem.Hand)))
	return d, err
}

// Rejected decides again if the Session or its account has moved, and otherwise gives up.
func (Player) Rejected(_ context.Context, m *remote.Message) error {
	switch m.Error.Code {
	case problem.VersionConflict, problem.InsufficientPoints, problem.Finished:
		return nil
	}
	return m.Error
}
