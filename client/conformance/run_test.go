package conformance

import (
	"fmt"
	"log"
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

func (tb *table) noisyAgent() *exec.Cmd {
	if tb.isGo() {
		return goPuppetCommand(tb.t, "", noisyOrder)
	}
	return tb.command(tb.t, tb.folder+"/testdata/noisy"+tb.extension)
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
	inEach(t, func(t *testing.T, tb *table) {
		const (
			turn      = `{"type":"observation","version":1,"legal":[{"type":"fold"},{"type":"check"}]}` + "\n"
			rejection = `{"type":"rejected","error":{"code":"amount_out_of_range","class":"illegal_action","detail":"no"}}` + "\n"
			unknown   = `{"type":"of a later release"}` + "\n"
			result    = `{"type":"observation","version":2,"result":{}}` + "\n"
		)
		cmd := tb.noisyAgent()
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

func TestRunPlaysInARoomAndASession(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		tb.succeed(tb.play(tb.noisyAgent(), tb.open(nil).code), "the Room is over after 2 hands")
		audit := tb.audit()
		got := tally(audit)
		if last := audit[len(audit)-1]; got["accepted"] != 8 || got["amount_out_of_range"] != 8 || last.Usage == nil || last.Usage.Model != "m" {
			t.Errorf("the audit has %v, and ends with %+v", got, last)
		}
		tb.succeed(tb.play(tb.noisyAgent(), "holdem", "--rounds", "2"), "the Session is completed after 2 rounds")
	})
}

func TestTheRunExamplesEnterAMatch(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		entrant := "mine='" + strings.Join(tb.command(t, tb.example("agent")).Args, "' '") + "'"
		tb.succeed(tb.cardroom("match", "--hands", "20", entrant, "house:caller"), "complete: 20 hands")
	})
}
