package attempt

import (
	"encoding/json"
	"errors"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// MaxModelBytes is the longest name of a model.
const MaxModelBytes = 200

// Usage is what an Agent claims that a decision cost it.
type Usage struct {
	Model           string  `json:"model,omitempty"`
	InputTokens     int64   `json:"input_tokens,omitempty"`
	OutputTokens    int64   `json:"output_tokens,omitempty"`
	ReasoningTokens int64   `json:"reasoning_tokens,omitempty" doc:"The part of output_tokens that was spent on reasoning."`
	Cost            float64 `json:"cost,omitempty" doc:"In the currency of the Agent's choice."`
	LatencyMS       int64   `json:"latency_ms,omitempty" doc:"How long the model took to answer, without any wait for its endpoint to recover."`
}

// Add adds the numbers of another Usage, and takes its model if it names one. An Agent can
// claim any amount, so the sums stop at the largest integer that JSON can carry.
func (u *Usage) Add(other *Usage) {
	if other.Model != "" {
		u.Model = other.Model
	}
	u.InputTokens = min(u.InputTokens+other.InputTokens, wire.MaxInteger)
	u.OutputTokens = min(u.OutputTokens+other.OutputTokens, wire.MaxInteger)
	u.ReasoningTokens = min(u.ReasoningTokens+other.ReasoningTokens, wire.MaxInteger)
	u.Cost = min(u.Cost+other.Cost, wire.MaxInteger)
	u.LatencyMS = min(u.LatencyMS+other.LatencyMS, wire.MaxInteger)
}

func readUsage(value json.RawMessage) (*Usage, error) {
	if wire.Absent(value) {
		return nil, nil
	}
	members, err := wire.Object("usage", value, len(value))
	if err != nil {
		return nil, err
	}
	var u Usage
	var errs []error
	readCount := func(name string, into *int64) {
		if !wire.Absent(members[name]) {
			n, err := wire.Count("usage."+name, members[name])
			*into = n
			errs = append(errs, err)
		}
	}
	if !wire.Absent(members["model"]) {
		u.Model, err = readBounded("usage.model", members["model"], 0, MaxModelBytes)
		errs = append(errs, err)
	}
	readCount("input_tokens", &u.InputTokens)
	readCount("output_tokens", &u.OutputTokens)
	readCount("reasoning_tokens", &u.ReasoningTokens)
	readCount("latency_ms", &u.LatencyMS)
	u.Cost, err = readCost(members["cost"])
	return &u, errors.Join(append(errs, err)...)
}

func readCost(value json.RawMessage) (float64, error) {
	if wire.Absent(value) {
		return 0, nil
	}
	var cost float64
	if json.Unmarshal(value, &cost) != nil || cost < 0 || cost > wire.MaxInteger {
		return 0, problem.Invalid("usage.cost must be a number from 0 to %d, with no quotes", wire.MaxInteger)
	}
	return max(cost, 0), nil // JSON can say -0, which the Record cannot store.
}
