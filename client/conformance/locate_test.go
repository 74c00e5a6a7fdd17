package conformance

import (
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cardroom/client"
	"cardroom/internal/base/datadir"
	"cardroom/internal/contract/wire"
	"cardroom/internal/remote"
	"cardroom/internal/testkit/testenv"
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

// goAddress is what the puppets' call "addresses" gives for the Go client and the commands: the origin in use, or why there is none.
func goAddress(t *testing.T, typed string) string {
	if _, err := wire.Origin(typed); err == nil {
		return remote.New(typed, "").URL
	}
	_, err := client.New(typed, "token").Room(t.Context(), "AAAAAAAA")
	return err.Error()
}

func TestEveryPartOfAnAddressIsUsedOrRefusedByName(t *testing.T) {
	const unreadable = "is not a server's address"
	want := map[string]string{
		"cards.invalid":                          "https://cards.invalid",
		"\ufeff HTTPS://Cards.Invalid:443//\r\n": "https://cards.invalid",
		"cards.invalid:8443/v1/":                 "https://cards.invalid:8443",
		"http://cards.invalid:/?#":               "http://cards.invalid",
		"http://cards.invalid:443":               "http://cards.invalid:443",
		"wss://cards.invalid":                    "https://cards.invalid",
		"ws://127.0.0.1:80":                      "http://127.0.0.1",
		"LocalHost:8080":                         "http://localhost:8080",
		"[::1]:8080/":                            "http://[::1]:8080",
		"https://cards.invalid/Poker":            "the path /Poker, which cannot be used; if the server is at https://cards.invalid,",
		"localhost:8080/rooms/AAAAAAAA":          "the path /rooms/AAAAAAAA",
		"https://cards.invalid/?token=hunter2":   "a query",
		"https://cards.invalid#top":              "a fragment",
		"https://ada:hunter2@cards.invalid":      "a user name or a password",
		"ada:hunter2@cards.invalid":              "a user name or a password",
		"ftp://cards.invalid?token=hunter2":      unreadable,
		"https://cards.invalid:70000":            unreadable,
		"https://cards.invalid:0":                unreadable,
		"https://cards\t.invalid":                unreadable,
		`https://cards.invalid\other`:            unreadable,
		`"https://cards.invalid"`:                unreadable,
		"https:///cards.invalid":                 unreadable,
		":8080":                                  unreadable,
	}
	typed := slices.Collect(maps.Keys(want))
	inEachWithNoServer(t, func(t *testing.T, l language) {
		var got []string
		if l.isGo() {
			for _, address := range typed {
				got = append(got, goAddress(t, address))
			}
		} else {
			got = decode[[]string](t, startPuppet(t, l, object{"call": "addresses", "addresses": typed}).expect("done"))
		}
		for i, address := range typed {
			isOrigin := strings.HasPrefix(want[address], "http")
			if isOrigin && got[i] != want[address] || !strings.Contains(got[i], want[address]) || strings.Contains(got[i], "hunter2") {
				t.Errorf("%q gives %q, want %q", address, got[i], want[address])
			}
		}
	})
}

// A localServer is a data folder's server that a test can end, and then start at another address.
type localServer struct {
	path  string
	stop  func() error
	relay *relay
	dead  atomic.Bool
}

// throughLocalServer makes a relay pass for a data folder's server. Once that has ended, the relay is the next program on its port.
func (tb *table) throughLocalServer() *localServer {
	f := &localServer{path: folderWithDeadSocket(tb.t)}
	f.relay = tb.through(&relay{onCall: func(_ http.ResponseWriter, call *http.Request) bool {
		if f.dead.Load() {
			tb.t.Errorf("the program on the dead server's port was sent %s %s", call.Method, call.URL)
		}
		return false
	}})
	must(tb.t, datadir.WriteTokenFile(datadir.LocalTokenFile(f.path), tb.token))
	var err error
	f.stop, err = datadir.Announce(f.path, tb.via, func() {})
	must(tb.t, err)
	return f
}

// restartAt ends the server, calls meanwhile, and waits until a client has looked for it a few times.
func (f *localServer) restartAt(t *testing.T, address string, meanwhile func()) {
	must(t, f.stop())
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: filepath.Join(f.path, "server.sock")})
	must(t, err)
	must(t, listener.SetDeadline(time.Now().Add(testTimeout)))
	f.dead.Store(true)
	f.relay.cutAll()
	meanwhile()
	for range 3 {
		conn, err := listener.Accept()
		must(t, err)
		must(t, conn.Close())
	}
	must(t, listener.Close())
	stop, err := datadir.Announce(f.path, address, func() {})
	must(t, err)
	t.Cleanup(func() { must(t, stop()) })
}

func TestAPlayerKeepsItsTokenFromTheNextProgramOnADeadServersPort(t *testing.T) {
	inEach(t, func(t *testing.T, tb *table) {
		for _, isNamed := range []bool{true, false} {
			if !isNamed && tb.isGo() {
				continue // The Go client is always given an address.
			}
			f := tb.open(object{"hands": 1}).throughLocalServer()
			env := []string{"CARDROOM_DATA=" + f.path}
			if isNamed {
				env = append(env, tb.env()...)
			}
			p := startPuppet(t, tb.language, object{"call": "play", "code": tb.code, "agent": tb.agent}, env...)
			o := p.turn()
			f.restartAt(t, tb.URL, func() { p.answer(o.checkOrCall()) })
			p.playOut()
			tb.wantEachDecisionPlayedOnce(p)
		}
	})
}

func TestACommandKeepsItsTokenFromTheNextProgramOnADeadServersPort(t *testing.T) {
	t.Parallel()
	tb := startServer(t).table(t, golang).open(object{"hands": 1})
	f := tb.throughLocalServer()
	cmd := tb.cardroom("watch", tb.code, "--data", f.path)
	must(t, cmd.Start())
	testenv.Eventually(t, "the command to connect", func() bool { return f.relay.sockets() == 1 })
	f.restartAt(t, tb.URL, func() {})
	tb.via = tb.URL
	tb.puppet(nil).playOut()
	must(t, cmd.Wait())
}
