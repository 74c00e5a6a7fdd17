package socket

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"time"

	"cardroom/internal/wire"
)

// The library's own buffers can be small, since a line gathers its writes.
const (
	readBufferBytes  = 512
	writeBufferBytes = 256
)

var gatherings = sync.Pool{New: func() any { return new([]byte) }}

// line is the connection under a socket. It can gather several frames into one
// write, since a write costs more than all else that an action takes.
type line struct {
	net.Conn
	timeout time.Duration

	mu       sync.Mutex
	gathered *[]byte // set between hold and flush
}

// patience is how long a write may wait. It is longer than the time-out, so
// that a client which reads again in between hears why it is being closed.
func (l *line) patience() time.Duration { return 3 * l.timeout }

func (l *line) hold() {
	l.mu.Lock()
	l.gathered = gatherings.Get().(*[]byte)
	l.mu.Unlock()
}

func (l *line) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.gathered == nil {
		return l.send(p, time.Now())
	}
	*l.gathered = append(*l.gathered, p...)
	return len(p), nil
}

func (l *line) flush() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	began := time.Now()
	_, err := l.send(*l.gathered, began)
	*l.gathered = (*l.gathered)[:0]
	gatherings.Put(l.gathered)
	l.gathered = nil
	if err == nil && time.Since(began) > l.timeout {
		return wire.TooSlow
	}
	return err
}

func (l *line) send(p []byte, now time.Time) (int, error) {
	_ = l.SetWriteDeadline(now.Add(l.patience()))
	n, err := l.Conn.Write(p)
	if err != nil {
		_ = l.Close() // half a frame may be out, so nothing more can follow
	}
	return n, err
}

// hijacker puts a line under the socket that the library accepts.
type hijacker struct {
	http.ResponseWriter
	timeout time.Duration
	line    *line
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.line = &line{Conn: conn, timeout: h.timeout}
	reader := buffers.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(h.line, readBufferBytes)
	}
	return h.line, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.line, writeBufferBytes)), nil
}
