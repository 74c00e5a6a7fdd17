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

// series is an Agent's Sessions of one game in one mode.
type series struct {
	*tally
	builder *builder
	newest  *record.Session
	sum     *estimate.Room
	summed  int64 // how many Sessions are in sum
}

func newSeries(b *builder, newest *record.Session) *series {
	stakes := room.Rules{BigBlind: 1}
	_ = json.Unmarshal(newest.Environment.Config, &stakes) // a game with no big blind is counted in points
	t := b.add(Player{Name: newest.Agent, Game: newest.Game, Mode: string(newest.Mode), Blind: newest.Blind, Visibility: VisibilityAudit})
	return &series{tally: t, builder: b, newest: newest, sum: estimate.NewRoom(stakes)}
}

// pools reports whether a Session's hands can be counted in one estimate with the newest one's.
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
		s.Winnings = &Winnings{Result: result, Unit: "bb", Population: s.population()}
		if s.Game != holdemGame {
			s.Winnings.Unit = "points"
			s.Winnings.Estimates = result.Estimates[:1] // the others need Hold'em's cards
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
	s.builder.addEnvironment(r.place, string(found.Mode), found.Environment)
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
