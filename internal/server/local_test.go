package server_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"cardroom/internal/base/datadir"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

func TestANodeIsNotReadyBeforeItHasLeftItsToken(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t) // for a database and an address
	must(t, n.Stop())
	config := n.Config
	config.Store.Data = t.TempDir()

	lockTable(t, n, "tokens")
	failed := make(chan error, 1)
	go func() {
		s, err := server.Start(t.Context(), config)
		if err == nil {
			_ = s.Stop()
		}
		failed <- err
	}()
	const waiting = ` FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`
	testenv.Eventually(t, "the node to wait for its token", func() (waits bool) {
		sql(t, n, `SELECT count(*) > 0`+waiting, &waits)
		return waits
	})
	probe := send(t, n, "GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
	sql(t, n, `SELECT pg_cancel_backend(pid)`+waiting)

	want(t, "the start fails for want of a token", <-failed != nil, true)
	reply, _ := io.ReadAll(probe) // the connection is reset
	want(t, "it was ready meanwhile", strings.Contains(string(reply), "200 OK"), false)
}

func TestASecondServerIsToldWhoHasItsPort(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	for data, advice := range map[string]string{
		n.Config.Store.Data: "already serving from this data folder, at " + n.URL,
		t.TempDir():         "choose another address with --listen",
	} {
		config := n.Config
		config.Store.Data = data
		_, err := server.Start(t.Context(), config)
		if !errors.Is(err, syscall.EADDRINUSE) || !strings.Contains(err.Error(), advice) {
			t.Errorf("got %v, want a busy address and %q", err, advice)
		}
	}
}

func TestTheAddressOfAKilledServerIsRefused(t *testing.T) {
	t.Parallel()
	p := servertest.StartProcess(t, "--database-url", pgtest.URL(t))
	p.Kill()
	left, err := os.Stat(filepath.Join(p.Data, "server.sock"))
	must(t, err)
	want(t, "what was left behind", left.Mode().Type(), fs.ModeSocket)
	url, token, err := datadir.FindServer(p.Data)
	if !errors.Is(err, fs.ErrNotExist) || token != "" {
		t.Fatalf("got the address %q and the error %v, want no server", url, err)
	}

	p.Start()
	url, _, err = datadir.FindServer(p.Data)
	must(t, err)
	want(t, "the address after a restart", url, p.URL)
}

func TestTheDataFolderAlwaysHasAWorkingToken(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	token := n.Token
	for how, end := range map[string]func(){
		"revoked by its Owner": func() {
			var me struct{ Token struct{ ID int64 } }
			n.JSON(http.MethodGet, "/v1/me", token, nil, &me)
			n.JSON(http.MethodDelete, fmt.Sprint("/v1/me/tokens/", me.Token.ID), token, nil, nil)
		},
		"revoked by another process": func() { sql(t, n, `DELETE FROM tokens`) },
		"deleted":                    func() { must(t, os.Remove(datadir.LocalTokenFile(n.Config.Store.Data))) },
	} {
		end()
		_, found, err := datadir.FindServer(n.Config.Store.Data)
		must(t, err)
		want(t, "a token that was "+how+" is replaced", found != token, true)
		want(t, "the new token's status", n.Do(http.MethodGet, "/v1/me", found, nil).Status, http.StatusOK)
		token = found
	}
	_, found, err := datadir.FindServer(n.Config.Store.Data)
	must(t, err)
	want(t, "a working token is kept", found, token)
}
