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

// checkCounter counts the cases behind one Check.
type checkCounter struct {
	passed, cases int64
	firstFailure  string
	hasHidden     bool // some cases were hidden from the viewer
}

// count adds one case. The format and args describe it in case it failed.
func (c *checkCounter) count(ok bool, format string, args ...any) {
	c.cases++
	if ok {
		c.passed++
	} else if c.firstFailure == "" {
		c.firstFailure = fmt.Sprintf(format, args...)
	}
}

func (c *checkCounter) result(id, title, description string) Check {
	check := Check{ID: id, Title: title, Status: Pass, Passed: ratio(c.passed, c.cases), Detail: description}
	switch {
	case c.passed < c.cases:
		check.Status = Fail
		check.Detail = c.firstFailure + "."
	case c.hasHidden:
		check.Status = Unknown
		check.Detail = "Some of the facts are not visible to this report."
		if c.cases == 0 {
			check.Passed = Ratio{}
		}
	case c.cases == 0:
		check.Status = NothingToCheck
	}
	return check
}

type checks struct{ identity, legal, retries, conflicts, account, derived checkCounter }

func (c *checks) list(s *scopes) []Check {
	scope := s.check.result("scope", "One environment for each result", s.describe())
	if scope.Status == Fail {
		scope.Detail += " " + s.describe()
	}
	return []Check{
		c.identity.result("identity", "Identity complete",
			"Each Room or Session names its game, version, rules hash, settings, build, shuffle and seed disclosure."),
		c.legal.result("legal", "Each action legal under its Observation",
			"Each accepted action has the version of the Observation before it, and is among that one's legal actions."),
		c.retries.result("retries", "Retries repeated the same request",
			"No key was used for a second request, and no accepted action was sent again under a new key."),
		c.conflicts.result("conflicts", "Conflicts followed by a fresh read",
			"The Attempt after each conflict answers a current Observation that the Agent had been given."),
		c.account.result("account", "Account kind matches the mode",
			"A Session uses its mode's kind of account. A Room uses none, so each of its hands sums to zero."),
		c.derived.result("derived", "Derived figures kept apart",
			"The Record holds no estimate, and the totals that it does hold equal a recount of its facts."),
		scope,
	}
}

// identify checks that an environment says all that a result depends on.
func (c *checks) identify(place string, env *record.SessionEnvironment) {
	missing := missingIdentity(env)
	c.identity.count(missing == "", "%s has no %s", place, missing)
}

// missingIdentity names the first part that an environment lacks, or returns "".
func missingIdentity(env *record.SessionEnvironment) string {
	for _, part := range []struct {
		name    string
		present bool
	}{
		{name: "game and version", present: env.Game != "" && env.GameVersion != ""},
		{name: "rules hash", present: len(env.RulesHash) == 2*sha256.Size},
		{name: "settings", present: json.Valid(env.Config)},
		{name: "engine build", present: env.EngineBuild != ""},
		{name: "shuffle version", present: env.RNGVersion != ""},
		{name: "seed disclosure", present: slices.Contains([]string{"hidden", "disclosed", "caller_known"}, env.SeedDisclosure)},
		{name: "blind mark that fits its seed disclosure", present: env.Blind == (env.SeedDisclosure != "caller_known")},
	} {
		if !part.present {
			return part.name
		}
	}
	return ""
}

var accountKinds = map[record.Mode]string{record.Simulation: points.Persistent, record.Deterministic: points.Deterministic}

func (c *checks) sessionAccount(place string, s *record.Session) {
	c.account.count(s.Account.Kind == accountKinds[s.Mode], "%s is in %s mode, on a %s account", place, s.Mode, s.Account.Kind)
}

// roomAccount checks that no chip came from outside the table, or went there.
func (c *checks) roomAccount(place string, hand *observation.Hand) {
	var sum int64
	for _, result := range hand.Events[len(hand.Events)-1].Results {
		sum += result.Net
	}
	c.account.count(sum == 0, "%s: the nets of hand %d sum to %+d", place, hand.Hand, sum)
}

// recount compares a total that the Record holds with the sum of its facts.
func (c *checks) recount(place, what string, held, counted int64) {
	c.derived.count(held == counted, "%s: %s is %d in the Record, and %d by a recount", place, what, held, counted)
}

var derivedMembers = [][]byte{[]byte(`"bb_per_100":`), []byte(`"verdict":`), []byte(`"derived":`)}

// holdsEstimate reports whether stored JSON has a member that only derived figures have.
func holdsEstimate(stored []byte) bool {
	return slices.ContainsFunc(derivedMembers, func(member []byte) bool { return bytes.Contains(stored, member) })
}
