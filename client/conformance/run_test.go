package conformance

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"

	"cardroom/client"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/room/holdem"
)

// noisyOrder makes the Go puppet the counterpart of testdata/noisy.py.
const noisyOrder = "noisy"

func runNoisyGoAgent() {
	fmt.Print("loading")
	earlyLogger := log.New(os.Stdout, "", 0)
	rejected := false
	decide := func(o *observation.Observation) holdem.Action {
		fmt.Println("thinking")
		earlyLogger.Println(`{"type": "fold"}`)
		if !rejected {
			return holdem.Action{Type: holdem.Raise, To: 1}
		}
		rejected = false
		return holdem.Action{Type: o.Legal[1].Type}
	}
	err := client.Run(client.Agent(decide),
		client.OnRejected(func(*client.Error) error {
			rejected = true
			return nil
		}),
		client.OnObservation(func(o *observation.Observation) { fmt.Println("saw", o.Version) }),
		client.WithUsage(func() client.Usage { return client.Usage{Model: "m"} }))
	if err != nil {
		log.Fatal(err)
	}
}

// countingOrder makes the Go puppet the counterpart of testdata/counting.py.
const countingOrder = "counting"

func runCountingGoAgent() {
	decide := func(turns []*observation.Observation) (actions []holdem.Action) {
		for _, o := range turns {
			if o.Hand != 13 {
				actions = append(actions, holdem.Action{Type: holdem.Raise, To: 10 * int64(len(turns))})
			}
		}
		return actions
	}
	hello := client.Hello{Tables: 8, TurnMS: 500, ProcessHands: 9, Text: true, Priced: true}
	if err := client.RunBatch(decide, client.WithHello(hello)); err != nil {
		log.Fatal(err)
	}
}

// program is the command of one of the agents in testdata.
func (l language) program(t *testing.T, name string) *exec.Cmd {
	if l.isGo() {
		return goPuppetCommand(t, "", name)
	}
	return l.command(t, l.folder+"/testdata/"+name+l.extension)
}

// cardroom is the command with these arguments.
func (tb *table) cardroom(args ...string) *exec.Cmd {
	return testenv.Command(tb.t, tb.t.TempDir(), testenv.Binary(tb.t), args...)
}

// play is `cardroom play` with an agent's command.
func (tb *table) play(agent *exec.Cmd, args ...string) *exec.Cmd {
	cmd := tb.cardroom(append([]string{"play", "--agent", tb.agent}, args...)...)
	cmd.Args = append(append(cmd.Args, "--"), agent.Args...)
	return cmd
}

func TestRunKeepsStdoutForActions(t *testing.T) {
	inEachWithNoServer(t, func(t *testing.T, l language) {
		const (
			turn      = `{"type":"observation","version":1,"legal":[{"type":"fold"},{"type":"check"}]}` + "\n"
			rejection = `{"type":"rejected","error":{"code":"amount_out_of_range","class":"illegal_action","detail":"no"}}` + "\n"
			unknown   = `{"type":"of a later release"}` + "\n"
			result    = `{"type":"observation","version":2,"result":{}}` + "\n"
		)
		cmd := l.program(t, noisyOrder)
		// The last turn has the version of the one before, as the first turn of another Room may.
		cmd.Stdin = strings.NewReader(result + turn + rejection + unknown + turn + turn)
		var stderr strings.Builder
		cmd.Stderr = &stderr
		stdout, err := cmd.Output()
		if err != nil || strings.Count(stderr.String(), "thinking\n") != 3 || !strings.Contains(stderr.String(), "saw 2\n") {
			t.Fatalf("%v, with this on stderr:\n%s", err, &stderr)
		}
		lines := strings.Split(strings.TrimSpace(string(stdout)), "\n")
		if len(lines) != 4 {
			t.Fatalf("want what it printed while loading and three actions, but stdout has\n%s", stdout)
		}
		for i, want := range []string{"loading", "raise", "check", "raise"} {
			if !strings.Contains(lines[i], want) {
				t.Errorf("line %d is %s, want %s", i+1, lines[i], want)
			}
		}
	})
}

func TestRunDecidesTheTurnsOfManyTablesAsABatch(t *testing.T) {
	inEachWithNoServer(t, func(t *testing.T, l language) {
		cmd := l.program(t, countingOrder)
		var stderr strings.Builder
		cmd.Stderr = &stderr
		stdin, err := cmd.StdinPipe()
		must(t, err)
		stdout, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		answers := json.NewDecoder(stdout)
		var hello object
		must(t, answers.Decode(&hello))
		if !maps.Equal(hello, object{"type": "hello", "tables": 8.0, "turn_ms": 500.0, "process_hands": 9.0, "text": true, "priced": true}) {
			t.Errorf("the first line is %v", hello)
		}
		// The lines are written at once, so the program finds all of them waiting.
		ask := func(lines string, want ...string) {
			_, err := io.WriteString(stdin, lines)
			must(t, err)
			for _, wanted := range want {
				var answer struct {
					Table  string
					To     int64
					Action holdem.Action
				}
				must(t, answers.Decode(&answer))
				if got := fmt.Sprint(answer.Table, " ", answer.To+answer.Action.To); got != wanted {
					t.Errorf("got %q, want %q", got, wanted)
				}
			}
		}
		turnAt := func(table string, hand int) string {
			return fmt.Sprintf(`{"type":"observation","table":%q,"version":1,"hand":%d,"legal":[{"type":"raise"}]}`+"\n", table, hand)
		}
		ask(turnAt("a", 1)+turnAt("b", 1)+`{"type":"observation","table":"d","result":{}}`+"\n"+turnAt("c", 1), "a 30", "b 30", "c 30")
		repaired := "b 21"
		if l.isGo() {
			repaired = "b 20" // Its Observations have no rejections.
		}
		rejection := `{"type":"rejected","table":"b","error":{"code":"action_not_legal","class":"illegal_action","detail":"no"}}` + "\n"
		ask(rejection+turnAt("a", 1)+turnAt("b", 1), "a 20", repaired)

		ask(turnAt("a", 13) + turnAt("b", 2))
		if answers.More() || cmd.Wait() == nil || !strings.Contains(stderr.String(), "1 actions for 2 turns") {
			t.Errorf("a batch that lacks an action must print none and fail, but stderr has\n%s", &stderr)
		}
	})
}

func TestRunPlaysInARoomAndASession(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		tb.succeed(tb.play(tb.program(t, noisyOrder), tb.open(nil).code), "the Room is over after 2 hands")
		audit := tb.audit()
		got := tally(audit)
		if last := audit[len(audit)-1]; got["accepted"] != 8 || got["amount_out_of_range"] != 8 || last.Usage == nil || last.Usage.Model != "m" {
			t.Errorf("the audit has %v, and ends with %+v", got, last)
		}
		tb.succeed(tb.play(tb.program(t, noisyOrder), "holdem", "--rounds", "2"), "the Session is completed after 2 rounds")
	})
}

func entrant(name string, cmd *exec.Cmd) string {
	return name + "='" + strings.Join(cmd.Args, "' '") + "'"
}

func TestTheRunExamplesEnterAMatch(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		one := entrant("one", tb.command(t, tb.example("agent")))
		batch := entrant("batch", tb.command(t, tb.example("batch")))
		tb.succeed(tb.cardroom("match", "--hands", "20", "--max-forfeits", "0", one, batch), "complete: 20 hands")
	})
}
