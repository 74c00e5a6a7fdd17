package history

import (
	"context"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/attempt"
	"cardroom/room"
	"cardroom/room/holdem"
)

// Attempts passes every Attempt of the caller's Agents to visit, in order. Unlike an audit, it builds no Observations.
func (r Room) Attempts(ctx context.Context, caller owner.Caller, visit func(agent string, a *attempt.Record)) error {
	owned := map[string]bool{"": false}
	for it, err := range r.items(ctx, journal.DealOfHand(0), true) {
		if err != nil {
			return err
		}
		if err := share.Yield(ctx); err != nil {
			return err
		}
		agent := it.agent()
		if _, known := owned[agent]; !known {
			owned[agent], err = r.owns(ctx, caller, agent)
			if err != nil {
				return err
			}
		}
		switch {
		case !owned[agent]:
		case it.refusal != nil:
			visit(agent, &it.refusal.Attempt)
		default:
			visit(agent, new(it.entry.Record()))
		}
	}
	return nil
}

// TimedOut returns what the server played for an Agent, if its turn at the given version timed out.
func (r Room) TimedOut(ctx context.Context, agent string, version int64) (played holdem.Move, timedOut bool) {
	for it, err := range r.items(ctx, journal.DealOfVersion(version), false) {
		if err != nil {
			break
		}
		if e := it.entry; e.Version > version {
			return e.Action.Type, e.Verb == room.TimeOut && it.names[e.Seat] == agent
		}
	}
	return "", false
}
