package session

import (
	"encoding/json"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/session/record"
)

// projectState hides the Agent's cards from a viewer who may not see them.
func (view *sessionView) projectState(state json.RawMessage) (json.RawMessage, error) {
	if view.showsCards {
		return state, nil
	}
	g, err := gameNamed(view.Game)
	if err != nil {
		return nil, err
	}
	return g.Sanitize(state)
}

func (view *sessionView) projectStep(step record.Step) (_ record.Step, err error) {
	if !view.isOwner {
		step.Attempt = publicAttempt(step.Attempt)
	}
	step.Observation, err = view.projectState(step.Observation)
	return step, err
}

// publicAttempt copies what anybody may know, so a field that is added to the
// Record later stays private until it is added here.
func publicAttempt(r attempt.Record) attempt.Record {
	public := attempt.Record{
		ID: r.ID, At: r.At, Status: r.Status, Error: r.Error, Repeats: r.Repeats, Count: r.Count, Action: r.Action,
		ExpectedVersion: r.ExpectedVersion, DeliveredVersion: r.DeliveredVersion, TookMS: r.TookMS,
	}
	if r.Error != nil && r.Error.Code == problem.InvalidRequest { // its detail quotes the body
		public.Error = problem.Invalid("the request was malformed; only its Owner sees how")
	}
	if r.Usage != nil {
		public.Usage = &attempt.Usage{InputTokens: r.Usage.InputTokens, OutputTokens: r.Usage.OutputTokens}
		if r.Error == nil { // in a rejected body, the model's name is free text
			public.Usage.Model = r.Usage.Model
		}
	}
	return public
}
