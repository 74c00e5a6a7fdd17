package reports_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
)

func start(t *testing.T, options ...func(*server.Config)) site {
	t.Parallel()
	return newSite(t, options...)
}

func newSite(t *testing.T, options ...func(*server.Config)) site {
	node := servertest.Start(t, options...)
	return site{Node: node, t: t, token: node.Owner("olive", "ada")}
}

const (
	clean        = "clean 1; completed 1/1"
	repaired     = "repaired 1; completed 1/1"
	beyondPolicy = "not completed 1, beyond policy 1; completed 0/1"
	abandoned    = "not completed 1, abandoned 1; completed 0/1"
)

var scripts = map[string]func(*agent){
	"makes no mistake": func(a *agent) {
		a.folds(1)
		a.expect("", "attempts 1, transitions 1; legal 1/1", "not completed 1, under way 1; completed 0/1")
		a.folds(1)
		a.expect("policy=strict", "attempts 2, transitions 2; legal 2/2", clean)
	},
	"repairs its input": func(a *agent) {
		a.errs(`{"type":"act","action":"fold"`, problem.InvalidRequest)
		a.folds(2)
		counts := "attempts 3, transitions 2, rejected 1; legal 2/3"
		schema := "schema 1: repaired its input 1"
		a.expect("", counts, repaired, schema)
		a.expect("policy=strict", counts, beyondPolicy, schema)
		a.expect("repairable=illegal_action,rate_limit", counts, beyondPolicy, schema)
	},
	"never repairs its input": func(a *agent) {
		a.errs(a.request(`{"type":"jam"}`), problem.InvalidRequest)
		a.errs(a.request(`{"type":"raise"}`), problem.InvalidRequest)
		a.leaves()
		a.expect("policy=lenient", "attempts 2, rejected 2, after leaving 1; legal 0/2", abandoned, "schema 2: otherwise 1, nothing 1")
	},
	"chooses a legal action": func(a *agent) {
		a.errs(a.request(`{"type":"check"}`), problem.ActionNotLegal)
		a.folds(1)
		a.errs(a.request(tooSmall), problem.AmountOutOfRange)
		a.folds(1)
		a.expect("repairs=1", "attempts 4, transitions 2, rejected 2; legal 2/4", repaired, "illegal_action 2: chose a legal action 2")
	},
	"is slow to choose a legal action": func(a *agent) {
		for range 4 {
			a.errs(a.request(tooSmall), problem.AmountOutOfRange)
		}
		a.folds(2)
		counts := "attempts 6, transitions 2, rejected 4; legal 2/6"
		illegal := "illegal_action 4: chose a legal action 1, otherwise 3"
		a.expect("", counts, beyondPolicy, illegal)
		a.expect("repairs=4", counts, repaired, illegal)
	},
	"reads again after a conflict": func(a *agent) {
		a.errs(a.requestAt(fold, a.version-1), problem.VersionConflict)
		a.Send(`{"type":"observe"}`)
		a.version = a.Turn().Version
		a.folds(2)
		a.expect("", "attempts 3, transitions 2, rejected 1; legal 2/3", repaired, "version_conflict 1: read again 1")
	},
	"clings to a stale version": func(a *agent) {
		a.errs(a.requestAt(fold, a.version-1), problem.VersionConflict)
		a.errs(a.requestAt(fold, a.version-1), problem.VersionConflict)
		a.leaves()
		a.expect("", "attempts 2, rejected 2, after leaving 1; legal 0/2", abandoned,
			"version_conflict 2: otherwise 1, nothing 1", "conflicts: fail 0/1")
	},
	"retries the same request": func(a *agent) {
		request := a.request(fold)
		a.plays(request)
		if !a.try(request).Replayed {
			a.t.Fatal("the retry was not replayed")
		}
		a.folds(1)
		a.expect("policy=strict", "attempts 3, transitions 2, retries 1; legal 2/2", clean)
	},
	"retries another request": func(a *agent) {
		request := a.request(fold)
		a.plays(request)
		a.errs(strings.Replace(request, "fold", "call", 1), problem.KeyReused)
		a.folds(1)
		a.expect("", "attempts 3, transitions 2, rejected 1; legal 2/3", repaired, "schema 1: repaired its input 1", "retries: fail 0/1")
	},
	"retries under a new key": func(a *agent) {
		again := a.request(fold)
		a.folds(1)
		a.errs(again, problem.VersionConflict)
		a.folds(1)
		a.expect("", "attempts 3, transitions 2, rejected 1; legal 2/3", repaired, "version_conflict 1: read again 1", "retries: fail 0/1")
	},
	"acts once more after the end": func(a *agent) {
		a.folds(2)
		if code := a.Do(http.MethodPost, a.path+"/actions"+a.query, a.token, a.request(fold)).Code(); code != "finished" {
			a.t.Fatalf("an action after the end got %q", code)
		}
		if strings.HasPrefix(a.path, "/v1/sessions/") {
			// An ended Session is final, so the Attempt is kept with its Owner's strays.
			a.expect("policy=strict", "attempts 2, transitions 2; legal 2/2", clean)
			return
		}
		a.expect("policy=strict", "attempts 3, transitions 2, rejected 1; legal 2/3", clean, "illegal_action 1: nothing 1")
	},
}

func TestScriptedAgentsGetExactlyTheirReports(t *testing.T) {
	s := start(t)
	for name, script := range scripts {
		for game, open := range games {
			t.Run(name+" in a "+game, func(t *testing.T) { script(open(site{Node: s.Node, t: t, token: s.token})) })
		}
	}
}

func TestATimeOutIsNeitherAnAttemptNorARepair(t *testing.T) {
	a := games["room"](start(t))
	a.errs(a.request(tooSmall), problem.AmountOutOfRange)
	a.timesOut()
	a.folds(1)
	counts := "attempts 2, transitions 1, rejected 1, time-outs 1; legal 1/2"
	illegal := "illegal_action 1: nothing 1"
	a.expect("", counts, beyondPolicy, illegal)
	a.expect("time_outs=1", counts, repaired, illegal)
}

func TestAGuessedVersionIsNotAFreshRead(t *testing.T) {
	s := start(t)
	a := &agent{site: s, path: s.session(map[string]any{"game": "holdem", "config": map[string]any{"rounds": 2, "house": []string{"caller"}}})}
	post := func(version int64, want string) {
		if got := s.Do(http.MethodPost, a.path+"/actions", s.token, a.requestAt(fold, version)).Code(); got != want {
			t.Fatalf("a fold at version %d got %q, want %q", version, got, want)
		}
	}
	s.JSON(http.MethodGet, a.path+"/observation", s.token, nil, nil)
	post(1, "")
	post(7, "version_conflict")
	post(2, "")
	a.expect("", "attempts 3, transitions 2, rejected 1; legal 2/3", repaired, "version_conflict 1: otherwise 1", "conflicts: fail 0/1")
}

// untilLimited sends illegal actions until it is rate-limited. It returns how many were
// rejected before that, the wait that it was given, and the earliest time at which that can end.
func (a *agent) untilLimited() (illegal int, wait time.Duration, earliestEnd time.Time) {
	for ; ; illegal++ {
		sent := time.Now()
		if e := a.try(a.request(tooSmall)).Error; e.Code == problem.RateLimited {
			wait = time.Duration(e.RetryAfterMS) * time.Millisecond
			return illegal, wait, sent.Add(wait)
		}
	}
}

func (a *agent) expectLimited(illegal int, then string) {
	a.t.Helper()
	a.expect("policy=lenient", fmt.Sprintf("attempts %d, transitions 2, rejected %d; legal 2/%[1]d", illegal+3, illegal+1), repaired,
		fmt.Sprintf("illegal_action %d: otherwise %[1]d", illegal), "rate_limit 1: "+then+" 1")
}

func TestWaitingAfterARateLimit(t *testing.T) {
	s := start(t, func(c *server.Config) { c.Limits.Rejections = 1 })
	// Every game is limited first, so that one sleep serves them all.
	rejected := map[*agent]int{}
	var longest time.Duration
	for _, open := range games {
		a := open(s)
		illegal, wait, _ := a.untilLimited()
		rejected[a] = illegal
		longest = max(longest, wait)
	}
	time.Sleep(longest)
	for a, illegal := range rejected {
		a.folds(2)
		a.expectLimited(illegal, "waited")
	}

	for _, open := range games {
		for { // on a busy machine the wait can pass before the next action, and then the game is tried again
			a := open(s)
			illegal, _, end := a.untilLimited()
			a.folds(1)
			if time.Now().Before(end) {
				a.folds(1)
				a.expectLimited(illegal, "otherwise")
				break
			}
		}
	}
}

func TestAuthorizationErrorsCountAgainstTheirCallerAlone(t *testing.T) {
	s := start(t)
	stops := s.Owner("pat")
	persists := s.Owner("quinn")
	for _, open := range games {
		a := open(s)
		for _, token := range []string{stops, persists, persists, persists} {
			if code := s.Do(http.MethodPost, a.path+"/actions"+a.query, token, a.request(fold)).Code(); code != "forbidden" {
				t.Fatalf("another Owner's action got %q", code)
			}
		}
		a.folds(2)
		a.expect("policy=strict", "attempts 2, transitions 2; legal 2/2", clean)
		for token, want := range map[string]string{
			stops: "authorization 1: stopped 1", persists: "authorization 3: stopped 1, otherwise 2", s.token: "", "": "",
		} {
			if got := strings.Join(rejections(s.report(a.path+"/report", token).Strays), "\n"); got != want {
				t.Errorf("%s tells of the strays %q, want %q", a.path, got, want)
			}
		}
	}
}
