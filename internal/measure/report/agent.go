package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cardroom/internal/text"
	"cardroom/session"
	"cardroom/session/record"
)

// The default and the largest number of an Agent's newest Sessions that a Report covers.
const (
	DefaultSessions = 1000
	MaxSessions     = 10_000
)

// Agent derives the Report of an Agent's newest Sessions. Each environment is a player
// of its own, since a result holds only for the game, mode and settings that it was played under.
func (s *Sources) Agent(ctx context.Context, q Request, name string, newest int) (*Report, error) {
	agent, err := s.Owners.Agent(ctx, name)
	if err != nil {
		return nil, err
	}
	b := &builder{subject: Subject{Kind: OfAgent, ID: agent.Name}, policy: q.Policy}
	list, more, err := s.newestSessions(ctx, q, agent.Name, newest)
	if err != nil {
		return nil, err
	}
	if more {
		b.notes = append(b.notes, fmt.Sprintf("This covers the newest %s, and there are older ones.", text.Plural(int64(newest), "Session")))
	}
	listed := len(list)
	list = slices.DeleteFunc(list, func(s record.Session) bool { return s.Pruned })
	if pruned := listed - len(list); pruned > 0 {
		b.notes = append(b.notes, fmt.Sprintf("This leaves out %s whose audit was pruned.", text.Plural(int64(pruned), "Session")))
	}
	list, byKey := b.groupSessions(list)
	covered := map[string]bool{}
	for _, found := range slices.Backward(list) {
		covered[sessionTargetPrefix+found.ID] = true
		frame, err := s.Sessions.Audit(ctx, q.Caller, found.ID, session.AuditQuery{})
		if err != nil {
			return nil, err
		}
		if err := byKey[seriesKey(&found)].read(&frame, s.Sessions.Steps(ctx, q.Caller, found.ID)); err != nil {
			return nil, err
		}
	}
	for _, series := range byKey {
		series.end()
	}
	// A stray Attempt names an Owner but no Agent. The Agent's Owner therefore sees their strays on every Session.
	err = s.addStrays(ctx, b, q.Caller, func(target string) bool {
		return covered[target] || q.Caller.Owns(agent) && strings.HasPrefix(target, sessionTargetPrefix)
	})
	return b.finish(), err
}

// groupSessions begins a series for each environment of some Sessions, which come newest first.
// It returns those that have one, since it stops at as many as the scope can list.
func (b *builder) groupSessions(list []record.Session) (grouped []record.Session, byKey map[string]*series) {
	byKey = map[string]*series{}
	for _, found := range list {
		key := seriesKey(&found)
		switch {
		case byKey[key] != nil:
			byKey[key].include(&found)
		case len(byKey) < maxScopes:
			byKey[key] = newSeries(b, &found)
		default:
			continue
		}
		grouped = append(grouped, found)
	}
	if left := len(list) - len(grouped); left > 0 {
		b.notes = append(b.notes, fmt.Sprintf("This covers the %d environments that were played last, and leaves out %s in others.",
			maxScopes, text.Plural(int64(left), "Session")))
	}
	return grouped, byKey
}

func (s *Sources) newestSessions(ctx context.Context, q Request, agent string, most int) (list []record.Session, more bool, _ error) {
	after := new(int64)
	for after != nil && len(list) < most {
		page, err := s.Sessions.OfAgent(ctx, q.Caller, agent, *after, min(pageSize, most-len(list)))
		if err != nil {
			return nil, false, err
		}
		list = append(list, page.Items...)
		after = page.Next
	}
	return list, after != nil, nil
}
