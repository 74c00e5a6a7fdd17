package program

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"
)

// eachTurn is a script that runs a command on each turn, with its version in $v and its table in $table.
func eachTurn(command string) string {
	return `while read -r line; do case $line in *'"legal"'*)
		v=${line#*:}; v=${v%%,*}; table=${line##*:}; table=${table%?}
		` + command + `;; esac; done`
}

type reply struct {
	Answer
	err error
}

// askTogether queues a turn for each of some tables, and only then lets them be sent. A turn's version is its table's number.
func askTogether(t *testing.T, p *Program, count int, allowed time.Duration) []reply {
	p.PlayTables(count)
	var turns []*tableTurn
	p.tables.mu.Lock()
	for i := range count {
		line := View{Table: TableName(i)}.show(turn(int64(i)))
		next := p.tables.newTurn(TableName(i), line, time.Now().Add(allowed))
		p.tables.enqueue(next)
		turns = append(turns, next)
	}
	p.tables.mu.Unlock()
	var replies []reply
	for _, turn := range turns {
		select {
		case <-turn.done:
			replies = append(replies, reply{Answer: turn.answer, err: turn.err})
		case <-time.After(time.Minute):
			t.Fatal("a turn was never answered")
		}
	}
	return replies
}

func TestEachTableGetsItsOwnAnswer(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"in order":          eachTurn(`echo "{\"v\":$v}"`),
		"as a batch":        eachTurn(`all="$all{\"v\":$v}\n"; [ $v = 3 ] && printf "$all"`),
		"named, last first": eachTurn(`all="{\"v\":$v,\"table\":$table}\n$all"; [ $v = 3 ] && printf "$all"`),
		"and then an exit":  eachTurn(`echo "{\"v\":$v}"; [ $v = 3 ] && exit`),
	} {
		t.Run(name, func(t *testing.T) {
			for i, r := range askTogether(t, shell(t, script, Options{}), 4, time.Hour) {
				if r.err != nil || string(r.Action) != fmt.Sprintf(`{"v":%d}`, i) {
					t.Errorf("table %d got %s (%v)", i, r.Action, r.err)
				}
			}
		})
	}
}

func TestManyTablesMayAskAtAnyTime(t *testing.T) {
	p := shell(t, eachTurn(`echo "{\"v\":$v}"`), Options{})
	p.PlayTables(3)
	var tables sync.WaitGroup
	for table := range 5 {
		tables.Go(func() {
			view := View{Table: TableName(table)}
			for version := int64(100 * table); version%100 < 20; version++ {
				a, err := p.ask(t.Context(), view.Table, view.show(turn(version)), turn(version))
				if err != nil || string(a.Action) != fmt.Sprintf(`{"v":%d}`, version) {
					t.Errorf("version %d got %s (%v)", version, a.Action, err)
				}
			}
		})
	}
	tables.Wait()
}

func TestAMiscountStopsTheProgramBeforeAnyAnswerIsPlayed(t *testing.T) {
	t.Parallel()
	const answer = `echo "{\"v\":$v}"`
	for name, c := range map[string]struct{ script, says string }{
		"one answer twice":             {eachTurn(`[ $v = 1 ] && ` + answer + `; ` + answer), "too many lines"},
		"the last answer comes slowly": {eachTurn(`[ $v = 0 ] && ` + answer + `; [ $v = 3 ] && sleep 0.3; ` + answer), "too many lines"},
		"debugging text":               {eachTurn(`echo hmm; ` + answer), "too many lines"},
		"one left out":                 {eachTurn(`[ $v = 1 ] || ` + answer), "too few lines"},
		"an unknown table":             {eachTurn(`echo '{"table":"t9"}'`), "too many lines"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, r := range askTogether(t, shell(t, c.script, Options{AnswerTimeout: 2 * time.Second}), 4, time.Hour) {
				fails(t, r.err, OutOfStep, c.says)
				if r.Action != nil {
					t.Errorf("%s would have been played", r.Action)
				}
			}
		})
	}
}

func TestOnlyOneTurnIsLostWithAProcess(t *testing.T) {
	p := shell(t, eachTurn(`[ $v = 2 ] && exit 3; echo '{}'`), Options{})
	for i, r := range askTogether(t, p, 4, time.Hour) {
		fails(t, r.err, Exited, "status 3")
		if (r.Outcome == Interrupted) == (i == 2) {
			t.Errorf("table %d got the outcome %q", i, r.Outcome)
		}
	}
}

func TestTimeBehindOtherTablesIsNotCharged(t *testing.T) {
	t.Parallel()
	// In each script the eight turns together take longer than one turn may.
	for name, c := range map[string]struct{ script, outcomes string }{
		"one by one":  {eachTurn(`sleep 0.2; echo '{}'`), "aaaaaaaa"},
		"as a batch":  {eachTurn(`sleep 0.2; all="$all{}\n"; [ $v = 7 ] && printf "$all"`), "aaaaaaaa"},
		"one is late": {eachTurn(`[ $v = 7 ] && sleep 1.5; echo '{}'`), "aaaaaaal"},
	} {
		t.Run(name, func(t *testing.T) {
			var outcomes strings.Builder
			for _, r := range askTogether(t, shell(t, c.script, Options{OwnsClock: true}), 8, 1200*time.Millisecond) {
				if r.err != nil {
					t.Fatal(r.err)
				}
				outcomes.WriteByte(r.Outcome[0])
			}
			if outcomes.String() != c.outcomes {
				t.Errorf("got %s, want %s (a is an action, l is late)", outcomes.String(), c.outcomes)
			}
		})
	}
}
