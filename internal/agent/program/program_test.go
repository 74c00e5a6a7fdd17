package program

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/remote"
)

// shell starts a script as the program. It is given up on only after a long wait,
// unless the options say otherwise.
func shell(t *testing.T, script string, options Options) *Program {
	t.Helper()
	t.Parallel()
	p, err := Start([]string{"sh", "-c", script}, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Stop)
	return p
}

// supervise starts a script under a Supervisor, and returns a seat of it.
func supervise(t *testing.T, script string) *supervisedSeat {
	t.Helper()
	s := &Supervisor{Agent: Agent{Name: "mine", Budget: &Budget{}}, Command: []string{"sh", "-c", script}}
	if err := s.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Stop)
	return &supervisedSeat{supervisor: s}
}

func turn(version int64) *remote.Message {
	return &remote.Message{Version: version, JSON: fmt.Appendf(nil, `{"version":%d,"legal":[]}`, version)}
}

func rejection(code problem.Code) *remote.Message {
	return &remote.Message{Error: problem.New(code, "no"), JSON: []byte(`{"type":"rejected"}`)}
}

// asks puts a turn to a program that plays one table.
func asks(t *testing.T, p *Program, m *remote.Message) (Answer, error) {
	return p.ask(t.Context(), "", m.JSON, m)
}

func answers(t *testing.T, p *Program, m *remote.Message, want string) {
	t.Helper()
	if a, err := asks(t, p, m); err != nil || string(a.Action) != want {
		t.Fatalf("got %s (%v), want %s", a.Action, err, want)
	}
}

func rejects(t *testing.T, p *Program, code problem.Code) {
	t.Helper()
	m := rejection(code)
	if err := p.reject(t.Context(), m.JSON, m.Error); err != nil {
		t.Fatal(err)
	}
}

func decides(t *testing.T, p remote.Player, m *remote.Message, want string) {
	t.Helper()
	if d, err := p.Decide(t.Context(), m); err != nil || string(d.Action) != want {
		t.Fatalf("got %s (%v), want %s", d.Action, err, want)
	}
}

func fails(t *testing.T, err error, kind Kind, want string) {
	t.Helper()
	if fault, ok := errors.AsType[*Fault](err); !ok || fault.Kind != kind || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want a fault of kind %s with %q", err, kind, want)
	}
}

func TestLinesAreSubmittedAsTheyAre(t *testing.T) {
	for line, want := range map[string][2]string{
		`{"type": "raise", "to": 1.5}`:                    {`{"type": "raise", "to": 1.5}`},
		`{"type":"call","usage":{"model":"m"}}`:           {`{"type":"call"}`, `{"model":"m"}`},
		`{"action":{"type":"call"},"usage":{"model":""}}`: {`{"type":"call"}`, `{"model":""}`},
		`{"action":"call"}`:                               {`{"action":"call"}`},
		`{'type': 'call'}`:                                {`"{'type': 'call'}"`},
		`1,"expected_version":0`:                          {`"1,\"expected_version\":0"`},
		`null`:                                            {`null`},
	} {
		if d := parseAnswer([]byte(line)); string(d.Action) != want[0] || string(d.Usage) != want[1] {
			t.Errorf("%s: got %s with usage %s", line, d.Action, d.Usage)
		}
	}
}

func TestBlankLinesCRLFAndAByteOrderMarkAreFine(t *testing.T) {
	p := shell(t, `read -r _; printf '\357\273\277{}\r\n\n'; read -r _; printf '\r\n  [] '`, Options{})
	answers(t, p, turn(1), `{}`)
	answers(t, p, turn(2), `[]`)
}

func TestAnEndlessLineCountsOnce(t *testing.T) {
	p := shell(t, `read -r _; head -c 5000000 /dev/zero | tr '\0' x; echo; read -r _; echo 2`, Options{})
	answers(t, p, turn(1), `"`+strings.Repeat("x", 2000)+`"`)
	answers(t, p, turn(2), `2`)
}

func TestARejectionComesBackWithAFreshObservation(t *testing.T) {
	p := shell(t, `read -r _; echo call; read -r why; read -r fresh; echo "[$why,$fresh]"`, Options{})
	answers(t, p, turn(1), `"call"`)
	rejects(t, p, problem.InvalidRequest)
	answers(t, p, turn(1), `[{"type":"rejected"},{"version":1,"legal":[]}]`)
}

func TestDebuggingTextDoesNotPutAnswersOutOfStep(t *testing.T) {
	p := shell(t, `while read -r line; do case $line in *legal*) echo hmm; sleep 0.2; echo "$line";; esac; done`, Options{})
	for version := range int64(3) {
		answers(t, p, turn(version), `"hmm"`)
		rejects(t, p, problem.InvalidRequest)
		answers(t, p, turn(version), string(turn(version).JSON))
	}
}

func TestALateAnswerStaysWithItsOwnTurn(t *testing.T) {
	var warnings []string
	p := shell(t, `read -r line; sleep 0.3; echo "$line"`, Options{Warn: func(w string) { warnings = append(warnings, w) }})
	m := turn(1)
	m.Deadline = time.Now()
	answers(t, p, m, string(m.JSON))
	if len(warnings) == 0 || !strings.Contains(warnings[0], "timed out") {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestALateAnswerGivesTheTurnUpWhereNoServerWould(t *testing.T) {
	p := shell(t, `read -r line; sleep 0.5; echo "$line"; read -r line; echo "$line"`, Options{OwnsClock: true})
	m := turn(1)
	m.Deadline = time.Now()
	if d, err := asks(t, p, m); err != nil || d.Outcome != Late {
		t.Fatalf("got %+v (%v)", d, err)
	}
	answers(t, p, turn(2), string(turn(2).JSON))
}

func TestNothingPrintedWhileLoadingIsTakenForAnAnswer(t *testing.T) {
	t.Parallel()
	const (
		call   = `echo '{"type":"call"}'; `
		echoes = `while read -r line; do case $line in *legal*) echo "$line";; esac; done`
	)
	for name, loading := range map[string]string{
		"more text than a pipe holds":  `seq 30000; read -r _; ` + call,
		"an action before reading":     call + `sleep 0.5; read -r _; sleep 0.1; ` + call,
		"loads on its first turn":      `read -r _; echo loading; echo '{"type":"log"}'; sleep 0.5; ` + call,
		"text with no line ending":     `printf 'loading... '; read -r _; ` + call,
		"answers with text, and waits": `read -r _; echo I call; `,
	} {
		t.Run(name, func(t *testing.T) {
			p := shell(t, loading+echoes, Options{QuietTime: 200 * time.Millisecond})
			if _, err := p.WarmUp(t.Context(), View{}, turn(0), time.Now(), time.Minute); err != nil {
				t.Fatal(err)
			}
			answers(t, p, turn(1), string(turn(1).JSON))
		})
	}
}

func TestAProgramThatIsAlwaysWrongIsAskedOnlySoOften(t *testing.T) {
	t.Parallel()
	const script = `while read -r line; do case $line in *legal*) echo '{}';; esac; done`
	p := supervise(t, script)
	keepsFailing := func(version int64, deadline time.Time) (remote.Decision, error) {
		m := turn(version)
		m.Deadline = deadline
		for range maxRejections {
			decides(t, p, m, `{}`)
			_ = p.Rejected(t.Context(), rejection(problem.ActionNotLegal))
		}
		return p.Decide(t.Context(), m)
	}
	_, err := keepsFailing(1, time.Time{})
	fails(t, err, Stuck, "rejected 20 times")

	decides(t, p, turn(2), `{}`)
	clock := time.Now().Add(time.Hour)
	for version := range int64(maxLostTurns - 1) {
		if d, err := keepsFailing(3+version, clock); err != nil || d.Action != nil {
			t.Fatalf("got %s (%v), want the turn left to the clock", d.Action, err)
		}
	}
	_, err = keepsFailing(9, clock)
	fails(t, err, Stuck, "rejected 20 times")
}

func TestFaultsAreNamed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		script string
		kind   Kind
		want   string
	}{
		{`read -r _; echo oops >&2; exit 3`, Exited, "status 3 before the game was over; its stderr ended with:\noops"},
		{`kill -KILL $$`, Exited, "signal (killed)"},
		{`exec >&-; sleep 60`, Exited, "closed its stdout"},
		{`sleep 60`, Hung, "has not read the Observation"},
		{`read -r _; sleep 60`, Hung, "has read the Observation and printed no line"},
		{`sed 's/.*/{}/'`, Hung, "did not flush"},
	} {
		t.Run(c.script, func(t *testing.T) {
			_, err := asks(t, shell(t, c.script, Options{AnswerTimeout: 2 * time.Second}), turn(1))
			fails(t, err, c.kind, c.want)
		})
	}
}

func TestAProgramThatNeverReadsCannotBlockPlay(t *testing.T) {
	p := shell(t, `sleep 60`, Options{AnswerTimeout: 100 * time.Millisecond})
	fails(t, p.See(t.Context(), View{}, &remote.Message{JSON: make([]byte, 4<<20)}), Hung, "has not read its stdin")
}

func TestAFailedStartSaysWhy(t *testing.T) {
	s := &Supervisor{Command: []string{"sh", "-c", "echo no module named poker >&2; exit 1"}}
	fails(t, s.Start(t.Context()), Exited, "no module named poker")
	for name, want := range map[string]string{
		"no-such-agent": "no such program", "words.go": "./words.go", "./words.go": "must be executable",
		"python3 bot.py": "leave out the quotes",
	} {
		if _, err := Start([]string{name}, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAProgramInheritsNoSecret(t *testing.T) {
	for _, name := range []string{"CARDROOM_TOKEN", "CARDROOM_SEED", "CARDROOM_DATABASE_URL", "PGPASSWORD"} {
		t.Setenv(name, "secret")
	}
	t.Setenv("MODEL", "kept")
	const script = `read -r _; echo "\"$CARDROOM_TOKEN$CARDROOM_SEED$CARDROOM_DATABASE_URL$PGPASSWORD$MODEL\""`
	p, err := Start([]string{"sh", "-c", script}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop()
	answers(t, p, turn(1), `"kept"`)
}

// stubborn ignores SIGTERM, and has a child. Its stdout ends when both have gone.
var stubborn = []string{"sh", "-c", `trap '' TERM; sleep 600 & echo ready; wait`}

func TestNoChildOutlivesItsParent(t *testing.T) {
	if os.Getenv("BE_THE_PARENT") != "" {
		p, err := Spawn(stubborn, nil, os.Stdout, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Fatal(p.Exit())
	}
	t.Parallel()
	for name, start := range map[string]func(stdout *os.File) (end func(), err error){
		"Stop": func(stdout *os.File) (func(), error) {
			p, err := Spawn(stubborn, nil, stdout, nil)
			return func() { p.Stop() }, err
		},
		"kill -9": func(stdout *os.File) (func(), error) {
			parent := exec.Command(os.Args[0], "-test.run=^TestNoChildOutlivesItsParent$")
			parent.Env = append(os.Environ(), "BE_THE_PARENT=1")
			parent.Stdout = stdout
			kill := func() {
				_ = parent.Process.Kill()
				_ = parent.Wait()
			}
			return kill, parent.Start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, w, _ := os.Pipe()
			defer r.Close()
			end, err := start(w)
			w.Close()
			if err != nil {
				t.Fatal(err)
			}
			_ = r.SetReadDeadline(time.Now().Add(time.Minute))
			_, err = io.ReadFull(r, make([]byte, len("ready\n")))
			end()
			if _, rest := io.ReadAll(r); err != nil || rest != nil {
				t.Errorf("starting: %v; waiting for the children to go: %v", err, rest)
			}
		})
	}
}

func TestMemoryCountsAProgramsChildren(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has the /proc that tells")
	}
	p := shell(t, `(big=$(head -c 8000000 /dev/zero | tr '\0' x); read -r _; echo 1; read -r _); :`, Options{})
	answers(t, p, turn(1), "1")
	if got := p.Memory(); got < 8_000_000 || got > 64<<20 {
		t.Errorf("it holds 8 MB, and was measured at %d bytes", got)
	}
}

func TestWords(t *testing.T) {
	for line, want := range map[string][]string{
		"  python3\tbot.py \n":         {"python3", "bot.py"},
		`"my bot" it\'s '' a"b c"d`:    {"my bot", "it's", "", "ab cd"},
		`sh -c 'echo "$HOME" \n; *'`:   {"sh", "-c", `echo "$HOME" \n; *`},
		`"a\"b\\c\d" $HOME ; rm ~ | x`: {`a"b\c\d`, "$HOME", ";", "rm", "~", "|", "x"},
		`bot "open`:                    nil,
		`bot \`:                        nil,
		" ":                            nil,
	} {
		if got, err := Words(line); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}
