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
	for hand, err := range s.Matches.Hands(ctx, q.Caller, &results, true) {
		if err != nil {
			return nil, err
		}
		if hand.Room.Code != r.room.Code {
			if err := r.nextRoom(ctx, s, hand.Room); err != nil {
				return nil, err
			}
		}
		r.addHand(&hand)
	}
	r.endRuns()
	r.addUncounted()
	for i, t := range r.tallies {
		r.checks.recount(t.Name, "the net", results.Entrants[i].Net, t.handOutcomes.net)
	}
	return r.finish(), nil
}

// matchReader reads a match one Room at a time. Each entrant has a run in each Room.
type matchReader struct {
	*builder
	results *matchapi.Results
	blind   bool

	rooms  int64         // how many it has begun to read
	room   matchapi.Room // the one that it is reading
	bySeat [room.MaxSeats]*run
	runs   map[string]*run // the runs in that Room, by name at the table
}

func newMatchReader(q Request, results *matchapi.Results) *matchReader {
	m := &results.Match
	r := &matchReader{
		builder: &builder{subject: Subject{Kind: OfMatch, ID: m.ID, Status: results.Status}, policy: q.Policy},
		results: results, blind: m.SeedKnownBy == "nobody",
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
			p.Winnings = &Winnings{Result: results.Entrants[i], Unit: "bb", Population: population}
		}
		r.add(p)
	}
	return r
}

func (r *matchReader) nextRoom(ctx context.Context, s *Sources, next matchapi.Room) error {
	r.endRuns()
	found, err := s.Rooms.Find(ctx, next.Code)
	if err != nil {
		return err
	}
	view, err := found.View(ctx)
	if err != nil {
		return err
	}
	env := environmentOf(&view)
	if r.blind {
		// To the Room, its seed is known, since the match supplied it. But nobody knew the match's seed.
		env.Blind = true
		env.SeedDisclosure = "hidden"
		if r.results.Match.Seed != nil {
			env.SeedDisclosure = "disclosed"
		}
	}
	r.addEnvironment("Room "+next.Code, "", env)
	r.rooms++
	r.room = next
	r.runs = map[string]*run{}
	for i, e := range r.results.Match.Entrants {
		run := r.tallies[i].start(e.Name + " in Room " + next.Code)
		r.runs[e.Agent] = run
		r.bySeat[next.Seats[i]] = run
	}
	return nil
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
func (r *matchReader) addUncounted() {
	rooms := r.results.Match.RoomsOpened - r.rooms
	if rooms <= 0 || r.results.Status != matchapi.Unfinished {
		return
	}
	r.notes = append(r.notes, "Runs include "+text.Plural(rooms, "Room")+" with no deal that counts yet. No other figure does.")
	for _, t := range r.tallies {
		for range rooms {
			t.start("").end(r.cutShort())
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
