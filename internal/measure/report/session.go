package report

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/text"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
	"cardroom/session/record"
)

// agentName is what every Session's Agent is called at its table, where it has seat 0.
const agentName = "agent"

// Session derives the Report of a Session. Its safe projection is enough, so it is the same for anybody.
func (s *Sources) Session(ctx context.Context, q Request, id string) (*Report, error) {
	frame, err := s.Sessions.Audit(ctx, q.Caller, id, 0, 1)
	if err != nil {
		return nil, err
	}
	found := &frame.Session
	d := &draft{subject: Subject{Kind: OfSession, ID: found.ID, Status: string(found.Status)}, policy: q.Policy}
	series := newSeries(d, found)
	if err := series.read(&frame, s.Sessions.Steps(ctx, q.Caller, id)); err != nil {
		return nil, err
	}
	series.end()
	err = s.addStrays(ctx, d, q.Caller, func(target string) bool { return target == strayTarget+found.ID })
	return d.finish(), err
}

// strayTarget begins the target of a stray Attempt on a Session.
const strayTarget = "Session "

// series is an Agent's Sessions of one game in one mode.
type series struct {
	*tally
	draft  *draft
	newest *record.Session
	sum    *estimate.Room
	summed int64 // Sessions
}

func newSeries(d *draft, newest *record.Session) *series {
	stakes := room.Rules{BigBlind: 1}
	_ = json.Unmarshal(newest.Environment.Config, &stakes) // a game with no big blind is counted in points
	t := d.add(Player{Name: newest.Agent, Game: newest.Game, Mode: string(newest.Mode), Blind: newest.Blind, Sight: SightAudit})
	return &series{tally: t, draft: d, newest: newest, sum: estimate.NewRoom(stakes)}
}

// pools reports whether a Session's hands are samples of the same thing as the newest one's.
func (s *series) pools(other *record.Session) bool {
	if s.newest.Mode == record.Deterministic {
		return other.ID == s.newest.ID
	}
	return other.GameVersion == s.newest.GameVersion &&
		string(withoutLength(other.Environment.Config)) == string(withoutLength(s.newest.Environment.Config))
}

func (s *series) end() {
	for _, result := range s.sum.Results() {
		if result.Name != agentName {
			continue
		}
		result.Name = s.Name
		s.Winnings = &Winnings{result, "bb", s.population()}
		if s.Game != holdemGame {
			s.Winnings.Unit, s.Winnings.Estimates = "points", result.Estimates[:1]
		}
	}
}

func (s *series) population() string {
	switch {
	case s.summed == s.counts.Runs:
		return "every finished round of " + text.Plural(s.summed, "Session")
	case s.newest.Mode == record.Deterministic:
		return fmt.Sprintf("the newest of %d Sessions alone, since they may share a seed", s.counts.Runs)
	}
	return fmt.Sprintf("the %d of %d Sessions that have the settings of the newest", s.summed, s.counts.Runs)
}

// sessionReader reads one Session, up to the version in its frame.
type sessionReader struct {
	*run
	sum       *estimate.Room // nil if its hands are left out of the winnings
	events    []observation.Event
	estimates bool // some were found in the Record
}

func (s *series) read(frame *record.Audit, steps iter.Seq2[record.Step, error]) error {
	found := &frame.Session
	r := &sessionReader{run: s.start("Session " + found.ID)}
	if s.pools(found) {
		r.sum, s.summed = s.sum, s.summed+1
	}
	if err := r.readAll(frame, steps); err != nil {
		return fmt.Errorf("report on %s: %w", r.place, err)
	}
	s.draft.enter(r.place, string(found.Mode), found.Environment)
	r.checks.sessionAccount(r.place, found)
	r.checks.recount(r.place, "the net", found.Net, r.net)
	r.checks.recount(r.place, "the number of rounds played", found.RoundsPlayed, r.hands)
	r.checks.derived.note(!r.estimates, "%s has an estimate among its stored facts", r.place)

	r.counts.Transitions += r.accepted
	if found.Reason == record.Idle {
		r.timeOuts++
	}
	switch found.Status {
	case record.Active:
		r.openHands++
		r.end(underWay)
	case record.Abandoned:
		r.end(abandoned)
	case record.Completed:
		r.end(reachedEnd)
	}
	return nil
}

func (r *sessionReader) readAll(frame *record.Audit, steps iter.Seq2[record.Step, error]) error {
	if err := r.follow(&frame.Opening); err != nil {
		return err
	}
	for item, err := range steps {
		if err == nil && item.Result != nil && item.Result.Version > frame.Session.Version {
			break
		}
		if err == nil {
			err = r.addStep(&item)
		}
		if err != nil {
			return err
		}
	}
	return r.follow(frame.Ending)
}

func (r *sessionReader) addStep(item *record.Step) error {
	var o struct {
		record.SessionObservation
		Button int
		Seats  []observation.Seat
	}
	if err := json.Unmarshal(item.Observation, &o); err != nil {
		return err
	}
	r.estimates = r.estimates || holdsEstimate(item.Observation)
	r.attempt(&step{
		Record: item.Attempt, version: o.Version, legal: o.Legal, position: positionIn(o.Seats, o.Button, 0),
		afterEnd: o.Status != record.Active,
	})
	return r.follow(item.Result)
}

// follow takes in a Transition, if there is one.
func (r *sessionReader) follow(t *record.Transition) error {
	if t == nil {
		return nil
	}
	followEvent := r.followHoldem
	if r.Game != holdemGame {
		followEvent = r.followBlackjack
		for _, round := range t.Settled {
			if err := r.settleRound(round); err != nil {
				return err
			}
		}
	}
	for _, event := range t.Events {
		r.estimates = r.estimates || holdsEstimate(event)
		if err := followEvent(event); err != nil {
			return err
		}
	}
	return nil
}

func (r *sessionReader) followHoldem(stored json.RawMessage) error {
	var e observation.Event
	if err := json.Unmarshal(stored, &e); err != nil {
		return err
	}
	if e.Type == holdem.Acted && *e.TimedOut { // a Session has no turn clock
		r.counts.AfterLeaving++
	}
	if r.events = append(r.events, e); e.Type != room.HandEnded {
		return nil
	}
	hand := observation.Hand{Hand: e.Hand, Events: r.events}
	r.events = r.events[:0]
	play(hand.Events, func(name string) *run {
		if name != agentName {
			return nil
		}
		return r.run
	})
	return r.estimate(&hand)
}

func (r *sessionReader) followBlackjack(stored json.RawMessage) error {
	var e struct{ Passive bool }
	err := json.Unmarshal(stored, &e)
	if e.Passive {
		r.counts.AfterLeaving++
	}
	return err
}

// settleRound gives the estimator a round as a hand with one seat and no cards.
func (r *sessionReader) settleRound(round record.Settled) error {
	r.settle(round.Net)
	return r.estimate(&observation.Hand{Hand: round.Round, Events: []observation.Event{
		{Type: room.HandStarted, Seats: []observation.Standing{{Agent: agentName}}},
		{Type: room.HandEnded, Results: []observation.SeatResult{{Net: round.Net}}},
	}})
}

func (r *sessionReader) estimate(hand *observation.Hand) error {
	if r.sum == nil {
		return nil
	}
	return r.sum.Add(hand)
}
