package pages_test

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// tap stands between a browser and a node, and keeps every byte that the browser
// is sent, on sockets too. Static files are instead held equal to their sources.
type tap struct {
	URL string
	t   *testing.T

	mu      sync.Mutex
	streams []*bytes.Buffer
}

func newTap(t *testing.T, node string) *tap {
	target, err := url.Parse(node)
	if err != nil {
		t.Fatal(err)
	}
	p := &tap{t: t}
	server := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Host = r.In.Host
			// Compression would hide a card from the search.
			r.Out.Header.Del("Accept-Encoding")
			r.Out.Header.Del("Sec-WebSocket-Extensions")
		},
		ModifyResponse: p.record,
		ErrorLog:       log.New(io.Discard, "", 0),
	})
	t.Cleanup(server.Close)
	p.URL = server.URL
	return p
}

func (p *tap) record(reply *http.Response) error {
	stream := &tapped{ReadCloser: reply.Body, tap: p, kept: new(bytes.Buffer)}
	random := map[string]bool{"Sec-Websocket-Accept": true} // It may spell a card.
	_ = reply.Header.WriteSubset(stream.kept, random)
	p.mu.Lock()
	p.streams = append(p.streams, stream.kept)
	p.mu.Unlock()

	file, static := strings.CutPrefix(reply.Request.URL.Path, "/static/")
	if !static || reply.StatusCode != http.StatusOK {
		reply.Body = stream
		return nil
	}
	defer stream.Close()
	body, err := io.ReadAll(reply.Body)
	source, _ := os.ReadFile(filepath.Join("..", path.Dir(file), "static", path.Base(file)))
	if err == nil && !bytes.Equal(body, source) {
		p.t.Errorf("%s is not served as it is written", file)
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return err
}

// received is all that has been sent so far.
func (p *tap) received() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	var all strings.Builder
	for _, stream := range p.streams {
		all.WriteString(stream.String() + "\n")
	}
	return all.String()
}

// tapped is a reply's body, or after an upgrade the node's end of a socket.
type tapped struct {
	io.ReadCloser
	tap  *tap
	kept *bytes.Buffer
}

func (s *tapped) Read(data []byte) (int, error) {
	n, err := s.ReadCloser.Read(data)
	s.tap.mu.Lock()
	defer s.tap.mu.Unlock()
	s.kept.Write(data[:n])
	return n, err
}

func (s *tapped) Write(data []byte) (int, error) { return s.ReadCloser.(io.Writer).Write(data) }
