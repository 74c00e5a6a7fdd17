package session

import (
	"context"

	"cardroom/internal/auth/owner"
	"cardroom/session/record"
)

// Reseal gives edited evidence fresh digests and a fresh seal, as a forger would.
func Reseal(file map[string]any) {
	s := newSeal(file["projection"].(string))
	for _, p := range append([]any{file["session"], file["environment"], file["opening"], file["ending"]}, file["items"].([]any)...) {
		if p, ok := p.(map[string]any); ok {
			delete(p, "digest")
			p["digest"] = digestOf(p)
			s.add(p["digest"].(string))
		}
	}
	file["seal"] = s.String()
}

// StepsPerQuery is the size of the pages in which a whole audit is read.
const StepsPerQuery = stepsPerQuery

// CreateWithSeed starts a simulation Session as if the server had drawn the given seed.
func (s *Sessions) CreateWithSeed(ctx context.Context, c owner.Caller, req record.SessionRequest, seed string) (string, error) {
	t, err := readTerms(req, "")
	if err != nil {
		return "", err
	}
	t.Seed = seed
	t.agent, err = s.opts.Owners.OwnAgent(ctx, c, req.Agent)
	if err != nil {
		return "", err
	}
	return s.open(ctx, t)
}
