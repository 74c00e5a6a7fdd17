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
}

// Request is who asks for a Report, and under which policy.
type Request struct {
	Caller owner.Caller
	Policy RecoveryPolicy
}

// maxTargets bounds the targets whose latest stray Attempt is remembered.
const maxTargets = 10_000

// addStrays counts the caller's stray Attempts at the chosen targets. Rejections
// for authorization are all among them, since they count against no Agent.
func (s *Sources) addStrays(ctx context.Context, d *draft, caller owner.Caller, chosen func(target string) bool) error {
	if whole := caller.Unlimited() == nil; !whole {
		return nil
	}
	counts, latest := recoveries{}, map[string]*step{}
	for after := new(int64); after != nil; {
		page, err := s.Strays.Of(ctx, caller.Owner, *after, pageSize)
		if err != nil {
			return err
		}
		for _, stray := range page.Items {
			before, this := latest[stray.Target], &step{Record: stray.Attempt}
			if !chosen(stray.Target) || before == nil && len(latest) == maxTargets {
				continue
			}
			if latest[stray.Target] = this; before != nil {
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
			d.strays = append(d.strays, counts.figures(class))
		}
	}
	return nil
}
