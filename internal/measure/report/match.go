package report

import (
	"context"
	"fmt"

	"cardroom/internal/matchapi"
	"cardroom/internal/measure/match"
	"cardroom/internal/text"
	"cardroom/room"
	"cardroom/room/holdem"
)

// Match derives the Report of one of the caller's matches, from the hands that its results count.
func (s *Sources) Match(ctx context.Context, q Request, id string) (*Report, error) {
	results, err := s.Matches.Results(ctx, q.Caller, id)
	if err != nil {
		return nil, err
	}
	r := newMatchReader(q, &results)
	err = s.Matches.VisitHands(ctx, q.Caller, &results, func(hand *match.Played) error {
		if hand.Room.Code != r.room.Code {
			r.nextRoom(hand)
		}
		r.addHand(hand)
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.endRuns()
	uncounted, err := s.Matches.UncountedRooms(ctx, q.Caller, &results)
	if err != nil {
		return nil, err
	}
	r.addUncounted(uncounted)
	for i, t := range r.tallies {
		r.checks.recount(t.Name, "the net", results.Entrants[i].Net, t.handOutcomes.net)
	}
	derived := r.finish()
	return derived, s.addReviews(ctx, q.Caller, &results, derived)
}

// matchReader reads a match one Room at a time. An entrant has a run in each Room where it sits.
type matchReader struct {
	*builder
	results *matchapi.Results
	blind   bool

	room   matchapi.Room // the one that it is reading
	bySeat [room.MaxSeats]*run
	runs   map[string]*run // the runs in that Room, by name at the table
}

func newMatchReader(q Request, results *matchapi.Results) *matchReader {
	m := &results.Match
	r := &matchReader{
		builder: &builder{subject: Subject{Kind: OfMatch, ID: m.ID, Status: results.Status}, policy: q.Policy},
		results: results, blind: m.Blind(),
	}
	r.scopes.unblind = !r.blind
	r.notes = append(r.notes, results.Notes...)
	r.notes = append(r.notes, fmt.Sprintf("Declared before play: the headline estimator %s, value function %s and house %s.",
		m.Headline, m.ValueVersion, m.HouseVersion))
	population := fmt.Sprintf("%s, each played in %d rotations", text.Plural(results.Deals, "deal"), m.Rotations())
	for i, e := range m.Entrants {
		p := Player{Name: e.Name, Game: holdemGame, Blind: r.blind, Visibility: VisibilityAudit}
		if e.House != "" {
			p.Visibility = VisibilityHouse
		}
		if results.Deals > 0 {
			p.Winnings = &Winnings{Result: results.Entrants[i].Result, Unit: "bb", Population: population}
		}
		r.add(p)
	}
	return r
}

func (r *matchReader) nextRoom(first *match.Played) {
	r.endRuns()
	next := first.Room
	env := environmentOf(first.View)
	if r.blind {
		// A Room does not know when its match discloses the seed, and one of the first schedule took its seed for a chosen one.
		env.Blind = true
		env.SeedDisclosure = "hidden"
		if r.results.Match.Seed != nil {
			env.SeedDisclosure = "disclosed"
		}
	}
	r.addEnvironment("Room "+next.Code, env)
	r.room = next
	r.runs = map[string]*run{}
	agents := r.results.Match.Agents(next)
	for entrant, seat := range next.Seats {
		if seat == matchapi.NotSeated {
			continue
		}
		run := r.tallies[entrant].start(r.results.Match.Entrants[entrant].Name + " in Room " + next.Code)
		r.runs[agents[seat]] = run
		r.bySeat[seat] = run
	}
}

func (r *matchReader) addHand(hand *match.Played) {
	r.checks.roomAccount("Room "+r.room.Code, &hand.Hand)
	countHand(hand.Events, func(agent string) *run { return r.runs[agent] })
	for i := range hand.Events {
		if e := &hand.Events[i]; e.Type == holdem.Acted {
			r.bySeat[*e.Seat].addAction(*e.TimedOut, false)
		}
	}
	for i := range hand.Audit {
		r.runs[hand.Audit[i].Agent].addAttempt(stepOf(&hand.Audit[i]))
	}
}

func (r *matchReader) endRuns() {
	for _, run := range r.bySeat[:len(r.runs)] {
		if run.hands == r.room.Hands || r.results.Status == matchapi.Decided {
			run.end(reachedEnd)
		} else {
			run.end(r.cutShort())
		}
	}
}

// addUncounted adds a run for each Room that was opened but has no deal in the
// results yet. A match that has its verdict does not need those Rooms, and leaves them out.
func (r *matchReader) addUncounted(rooms []matchapi.Room) {
	if len(rooms) == 0 || r.results.Status != matchapi.Unfinished {
		return
	}
	r.notes = append(r.notes, "Runs include "+text.Plural(int64(len(rooms)), "Room")+" with no deal that counts yet. No other figure does.")
	for _, uncounted := range rooms {
		for entrant, seat := range uncounted.Seats {
			if seat != matchapi.NotSeated {
				r.tallies[entrant].start("").end(r.cutShort())
			}
		}
	}
}

// cutShort is the ending of a run that has not played all its hands.
func (r *matchReader) cutShort() ending {
	if r.results.Match.Ended() {
		return abandoned
	}
	return underWay
}
