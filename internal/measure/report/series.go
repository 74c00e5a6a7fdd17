package report

import (
	"encoding/json"
	"fmt"
	"iter"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/text"
	"cardroom/room"
	"cardroom/session/record"
)

// series is an Agent's Sessions of one environment: a game in one mode, with the same settings and build.
type series struct {
	*tally
	builder *builder
	key     string
	longest *record.Session // the newest of those with the most rounds
	sum     *estimate.Room
	summed  int64 // how many Sessions are in sum
}

func seriesKey(s *record.Session) string {
	scope := scopeOf(s.Environment, s.Mode)
	return scope.describe()
}

func newSeries(b *builder, newest *record.Session) *series {
	stakes := room.Rules{BigBlind: 1}
	_ = json.Unmarshal(newest.Environment.Config, &stakes) // a game with no big blind is counted in points
	t := b.add(Player{Name: newest.Agent, Game: newest.Game, Mode: string(newest.Mode), Blind: newest.Blind, Visibility: VisibilityAudit})
	return &series{tally: t, builder: b, key: seriesKey(newest), longest: newest, sum: estimate.NewRoom(stakes)}
}

// include is told of each older Session of the series, before any is read.
func (s *series) include(older *record.Session) {
	if older.RoundsPlayed > s.longest.RoundsPlayed {
		s.longest = older
	}
}

// pools reports whether a Session's hands count in the winnings. Deterministic Sessions may
// share a seed, and would then be no independent samples.
func (s *series) pools(found *record.Session) bool {
	return found.Mode == record.Simulation || found.ID == s.longest.ID
}

func (s *series) end() {
	for _, result := range s.sum.Results() {
		if result.Name != agentName {
			continue
		}
		result.Name = s.Name
		s.Winnings = &Winnings{Result: result, Unit: "bb", Population: s.population()}
		if s.Game != holdemGame {
			s.Winnings.Unit = "points"
			s.Winnings.Estimates = result.Estimates[:1] // the others need Hold'em's cards
		}
	}
}

func (s *series) population() string {
	if s.summed < s.counts.Runs {
		return fmt.Sprintf("the longest of %d Sessions alone, since they may share a seed", s.counts.Runs)
	}
	return "every finished round of " + text.Plural(s.summed, "Session")
}

// read counts one Session as a run. The frame is its audit without the steps.
func (s *series) read(frame *record.Audit, steps iter.Seq2[record.Step, error]) error {
	found := &frame.Session
	r := &sessionReader{run: s.start("Session " + found.ID), wentIdle: found.Reason == record.Idle}
	if s.pools(found) {
		r.sum = s.sum
		s.summed++
	}
	if err := r.readAll(frame, steps); err != nil {
		return fmt.Errorf("report on %s: %w", r.place, err)
	}
	s.costIsHidden = frame.Projection == "safe"
	s.Scope = s.builder.scopes.add(r.place, s.key, scopeOf(found.Environment, found.Mode))
	r.checks.identify(r.place, &found.Environment)
	r.checks.sessionAccount(r.place, found)
	r.checks.recount(r.place, "the net", found.Net, r.net)
	r.checks.recount(r.place, "the number of rounds played", found.RoundsPlayed, r.hands)
	r.checks.derived.count(!r.estimates, "%s has an estimate among its stored facts", r.place)

	r.counts.Transitions += r.accepted
	if r.wentIdle {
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
