package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cardroom/internal/text"
	"cardroom/session/record"
)

// How many of an Agent's newest Sessions a Report covers unless told, and at most.
const (
	DefaultSessions = 1000
	MaxSessions     = 10_000
)

// Agent derives the Report of an Agent's newest Sessions. Each game and mode is
// a player of its own, since their points never mix.
func (s *Sources) Agent(ctx context.Context, q Request, name string, newest int) (*Report, error) {
	agent, err := s.Owners.Agent(ctx, name)
	if err != nil {
		return nil, err
	}
	d := &draft{subject: Subject{Kind: OfAgent, ID: agent.Name}, policy: q.Policy}
	list, more, err := s.newestSessions(ctx, q, agent.Name, newest)
	if err != nil {
		return nil, err
	}
	if more {
		d.notes = append(d.notes, fmt.Sprintf("This covers the newest %s, and there are older ones.", text.Plural(int64(newest), "Session")))
	}
	all, covered := map[string]*series{}, map[string]bool{}
	for _, found := range list {
		if covered[strayTarget+found.ID] = true; all[seriesOf(&found)] == nil {
			all[seriesOf(&found)] = newSeries(d, &found)
		}
	}
	for _, found := range slices.Backward(list) {
		frame, err := s.Sessions.Audit(ctx, q.Caller, found.ID, 0, 1)
		if err == nil {
			err = all[seriesOf(&found)].read(&frame, s.Sessions.Steps(ctx, q.Caller, found.ID))
		}
		if err != nil {
			return nil, err
		}
	}
	for _, series := range all {
		series.end()
	}
	// The Record does not say which of an Owner's programs went astray, so any of their Agents may have.
	err = s.addStrays(ctx, d, q.Caller, func(target string) bool {
		return covered[target] || q.Caller.Owns(agent) && strings.HasPrefix(target, strayTarget)
	})
	return d.finish(), err
}

func seriesOf(s *record.Session) string { return s.Game + " " + string(s.Mode) }

func (s *Sources) newestSessions(ctx context.Context, q Request, agent string, most int) (list []record.Session, more bool, _ error) {
	after := new(int64)
	for after != nil && len(list) < most {
		page, err := s.Sessions.OfAgent(ctx, q.Caller, agent, *after, min(pageSize, most-len(list)))
		if err != nil {
			return nil, false, err
		}
		list, after = append(list, page.Items...), page.Next
	}
	return list, after != nil, nil
}
