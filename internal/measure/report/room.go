package report

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cardroom/hub"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

const maxPlayers = 200

// visibilityOrder puts the viewer's own Agents first, and the house last.
var visibilityOrder = map[Visibility]int{VisibilityAudit: 0, VisibilityPublic: 1, VisibilityHouse: 2}

// Room derives the Report of a Room: of one player, if one is named, or else of all who sat there.
func (s *Sources) Room(ctx context.Context, q Request, found *hub.Room, agent string) (*Report, error) {
	view, err := found.View(ctx)
	if err != nil {
		return nil, err
	}
	r := &roomReader{
		builder: &builder{
			subject: Subject{Kind: OfRoom, ID: view.Code, Name: view.Config.Name, Status: string(view.Status)},
			policy:  q.Policy,
		},
		sources:   s,
		request:   q,
		room:      found,
		view:      &view,
		place:     "Room " + view.Code,
		only:      strings.TrimSpace(agent),
		runs:      map[string]*run{},
		dismissed: map[*run]bool{},
	}
	r.addEnvironment(r.place, environmentOf(&view))
	if err := r.readEvents(ctx); err != nil {
		return nil, err
	}
	if err := r.readHands(ctx); err != nil {
		return nil, err
	}
	if err := r.readAudits(ctx); err != nil {
		return nil, err
	}
	r.endRuns()
	slices.SortStableFunc(r.tallies, func(a, b *tally) int {
		return cmp.Compare(visibilityOrder[a.Visibility], visibilityOrder[b.Visibility])
	})
	err = s.addStrays(ctx, r.builder, q.Caller, func(target string) bool { return strings.HasPrefix(target, r.place) })
	return r.finish(), err
}

// roomReader reads a Room only as far as its view's seq, so that all figures
// describe the same moment even while play goes on.
type roomReader struct {
	*builder
	sources *Sources
	request Request
	room    *hub.Room
	view    *observation.Room
	place   string // names the Room in a failed check
	only    string // the one player to report on, or "" for all

	runs      map[string]*run
	dismissed map[*run]bool // ended by the Room's creator, or with no chips left, and not taken up again
	seats     [room.MaxSeats]occupant
}

// occupant is the player who last took a seat, with its net in the Room.
type occupant struct {
	run     *run // nil for a player that the Report leaves out
	net     int64
	leaving bool
}

func (r *roomReader) readEvents(ctx context.Context) error {
	for after := new(int64); after != nil && *after < r.view.Seq; {
		page, err := r.room.Events(ctx, *after, pageSize)
		if err != nil {
			return err
		}
		for i := range page.Items {
			if page.Items[i].Seq > r.view.Seq {
				break
			}
			if err := r.follow(ctx, &page.Items[i]); err != nil {
				return err
			}
		}
		after = page.Next
	}
	if r.only != "" && len(r.runs) == 0 {
		return problem.New(problem.NotFound, "nobody called %.40q has sat in %s; leave agent out to see who has", r.only, r.place)
	}
	return nil
}

func (r *roomReader) follow(ctx context.Context, e *observation.Event) error {
	switch e.Type {
	case room.SeatTaken:
		run, err := r.runFor(ctx, e.Agent)
		if err != nil {
			return err
		}
		r.seats[*e.Seat] = occupant{run: run, net: e.Net}
		delete(r.dismissed, run)
	case room.SeatRemoved, room.SeatLeft:
		seat := &r.seats[*e.Seat]
		if e.Reason == room.ByCreator || r.isBusted(seat.net) {
			r.dismissed[seat.run] = true
		}
	case room.SeatLeaving, room.SatIn:
		r.seats[*e.Seat].leaving = e.Type == room.SeatLeaving
	case holdem.Acted:
		if seat := &r.seats[*e.Seat]; seat.run != nil {
			seat.run.addAction(*e.TimedOut, seat.leaving)
		}
	case room.HandStarted:
		for _, s := range e.Seats {
			if run := r.seats[s.Seat].run; run != nil && s.Status == observation.Active {
				run.openHands = 1
			}
		}
	case room.HandEnded:
		for _, result := range e.Results {
			seat := &r.seats[result.Seat]
			seat.net += result.Net
			if seat.run != nil {
				seat.run.openHands = 0
			}
		}
	}
	return nil
}

// runFor returns the run of a player who sits down, or nil if the Report leaves
// the player out. One who has sat here before continues the same run.
func (r *roomReader) runFor(ctx context.Context, name string) (*run, error) {
	if existing, ok := r.runs[name]; ok {
		return existing, nil
	}
	if r.only != "" && !strings.EqualFold(name, r.only) {
		return nil, nil
	}
	if len(r.runs) == maxPlayers {
		return nil, problem.New(problem.LimitReached, "over %d players have sat in this Room; name one with agent", maxPlayers)
	}
	p := Player{Name: name, Game: holdemGame, Blind: r.view.Environment.Blind, Visibility: VisibilityHouse}
	if !isHouse(name) {
		agent, err := r.sources.Owners.Agent(ctx, name)
		if err != nil {
			return nil, err
		}
		p.Visibility = VisibilityPublic
		if r.request.Caller.Owns(agent) {
			p.Visibility = VisibilityAudit
		}
	}
	r.runs[name] = r.add(p).start(name + " in " + r.place)
	return r.runs[name], nil
}

func (r *roomReader) readHands(ctx context.Context) error {
	sum := estimate.NewRoom(r.view.Config.Rules)
	for hand, err := range r.room.Hands(ctx, r.request.Caller, hub.HandsQuery{HouseCards: true}) {
		if err != nil {
			return err
		}
		if hand.Events[len(hand.Events)-1].Seq > r.view.Seq {
			break
		}
		if err := sum.Add(&hand); err != nil {
			return err
		}
		r.checks.roomAccount(r.place, &hand)
		countHand(hand.Events, func(agent string) *run { return r.runs[agent] })
	}
	population := "every finished hand that the player was dealt into"
	if r.view.Config.Stacks == room.Tournament {
		population += ", in big blinds of the tournament's first level"
	}
	for _, result := range sum.Results() {
		if run := r.runs[result.Name]; run != nil {
			run.Winnings = &Winnings{Result: result, Unit: "bb", Population: population}
		}
	}
	return nil
}

func (r *roomReader) readAudits(ctx context.Context) error {
	for _, t := range r.tallies {
		if t.Visibility != VisibilityAudit {
			continue
		}
		run := r.runs[t.Name]
		if err := r.readAudit(ctx, run); err != nil {
			return err
		}
		r.checks.recount(run.place, "the number of accepted Attempts", run.accepted, run.counts.Transitions)
	}
	return nil
}

func (r *roomReader) readAudit(ctx context.Context, run *run) error {
	for after := new(int64); after != nil; {
		page, err := r.room.Audit(ctx, r.request.Caller, run.Name, *after, pageSize)
		if err != nil {
			return err
		}
		for i := range page.Items {
			item := &page.Items[i]
			// An Attempt carries the seq before it, so one accepted at the view's seq came after the view.
			if item.Seq > r.view.Seq || item.Seq == r.view.Seq && item.Attempt.Status == attempt.StatusAccepted {
				return nil
			}
			run.addAttempt(stepOf(item))
		}
		after = page.Next
	}
	return nil
}

func (r *roomReader) endRuns() {
	for _, t := range r.tallies {
		run := r.runs[t.Name]
		var seat *observation.PublicSeat
		if i := slices.IndexFunc(r.view.Seats, func(s observation.PublicSeat) bool { return s.Agent == t.Name }); i >= 0 {
			seat = &r.view.Seats[i]
			r.checks.recount(run.place, "the net", seat.Net, r.seats[seat.Seat.Seat].net)
		}
		if r.dismissed[run] {
			run.end(reachedEnd)
		} else {
			run.end(r.endingOf(seat))
		}
	}
}

// isBusted reports whether a player with a net has no chips to play on with.
func (r *roomReader) isBusted(net int64) bool {
	return r.view.Config.Stacks.Persist() && net == -r.view.Config.Stack
}

// endingOf says how the run of a seat stands. The seat is nil for a player who has left.
func (r *roomReader) endingOf(seat *observation.PublicSeat) ending {
	rules := &r.view.Config.Rules
	finished := r.view.Status == observation.Finished
	switch {
	case seat == nil && rules.Hands == 0: // leaving is the way to finish with a Room that has no end
		return reachedEnd
	case seat == nil:
		return abandoned
	case r.isBusted(seat.Net):
		return reachedEnd
	case !finished:
		return underWay
	case seat.Status == observation.SittingOut, r.seats[seat.Seat.Seat].leaving && rules.Hands > 0:
		return abandoned
	}
	return reachedEnd
}
