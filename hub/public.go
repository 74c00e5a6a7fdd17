package hub

import (
	"context"
	"errors"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
)

// Everything in this file reads from Postgres. So it shows only what is committed, and wakes no hub.

// maxListedActions ends a page of Rooms early, since each view holds its hand's history.
const maxListedActions = 20_000

// View returns the public view.
func (r *Room) View(ctx context.Context) (observation.Room, error) {
	view, _, err := r.viewAndTail(ctx)
	return view, err
}

func (r *Room) viewAndTail(ctx context.Context) (observation.Room, journal.Tail, error) {
	entries, err := r.node.journal.Entries(ctx, r.header.ID, journal.DealsAgo(0), journal.All)
	if err != nil {
		return observation.Room{}, journal.Tail{}, explain(err)
	}
	state, err := r.node.journal.RoomState(ctx, r.header.ID)
	if err != nil {
		return observation.Room{}, journal.Tail{}, explain(err)
	}
	return r.publicView(ctx, entries, state), journal.TailOf(entries), nil
}

func (r *Room) publicView(ctx context.Context, entries []journal.Entry, state journal.RoomState) observation.Room {
	present := r.node.presence.of(ctx, r.header.ID)
	view := viewOf(r.header, entries).Public()
	view.Code = r.header.Code
	view.CreatedAt = r.header.CreatedAt.UTC()
	view.Config = r.header.Config
	view.League = r.header.League()
	view.Environment = state.Environment
	view.Departed = departedFrom(state.Departed, view.Seats)
	view.Watching = present.Watching
	for i := range view.Seats {
		s := &view.Seats[i]
		_, isHouse := house.StyleOf(s.Agent)
		s.Present = isHouse || present.Seats&(1<<s.Seat.Seat) != 0
	}
	if view.ToAct != nil && r.serverKeepsTime(present.Seats&(1<<*view.ToAct) != 0) {
		began := state.WokeAt
		for i := range entries {
			if entries[i].IsPlay() {
				began = later(began, entries[i].At)
			}
		}
		view.Deadline = began.Add(time.Duration(view.Config.TurnMS) * time.Millisecond).Truncate(time.Millisecond).UTC()
		view.RemainingMS = max(time.Until(view.Deadline).Milliseconds(), 1)
	}
	return view
}

// serverKeepsTime reports whether the seat to act has a deadline.
func (r *Room) serverKeepsTime(seatIsPresent bool) bool {
	return r.header.Match == nil || r.header.League() != "" || seatIsPresent && !r.header.Match.RunnerClock
}

// Events returns a page of the public events after a seq.
func (r *Room) Events(ctx context.Context, after int64, limit int) (wire.Page[observation.Event, int64], error) {
	events, err := r.eventsAfter(ctx, after, limit+1)
	return wire.PageOf(events, limit, func(e observation.Event) int64 { return e.Seq }), explain(err)
}

func (r *Room) eventsAfter(ctx context.Context, after int64, limit int) ([]observation.Event, error) {
	entries, err := r.node.journal.Entries(ctx, r.header.ID, journal.AtSeq(after+1), limit)
	var events []observation.Event
	for i := range entries {
		events = observation.AppendEvents(events, &entries[i].Transition)
	}
	for len(events) > 0 && events[0].Seq <= after {
		events = events[1:]
	}
	return events[:min(len(events), limit)], err
}

// Curve returns the hand_started events, which hold each seat's net, of at most
// the given number of evenly spaced hands. The first and the latest are among them.
func (r *Room) Curve(ctx context.Context, points int) ([]observation.Event, error) {
	latest, err := r.node.journal.Entries(ctx, r.header.ID, journal.DealsAgo(0), 1)
	if len(latest) == 0 {
		return nil, explain(err)
	}
	hands := make([]int64, points)
	for i := range hands {
		hands[i] = 1 + (latest[0].Hand-1)*int64(i)/int64(points-1)
	}
	deals, err := r.node.journal.Deals(ctx, r.header.ID, hands)
	events := make([]observation.Event, len(deals))
	for i := range deals {
		events[i] = observation.AppendEvents(nil, &deals[i].Transition)[0]
	}
	return events, explain(err)
}

// UnknownNets lists the Agents whose nets in the view and on the curve may leave out an earlier stay.
// Under the first version of the rules, a player who left was forgotten, and began again from 0.
func (r *Room) UnknownNets(ctx context.Context) ([]string, error) {
	if r.header.GameVersion != room.FirstGameVersion || r.header.Match != nil {
		return nil, nil
	}
	view, err := r.View(ctx)
	if err != nil || view.Hand == 0 {
		return nil, err
	}
	var seated []string
	for _, seat := range view.Seats {
		seated = append(seated, seat.Agent)
	}
	names, err := r.node.journal.UnknownNets(ctx, r.header.ID, seated)
	return names, explain(err)
}

// Listed returns a page of the lobby: the listed Rooms that have not finished, newest first.
func (n *Node) Listed(ctx context.Context, after string, limit int) (wire.Page[observation.Room, string], error) {
	return n.list(ctx, journal.RoomFilter{}, after, limit)
}

// CreatedBy returns a page of the Rooms that the caller made, newest first.
// With scheduled, it also has the Rooms of their matches and the tables of their leagues.
func (n *Node) CreatedBy(
	ctx context.Context, caller owner.Caller, scheduled bool, after string, limit int,
) (wire.Page[observation.Room, string], error) {
	if err := mayManage(caller); err != nil {
		return wire.Page[observation.Room, string]{}, err
	}
	return n.list(ctx, journal.RoomFilter{Owner: caller.Owner, Scheduled: scheduled}, after, limit)
}

// PlayedBy returns a page of the listed Rooms in which an Agent has sat, newest first.
func (n *Node) PlayedBy(ctx context.Context, agent, after string, limit int) (wire.Page[observation.Room, string], error) {
	found, err := n.owners.Agent(ctx, agent)
	if err != nil {
		return wire.Page[observation.Room, string]{}, err
	}
	return n.list(ctx, journal.RoomFilter{Agent: found.ID}, after, limit)
}

func (n *Node) list(ctx context.Context, filter journal.RoomFilter, after string, limit int) (wire.Page[observation.Room, string], error) {
	page := wire.Page[observation.Room, string]{Items: []observation.Room{}}
	badCursor := problem.Invalid("after is %.40q; it must be the next of an earlier page", after)
	if _, ok := wire.ParseRoomCode(after); after != "" && !ok {
		return page, badCursor
	}
	headers, err := n.journal.List(ctx, filter, after, limit+1)
	if errors.Is(err, journal.ErrNoRoom) {
		return page, badCursor
	}
	listed := wire.PageOf(headers, limit, func(h journal.Header) string { return h.Code })
	page.Next = listed.Next
	actions := 0
	for i := range listed.Items {
		view, err := (&Room{node: n, header: &listed.Items[i]}).View(ctx)
		if _, thisRoomOnly := errors.AsType[*problem.Error](err); thisRoomOnly {
			continue // A Room that is damaged, or was just pruned, must not make the whole list fail.
		}
		if err != nil {
			return page, err
		}
		page.Items = append(page.Items, view)
		actions += len(view.History)
		if actions > maxListedActions && i < len(listed.Items)-1 {
			page.Next = &view.Code
			break
		}
	}
	return page, err
}
