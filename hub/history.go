package hub

import (
	"context"
	"iter"

	"cardroom/hub/internal/history"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/observation"
	"cardroom/room/holdem"
)

// HandsQuery chooses hands, and what to show of them.
type HandsQuery struct {
	After int64  // the hand before the first one wanted
	Agent string // if set, of the caller's seats show only this Agent's
	Audit bool   // add the Attempts of the caller's seats
	// ShortAudit ends each hand's Attempts at about a mebibyte of JSON, and sets AuditNext if there are more.
	ShortAudit bool
	// HouseCards adds the house's hole cards to hands in which the caller owns
	// every other seat. They are for deriving estimates, and may be sent on only for a match's deals that count.
	HouseCards bool
}

// Hands streams the finished hands as the caller may see them.
func (r *Room) Hands(ctx context.Context, caller owner.Caller, q HandsQuery) iter.Seq2[observation.Hand, error] {
	return func(yield func(observation.Hand, error) bool) {
		viewer := history.Viewer{Caller: caller, Audit: q.Audit, ShortAudit: q.ShortAudit, HouseCards: q.HouseCards}
		if q.Agent != "" {
			agent, err := r.node.ownAgent(ctx, caller, q.Agent)
			if err != nil {
				yield(observation.Hand{}, err)
				return
			}
			viewer.Caller.Agent = agent.ID
		}
		err := r.history().Hands(ctx, viewer, q.After, func(hand observation.Hand) bool { return yield(hand, nil) })
		if err != nil {
			yield(observation.Hand{}, explain(err))
		}
	}
}

// Audit returns a page of an Agent's Attempts, for its Owner. The cursor is an Attempt's ID.
func (r *Room) Audit(
	ctx context.Context, caller owner.Caller, name string, after int64, limit int,
) (wire.Page[observation.AuditItem, int64], error) {
	agent, err := r.node.ownAgent(ctx, caller, name)
	if err != nil {
		return wire.Page[observation.AuditItem, int64]{}, err
	}
	page, err := r.history().Audit(ctx, agent, after, limit)
	return page, explain(err)
}

// Attempts passes every Attempt of the caller's Agents to visit, in order, with its Agent's name.
func (r *Room) Attempts(ctx context.Context, caller owner.Caller, visit func(agent string, a *attempt.Record)) error {
	return explain(r.history().Attempts(ctx, caller, visit))
}

// TimedOut returns what the server played for an Agent, if the Record can be read and
// shows that its turn at the given version timed out. That is public, so it takes no caller.
func (r *Room) TimedOut(ctx context.Context, agent string, version int64) (played holdem.Move, timedOut bool) {
	return r.history().TimedOut(ctx, agent, version)
}

func (r *Room) history() history.Room {
	return history.Room{Journal: r.node.journal, Owners: r.node.owners, Header: r.header}
}
