package reports

import (
	"context"
	"time"

	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

const (
	anonymous        = 0 // the Owner of a caller who is not signed in
	anonymousTimeout = time.Minute
)

// passGate runs derive once its caller has a place at the gate. All anonymous callers
// count as one Party, since anybody can have many addresses.
func passGate(c *api.Call, gate *share.Gate, derive func(context.Context) error) error {
	return gate.Do(c.Context(), share.Party{Owner: c.Caller.Owner}, func() error {
		if c.Caller.Owner == anonymous {
			return deriveForStranger(c.Context(), derive)
		}
		return derive(c.Context())
	})
}

func deriveForStranger(ctx context.Context, derive func(context.Context) error) error {
	tooLong := problem.New(problem.LimitReached, "this report takes over a minute to derive; sign in, and ask again")
	ctx, cancel := context.WithTimeoutCause(ctx, anonymousTimeout, tooLong)
	defer cancel()
	err := derive(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
