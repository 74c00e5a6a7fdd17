package acpc

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
	"cardroom/room"
)

// loggingBot opens each hand with a raise, and writes every state that it gets to a file.
const loggingBot = `
import socket, sys
assert "numPlayers = 2" in open(sys.argv[2]).read()
with socket.create_connection((sys.argv[3], sys.argv[4])) as dealer, open(sys.argv[1], "w") as log:
    dealer.sendall(b"VERSION:2.0.0\r\n")
    for state in dealer.makefile():
        log.write(state)
        if state.split(":")[3] == "":
            dealer.sendall(state.strip().encode() + b":r300\r\n")
`

func TestASpawnedBotPlaysLinesOfManyRooms(t *testing.T) {
	t.Parallel()
	rules := room.DefaultRules()
	rules.Seats = 2
	spawn, err := Spawner(rules, func(warning string) { t.Error(warning) })
	if err != nil {
		t.Fatal(err)
	}
	childIn, stdin, _ := os.Pipe()
	stdout, childOut, _ := os.Pipe()
	defer stdout.Close()
	log := filepath.Join(t.TempDir(), "states")
	process, err := spawn([]string{testenv.Program(t, "python3"), "-c", loggingBot, log, "{game}"}, childIn, childOut, os.Stderr)
	if err != nil {
		t.Fatal(err)
	}
	defer process.Stop()
	childIn.Close()
	childOut.Close()

	const firstTurn = `{"type":"observation","hand":1,"seat":0,"button":0,"to_act":0,"hole":[%s],"board":[],"history":[],` +
		`"seats":[{"seat":0,"status":"active"},{"seat":1,"status":"active"}],"legal":[{"type":"raise","min":200,"max":10000}]}` + "\n"
	actions := bufio.NewScanner(stdout)
	for _, hole := range []string{`"As","Kd"`, `"2c","7h"`} {
		fmt.Fprintf(stdin, firstTurn, hole)
		if !actions.Scan() || actions.Text() != `{"type":"raise","to":300}` {
			t.Fatalf("the bot's action came out as %q", actions.Text())
		}
	}
	stdin.Close()
	if exit := process.Exit(); !strings.Contains(exit.Detail, "status 0") {
		t.Errorf("after stdin was closed: %v", exit)
	}
	if states, _ := os.ReadFile(log); string(states) != "MATCHSTATE:1:0::|AsKd\nMATCHSTATE:1:1::|2c7h\n" {
		t.Errorf("the first hands of two Rooms need two numbers, but the bot got\n%s", states)
	}
}

func TestRulesThatACPCCannotStateAreRefusedBeforeAnyBotStarts(t *testing.T) {
	rules := room.DefaultRules()
	rules.Ante = 10
	if _, err := Spawner(rules, nil); err == nil || !strings.Contains(err.Error(), "ante") {
		t.Errorf("got %v", err)
	}
}
