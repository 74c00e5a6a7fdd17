// Package audit owns a Session's audit as text for a terminal. It shows the
// facts that it is given, in order, and derives nothing from them.
package audit

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/text"
	"cardroom/internal/text/prompt"
	"cardroom/ledger/points"
	"cardroom/session/record"
)

// endings say why the server made a Session's last Transition.
var endings = map[record.Reason]string{
	record.ByOwner:     "since its Owner abandoned the Session",
	record.Idle:        "since the Session was left idle",
	record.OutOfPoints: "since the Agent was out of points",
}

// page keeps the first error of its writes for Flush to return.
type page struct{ *bufio.Writer }

// line writes one sanitized line, so that nothing that an Agent or a server sent can control the terminal.
func (p page) line(format string, args ...any) {
	fmt.Fprintln(p, text.Sanitize(fmt.Sprintf(format, args...)))
}

// Summary writes a Session's status and net result.
func Summary(w io.Writer, s record.Session) error {
	p := page{bufio.NewWriter(w)}
	p.summary(s)
	return p.Flush()
}

func (p page) summary(s record.Session) {
	mode := string(s.Mode)
	status := string(s.Status)
	if !s.Blind {
		mode += " (blind: false)"
	}
	if s.Reason != "" {
		status += " (" + string(s.Reason) + ")"
	}
	p.line("Session %s: %s at %s %s, %s, %s", s.ID, s.Agent, s.Game, s.GameVersion, mode, status)
	p.line("%d of %d rounds, net %+d; the %s account holds %d", s.RoundsPlayed, s.Rounds, s.Net, s.Account.Kind, s.Account.Balance)
	if s.Published {
		p.line("Published: after its end, anybody can see the Agent's cards.")
	}
	if s.Pruned {
		p.line("Its audit has been pruned.")
	}
	p.line("%s", points.Notice)
}

// Write writes an audit in five numbered parts. Parts 3 to 5 are repeated for each Attempt.
func Write(w io.Writer, a record.Audit, steps iter.Seq2[record.Step, error]) error {
	p := page{bufio.NewWriter(w)}
	defer p.Flush() // so that what was read before an error is still shown
	env := a.Environment
	p.line("1. SESSION (the %s audit)", a.Projection)
	p.summary(a.Session)
	p.line("Attempts: %d accepted, %d rejected, %d retried", a.Counts.Accepted, a.Counts.Rejected, a.Counts.Retries)
	p.line("Started %s", a.Session.CreatedAt.Format(time.RFC3339))
	if !a.Session.EndedAt.IsZero() {
		p.line("Ended %s", a.Session.EndedAt.Format(time.RFC3339))
	}
	p.line("")
	p.line("2. ENVIRONMENT")
	p.line("Rules %s, with %s", env.RulesHash, compact(env.Config))
	p.line("Engine %s, shuffle %s", strings.Join(append([]string{env.EngineBuild}, env.LaterBuilds...), " then "), env.RNGVersion)
	p.line("Seed disclosure: %s", env.SeedDisclosure)
	if env.SeedHash != "" {
		p.line("Seed hash %s", env.SeedHash)
	}
	if env.Seed != nil {
		p.line("Seed %q", *env.Seed)
	} else if a.Session.Status != record.Active {
		p.line("This copy has no seed, so only the Owner's can be verified.")
	}
	p.line("")
	p.transition("OPENING", a.Opening)
	for step, err := range steps {
		if err != nil {
			return err
		}
		p.step(step)
		if err := p.Flush(); err != nil {
			return err
		}
	}
	if a.Ending != nil {
		p.line("")
		p.transition("ENDING, by the server, "+endings[a.Session.Reason], *a.Ending)
	}
	return p.Flush()
}

func (p page) step(s record.Step) {
	p.line("")
	p.line("3. OBSERVATION")
	for text := range strings.SplitSeq(prompt.Text(s.Observation), "\n") {
		p.line("   %s", text)
	}
	p.attempt(s.Attempt)
	if s.Result != nil {
		p.transition("5. RESULT", *s.Result)
	}
}

func (p page) attempt(a attempt.Record) {
	p.line("4. ATTEMPT %d: %s", a.ID, a.Status)
	if a.Action != nil && a.ExpectedVersion != nil {
		action, _ := json.Marshal(a.Action)
		p.line("   %s at expected version %d, after %s", action, *a.ExpectedVersion, text.Duration(a.TookMS))
	}
	if a.Repeats != 0 {
		p.line("   repeats Attempt %d", a.Repeats)
	}
	if a.Count != 0 {
		p.line("   stands for %d Attempts", a.Count)
	}
	if a.Error != nil {
		p.line("   %s: %s", a.Error.Code, a.Error.Detail)
		if sent := a.Request + string(a.RequestBase64); sent != "" {
			p.line("   sent as %q", sent)
		}
	}
}

func (p page) transition(heading string, t record.Transition) {
	p.line("%s: version %d, %s, balance %d", heading, t.Version, t.Status, t.Balance)
	for _, e := range t.Events {
		p.line("   event %s", compact(e))
	}
	for _, e := range t.Entries {
		p.line("   entry %d: %s %+d, leaving %d", e.Seq, e.Kind, e.Amount, e.Balance)
	}
	for _, r := range t.Settled {
		p.line("   round %d ended: net %+d", r.Round, r.Net)
	}
}

func compact(data json.RawMessage) string {
	var b bytes.Buffer
	_ = json.Compact(&b, data) // it has been decoded once already
	return b.String()
}
