package conformance

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"cardroom/internal/base/datadir"
)

// A bystander is another server, which notes the credentials that it is sent.
type bystander struct {
	*httptest.Server
	mu    sync.Mutex
	heard []string
}

func startBystander(t *testing.T) *bystander {
	b := &bystander{}
	b.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, call *http.Request) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.heard = append(b.heard, "["+call.Header.Get("Authorization")+"]")
		http.NotFound(w, call)
	}))
	t.Cleanup(b.Close)
	return b
}

func (b *bystander) wantHeard(t *testing.T, want string) {
	t.Helper()
	b.mu.Lock()
	defer b.mu.Unlock()
	if got := strings.Join(b.heard, ""); got != want {
		t.Errorf("the other server was sent %q, want %q", got, want)
	}
}

func register(tb *table, client object, env ...string) *puppet {
	return startPuppet(tb.t, tb.language, object{"call": "register", "agent": tb.agent, "client": client}, env...)
}

func TestTheLocalServerIsFoundAndItsTokenStaysWithIt(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		other := startBystander(t)
		data := "CARDROOM_DATA=" + tb.Config.Store.Data
		tb.agent += "-local"
		register(tb, object{}, data, "http_proxy="+other.URL, "no_proxy=").expect("done")
		other.wantHeard(t, "")

		home := t.TempDir()
		must(t, os.Symlink(tb.Config.Store.Data, filepath.Join(home, "cardroom")))
		typed := strings.Replace(tb.URL, "http://127.0.0.1", " LocalHost", 1) + "/"
		register(tb, object{"server": typed}, "XDG_DATA_HOME="+home).expect("done")

		register(tb, object{}, data, "CARDROOM_SERVER="+other.URL).fails("unreachable", "not as cardroom does")
		other.wantHeard(t, "[]")
	})
}

// folderWithDeadSocket returns a data folder as a killed server leaves it.
func folderWithDeadSocket(t *testing.T) string {
	folder, err := os.MkdirTemp("/tmp", "cardroom-") // a socket cannot be made under the long path of t.TempDir
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(folder)) })
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: filepath.Join(folder, "server.sock")})
	must(t, err)
	listener.SetUnlinkOnClose(false)
	must(t, listener.Close())
	return folder
}

func TestTheAddressOfAKilledServerIsNotTrusted(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		successor := startBystander(t)
		folder := folderWithDeadSocket(t)
		must(t, os.WriteFile(filepath.Join(folder, "token"), []byte(tb.token+"\n"), 0o600))
		register(tb, object{"data": folder}).fails("unreachable", "no server is running on "+folder)
		successor.wantHeard(t, "")

		register(tb, object{"data": folder, "server": successor.URL}).fails("unreachable", "not as cardroom does")
		successor.wantHeard(t, "[]")
	})
}

func TestTheLocalServerIsFoundUnderALongPathWithNoProgramOnThePath(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		folder := filepath.Join(t.TempDir(), strings.Repeat("long é ", 30)+"path")
		must(t, datadir.WriteTokenFile(datadir.LocalTokenFile(folder), tb.token))
		stop, err := datadir.Announce(folder, tb.URL, func() {})
		must(t, err)
		register(tb, object{"data": folder}, "PATH="+t.TempDir()).expect("done")
		must(t, stop())
		register(tb, object{"data": folder}).fails("unreachable", "no server is running on "+folder)
	})
}

func TestATokenDoesNotFollowARedirect(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		other := startBystander(t)
		tb.through(&relay{onCall: func(w http.ResponseWriter, call *http.Request) bool {
			http.Redirect(w, call, other.URL, http.StatusFound)
			return true
		}})
		register(tb, object{}, tb.env()...).fails("unreachable", "HTTP 302")
		other.wantHeard(t, "")
	})
}

func TestATokenFromLoginIsUsed(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		home := t.TempDir()
		config := home
		if runtime.GOOS == "darwin" {
			config = filepath.Join(home, "Library", "Application Support")
		}
		file := filepath.Join(config, "cardroom", "tokens", url.QueryEscape(tb.URL))
		must(t, os.MkdirAll(filepath.Dir(file), 0o700))
		must(t, os.WriteFile(file, []byte("\ufeff"+tb.token+"\r\n"), 0o600))
		register(tb, object{"server": tb.URL}, "HOME="+home, "XDG_CONFIG_HOME="+home).expect("done")
	})
}

func TestAMistakeInConnectingIsNamed(t *testing.T) {
	inPythonAndJavaScript(t, func(_ *testing.T, tb *table) {
		register(tb, object{}).fails("unreachable", "start `cardroom serve`")
		register(tb, object{"server": "ftp://127.0.0.1"}).fails("unreachable", "is not a server's address")
		register(tb, object{"server": tb.URL, "token": "two\nlines"}).fails("unauthenticated", "a character that no token has")
	})
}
