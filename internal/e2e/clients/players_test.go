package clients_test

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"cardroom/client"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/room/holdem"
)

const programs = "internal/e2e/clients/testdata"

// player is one Agent, with an Owner of its own.
type player struct {
	agent, token string
	notes        bytes.Buffer // its standard error, where it writes each decision
}

var decisionLine = regexp.MustCompile(`(?m)^decided .*$`)

func (p *player) decisions() []string { return decisionLine.FindAllString(p.notes.String(), -1) }

func (s *site) newPlayer(agent string) *player {
	p := &player{agent: agent, token: s.addOwner("owner of " + agent)}
	s.players = append(s.players, p)
	return p
}

func (s *site) play(p *player, run func() error) {
	s.playing.Go(func() {
		if err := run(); err != nil {
			s.failed <- fmt.Errorf("%s: %w\n%s", p.agent, err, strings.TrimSpace(decisionLine.ReplaceAllString(p.notes.String(), "")))
		}
	})
}

func (s *site) seatGo(onTurn func(hand int64)) {
	p := s.newPlayer("go")
	turns := 0
	s.play(p, func() error {
		return client.New(s.URL, p.token).Play(s.t.Context(), s.code, p.agent, func(o *observation.Observation) holdem.Action {
			onTurn(o.Hand)
			turns++
			choice := o.Legal[turns%len(o.Legal)]
			fmt.Fprintln(&p.notes, decision(o.Version, string(choice.Type), choice.Min))
			return holdem.Action{Type: choice.Type, To: choice.Min}
		})
	})
}

func (s *site) seatProgram(agent string, cmd *exec.Cmd) {
	p := s.newPlayer(agent)
	cmd.Stderr = &p.notes
	cmd.Env = append(cmd.Env, "CARDROOM_SERVER="+s.URL, "CARDROOM_TOKEN="+p.token)
	s.play(p, cmd.Run)
}

func (s *site) seatPython() {
	s.seatProgram("python", testenv.Python(s.t, programs+"/player.py", s.code))
}

func (s *site) seatJavaScript() {
	cmd := testenv.Node(s.t, programs+"/socket.mjs", s.code)
	testenv.Copy(s.t, cmd.Dir, programs+"/decide.mjs")
	s.seatProgram("javascript", cmd)
}

func (s *site) seatStdio() {
	dir := s.t.TempDir()
	testenv.Copy(s.t, dir, programs+"/stdio.mjs", programs+"/decide.mjs")
	s.seatProgram("stdio", testenv.Command(s.t, dir, s.binary, "play", s.code, "--agent", "stdio", "--", "node", "stdio.mjs"))
}

// seatMCP gives the client no token. It finds the authorization server, registers
// and sends its Owner to consent; the test is that Owner.
func (s *site) seatMCP() {
	p := s.newPlayer("mcp")
	dir := s.t.TempDir()
	testenv.Copy(s.t, dir, programs+"/mcp.mjs", programs+"/decide.mjs")
	if err := os.Symlink(testenv.NodeModules(s.t, programs), filepath.Join(dir, "node_modules")); err != nil {
		s.t.Fatal(err)
	}
	cmd := testenv.Command(s.t, dir, testenv.Program(s.t, "node"), "mcp.mjs", s.URL, s.code)
	cmd.Stderr = &p.notes
	stdin, _ := cmd.StdinPipe() // a failure here is one of Start too
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	address, err := bufio.NewReader(stdout).ReadString('\n')
	s.play(p, cmd.Wait)
	if err != nil {
		s.await(s.allDone())
	}
	fmt.Fprintln(stdin, s.consent(p, strings.TrimSpace(address)))
	stdin.Close()
}

// consent allows what an authorization URL asks for, and returns where the browser is sent.
func (s *site) consent(p *player, address string) string {
	if !strings.HasPrefix(address, s.URL+"/") {
		s.t.Fatalf("the client would send its Owner to %q", address)
	}
	req, _ := http.NewRequestWithContext(s.t.Context(), http.MethodPost, address, strings.NewReader("decision=allow"))
	req.Header = http.Header{"Authorization": {"Bearer " + p.token}, "Content-Type": {"application/x-www-form-urlencoded"}}
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		s.t.Fatal(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusSeeOther {
		s.t.Fatalf("consent was answered with %s", resp.Status)
	}
	return resp.Header.Get("Location")
}
