package reports_test

import (
	"encoding/binary"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/internal/measure/report"
	"cardroom/internal/server/servertest"
	"cardroom/room/cards"
)

const (
	fold     = `{"type":"fold"}`
	tooSmall = `{"type":"raise","to":1}`
)

// site is a node where one Owner has the Agent ada.
type site struct {
	*servertest.Node
	t     *testing.T
	token string
}

func (s site) report(path, token string) (r report.Report) {
	s.t.Helper()
	s.JSON(http.MethodGet, path, token, nil, &r)
	return r
}

func (s site) session(request map[string]any) string {
	var created struct{ ID string }
	request["agent"] = "ada"
	s.JSON(http.MethodPost, "/v1/sessions", s.token, request, &created)
	return "/v1/sessions/" + created.ID
}

// seedOnTheButton gives a heads-up Session's Agent the first button, as a Room's first seat has it.
func seedOnTheButton() string {
	for seed := "s"; ; seed += "s" {
		start := cards.Derive(seed, 0)
		if binary.BigEndian.Uint64(start[:])%2 == 0 {
			return seed
		}
	}
}

// games are the same two hands against house:caller, in which ada has the button and then the big blind.
var games = map[string]func(site) *agent{
	"room": func(s site) *agent {
		path := "/v1/rooms/" + s.Room(s.token, `{"seats":2,"house":["caller"],"hands":2,"seed":"s","turn_ms":600000}`)
		return s.connect(path, "?agent=ada")
	},
	"session": func(s site) *agent {
		config := map[string]any{"rounds": 2, "house": []string{"caller"}}
		return s.connect(s.session(map[string]any{"game": "holdem", "mode": "deterministic", "seed": seedOnTheButton(), "config": config}), "")
	},
}

// agent plays a script on a socket.
type agent struct {
	site
	*servertest.Socket
	path, query string
	version     int64
	keys        int
}

func (s site) connect(path, query string) *agent {
	a := &agent{site: s, Socket: s.Dial(path+"/play"+query, s.token), path: path, query: query}
	a.awaitTurn()
	return a
}

// awaitTurn reads up to a turn that it has not seen, or to the game's end.
func (a *agent) awaitTurn() {
	a.version = a.Until("a turn or the end", func(m servertest.Message) bool {
		over := m.Status == "finished" || m.Status == "completed" || m.Status == "abandoned"
		return over || len(m.Legal) > 0 && m.Version > a.version
	}).Version
}

// request is an action at the version of its turn, under a new key.
func (a *agent) request(action string) string { return a.requestAt(action, a.version) }

func (a *agent) requestAt(action string, version int64) string {
	a.keys++
	return servertest.Act(action, version, fmt.Sprint("key-", a.keys))
}

func (a *agent) try(request string) servertest.Message {
	a.Send(request)
	return a.Answer()
}

func (a *agent) errs(request string, want problem.Code) {
	a.t.Helper()
	if m := a.try(request); m.Error == nil || m.Error.Code != want {
		a.t.Fatalf("%s got %+v, want %s", request, m.Error, want)
	}
}

func (a *agent) plays(request string) {
	a.t.Helper()
	if m := a.try(request); m.Error != nil {
		a.t.Fatalf("%s was refused: %v", request, m.Error)
	}
	a.awaitTurn()
}

func (a *agent) folds(times int) {
	a.t.Helper()
	for range times {
		a.plays(a.request(fold))
	}
}

// timesOut lets a turn in a Room run out, without the wait.
func (a *agent) timesOut() {
	a.Send(fmt.Sprintf(`{"type":"time_out","expected_version":%d}`, a.version))
	a.awaitTurn()
}

func (a *agent) leaves() {
	a.Send(`{"type":"leave"}`)
	_ = a.Closed()
}

// expect compares the Report's account of the Agent's conduct with what the script did.
func (a *agent) expect(policy string, want ...string) {
	a.t.Helper()
	r := a.report(a.path+"/report?agent=ada&"+policy, a.token)
	if got := conduct(&r, &r.Players[0]); got != strings.Join(want, "\n") {
		a.t.Errorf("under %q the report says:\n%s\n\nwant:\n%s", policy, got, strings.Join(want, "\n"))
	}
}

// conduct spells out every count and rate of conduct, and leaves out only zeros.
func conduct(r *report.Report, p *report.Player) string {
	c := p.Counts
	runs := p.Runs
	lines := []string{
		nonZero("attempts", c.Attempts, "transitions", &c.Transitions, "rejected", c.Rejected, "retries", c.Retries,
			"time-outs", &c.TimeOuts, "after leaving", &c.AfterLeaving) + "; legal " + fraction(p.LegalActionRate),
		nonZero("clean", runs.Clean, "repaired", runs.Repaired, "not completed", runs.NotCompleted, "under way", &runs.UnderWay,
			"abandoned", &runs.Abandoned, "beyond policy", runs.BeyondPolicy) + "; completed " + fraction(p.CompletionRate),
	}
	lines = append(lines, rejections(p.Rejections)...)
	for _, check := range r.Checks {
		if check.Status == report.Fail || check.Status == report.Unknown {
			lines = append(lines, fmt.Sprintf("%s: %s %s", check.ID, check.Status, fraction(check.Passed)))
		}
	}
	return strings.Join(lines, "\n")
}

func rejections(classes []report.Rejections) (lines []string) {
	for _, r := range classes {
		if r.Count == nil {
			lines = append(lines, fmt.Sprintf("%s ?", r.Class))
		} else if *r.Count > 0 {
			next := nonZero(r.Advice, r.Recovered.Numerator, "otherwise", r.Otherwise, "nothing", r.Nothing, "not told", r.Untold)
			lines = append(lines, fmt.Sprintf("%s %d: %s", r.Class, *r.Count, next))
		}
	}
	return lines
}

func nonZero(namesAndCounts ...any) string {
	var parts []string
	for i := 0; i < len(namesAndCounts); i += 2 {
		if n := text(namesAndCounts[i+1].(*int64)); n != "0" {
			parts = append(parts, fmt.Sprint(namesAndCounts[i], " ", n))
		}
	}
	return strings.Join(parts, ", ")
}

func fraction(r report.Ratio) string { return text(r.Numerator) + "/" + text(r.Denominator) }

func text(n *int64) string {
	if n == nil {
		return "?"
	}
	return fmt.Sprint(*n)
}
