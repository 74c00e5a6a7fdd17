package report

import (
	"slices"
	"strconv"
	"strings"

	"cardroom/internal/contract/problem"
	"cardroom/internal/text"
)

// RecoveryPolicy says which mistakes a run may have and still count as completed.
type RecoveryPolicy struct {
	Name       string          `json:"name" enum:"standard,strict,lenient,custom"`
	Repairable []problem.Class `json:"repairable" doc:"The classes of rejection that a run may have."`
	Repairs    *int64          `json:"repairs" nullable:"true" doc:"The most rejections for one decision; null for no limit."`
	TimeOuts   *int64          `json:"time_outs" nullable:"true" doc:"The most time-outs in a run; null for no limit."`
	Text       string          `json:"text" doc:"The same in words."`
}

// PolicyChoice is a policy as a caller types it: a name, and any changes to it.
type PolicyChoice struct{ Name, Repairable, Repairs, TimeOuts string }

// mistakes are the classes of rejection that are an Agent's own fault, in its own game.
var mistakes = []problem.Class{problem.ClassSchema, problem.ClassIllegal, problem.ClassConflict, problem.ClassRateLimit}

// Policy returns the chosen policy, which is the standard one for the zero choice.
func (c PolicyChoice) Policy() (RecoveryPolicy, error) {
	p, err := namedPolicy(c.Name)
	if err != nil {
		return p, err
	}
	unchanged := p.describe()
	p.Repairs, err = readLimit("repairs", c.Repairs, p.Repairs)
	if err != nil {
		return p, err
	}
	p.TimeOuts, err = readLimit("time_outs", c.TimeOuts, p.TimeOuts)
	if err != nil {
		return p, err
	}
	p.Repairable, err = readClasses(c.Repairable)
	if err != nil {
		return p, err
	}
	p.Text = p.describe()
	if p.Text != unchanged {
		p.Name = "custom"
	}
	return p, nil
}

func namedPolicy(name string) (RecoveryPolicy, error) {
	switch normalize(name) {
	case "", "standard":
		return RecoveryPolicy{Name: "standard", Repairable: mistakes, Repairs: new(int64(3)), TimeOuts: new(int64(0))}, nil
	case "strict":
		return RecoveryPolicy{Name: "strict", Repairable: mistakes, Repairs: new(int64(0)), TimeOuts: new(int64(0))}, nil
	case "lenient":
		return RecoveryPolicy{Name: "lenient", Repairable: mistakes}, nil
	}
	return RecoveryPolicy{}, problem.Invalid("policy is %.40q; it must be standard, strict or lenient", name)
}

// readLimit returns nil for "any", which means no limit.
func readLimit(name, typed string, fallback *int64) (*int64, error) {
	switch normalize(typed) {
	case "":
		return fallback, nil
	case "any":
		return nil, nil
	}
	n, err := strconv.ParseInt(normalize(typed), 10, 32)
	if err != nil || n < 0 {
		return nil, problem.Invalid("%s is %.40q; it must be a whole number from 0, or any", name, typed)
	}
	return &n, nil
}

// readClasses returns the named classes in the order of mistakes, or all of them if none is named.
func readClasses(typed string) ([]problem.Class, error) {
	names := strings.Fields(strings.ReplaceAll(normalize(typed), ",", " "))
	for _, name := range names {
		if !slices.Contains(mistakes, problem.Class(name)) {
			return nil, problem.Invalid("repairable has %.40q; the classes are %s", name, joinClasses(mistakes))
		}
	}
	return slices.DeleteFunc(slices.Clone(mistakes), func(c problem.Class) bool {
		return len(names) > 0 && !slices.Contains(names, string(c))
	}), nil
}

func (p *RecoveryPolicy) describe() string {
	rejections := atMost(p.Repairs, "rejection")
	if p.Repairs == nil || *p.Repairs > 0 {
		rejections += " for each decision (" + joinClasses(p.Repairable) + ")"
	}
	return "A run counts as completed if it was played to its end with " + rejections + " and " + atMost(p.TimeOuts, "time-out") + "."
}

func (p *RecoveryPolicy) allowsRejection(class problem.Class, atThisDecision int64) bool {
	return slices.Contains(p.Repairable, class) && within(atThisDecision, p.Repairs)
}

func within(n int64, limit *int64) bool { return limit == nil || n <= *limit }

func atMost(limit *int64, noun string) string {
	switch {
	case limit == nil:
		return "any number of " + noun + "s"
	case *limit == 0:
		return "no " + noun
	}
	return "at most " + text.Plural(*limit, noun)
}

func joinClasses(classes []problem.Class) string {
	names := make([]string, len(classes))
	for i, c := range classes {
		names[i] = string(c)
	}
	return strings.Join(names, ", ")
}

func normalize(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }
