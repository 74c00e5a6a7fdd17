package report

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/ledger/points"
	"cardroom/observation"
	"cardroom/session/record"
)

// facts are the Record of a blackjack Session: a version conflict, a bet that ends the only round, and a retry.
type facts struct {
	frame record.Audit
	steps []record.Step
}

func soundFacts() *facts {
	env := record.SessionEnvironment{Config: json.RawMessage(`{"rounds":1}`), Environment: observation.Environment{
		Game: "blackjack", GameVersion: "1", RulesHash: strings.Repeat("0", 64), EngineBuild: "b1", RNGVersion: "r1",
		SeedDisclosure: "disclosed", Blind: true,
	}}
	seen := json.RawMessage(`{"version":1,"status":"active","legal":[{"type":"bet","min":2,"max":100}]}`)
	bet := func(id int64, status attempt.Status, version int64) attempt.Record {
		return attempt.Record{
			ID: id, Status: status, Action: &attempt.Action{Type: "bet", Amount: 10}, ExpectedVersion: &version, DeliveredVersion: new(int64(1)),
		}
	}
	f := &facts{
		frame: record.Audit{Session: record.Session{
			ID: "s", Agent: "ada", Game: "blackjack", Mode: record.Simulation, Blind: true, Status: record.Completed,
			Version: 2, RoundsPlayed: 1, Net: 15, Account: points.Account{Kind: points.Persistent}, Environment: env,
		}},
		steps: []record.Step{
			{Observation: seen, Attempt: bet(1, attempt.StatusRejected, 0)},
			{Observation: seen, Attempt: bet(2, attempt.StatusAccepted, 1)},
			{Observation: json.RawMessage(`{"version":2,"status":"completed"}`), Attempt: bet(3, attempt.StatusReplayed, 1)},
		},
	}
	f.steps[0].Attempt.Error = problem.New(problem.VersionConflict, "stale")
	f.steps[2].Attempt.Repeats = 2
	f.steps[1].Result = &record.Transition{Version: 2, Settled: []record.Settled{{Round: 1, Net: 15}}}
	return f
}

func (f *facts) report(t *testing.T) *Report {
	t.Helper()
	b := &builder{}
	b.policy, _ = PolicyChoice{}.Policy()
	s := newSeries(b, &f.frame.Session)
	err := s.read(&f.frame, func(yield func(record.Step, error) bool) {
		for _, step := range f.steps {
			if !yield(step, nil) {
				return
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	s.end()
	return b.finish()
}

func notPassed(r *Report) (lines []string) {
	for _, c := range r.Checks {
		if c.Status != Pass {
			lines = append(lines, c.ID+" "+string(c.Status))
		}
	}
	return lines
}

func TestEachCheckFailsOnItsOwnFault(t *testing.T) {
	sound := soundFacts().report(t)
	if lines := notPassed(sound); lines != nil {
		t.Fatalf("sound facts give %q", lines)
	}
	faults := map[string][]func(*facts){
		"identity": {
			func(f *facts) { f.frame.Session.Environment.GameVersion = "" },
			func(f *facts) { f.frame.Session.Environment.RulesHash = "00" },
			func(f *facts) { f.frame.Session.Environment.Config = nil },
			func(f *facts) { f.frame.Session.Environment.EngineBuild = "" },
			func(f *facts) { f.frame.Session.Environment.RNGVersion = "" },
			func(f *facts) { f.frame.Session.Environment.SeedDisclosure = "" },
			func(f *facts) { f.frame.Session.Environment.SeedDisclosure = "caller_known" },
		},
		"legal": {
			func(f *facts) { f.steps[1].Attempt.Action.Amount = 102 },
			func(f *facts) { f.steps[1].Attempt.Action.Amount = 1 },
			func(f *facts) { f.steps[1].Attempt.Action.Type = "hit" },
			func(f *facts) {
				*f.steps[1].Attempt.ExpectedVersion = 2
				*f.steps[1].Attempt.DeliveredVersion = 2
			},
		},
		"retries": {
			func(f *facts) { f.steps[2].Attempt.Repeats = 0 },
			func(f *facts) {
				f.steps[2].Attempt.Status = attempt.StatusRejected
				f.steps[2].Attempt.Error = problem.New(problem.KeyReused, "used")
			},
		},
		"conflicts": {func(f *facts) { *f.steps[1].Attempt.DeliveredVersion = 0 }},
		"account":   {func(f *facts) { f.frame.Session.Account.Kind = points.Deterministic }},
		"derived": {
			func(f *facts) { f.frame.Session.Net++ },
			func(f *facts) { f.frame.Session.RoundsPlayed++ },
			func(f *facts) { f.steps[1].Result.Events = []json.RawMessage{[]byte(`{"bb_per_100":3}`)} },
		},
		"scope": {func(f *facts) { f.frame.Session.Environment.LaterBuilds = []string{"b2"} }},
	}
	for _, line := range sound.Checks {
		if len(faults[line.ID]) == 0 {
			t.Errorf("nothing shows that %s can fail", line.ID)
		}
		for i, spoil := range faults[line.ID] {
			f := soundFacts()
			spoil(f)
			if got := notPassed(f.report(t)); !reflect.DeepEqual(got, []string{line.ID + " fail"}) {
				t.Errorf("fault %d of %s gives %q", i, line.ID, got)
			}
		}
	}
}

func TestAReadThatWasNotRecordedIsUnknown(t *testing.T) {
	f := soundFacts()
	f.steps[1].Attempt.DeliveredVersion = nil
	if got := notPassed(f.report(t)); !reflect.DeepEqual(got, []string{"conflicts unknown"}) {
		t.Errorf("the checks give %q", got)
	}
}

func TestAHandThatMakesChipsFailsTheAccountCheck(t *testing.T) {
	var c checks
	ended := observation.Event{Results: []observation.SeatResult{{Net: 100}, {Net: -50}}}
	c.roomAccount("Room R", &observation.Hand{Hand: 3, Events: []observation.Event{ended}})
	if line := c.account.result("", "", ""); line.Status != Fail || line.Detail != "Room R: the nets of hand 3 sum to +50." {
		t.Errorf("the check is %+v", line)
	}
}

func TestASessionLeftIdleHasOneTimeOut(t *testing.T) {
	f := soundFacts()
	f.frame.Session.Status = record.Abandoned
	f.frame.Session.Reason = record.Idle
	if p := f.report(t).Players[0]; p.Counts.TimeOuts != 1 || p.Runs.Abandoned != 1 || *p.CompletionRate.Rate != 0 {
		t.Errorf("the counts are %+v, and the runs %+v", p.Counts, p.Runs)
	}
}

func TestAFloodIsNotCreditedWithWaiting(t *testing.T) {
	began := time.Now()
	rejected := func(afterMS int, err *problem.Error, count int64) *step {
		at := began.Add(time.Duration(afterMS) * time.Millisecond)
		return &step{Record: attempt.Record{At: at, Status: attempt.StatusRejected, Error: err, Count: count}}
	}
	limited := problem.Limited(50*time.Millisecond, "too many")
	illegal := problem.New(problem.ActionNotLegal, "not now")
	for name, c := range map[string]struct {
		rejected, next *step
		want           response
	}{
		"a flood that goes on":        {rejected(0, limited, 30), rejected(1000, limited, 30), didOtherwise},
		"a flood that gets through":   {rejected(0, limited, 30), rejected(1, illegal, 0), notTold},
		"an Attempt that is too soon": {rejected(0, limited, 0), rejected(10, illegal, 0), didOtherwise},
		"an Attempt after the wait":   {rejected(0, limited, 0), rejected(60, illegal, 0), recovered},
	} {
		if got := waited(c.rejected, c.next); got != c.want {
			t.Errorf("%s is judged %d, want %d", name, got, c.want)
		}
	}
}

func TestSessionsPastTheLastEnvironmentAreLeftOutWithANote(t *testing.T) {
	var list []record.Session
	for i := range maxScopes + 2 {
		s := soundFacts().frame.Session
		s.Environment.Config = fmt.Appendf(nil, `{"min_bet":%d}`, i)
		list = append(list, s)
	}
	b := &builder{}
	grouped, byKey := b.groupSessions(append(list, list[0]))
	if len(byKey) != maxScopes || len(grouped) != maxScopes+1 || !strings.Contains(b.notes[0], "leaves out 2 Sessions") {
		t.Errorf("%d Sessions are in %d series, with the notes %q", len(grouped), len(byKey), b.notes)
	}
}

func TestPlayAfterTheFrameIsLeftOut(t *testing.T) {
	f := soundFacts()
	s := &f.frame.Session
	s.Status = record.Active
	s.Version = 1
	s.RoundsPlayed = 0
	s.Net = 0
	r := f.report(t)
	if c := r.Players[0].Counts; *c.Attempts != 1 || c.Transitions != 0 || r.Checks[5].Status != Pass {
		t.Errorf("the counts are %+v, and the checks %q", c, notPassed(r))
	}
}
