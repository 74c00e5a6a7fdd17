package sessions_test

import (
	"net"
	"net/http"
	"os/exec"
	"testing"

	"cardroom/internal/server"
	"cardroom/internal/testkit/testenv"
)

// process is a node in a process of its own, which a test can kill.
type process struct {
	t          testing.TB
	url, token string
	args       []string
	cmd        *exec.Cmd
}

func startProcess(t testing.TB, databaseURL string) *process {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	free.Close()
	data, address := t.TempDir(), free.Addr().String()
	p := &process{t: t, url: "http://" + address, args: []string{"serve", "--listen", address, "--data", data, "--database-url", databaseURL}}
	p.start()
	t.Cleanup(p.kill)
	testenv.Eventually(t, "the local token", func() bool {
		_, p.token, err = server.Local(data)
		return err == nil
	})
	return p
}

func (p *process) start() {
	p.cmd = exec.Command(testenv.Binary(p.t), p.args...)
	check(p.t, p.cmd.Start())
	testenv.Eventually(p.t, "the node to answer", func() bool {
		resp, err := http.Get(p.url + "/readyz")
		return err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusOK
	})
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
