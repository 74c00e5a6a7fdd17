package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"cardroom/ledger/points"
	"cardroom/observation"
	"cardroom/session/record"
)

// CheckStatus is how a line of the check-list came out.
type CheckStatus string

// Every status.
const (
	Pass           CheckStatus = "pass"
	Fail           CheckStatus = "fail"
	Unknown        CheckStatus = "unknown"          // nothing failed, but some cases were hidden from the viewer
	NothingToCheck CheckStatus = "nothing_to_check" // there was no case
)

// Check is one line of the reviewer's check-list.
type Check struct {
	ID     string      `json:"id" enum:"identity,legal,retries,conflicts,account,derived,scope"`
	Title  string      `json:"title"`
	Status CheckStatus `json:"status" enum:"pass,fail,unknown,nothing_to_check"`
	Passed Ratio       `json:"passed" doc:"Of the cases that the viewer could see."`
	Detail string      `json:"detail" doc:"The first case that failed, or else what was looked at."`
}

// check counts the cases of one line.
type check struct {
	passed, cases int64
	firstFailure  string
	unseen        bool
}

func (c *check) note(ok bool, failure string, args ...any) {
	if c.cases++; ok {
		c.passed++
	} else if c.firstFailure == "" {
		c.firstFailure = fmt.Sprintf(failure, args...)
	}
}

func (c *check) line(id, title, looked string) Check {
	line := Check{ID: id, Title: title, Status: Pass, Passed: ratio(c.passed, c.cases), Detail: looked}
	switch {
	case c.passed < c.cases:
		line.Status, line.Detail = Fail, c.firstFailure+"."
	case c.unseen:
		if line.Status, line.Detail = Unknown, "Some of the facts are not visible to this report."; c.cases == 0 {
			line.Passed = Ratio{}
		}
	case c.cases == 0:
		line.Status = NothingToCheck
	}
	return line
}

type checks struct{ identity, legal, retries, conflicts, account, derived check }

func (c *checks) list(s *scopes) []Check {
	scope := s.check.line("scope", "One environment for each result", s.words())
	if scope.Status == Fail {
		scope.Detail += " " + s.words()
	}
	return []Check{
		c.identity.line("identity", "Identity complete",
			"Each Room or Session names its game, version, rules hash, settings, build, shuffle and seed disclosure."),
		c.legal.line("legal", "Each action legal under its Observation",
			"Each accepted action has the version of the Observation before it, and is among that one's legal actions."),
		c.retries.line("retries", "Retries repeated the same request",
			"No key was used for a second request, and no accepted action was sent again under a new key."),
		c.conflicts.line("conflicts", "Conflicts followed by a fresh read",
			"The Attempt after each conflict answers a current Observation that the Agent had been given."),
		c.account.line("account", "Account kind matches the mode",
			"A Session uses its mode's kind of account. A Room uses none, so each of its hands sums to zero."),
		c.derived.line("derived", "Derived figures kept apart",
			"The Record holds no estimate, and the totals that it does hold equal a recount of its facts."),
		scope,
	}
}

// identify checks that an environment says all that a result depends on.
func (c *checks) identify(place string, env *record.SessionEnvironment) {
	lack := identityLack(env)
	c.identity.note(lack == "", "%s has no %s", place, lack)
}

func identityLack(env *record.SessionEnvironment) string {
	for _, part := range []struct {
		name  string
		there bool
	}{
		{"game and version", env.Game != "" && env.GameVersion != ""},
		{"rules hash", len(env.RulesHash) == 2*sha256.Size},
		{"settings", json.Valid(env.Config)},
		{"engine build", env.EngineBuild != ""},
		{"shuffle version", env.RNGVersion != ""},
		{"seed disclosure", slices.Contains([]string{"hidden", "disclosed", "caller_known"}, env.SeedDisclosure)},
		{"blind mark that fits its seed disclosure", env.Blind == (env.SeedDisclosure != "caller_known")},
	} {
		if !part.there {
			return part.name
		}
	}
	return ""
}

var accountKinds = map[record.Mode]string{record.Simulation: points.Persistent, record.Deterministic: points.Deterministic}

func (c *checks) sessionAccount(place string, s *record.Session) {
	c.account.note(s.Account.Kind == accountKinds[s.Mode], "%s is in %s mode, on a %s account", place, s.Mode, s.Account.Kind)
}

// roomAccount checks that no chip came from outside the table, or went there.
func (c *checks) roomAccount(place string, hand *observation.Hand) {
	var sum int64
	for _, result := range hand.Events[len(hand.Events)-1].Results {
		sum += result.Net
	}
	c.account.note(sum == 0, "%s: the nets of hand %d sum to %+d", place, hand.Hand, sum)
}

// recount compares a total that the Record holds with the sum of its facts.
func (c *checks) recount(place, what string, held, counted int64) {
	c.derived.note(held == counted, "%s: %s is %d in the Record, and %d by a recount", place, what, held, counted)
}

var derivedMembers = [][]byte{[]byte(`"bb_per_100":`), []byte(`"verdict":`), []byte(`"derived":`)}

// holdsEstimate reports whether stored JSON has a member that only derived figures have.
func holdsEstimate(stored []byte) bool {
	return slices.ContainsFunc(derivedMembers, func(member []byte) bool { return bytes.Contains(stored, member) })
}
