package pages_test

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"sync"
	"sync/atomic"
	"testing"
)

// unreliable stands between a browser and a node, and loses what is sent on their sockets when it is told to.
type unreliable struct {
	URL string
	// refuses is the kind of socket that cannot be opened, if any.
	refuses atomic.Value

	mu      sync.Mutex
	sockets map[string]*lossySocket // the latest of each kind: "play" or "watch"
}

// lossySocket is the node's end of a socket.
type lossySocket struct {
	io.ReadWriteCloser
	losesReplies, losesRequests atomic.Bool
}

func newUnreliable(t *testing.T, node string) *unreliable {
	target, err := url.Parse(node)
	if err != nil {
		t.Fatal(err)
	}
	u := &unreliable{sockets: map[string]*lossySocket{}}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = u.keepSocket
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if u.refuses.Load() == path.Base(r.URL.Path) {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	u.URL = server.URL
	return u
}

func (u *unreliable) keepSocket(reply *http.Response) error {
	if reply.StatusCode != http.StatusSwitchingProtocols {
		return nil
	}
	socket := &lossySocket{ReadWriteCloser: reply.Body.(io.ReadWriteCloser)}
	reply.Body = socket
	u.mu.Lock()
	defer u.mu.Unlock()
	u.sockets[path.Base(reply.Request.URL.Path)] = socket
	return nil
}

func (u *unreliable) socket(kind string) *lossySocket {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.sockets[kind]
}

func (s *lossySocket) Read(data []byte) (int, error) {
	for {
		n, err := s.ReadWriteCloser.Read(data)
		if err != nil || !s.losesReplies.Load() {
			return n, err
		}
	}
}

func (s *lossySocket) Write(data []byte) (int, error) {
	if s.losesRequests.Load() {
		return len(data), nil
	}
	return s.ReadWriteCloser.Write(data)
}
