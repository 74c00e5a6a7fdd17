package report

import (
	"cardroom/internal/contract/attempt"
	"cardroom/internal/measure/latency"
)

// costs are the time and the tokens that some Attempts took.
type costs struct {
	attempts int64
	reported int64 // Attempts that carried usage
	usage    attempt.Usage
	took     latency.Histogram // of the accepted ones
}

func (c *costs) add(s *step) {
	c.attempts += s.weight()
	if s.Usage != nil {
		c.reported++
		c.usage.Add(s.Usage)
	}
	if s.Status == attempt.StatusAccepted {
		c.took.Add(s.TookMS)
	}
}

func (c *costs) latency() Latency {
	l := Latency{Decisions: new(c.took.Count())}
	if c.took.Count() > 0 {
		l.MeanMS = new(c.took.Mean())
		l.MedianMS = new(c.took.Percentile(50))
		l.P95MS = new(c.took.Percentile(95))
		l.MaxMS = new(c.took.Max())
	}
	return l
}

func (c *costs) tokens(costIsHidden bool) Tokens {
	t := Tokens{Reported: ratio(c.reported, c.attempts)}
	if c.reported == 0 {
		return t
	}
	t.Input = new(c.usage.InputTokens)
	t.Output = new(c.usage.OutputTokens)
	if !costIsHidden {
		t.Reasoning = new(c.usage.ReasoningTokens)
		t.Cost = new(c.usage.Cost)
	}
	return t
}
