package report

import (
	"context"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/stray"
	"cardroom/internal/contract/problem"
	"cardroom/internal/measure/match"
	"cardroom/session"
)

// pageSize is how many items of the Record are held at a time.
const pageSize = 1000

// Sources are the parts of the Record. Each is read as the Report's caller, so
// a Report can hold nothing that its viewer could not have asked for.
type Sources struct {
	Rooms    *hub.Node
	Sessions *session.Sessions
	Matches  *match.Store
	Owners   *owner.Store
	Strays   *stray.Store
	Reviews  *ReviewCache
}

// Request is who asks for a Report, and under which policy.
type Request struct {
	Caller owner.Caller
	Policy RecoveryPolicy
}

// maxTargets bounds the targets whose latest stray Attempt is remembered.
const maxTargets = 10_000

// addStrays counts the caller's stray Attempts at the chosen targets. Every
// rejection for authorization is a stray, since it counts against no Agent.
func (s *Sources) addStrays(ctx context.Context, b *builder, caller owner.Caller, chosen func(target string) bool) error {
	maySeeStrays := caller.Unlimited() == nil
	if !maySeeStrays {
		return nil
	}
	counts := recoveries{}
	latest := map[string]*step{}
	for after := new(int64); after != nil; {
		page, err := s.Strays.Of(ctx, caller.Owner, *after, pageSize)
		if err != nil {
			return err
		}
		for _, stray := range page.Items {
			before := latest[stray.Target]
			if !chosen(stray.Target) || before == nil && len(latest) == maxTargets {
				continue
			}
			this := &step{Record: stray.Attempt}
			latest[stray.Target] = this
			if before != nil {
				counts.add(before, this)
			}
		}
		after = page.Next
	}
	for _, last := range latest {
		counts.add(last, nil)
	}
	for _, class := range []problem.Class{problem.ClassAuthorization, problem.ClassSchema, problem.ClassRateLimit} {
		if class == problem.ClassAuthorization || counts[class] != nil {
			b.strays = append(b.strays, counts.figures(class))
		}
	}
	return nil
}
