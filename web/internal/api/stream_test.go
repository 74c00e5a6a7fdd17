package api_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"go.uber.org/zap"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/base/share"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
	"cardroom/web/internal/api"
)

// exporter serves an export with no end, one that fails half-way, and a short one.
type exporter struct {
	t       *testing.T
	router  *api.Router
	address string
}

func newExporter(t *testing.T, bulkCalls int) exporter {
	limits := limitstest.Default()
	limits.BulkCalls = bulkCalls
	r := &api.Router{Owners: owner.New(pgtest.Pool(t), owner.Limits{}), Work: share.NewQueue(limits), Limits: limits, Log: zap.NewNop()}
	t.Cleanup(r.Owners.Close)
	piece := make([]byte, 100_000)
	for path, write := range map[string]func(io.Writer) error{
		"/endless": func(w io.Writer) (err error) {
			for err == nil {
				_, err = w.Write(piece)
			}
			return err
		},
		"/failing": func(w io.Writer) error {
			_, _ = w.Write(piece)
			return errors.New("the database has gone")
		},
		"/short": func(w io.Writer) error {
			_, err := w.Write(piece)
			return err
		},
	} {
		r.Handle(api.Route{Method: http.MethodGet, Path: path, Access: api.Optional}, func(c *api.Call) error {
			return c.Stream("text/plain", write)
		})
	}
	server := httptest.NewUnstartedServer(r)
	server.Config.ConnContext = api.WithConnection
	server.Start()
	t.Cleanup(server.Close)
	return exporter{t: t, router: r, address: server.Listener.Addr().String()}
}

// begin returns the body of an export, of which nothing has been read.
func (e exporter) begin(path, protocol, headers string) io.Reader {
	e.t.Helper()
	conn, err := new(net.Dialer).DialContext(e.t.Context(), "tcp", e.address)
	if err != nil {
		e.t.Fatal(err)
	}
	e.t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	fmt.Fprintf(conn, "GET %s %s\r\nHost: localhost\r\n%s\r\n", path, protocol, headers)
	resp, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // the connection is closed instead
	if err != nil || resp.StatusCode != http.StatusOK {
		e.t.Fatalf("GET %s: %v, %v", path, resp, err)
	}
	return resp.Body
}

func (e exporter) addOwner() (header string, caller owner.Caller) {
	token, err := e.router.Owners.Add(e.t.Context(), "ada")
	if err == nil {
		caller, err = e.router.Owners.Authenticate(e.t.Context(), token)
	}
	if err != nil {
		e.t.Fatal(err)
	}
	return "Authorization: Bearer " + token + "\r\n", caller
}

func isWhole(body io.Reader) bool {
	_, err := io.Copy(io.Discard, body)
	return err == nil
}

func TestACutExportNeverPassesForWhole(t *testing.T) {
	t.Parallel()
	e := newExporter(t, 64)
	header, caller := e.addOwner()
	var unread []io.Reader
	for _, protocol := range []string{"HTTP/1.1", "HTTP/1.0"} {
		if !isWhole(e.begin("/short", protocol, "")) || isWhole(e.begin("/failing", protocol, "")) {
			t.Errorf("in %s, an export that fails cannot be told from a whole one", protocol)
		}
		unread = append(unread, e.begin("/endless", protocol, header))
	}
	if err := e.router.Owners.Revoke(t.Context(), caller, caller.Token); err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "the exports to end with their token", func() bool { return e.router.Work.UnderWay() == 0 })
	for _, body := range unread {
		if isWhole(body) {
			t.Error("an export whose token was revoked passed for whole")
		}
	}
}

func TestAnUnreadExportGivesWayOnAFullNode(t *testing.T) {
	t.Parallel()
	e := newExporter(t, 1)
	header, _ := e.addOwner()
	unread := e.begin("/endless", "HTTP/1.1", "")
	if !isWhole(e.begin("/short", "HTTP/1.1", header)) || isWhole(unread) {
		t.Error("the Owner's export should be whole, and the unread one cut")
	}
}
