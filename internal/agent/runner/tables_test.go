package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cardroom/internal/agent/program"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/server/servertest"
)

// scores leaves out what depends on a program's command, or on the time that it took.
func scores(r matchapi.Results) (list []estimate.Result) {
	for _, e := range r.Entrants {
		list = append(list, e.Result)
	}
	return list
}

// foldsAces plays by its cards, so an answer at the wrong table would change the result.
const foldsAces = `case $line in *'"hole":["A'*) echo '{"type":"fold"}'; continue;; esac;`

func TestTablesChangeNoResultAndNoLife(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	play := func(tables, parallel int) (matchapi.Results, []string) {
		dir := t.TempDir()
		other := agent(foldsAces)
		other.Name = "other"
		match := newTestMatch(t, node, 64, agent(fmt.Sprintf(`echo "$line" >> '%s'/$$;`, dir)), other)
		match.request.ProcessHands = 16
		match.Tables = tables
		match.Parallel = parallel
		results := match.run()
		logs, _ := filepath.Glob(filepath.Join(dir, "*"))
		return results, logs
	}
	one, _ := play(1, 4)
	many, logs := play(8, 1)
	if !reflect.DeepEqual(scores(one), scores(many)) || many.Entrants[0].Forfeits != 0 || len(logs) != 4 {
		t.Errorf("one table gave\n%+v, and eight gave, in %d processes,\n%+v", scores(one), len(logs), scores(many))
	}
	for _, log := range logs {
		seen, _ := os.ReadFile(log)
		tables := slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`"table":"\w+"`).FindAllString(string(seen), -1))))
		// Every rotation of a deal has the same board, and this program has one turn on the river.
		boards := slices.Sorted(slices.Values(regexp.MustCompile(`"board":\[("..",){4}".."\]`).FindAllString(string(seen), -1)))
		if len(tables) != 8 || len(boards) > 16 || len(boards) != len(slices.Compact(boards)) || bytes.Contains(seen, []byte(`"room"`)) {
			t.Errorf("a process saw the tables %s and the boards %s", tables, boards)
		}
	}
}

func TestAHelloLineChoosesWhatTheFlagsLeaveOpen(t *testing.T) {
	t.Parallel()
	const hello = `echo '{"type":"hello","tables":64,"turn_ms":90000,"process_hands":100,"text":true}'; `
	// Its warm-up fails unless it already has what the hello line asks for.
	strict := hello + `read -r line; case $line in *'"table":'*'"text":'*) echo '{"type":"call"}';; esac`
	for name, c := range map[string]struct {
		script                          string
		flags                           func(*testMatch)
		turnMS, processHands, roomHands int64
	}{
		"no flags": {script: strict, flags: func(*testMatch) {}, turnMS: 90_000, processHands: 100, roomHands: 2},
		"a short match": {
			script: strict, flags: func(m *testMatch) { m.request.Hands = 100 }, turnMS: 90_000, processHands: 100, roomHands: 1,
		},
		"flags": {script: hello + agentScript(""), turnMS: 5000, processHands: 400, roomHands: 100, flags: func(m *testMatch) {
			m.Tables = 4
			m.request.TurnMS = 5000
			m.request.ProcessHands = 400
		}},
		"no hello": {script: agentScript(""), flags: func(*testMatch) {}, turnMS: 30_000, processHands: 500, roomHands: 500},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			match := newTestMatch(t, nil, 1000, shellAgent(c.script), housePlayer("caller"))
			match.request.TurnMS = 0
			c.flags(match)
			r := &match.request
			err := match.Preflight(t.Context(), r)
			if err != nil || r.TurnMS != c.turnMS || r.ProcessHands != c.processHands || r.RoomHands != c.roomHands {
				t.Errorf("got turns of %d ms, lives of %d hands and Rooms of %d (%v)", r.TurnMS, r.ProcessHands, r.RoomHands, err)
			}
		})
	}
}

func TestAMiscountAtManyTablesStopsTheMatchAndForfeitsNothing(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	bug := filepath.Join(t.TempDir(), "bug")
	begin := func(tables int) *testMatch {
		e := agent(fmt.Sprintf(`[ $n = 9 ] && [ -e '%s' ] && echo '{"type":"fold"}';`, bug))
		match := newTestMatch(t, node, 24, e, housePlayer("caller"))
		match.IgnoredFiles = []string{bug}
		match.Tables = tables
		return match
	}
	whole := begin(1).run()
	write(t, bug, "")
	broken := begin(4)
	first := broken.declare()
	if _, err := broken.Play(t.Context()); err == nil || !strings.Contains(err.Error(), "too many lines") {
		t.Fatalf("got %v", err)
	}
	_ = os.Remove(bug)
	// The fold was played at no table, and another number of tables resumes the same match.
	if resumed := begin(1).run(); resumed.Match.ID != first.ID || !reflect.DeepEqual(scores(resumed), scores(whole)) {
		t.Errorf("match %s resumed as %s, with\n%+v, want\n%+v", first.ID, resumed.Match.ID, scores(resumed), scores(whole))
	}
}

func TestAProcessThatDiesAtManyTablesLosesOneTurn(t *testing.T) {
	t.Parallel()
	e := agent(`[ $n = 9 ] && mkdir "$0" && exit;`)
	e.Command = append(e.Command, filepath.Join(t.TempDir(), "once"))
	match := newTestMatch(t, servertest.Start(t), 24, e, housePlayer("caller"))
	match.request.MaxForfeits = 100
	match.Tables = 6
	if r := match.run(); r.Hands != 24 || r.Entrants[0].Forfeits != 1 {
		t.Errorf("it forfeited %d of %d hands: %q", r.Entrants[0].Forfeits, r.Hands, match.warnings)
	}
}

func TestGivingUpOnAProgramAtManyTablesForfeitsThemAll(t *testing.T) {
	t.Parallel()
	match := newTestMatch(t, servertest.Start(t), 40, agent(`echo '{"type":"raise","to":1}'; continue;`), housePlayer("caller"))
	match.request.MaxForfeits = 100
	match.Tables = 5
	if r := match.run(); r.Hands != 40 || r.Entrants[0].Forfeits != 40 {
		t.Errorf("it forfeited %d of %d hands: %q", r.Entrants[0].Forfeits, r.Hands, match.warnings)
	}
}

// paysForCalls checks or calls at 100 tokens a turn, and adds a line to its bill for each.
func paysForCalls(bill, onTurn string) *Entrant {
	script := strings.NewReplacer(
		`echo '{"type":"check"}'`, `pay check`, `*) echo '{"type":"call"}';; esac`, `*) pay call;; esac`,
	).Replace(agentScript(onTurn))
	return shellAgent(`echo '{"type":"hello","tables":4,"priced":true}'
		pay() { echo >> '` + bill + `'; echo '{"type":"'$1'","note":"why","usage":{"input_tokens":90,"output_tokens":10,"cost":0.5}}'; }
		` + script)
}

func TestOutagesAndPausesChangeNoHandAndNoCallIsPaidTwice(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	dir := t.TempDir()
	bill := filepath.Join(dir, "bill")
	noCredit := filepath.Join(dir, "no-credit")
	calls := func() int64 {
		lines, _ := os.ReadFile(bill)
		return int64(len(lines))
	}
	begin := func(onTurn string, limit program.Spending) *testMatch {
		match := newTestMatch(t, node, 16, paysForCalls(bill, onTurn), housePlayer("solid"))
		match.IgnoredFiles = []string{bill, noCredit}
		match.Budget = &program.Budget{Limit: limit}
		return match
	}
	whole := begin("", program.Spending{}).run()
	wholeCalls := calls()
	_ = os.Remove(bill)

	trouble := `[ $((n % 3)) = 0 ] && { echo '{"type":"unavailable","detail":"busy","retry_after_ms":1}'; continue; }
		[ $n -gt 4 ] && [ -e '` + noCredit + `' ] && { echo '{"type":"unavailable","detail":"no credit"}'; continue; };`
	pauses := func(limit program.Spending, why string) {
		t.Helper()
		match := begin(trouble, limit)
		match.declare()
		results, err := match.Play(t.Context())
		if paused, ok := errors.AsType[*program.Paused](err); !ok || !strings.Contains(paused.Reason, why) || results.Match.Ended() {
			t.Fatalf("want a pause for %q, got %v", why, err)
		}
		if spent := match.Budget.Spent(); spent.Tokens != 100*calls() || spentIn(&results) != spent {
			t.Errorf("after %d calls the runner counts %+v, and the server %+v", calls(), spent, spentIn(&results))
		}
	}
	for range 2 { // The second run finds the budget spent already.
		pauses(program.Spending{Tokens: 450}, "--max-tokens")
		if calls() != 5 {
			t.Errorf("a budget of 450 tokens paid for %d calls", calls())
		}
	}
	pauses(program.Spending{Cost: 4}, "--max-cost")
	if calls() != 8 {
		t.Errorf("a cost of 4 paid for %d calls", calls())
	}
	write(t, noCredit, "")
	pauses(program.Spending{}, "no credit")
	_ = os.Remove(noCredit)

	resumed := begin(trouble, program.Spending{}).run()
	if !reflect.DeepEqual(scores(resumed), scores(whole)) || calls() != wholeCalls || resumed.Entrants[0].Usage.Attempts != wholeCalls {
		t.Errorf("in %d calls it got\n%+v, and with no trouble, in %d,\n%+v", calls(), scores(resumed), wholeCalls, scores(whole))
	}
}

func TestAnUnanswerableTurnIsAForfeitThatIsCountedApart(t *testing.T) {
	t.Parallel()
	e := agent(`[ $n = 2 ] && { echo '{"type":"forfeit","detail":"filtered","usage":{"input_tokens":7}}'; continue; };`)
	match := newTestMatch(t, servertest.Start(t), 8, e, housePlayer("caller"))
	r := match.run()
	want := []matchapi.Unrecorded{{UnanswerableTurns: 2, Tokens: 14}, {}}
	if r.Entrants[0].Forfeits != 2 || !slices.Equal(r.Match.Unrecorded, want) {
		t.Errorf("it forfeited %d hands, and the runner says %+v", r.Entrants[0].Forfeits, r.Match.Unrecorded)
	}
}

func TestACostLimitNeedsEveryPrice(t *testing.T) {
	t.Parallel()
	says := func(priced string) string {
		return `echo '{"type":"hello","priced":` + priced + `}'; ` + agentScript("")
	}
	for name, c := range map[string]struct {
		first, second string
		refused       bool
	}{
		"a model and a free program": {first: says("true"), second: agentScript("")},
		"one model has no price":     {first: says("true"), second: says("false"), refused: true},
		"nobody has a price":         {first: agentScript(""), second: agentScript(""), refused: true},
		"tokens with no cost": {
			first: says("true"), second: `read -r _; echo '{"type":"call","usage":{"input_tokens":5}}'; read -r _`, refused: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			second := shellAgent(c.second)
			second.Name = "other"
			match := newTestMatch(t, nil, 10, shellAgent(c.first), second)
			match.Budget = &program.Budget{Limit: program.Spending{Cost: 1}}
			err := match.Preflight(t.Context(), &match.request)
			if (err != nil) != c.refused || err != nil && !strings.Contains(err.Error(), "needs a price") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestATranscriptHasEachTurnAsItWasShownAndEachRepair(t *testing.T) {
	t.Parallel()
	e := paysForCalls(os.DevNull, `[ $n = 1 ] && { echo '{"type":"raise","to":1,"note":"oops"}'; continue; };`)
	match := newTestMatch(t, servertest.Start(t), 2, e, housePlayer("caller"))
	var out bytes.Buffer
	match.Transcript = program.NewTranscript(&out)
	match.Anonymous = true
	match.Text = new(true)
	match.run()
	counts := map[string]int{}
	for line := range strings.Lines(out.String()) {
		var entry struct {
			Outcome, Note string
			Observation   struct{ Text string }
		}
		if err := json.Unmarshal([]byte(line), &entry); err != nil || strings.Contains(line, "caller") {
			t.Errorf("%v: %s", err, line)
		}
		if entry.Outcome == "rejected" || strings.Contains(entry.Observation.Text, "player-") {
			counts[entry.Outcome+" "+entry.Note]++
		}
	}
	if want := map[string]int{"action why": 8, "action oops": 2, "rejected ": 2}; !reflect.DeepEqual(counts, want) {
		t.Errorf("got %v, want %v", counts, want)
	}
}
