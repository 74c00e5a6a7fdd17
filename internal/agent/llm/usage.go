package llm

import (
	"encoding/json"

	"cardroom/internal/contract/attempt"
)

const (
	// bytesPerToken is low for English, so that an estimate errs on the side of a budget.
	bytesPerToken = 2
	// maxClaim is more tokens, or money, than any one call takes. It keeps an endpoint's nonsense from spoiling an action.
	maxClaim = 1 << 30
)

// usage has a cost whenever there is a price, even a cost of 0, so that a limit on cost can tell free from unknown.
type usage struct {
	attempt.Usage
	Cost *float64 `json:"cost,omitempty"`
}

// reportedUsage returns what a reply says that its call took, or nil if it does not say.
func (e *endpoint) reportedUsage(x *exchange) *usage {
	var body struct {
		Usage struct {
			Prompt     float64 `json:"prompt_tokens"`
			Completion float64 `json:"completion_tokens"`
			Total      float64 `json:"total_tokens"`
			Details    struct {
				Reasoning float64 `json:"reasoning_tokens"`
			} `json:"completion_tokens_details"`
			Cost float64 `json:"cost"`
		}
	}
	_ = json.Unmarshal(x.body, &body) // A member of another type is left at 0.
	u := body.Usage
	if u.Prompt <= 0 && u.Completion <= 0 && u.Total <= 0 {
		return nil
	}
	// Some endpoints count reasoning outside completion_tokens. It is paid for as output all the same.
	outside := max(0, u.Total-u.Prompt-u.Completion)
	if outside == 0 && u.Details.Reasoning > u.Completion {
		outside = u.Details.Reasoning
	}
	bounded := func(n float64) float64 { return min(max(n, 0), maxClaim) }
	return e.priced(attempt.Usage{
		LatencyMS:       x.latencyMS(),
		InputTokens:     int64(bounded(u.Prompt)),
		OutputTokens:    int64(bounded(u.Completion + outside)),
		ReasoningTokens: int64(bounded(max(u.Details.Reasoning, outside))),
		Cost:            bounded(u.Cost),
	})
}

// estimatedUsage stands in for counts that the endpoint left out, without which no budget would ever be reached.
func (e *endpoint) estimatedUsage(x *exchange, r request, answer reply) *usage {
	e.warnEstimate.Do(func() {
		e.config.Warn("where " + e.address.Host + " gives no count of tokens, they are estimated from the length of the text")
	})
	return e.priced(attempt.Usage{
		LatencyMS:    x.latencyMS(),
		InputTokens:  r.estimatedTokens(),
		OutputTokens: int64(len(answer.Answer)+len(answer.Reasoning)+len(answer.Unparsed)) / bytesPerToken,
	})
}

// abandonedUsage stands in for a call that was given up at its time limit. A provider may well finish it
// and charge for it, so it is taken to have used all the output that the options allow, or as much as the latest answer.
func (e *endpoint) abandonedUsage(r request) *usage {
	output := e.lastOutput.Load()
	for _, name := range []string{"max_tokens", "max_completion_tokens"} {
		var limit int64
		if json.Unmarshal(e.config.Options[name], &limit) == nil && limit > 0 {
			output = min(limit, maxClaim)
		}
	}
	return e.priced(attempt.Usage{InputTokens: r.estimatedTokens(), OutputTokens: output})
}

func (r request) estimatedTokens() int64 {
	size := 0
	for _, m := range r.messages {
		size += len(m.Content)
	}
	return int64(size / bytesPerToken)
}

// priced completes a usage. The user's price wins over a cost that the endpoint gave.
func (e *endpoint) priced(counted attempt.Usage) *usage {
	u := &usage{Usage: counted}
	u.Model = e.config.Model
	if p := e.config.Price; p != nil {
		u.Cost = new((float64(u.InputTokens)*p.Input + float64(u.OutputTokens)*p.Output) / 1e6)
	} else if counted.Cost > 0 {
		u.Cost = &counted.Cost
	}
	return u
}
