package report

import (
	"slices"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/position"
	"cardroom/observation"
	"cardroom/session/record"
)

// step is an Attempt in a Room or a Session, with what a Report reads of the Observation before it.
type step struct {
	attempt.Record
	version  int64
	legal    []record.Offer // empty when it was not the Agent's turn
	position position.Position
	afterEnd bool // the game was over
}

func stepOf(item *observation.AuditItem) *step {
	s := &step{Record: item.Attempt}
	o := item.Observation
	if o == nil { // it had given up its seat
		s.afterEnd = true
		return s
	}
	s.version = o.Version
	s.afterEnd = o.Status == observation.Finished
	s.position = positionIn(o.Seats, o.Button, o.Seat)
	for _, c := range o.Legal {
		s.legal = append(s.legal, record.Offer{Type: string(c.Type), Min: c.Min, Max: c.Max})
	}
	return s
}

// weight is how many Attempts the step stands for. A flood of rejections is stored as one step with a count.
func (s *step) weight() int64 { return max(s.Count, 1) }

func (s *step) rejectedAs(class problem.Class) bool {
	return s.Status == attempt.StatusRejected && s.Error.Class == class
}

// offered reports whether the step names its Observation's version and one of the legal actions there.
func (s *step) offered() bool {
	if s.Action == nil || s.ExpectedVersion == nil || *s.ExpectedVersion != s.version {
		return false
	}
	size := s.Action.To + s.Action.Amount // an action has one or neither
	return slices.ContainsFunc(s.legal, func(o record.Offer) bool {
		return o.Type == s.Action.Type && (o.Max == 0 || o.Min <= size && size <= o.Max)
	})
}

// sameRequest reports whether two steps send the same action at the same version.
func (s *step) sameRequest(other *step) bool {
	return other != nil && same(s.Action, other.Action) && same(s.ExpectedVersion, other.ExpectedVersion)
}

func same[T comparable](a, b *T) bool { return a != nil && b != nil && *a == *b }
